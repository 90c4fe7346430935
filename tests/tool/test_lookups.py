import json
import os
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator

from support.payloads import CAPTURES, HOST_OF, PAYLOADS, label, payload

DENY = {"permissionDecision": "deny", "permissionDecisionReason": "no"}
NESTED = {"hookSpecificOutput": {"hookEventName": "PreToolUse", **DENY}}


def on(repo, command, content, *options, status=0):
    return repo.run(command, repo.write("file.json", content), *options, status=status)


def test_events(repo):
    assert "BeforeModel" not in repo.run("events", "--host", "vscode").out
    hosts = repo.run("events", "post-tool-use", "--json").json["hosts"]
    levels = {name: host["answers"]["modified_result"]["level"] for name, host in hosts.items()}
    assert levels == {
        "vscode": "not supported",
        "copilot": "works",
        "claude": "partly",
        "codex": "partly",
        "gemini": "equivalent",
        "cursor": "partly",
        "qwen": "partly",
        "opencode": "works",
        "pi": "works",
        "kilo": "works",
    }
    assert "Gemini CLI, 0.72.0, calls it AfterTool" in repo.run("events", "PostToolUse").out


def test_the_printed_schema_serves_stock_jsonschema(repo):
    document = repo.run("schema").json
    Draft202012Validator.check_schema(document)
    neutral = Draft202012Validator({**document, "$ref": "#/$defs/StopOutput"})
    assert neutral.is_valid({"decision": "block"}) and not neutral.is_valid({"decison": "block"})
    wire = Draft202012Validator({**document, "$ref": "#/x-hosts/claude/events/Stop/forms/0/input"})
    assert wire.is_valid(payload("claude/Stop")) and not wire.is_valid({})


@pytest.mark.parametrize("path", CAPTURES[::3], ids=label)
def test_a_capture_is_valid_and_survives_conversion(repo, path):
    host = HOST_OF[path.parent.name]
    assert repo.run("validate", path, "--json").json["host"] == host
    snake = repo.run("convert", path, "--to", "snake").json
    camel = on(repo, "convert", snake, "--to", "camel").json
    assert "sessionId" in camel and on(repo, "convert", camel, "--to", "snake").json == snake
    if host != "copilot":
        assert on(repo, "convert", snake, "--to", host).json == json.loads(path.read_bytes())


@pytest.mark.parametrize(
    ("host", "content", "path", "fix"),
    [
        (
            "claude",
            DENY,
            "$.permissionDecision",
            "Write it as $.hookSpecificOutput.permissionDecision",
        ),
        ("gemini", NESTED, "$.hookSpecificOutput.permissionDecision", "Write it as $.decision"),
        (
            "copilot",
            {"permission_decision": "deny"},
            "$.permission_decision",
            "Write it as $.permissionDecision",
        ),
        ("copilot", {"permissionDecision": "DENY"}, "$.permissionDecision", 'Write "deny"'),
        ("copilot", {"modifiedArgs": None}, "$.modifiedArgs", "Leave the key out"),
        (
            "claude",
            {"hookSpecificOutput": DENY},
            "$.hookSpecificOutput.hookEventName",
            'Add "hookEventName": "PreToolUse"',
        ),
        ("claude", {"tool_name": 1, "cwd": "/"}, "$.tool_name", "Give a value of type string"),
        ("claude", {"tool_nme": "Bash", "cwd": "/"}, "$.tool_nme", "Write tool_name"),
    ],
)
def test_a_finding_has_a_path_and_a_fix(repo, host, content, path, fix):
    first = on(
        repo, "validate", content, "--event", "PreToolUse", "--host", host, "--json", status=1
    ).json["findings"][0]
    assert (first["path"], first["fix"]) == (path, fix)


def test_an_output_converts_between_dialects(repo):
    assert on(repo, "convert", NESTED, "--to", "copilot").json == DENY
    assert on(repo, "convert", DENY, "--to", "claude", "--event", "PreToolUse").json == NESTED
    assert on(repo, "convert", NESTED, "--to", "snake").json == {
        "permission_decision": "deny",
        "permission_decision_reason": "no",
    }
    assert on(
        repo, "convert", {"followup_message": "go"}, "--to", "claude", "--event", "Stop"
    ).json == {"decision": "block", "reason": "go"}


@pytest.mark.parametrize(
    ("content", "options", "status", "message"),
    [
        (DENY, [], 2, "Add --event"),
        (NESTED, [], 2, "--host"),
        (NESTED, ["--host", "emacs"], 2, "The hosts are vscode,"),
        ({}, ["--host", "vscode", "--event", "SessionEnd"], 1, "VS Code has no SessionEnd"),
        ({"hook_event_name": "Stpo", "cwd": "/"}, [], 1, "Did you mean Stop"),
        ('{"a":\n', [], 1, "file.json:2:1"),
        ("[]", [], 1, "one JSON object"),
        ("", [], 1, "is empty"),
    ],
)
def test_bad_input_gets_one_message(repo, content, options, status, message):
    assert message in on(repo, "validate", content, *options, status=status).err


def test_a_missing_file(repo):
    assert (
        repo.run("validate", "none.json", status=1).err
        == "error: Can't read none.json: No such file or directory.\n"
    )


def test_stdin_version_and_completion(repo):
    def run(*arguments, **options):
        return subprocess.run(
            [sys.executable, "-m", "hookgen", *arguments],
            cwd=repo.root,
            capture_output=True,
            check=True,
            **options,
        ).stdout

    assert b"valid Stop input on cursor" in run(
        "validate", "-", input=(PAYLOADS / "reported/26-cursor-double-bom.json").read_bytes()
    )
    assert run("--version").startswith(b"hookgen 0.")
    completing = {
        "_HOOKGEN_COMPLETE": "complete_bash",
        "COMP_WORDS": "hookgen new SubagentS",
        "COMP_CWORD": "2",
    }
    assert run(env=os.environ | completing).split() == [b"SubagentStart", b"SubagentStop"]


def test_an_output_is_checked_under_the_spelling_that_was_named(repo):
    on(repo, "validate", NESTED, "--host", "copilot", "--event", "PreToolUse")
    on(repo, "validate", NESTED, "--host", "copilot", "--event", "preToolUse", status=1)


def test_a_valid_answer_that_does_less_than_it_seems_gets_a_note(repo):
    done = on(repo, "validate", {"continue": False}, "--host", "claude", "--event", "PreToolUse")
    assert "the call runs before the session stops. Send a deny" in done.out


def test_a_conversion_that_loses_a_refusal_fails(repo):
    block = {"decision": "block", "reason": "no"}
    on(repo, "convert", block, "--event", "SubagentStart", "--to", "cursor")
    on(repo, "convert", block, "--event", "SubagentStart", "--to", "claude", status=1)
    options = ["--event", "PreToolUse", "--host", "claude", "--to", "copilot"]
    assert on(repo, "convert", DENY, *options, status=1).json == {}


def test_a_conversion_warns_of_a_tool_that_the_host_lacks(repo):
    done = on(repo, "convert", payload("claude/PreToolUse.Bash"), "--to", "gemini")
    assert "has no tool named Bash" in done.err
