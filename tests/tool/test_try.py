"""`try`, the test kit, and recording."""

import json

import pytest

from hookgen.testing import Hook, event, mcp, prompt, read, shell, tool, write
from hookgen_events import StopInput
from support.payloads import PAYLOADS, shell_call
from support.repository import GUARD, denial

PUBLISHED_GUARD = """#!/usr/bin/env python3
import json, sys
if json.load(sys.stdin)["tool_name"] == "runTerminalCommand":
    print(json.dumps({"hookSpecificOutput": {"permissionDecision": "deny"}}))
"""
TELLING = """
@on_pre_tool_use()
def before(event):
    subject = event.tool.command + "".join(event.tool.paths)
    return PreToolUseOutput.deny(f"{event.host} {event.tool.kind} {subject}")

@on_post_tool_use()
def after(event):
    return PostToolUseOutput(additional_context=f"saw {event.tool.result_text}")

@on_user_prompt_submit()
def asked(event):
    return UserPromptSubmitOutput.block(event.prompt)

@on_stop()
def stop(event):
    return None if event.stop_hook_active else StopOutput.block("more")
"""


def actions(repo, *arguments):
    return {row["host"]: row["action"] for row in repo.run("try", *arguments, "--json").json}


def test_each_host_gets_the_call_in_its_own_terms(repo):
    repo.install("--host", "all", telling=TELLING)
    hook = Hook(repo.hooks / "telling.py")
    for call, expected in [
        (shell("ls"), "shell ls"),
        (write("a b"), f"edit {hook.cwd}/a b"),
        (read("a"), f"read {hook.cwd}/a"),
    ]:
        reasons = {host: verdict.reason for host, verdict in hook.run(call).items()}
        reads_by_shell = {"codex": "codex shell cat a"} if call.kind == "read" else {}
        assert (
            reasons == {host: f"{host} {expected}" for host in reasons} | reads_by_shell
            and len(reasons) == 10
        )
    hook.run(shell("ls", result="out")).expect("run", context="saw out")
    hook.run(prompt("hello")).expect("block", reason="hello")
    hook.run(event("Stop")).expect("block", reason="more")
    hook.run(StopInput(stop_hook_active=True)).expect("run")


def test_a_failed_expectation_shows_the_payload_and_the_answer(repo):
    hook = Hook(repo.script("guard", GUARD))
    with pytest.raises(
        AssertionError, match=r'(?s)Expected run.*stdin: .*"forbidden".*stdout: .*platform team'
    ):
        hook.run_on("claude", shell("forbidden")).expect("run")


def test_a_guard_that_crashes_does_not_pass_for_one_that_denies(repo):
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        Hook(repo.script("guard", GUARD + "    1 / 0")).run_on("claude", shell("ls")).expect("deny")


def test_expect_and_a_payload_from_one_host_tried_on_all(repo):
    repo.install(guard=GUARD)
    script = repo.hooks / "guard.py"
    repo.run("try", script, "--shell", "touch forbidden", "--expect", "deny")
    assert (
        "vscode, copilot, claude would not"
        in repo.run("try", script, "--shell", "ls", "--expect", "deny", status=1).err
    )
    assert not (repo.root / "forbidden").exists()
    sample = repo.write("sample.json", shell_call("gemini", "forbidden"))
    assert set(actions(repo, script, "--payload", sample, "--host", "all").values()) == {"deny"}
    assert (
        "no handler for Stop"
        in repo.run("try", script, "--payload", PAYLOADS / "claude/Stop.json", status=1).err
    )


def test_the_published_guard_never_fires_on_vscode(repo):
    script = repo.write("guard.py", PUBLISHED_GUARD)
    shown = repo.run("try", script, "--shell", "rm -rf /", "--host", "vscode", "-v").out
    assert "vscode  run    no opinion" in shown and '"tool_name": "run_in_terminal"' in shown


@pytest.mark.parametrize(
    ("body", "why"),
    [
        (
            """echo '{"permissionDecision": "deny"}'""",
            "Write it as $.hookSpecificOutput.permissionDecision",
        ),
        ("echo checking; echo {}", "not one JSON object"),
        (
            """echo '{"systemMessage": null, "decision": "block"}'""",
            "found null, so the host ignores the whole answer",
        ),
        ("echo no >&2; exit 1", "Exit status 1 does not block"),
        ("sleep 60", "timed out"),
    ],
)
def test_the_classic_faults_of_any_executable(repo, body, why):
    script = repo.write("hook.sh", body)
    options = ["--timeout", "0.3"] if "sleep" in body else []
    assert (
        why
        in repo.run(
            "try", script, "--shell", "ls", "--host", "claude", "--expect", "run", *options
        ).out
    )


def test_the_spelling_of_an_event_can_decide(repo):
    script = repo.write(
        "hook.sh", """echo '{"hookSpecificOutput": {"permissionDecision": "deny"}}'"""
    )
    options = [script, "--shell", "ls", "--host", "copilot"]
    assert [
        actions(repo, *options, *more)["copilot"] for more in ([], ["--spelling", "camelCase"])
    ] == ["deny", "run"]


def test_an_mcp_call_gets_each_hosts_own_name(repo):
    naming = """
    @on_pre_tool_use(tools=["mcp"])
    def guard(event):
        return PreToolUseOutput.deny(f"{event.tool.mcp_tool} {event.tool_input['a_b']}")
    """
    repo.install("--host", "all", guard=naming)
    Hook(repo.hooks / "guard.py").run(mcp("db", "drop", {"a_b": 1})).expect("deny", reason="drop 1")
    call = shell_call("claude", tool_name="mcp__db__drop", tool_input={"a_b": 1})
    rows = repo.run("try", repo.hooks / "guard.py", "--payload", repo.write("p", call), "--json")
    assert {row["reason"] for row in rows.json} == {"drop 1"}
    assert {row["payload"]["tool_name"] for row in rows.json} >= {"db-drop", "mcp_db_drop"}


@pytest.mark.parametrize("call", [mcp("a", "b", result="out"), tool("new", result="out")])
def test_a_result_reaches_the_hook_whatever_the_tool(repo, call):
    repo.install("--host", "all", telling=TELLING)
    Hook(repo.hooks / "telling.py").run(call).expect("run", context="saw out")


@pytest.mark.parametrize(
    ("host", "event_name", "answer", "action"),
    [
        ("claude", "Stop", {"decision": "block", "reason": "go", "continue": False}, "stop"),
        ("gemini", "PreToolUse", {"decision": "allow"}, "run"),
        ("cursor", "PreToolUse", {"permission": "no"}, "deny"),
        ("copilot", "PreToolUse", {"modifiedArgs": None}, "deny"),
    ],
)
def test_an_answer_that_does_not_do_what_it_says(repo, host, event_name, answer, action):
    script = repo.write("hook.sh", f"echo '{json.dumps(answer)}'")
    (row,) = repo.run("try", script, "--event", event_name, "--host", host, "--json").json
    assert row["action"] == action and row["ignored"]


def recordings(repo):
    return sorted(repo.hooks.glob(".recordings/*.json"))


def test_recording_is_private_capped_and_off_until_asked_for(repo):
    repo.install(guard=GUARD)
    repo.call("claude", shell_call("claude"))
    assert not (repo.hooks / ".recordings").exists()

    repo.run("record", "--max-mb", "0.002")
    for number in range(6):
        repo.call("claude", shell_call("claude", f"forbidden {number}"))
    repo.run("check")
    kept = recordings(repo)
    assert (
        1 < len(kept) < 6
        and json.loads(kept[-1].read_bytes())["payload"]["tool_input"]["command"] == "forbidden 5"
    )
    assert not any(path.stat().st_mode & 0o077 for path in [*kept, kept[0].parent])
    repo.git("check-ignore", kept[0])

    repo.run("record", "--off")
    repo.call("claude", shell_call("claude"))
    assert recordings(repo) == kept


def test_a_failure_to_record_changes_no_decision(repo):
    repo.install(guard=GUARD)
    repo.write(".agents/hooks/.recordings/on", "not JSON")
    assert denial("claude", repo.call("claude", shell_call("claude", "forbidden")))
    assert repo.call("claude", shell_call("claude")).text == ""


def test_replay_shows_only_what_changed(repo):
    repo.install(guard=GUARD)
    repo.run("record")
    for command in ("forbidden", "risky", "fine"):
        repo.call("vscode", shell_call("vscode", command))
    repo.script(
        "guard", GUARD.replace('"forbidden" in event.tool.command', "event.tool.command != 'fine'")
    )
    shown = repo.run("replay", status=1).out
    assert "risky  run   deny" in shown and "1 decision changed, of 3" in shown
