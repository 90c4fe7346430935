"""What stands in for a handler that fails."""

import pytest

from support.payloads import payload, shell_call
from support.repository import GUARD, denial

NO_SIGNALS = "import _signal; del _signal.setitimer\n"


def handler(body, event="pre_tool_use", options=""):
    return f"import os, re, sys, time\n@on_{event}({options})\ndef handle(event):\n    {body}\n"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{}['key']", "line 6, failed: KeyError: 'key'"),
        ("sys.exit(0)", "line 6, failed: it called sys.exit(0)"),
        ("os._exit(0)", "line 6, failed: it called sys.exit(0)"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        (
            "return {'permission_decision': 'deny'}",
            "must return PreToolUseOutput or None, not dict",
        ),
        ("return False", "not bool"),
        ("return StopOutput.block('x')", "not StopOutput"),
        ("return PreToolUseOutput(permission_decision='no')", "must be one of"),
        ("return PreToolUseOutput(updated_input={1j})", "not JSON serializable"),
        ("handle(event)", "RecursionError"),
        ("sys.stderr.close(); 1 / 0", "ZeroDivisionError"),
        # Only a signal shows where the handler was. On Windows the reason names its first line.
        pytest.param("time.sleep(60)", "line 6, failed: it timed", marks=pytest.mark.posix_hook),
        ("time.sleep(60)", "failed: it timed out after 0.3 s"),
        # Windows has no signal to stop it, so there the entry refuses.
        pytest.param(
            "re.match('(a+)+$', 'a' * 99 + 'b')", "timed out", marks=pytest.mark.posix_hook
        ),
        ("exec('while True:\\n try: time.sleep(60)\\n except BaseException: pass')", "timed out"),
    ],
)
def test_a_guard_that_fails_denies_with_the_place_and_the_cause(repo, body, cause):
    repo.install(guard=handler(body, options="timeout=0.3" if "timed" in cause else ""))
    reason = denial("claude", repo.call("claude", shell_call("claude")))
    assert reason.startswith("The hook guard.py") and cause in reason


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def broken(:\n", "line 3, failed: SyntaxError"),
        ("import not_installed\n", "line 3, failed: ModuleNotFoundError"),
        ("raise SystemExit\n", "sys.exit"),
    ],
)
@pytest.mark.parametrize("policy", ["", "on_error='ignore'"])
def test_a_script_that_no_longer_imports_keeps_its_policy(repo, source, cause, policy):
    repo.install(guard=handler("pass", options=policy))
    repo.script("guard", source + handler("pass", options=policy))
    done = repo.call("claude", shell_call("claude"))
    assert cause in done.err
    assert done.out == "" if policy else cause in denial("claude", done)


@pytest.mark.parametrize(
    ("source", "cause"),
    [("def broken(:", "SyntaxError"), ("", "makes no PreToolUse handler"), (None, "is missing")],
)
@pytest.mark.parametrize("policy", ["deny", "ignore"])
def test_an_entry_that_lists_its_scripts_runs_just_those(repo, source, cause, policy):
    repo.install(other=GUARD)
    if source is not None:
        repo.script("guard", source)
    command = (
        f"python3 .agents/hooks/hookgen_launcher.py --host claude PreToolUse guard.py:{policy}:9"
    )
    done = repo.call("claude", shell_call("claude", "forbidden"), command=command)
    assert cause in done.err and "platform team" not in done.out
    assert cause in denial("claude", done) if policy == "deny" else done.out == ""


def test_the_traceback_goes_to_stderr(repo):
    repo.install(guard=handler("1 / 0"))
    assert 'guard.py", line 6, in handle' in repo.call("claude", shell_call("claude")).err


def test_a_crash_of_the_interpreter_is_a_refusal(repo):
    repo.install(guard=handler("os.kill(os.getpid(), 9)"))
    assert repo.call("claude", shell_call("claude")).status == 2


@pytest.mark.parametrize("prelude", ["", NO_SIGNALS])
def test_a_slow_handler_does_not_cost_another_its_deny(repo, prelude):
    slow = prelude + handler("time.sleep(60)", options="timeout=0.2, on_error='ignore'")
    repo.install(a=slow, b=GUARD, c=handler("time.sleep(60)", options="timeout=0.2"))
    reason = denial("claude", repo.call("claude", shell_call("claude", "forbidden")))
    assert reason.startswith("Ask the platform team.\nThe hook c.py") and "a.py" not in reason


def test_a_thread_that_never_ends_does_not_hold_up_the_answer(repo):
    repo.install(
        a="import threading, time\nthreading.Thread(target=time.sleep, args=[99]).start()\n" + GUARD
    )
    assert denial("claude", repo.call("claude", shell_call("claude", "forbidden")))


def test_our_deadline_comes_before_the_registered_one(repo):
    repo.install(a=handler("pass", options="timeout=100"), b=handler("pass", options="timeout=50"))
    assert repo.entry("claude")["timeout"] > 160


def test_a_broken_stop_hook_warns_and_never_loops(repo):
    repo.install(stop=handler("1 / 0", "stop"))
    assert set(repo.call("claude", payload("claude/Stop"), "Stop").json) == {"systemMessage"}

    repo.install(stop=handler("1 / 0", "stop", "on_error='deny'"))
    assert repo.call("claude", payload("claude/Stop"), "Stop").json["decision"] == "block"
    for again in (payload("claude/Stop.active"), b"garbage"):
        assert "decision" not in repo.call("claude", again, "Stop").json


@pytest.mark.parametrize(
    ("host", "name"),
    [
        ("claude", "claude/PostToolUse.Bash"),
        ("copilot", "copilot-pascal/PostToolUse.Bash"),
        ("codex", "codex/PostToolUse.Bash"),
        ("gemini", "gemini/AfterTool.run_shell_command"),
    ],
)
def test_a_failed_filter_withholds_the_result_and_does_not_leak_it(repo, host, name):
    repo.install(
        "--host",
        host,
        redact=handler("raise ValueError('hunter2')", "post_tool_use", "on_error='deny'"),
    )
    done = repo.call(host, payload(name), "PostToolUse")
    assert "The result was withheld" in done.out and "hunter2" not in done.out
