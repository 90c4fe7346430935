"""Calls that Codex's model makes from a script."""

import pytest

from hookgen_events import PostToolUseInput, PostToolUseOutput, read_input
from support.payloads import payload
from support.recipes import recipe

SHORTENED = "one\ntw…44450 tokens truncated…ne\nten\n"
LONGEST = "é" * 10_000 + SHORTENED + "a line\n" * 3000  # as much as Codex gives a hook


@pytest.mark.filterwarnings("ignore:PostToolUse on codex")
@pytest.mark.parametrize(("capture", "is_explained"), [("Bash-script", True), ("Bash", False)])
def test_only_a_script_is_told_why_a_new_result_ended_it(capture, is_explained):
    event = read_input(payload(f"codex/PostToolUse.{capture}"))
    reply = PostToolUseOutput(modified_result="new").to_host(event)
    assert (reply["decision"], reply["reason"]) == ("block", "new")
    assert ("The call itself ran" in str(reply)) == is_explained


@pytest.mark.parametrize(
    ("call_id", "command", "result", "is_replaced"),
    [
        ("exec-1", "cat app.yml", SHORTENED, True),
        ("exec-1", "cat app.yml", "one\n", False),
        ("call_1", "cat app.yml", SHORTENED, False),
        ("exec-1", "cat plain.txt", LONGEST, False),
        ("exec-1", "ls -R | sort; rg Hello", LONGEST, False),
        ("exec-1", "ls -R; rg Zx81", LONGEST, True),
        ("exec-1", "npm test", LONGEST, True),
        ("exec-1", "cat plain.txt; env | sort", LONGEST, True),
        ("exec-1", 'cat "$FILE"', LONGEST, True),
        ("exec-1", "npm test", SHORTENED, False),  # the script asked for little, and got no more
        ("call_1", "npm test", LONGEST, False),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_secret_in_the_part_that_no_hook_got(tmp_path, call_id, command, result, is_replaced):
    (tmp_path / "app.yml").write_text("db_password: Zx81kqPw0rAb77\n")
    (tmp_path / "plain.txt").write_text("Hello.\n")
    call = {"tool_name": "Bash", "tool_input": {"command": command}, "cwd": str(tmp_path)}
    event = PostToolUseInput(host="codex", tool_use_id=call_id, tool_response=result, **call)
    answer = recipe("redact_secrets").redact(event)
    assert (answer and answer.modified_result) == (result if is_replaced else None)


def test_the_subagent_tool_has_its_kind_under_its_new_name():
    assert read_input(payload("codex/PreToolUse.collaborationspawn_agent")).tool.kind == "agent"
