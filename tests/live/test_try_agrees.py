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
    "progress_line": raw('{"type": "progress", "message": "a"}\n' + json.dumps(EVERY)),
    "null_arguments": raw({"modifiedArgs": None}),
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


def register(repo, host, event, command):
    dialect = load_schema().hosts[host]
    timeout = TIMEOUT * dialect.config.timeout.per_second
    entry = {"type": "command", "command": command, "timeout": timeout}
    item = {"hooks": [entry]} if dialect.config.layout == "nested" else entry
    repo.write(dialect.config.file, {"hooks": {dialect.wires[event].name: [item]}})


@pytest.mark.parametrize("host", TERMINAL_HOSTS)
def test_the_verdict_is_what_the_host_does(repo, host):
    hook = repo.write("hook.py", HOOK)
    hook.chmod(0o755)
    register(repo, host, "PreToolUse", "./hook.py")

    def verdict(name):
        options = ["--host", host, "--shell", f"touch {name}", "--timeout", TIMEOUT, "--json"]
        return repo.run("try", hook, *options).json[0]["action"]

    predicted = {name: verdict(name) for name in ANSWERS}
    run = drive(host, repo.root, [shell(f"touch {name}") for name in ANSWERS])

    assert predicted == {name: "run" if run.made(name) else "deny" for name in ANSWERS}
    assert set(predicted.values()) == {"run", "deny"}


@pytest.mark.parametrize("host", TERMINAL_HOSTS)
def test_so_it_is_for_a_block_beside_a_request_to_stop(repo, host):
    answer = {"decision": "block", "reason": "MARK-more", "continue": False}
    hook = repo.write("hook.sh", f"mkdir once && echo '{json.dumps(answer)}'")
    (verdict,) = repo.run("try", hook, "--event", "Stop", "--host", host, "--json").json
    (repo.root / "once").rmdir()
    register(repo, host, "Stop", "sh hook.sh || echo {}")

    run = drive(host, repo.root, [shell("true")])

    assert run.made("once") and (verdict["action"] == "block") == ("MARK-more" in run.told)
