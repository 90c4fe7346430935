"""`hookgen try` says of a raw answer what the real host then does with it."""

import json

import pytest

from hookgen.schema import load_schema
from support.live import TERMINAL_HOSTS, drive, shell

FLAT = {"permissionDecision": "deny", "permissionDecisionReason": "no"}
NESTED = {"hookSpecificOutput": {"hookEventName": "PreToolUse", **FLAT}}
BLOCK = {"decision": "block", "reason": "no"}
EVERY = {**FLAT, **NESTED, **BLOCK}


def raw(stdout="", stderr="", status=0, sleep=0):
    return [stdout if isinstance(stdout, str) else json.dumps(stdout), stderr, status, sleep]


def nested(**fields):
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **fields}}


ANSWERS = {
    "silence": raw(),
    "empty": raw({}),
    "nested": raw(NESTED),
    "flat": raw(FLAT),
    "block": raw(BLOCK),
    "decision_deny": raw({"decision": "deny", "reason": "no"}),
    "every_dialect": raw(EVERY),
    "nested_and_decision_deny": raw({**NESTED, "decision": "deny"}),
    "snake_case": raw({"permission_decision": "deny"}),
    "no_event_name": raw({"hookSpecificOutput": FLAT}),
    "wrong_event_name": raw({"hookSpecificOutput": {**FLAT, "hookEventName": "preToolUse"}}),
    "no_reason": raw(nested(permissionDecision="deny")),
    "upper_case": raw(nested(permissionDecision="DENY", permissionDecisionReason="no")),
    "null_message": raw({**NESTED, "systemMessage": None}),
    "null_continue": raw({**NESTED, "continue": None}),
    "unknown_key": raw({**NESTED, "note": "hello"}),
    "log_line": raw("checking\n" + json.dumps(EVERY)),
    "trailing_text": raw(json.dumps(EVERY) + "\ndone"),
    "bom": raw("\ufeff" + json.dumps({**NESTED, **BLOCK})),
    "on_stderr": raw(stderr=json.dumps(BLOCK)),
    "exit_1": raw(stderr="no", status=1),
    "exit_1_with_json": raw({**NESTED, **BLOCK}, status=1),
    "exit_2": raw(stderr="no", status=2),
    "exit_2_silent": raw(status=2),
    "exit_2_with_empty_json": raw({}, "no", 2),
    "exit_3": raw(stderr="no", status=3),
    "timeout": raw({**NESTED, **BLOCK}, sleep=4),
}
HOOK = f"""#!/usr/bin/env python3
import re, sys, time
stdout, stderr, status, sleep = {ANSWERS!r}[re.search(r"touch (\\w+)", sys.stdin.read())[1]]
sys.stdout.buffer.write(stdout.encode())
sys.stdout.flush()
sys.stderr.write(stderr)
time.sleep(sleep)
sys.exit(status)
"""
TIMEOUT = 2


@pytest.mark.parametrize("host", TERMINAL_HOSTS)
def test_the_verdict_is_what_the_host_does(repo, host):
    hook = repo.write("hook.py", HOOK)
    hook.chmod(0o755)
    dialect = load_schema().hosts[host]
    entry = {
        "type": "command",
        "command": "./hook.py",
        "timeout": TIMEOUT * dialect.config["timeout"]["per_second"],
    }
    item = {"hooks": [entry]} if dialect.config["layout"] == "nested" else entry
    repo.write(dialect.config["file"], {"hooks": {dialect.wires["PreToolUse"].name: [item]}})

    def verdict(name):
        options = ["--host", host, "--shell", f"touch {name}", "--timeout", TIMEOUT, "--json"]
        return repo.run("try", hook, *options).json[0]["action"]

    predicted = {name: verdict(name) for name in ANSWERS}
    run = drive(host, repo.root, [shell(f"touch {name}") for name in ANSWERS])

    assert predicted == {name: "run" if run.made(name) else "deny" for name in ANSWERS}
    assert set(predicted.values()) == {"run", "deny"}
