"""Hooks give their own answers when no file can be written."""

from support.adoption import group
from support.payloads import payload, shell_call
from support.repository import GUARD, denial

REASON = "Ask the platform team."
COUNTS = 'with event.state.edit() as state: state["n"] = 1\n    if "forbidden"'
KEEPS_STATE = GUARD.replace('if "forbidden"', COUNTS)


def on_a_full_disk(repo, call, event="PreToolUse"):
    command = f"ulimit -f 0; {repo.entry('claude', event)['command']}"
    return repo.call("claude", call | {"cwd": str(repo.root)}, event, command=command)


def verdicts(repo):
    lines = ("ls " + "x" * 200_000, "forbidden")  # the first is more than a pipe holds
    return [denial("claude", on_a_full_disk(repo, shell_call("claude", line))) for line in lines]


def test_an_adopted_hook(repo):
    line = f"if grep -q forbidden; then echo {REASON} >&2; exit 2; fi"
    repo.write(".claude/settings.json", {"hooks": {"PreToolUse": [group(line), group("true")]}})
    repo.run("adopt")
    assert verdicts(repo) == [None, REASON]


def test_a_bash_script(repo):
    answer = f'{{"permission_decision": "deny", "permission_decision_reason": "{REASON}"}}'
    text = f"#!/bin/sh\n# hookgen: PreToolUse\ngrep -q forbidden && echo '{answer}'; true\n"
    repo.write(".agents/hooks/guard.sh", text)
    repo.install()
    assert verdicts(repo) == [None, REASON]


def test_a_guard_that_keeps_state_still_judges_and_the_user_is_told(repo, home):
    repo.install(guard=KEEPS_STATE)
    assert verdicts(repo) == [None, REASON]
    (home / "file").touch()
    done = repo.call("claude", shell_call("claude"), env={"HOOKGEN_STATE_DIR": f"{home}/file/x"})
    assert denial("claude", done) is None and "can't remember" in done.json["systemMessage"]


def test_a_stop_hook_that_cannot_count_its_blocks_does_not_block(repo):
    body = "with event.state.edit() as state: state['n'] = 1\n    return StopOutput.block('again')"
    repo.install(stop=f"@on_stop()\ndef stop(event):\n    {body}\n")
    assert on_a_full_disk(repo, payload("claude/Stop"), "Stop").json.keys() == {"systemMessage"}


def test_no_bytecode_is_written_to_a_nearly_full_disk(repo, tmp_path):
    """Python would keep a file that was cut short, and fail on it even after space is freed."""
    repo.install(guard=GUARD)
    fake = "import os\nos.statvfs = lambda path: os.statvfs_result([512, 512, 9, 1, 1] + [0] * 5)\n"
    (tmp_path / "sitecustomize.py").write_text(fake)
    done = repo.call("claude", shell_call("claude", "forbidden"), env={"PYTHONPATH": str(tmp_path)})
    assert denial("claude", done) == REASON and not list(repo.hooks.rglob("*.pyc"))
