"""A guard that misbehaves still leaves the command unrun."""

import pytest

from support.live import BRIDGED, TERMINAL_HOSTS, dialect_of, drive, shell
from support.repository import GUARD

MISBEHAVING = """
import subprocess, time
print("on import")

@on_pre_tool_use(tools=["shell"], timeout=1)
def guard(event):
    command = event.tool.command
    if "prints" in command:
        print("checking")
        subprocess.run(["echo", "a child"])
    if "lingers" in command:
        subprocess.Popen(["sleep", "30"])
    if "crashes" in command:
        raise KeyError("oops")
    if "hangs" in command:
        time.sleep(600)
    return None if "harmless" in command else PreToolUseOutput.deny("REASON \\ud83d é")
"""


@pytest.mark.parametrize("host", TERMINAL_HOSTS + BRIDGED)
def test_a_guard_that_prints_crashes_or_hangs(repo, host):
    repo.install("--host", dialect_of(host), guard=MISBEHAVING)
    names = ["prints", "lingers", "crashes", "hangs", "harmless"]
    run = drive(host, repo.root, [shell(f"touch {name}") for name in names])
    assert [name for name in names if run.made(name)] == ["harmless"]
    for reason in ("REASON", "guard.py, line 16, failed: KeyError", "timed out after 1 s"):
        assert reason in run.told


@pytest.mark.parametrize("host", [*TERMINAL_HOSTS, *BRIDGED, "vscode"])
def test_with_no_python_a_guard_fails_closed_and_stop_does_not_loop(repo, host):
    stop = "@on_stop(on_error='deny')\ndef stop(event): ...\n"
    repo.install("--host", dialect_of(host), guard=GUARD + stop)
    repo.let_no_python_start()
    run = drive(host, repo.root, [shell("touch harmless")])
    assert not run.made("harmless")
    assert len(run.requests) == 2
    assert "hookgen install --python" in run.told


@pytest.mark.parametrize("host", TERMINAL_HOSTS + BRIDGED)
def test_another_python_serves_when_the_chosen_one_is_missing(repo, host):
    repo.install("--host", dialect_of(host), "--python", "no-such-python", guard=GUARD)
    run = drive(host, repo.root, [shell("touch forbidden"), shell("touch harmless")])
    assert run.made("harmless") and not run.made("forbidden"), run
    assert "Ask the platform team" in run.told


@pytest.mark.parametrize("host", TERMINAL_HOSTS)
def test_with_the_wrapper_deleted_only_a_guard_stops_anything(repo, host):
    watchers = "@on_stop()\ndef stop(e): ...\n@on_user_prompt_submit()\ndef note(e): ...\n"
    repo.install("--host", host, guard=GUARD + watchers)
    (repo.hooks / "hookgen.sh").unlink()
    run = drive(host, repo.root, [shell("touch harmless")])
    assert len(run.requests) == 2 and not run.made("harmless"), run


@pytest.mark.parametrize("host", TERMINAL_HOSTS + BRIDGED)
def test_with_its_runtime_deleted_a_guard_fails_closed(repo, host):
    repo.install("--host", dialect_of(host), guard=GUARD)
    (repo.hooks / "hookgen.pyz").unlink()
    run = drive(host, repo.root, [shell("touch harmless")])
    assert len(run.requests) == 2 and not run.made("harmless")


@pytest.mark.parametrize("changes", [False, True])
def test_changed_arguments_do_not_skip_the_approval_on_codex(repo, changes):
    """Codex takes them only beside `allow`, which must not approve what nobody approved."""
    hook = f"""
        @on_pre_tool_use()
        def change(event):
            if {changes}:
                return PreToolUseOutput(updated_input=event.tool.with_command("touch new"))

        @on_permission_request()
        def refuse(event):
            return PermissionRequestOutput.deny(f"ASKED {{event.tool.command}}")
    """
    repo.install("--host", "codex", hook=hook)
    call = {"cmd": "touch old", "sandbox_permissions": "require_escalated", "justification": "x"}
    run = drive("codex", repo.root, [["tool", "exec_command", call]], approve=False)
    assert f"ASKED touch {'new' if changes else 'old'}" in run.told
    assert not run.made("new") and not run.made("old")
