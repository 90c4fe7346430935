"""Qwen Code's dialect, where it differs from the hosts that it resembles."""

import warnings

import pytest

from hookgen_events import PostToolUseOutput, PreToolUseOutput, StopOutput, read_input
from support.payloads import payload

BLOCKS = """
@on_user_prompt_submit
def screen(event):
    return UserPromptSubmitOutput.block("no")
"""
CHANGES = """
@on_pre_tool_use
def change(event):
    return PreToolUseOutput(updated_input=event.tool.with_command("ls"), additional_context="c")
"""


def sent(output, name):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return output.to_host(read_input(payload(f"qwen/{name}")))


def test_only_a_real_prompt_reaches_a_handler(repo):
    repo.install("--host", "qwen", screen=BLOCKS)
    feedback = sent(StopOutput.block("go on"), "Stop")["reason"]

    def is_blocked(**fields):
        call = payload("qwen/UserPromptSubmit.empty", **fields)
        return repo.call("qwen", call, "UserPromptSubmit").json != {}

    assert not is_blocked() and not is_blocked(prompt=feedback)
    assert is_blocked(prompt="recalled from the history")
    assert is_blocked(prompt=feedback, submitted_prompt=feedback)


def test_changed_arguments_never_let_the_original_run():
    answer = sent(PreToolUseOutput.allow(updated_input={"command": "ls"}), "PreToolUse.edit")
    assert answer["hookSpecificOutput"]["permissionDecision"] == "deny"
    assert '{"command": "ls"}' in answer["reason"]


@pytest.mark.parametrize("output", [PreToolUseOutput.ask("why"), PreToolUseOutput.allow()])
def test_only_a_deny_asks_to_stop(output):
    assert "continue" not in sent(output, "PreToolUse.edit")


def test_a_changed_result_is_the_reason_of_a_stop():
    answer = sent(PostToolUseOutput.block("why", modified_result="new"), "PostToolUse.read_file")
    assert answer == {"continue": False, "stopReason": "new\nwhy"}
    assert "continue" not in sent(PostToolUseOutput.block("why"), "PostToolUse.read_file")


def test_validate_knows_that_the_reason_alone_changes_nothing(repo):
    file = repo.write("answer.json", {"stopReason": "new"})
    done = repo.run("validate", file, "--host", "qwen", "--event", "PostToolUse", status=1)
    assert 'Add "continue": false' in done.out


def test_try_knows_that_status_2_needs_its_reason_on_stderr(repo):
    hook = repo.write("hook.sh", """echo '{"decision": "block", "reason": "no"}'; exit 2""")
    repo.run("try", hook, "--host", "qwen", "--shell", "ls", "--expect", "run")


def test_check_names_what_it_can_not_do(repo):
    repo.install("--host", "qwen", change=CHANGES)
    said = " ".join(repo.run("check", status=None).out.split())
    assert "Arguments can't be changed here" in said and "additional_context has no effect" in said


def test_check_names_the_result_that_can_not_be_redacted(repo):
    repo.run("new", "--recipe", "redact-secrets", "--host", "qwen")
    assert "can change the output of a command that fails" in repo.run("check").out


@pytest.mark.parametrize(
    ("options", "named", "remedy"),
    [
        ([], None, None),
        (["--python", "uv run python"], None, None),
        (["--python", '"/opt/my python/python3"'], None, None),
        (["--dir", "my hooks"], "'my hooks'", "Move the hooks"),
        (["--dir", "équipe/hooks"], None, None),
        (["--python", 'windows="C:/Program Files/python.exe"'], None, None),
        (["--python", '"my env/bin/python"'], None, None),
    ],
)
def test_new_and_check_foretell_a_line_that_cmd_cannot_run(repo, options, named, remedy):
    said = repo.run("new", "PreToolUse", "--host", "qwen,claude", *options).err
    findings = repo.run("check", "--json", status=None).json["findings"]
    notes = [finding for finding in findings if finding["kind"] == "windows"]
    fails_in_cmd = "'" in repo.entry("qwen")["command"]
    assert len(notes) == fails_in_cmd == ("cmd.exe" in said) == bool(named)
    for note in notes:
        assert note["is_note"] and note["hosts"] == ["qwen"]
        assert named in note["problem"] and remedy in note["fix"]


@pytest.mark.parametrize("options", [["--host", "claude"], ["--host", "qwen", "--no-shell"]])
def test_an_entry_with_no_line_for_cmd_gets_no_such_note(repo, options):
    repo.run("new", "PreToolUse", "--dir", "my hooks", "--host", options[1])
    assert "cmd.exe" not in repo.run("install", "--dir", "my hooks", *options).text
