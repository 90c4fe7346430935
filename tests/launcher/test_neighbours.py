"""One script can't cost another its answer, and ordinary things lock nobody out."""

import pytest

from support.payloads import payload, shell_call
from support.repository import GUARD, denial

REASON = "Ask the platform team."
FORBIDDEN, HARMLESS = shell_call("claude", "forbidden"), shell_call("claude")
C_LIBRARY = "(ctypes.cdll.msvcrt if os.name == 'nt' else ctypes.PyDLL(None))"
ENDINGS = {
    "exec": "os.execv(sys.executable, [sys.executable, '-c', ''])",
    "_exit": "os._exit(0)",
    "exit from C": f"{C_LIBRARY}.exit(0)",
    "segfault": "os.kill(os.getpid(), 11)",
    "stuck in C": "sum(range(10**13))",
}
REDACT = """
@on_post_tool_use(on_error="deny")
def redact(event): return PostToolUseOutput(modified_result="[hidden]")
"""


def handler(body, event="pre_tool_use", options="on_error='ignore'"):
    return f"import ctypes, io, os, sys\n@on_{event}({options})\ndef act(event):\n    {body}\n"


def reason(repo, call=FORBIDDEN, **options):
    return denial("claude", repo.call("claude", call, **options))


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_deny_stands_and_later_guards_run_when_a_script_ends_python(repo, ending):
    last = GUARD.replace(REASON, "And the last.")
    options = "on_error='ignore'" + ", timeout=0.5" * (ending == "stuck in C")
    repo.install(a=GUARD, b=handler(ENDINGS[ending], options=options), c=last)
    assert reason(repo) == f"{REASON}\nAnd the last."


def test_a_redaction_stands_when_a_later_script_crashes(repo):
    repo.install(a=REDACT, b=handler(ENDINGS["segfault"], "post_tool_use"))
    done = repo.call("claude", payload("claude/PostToolUse.Bash"), "PostToolUse")
    assert done.status == 0 and "[hidden]" in done.out


def test_a_later_guard_sees_the_changed_input_and_its_crash_denies(repo):
    change = handler("return PreToolUseOutput(updated_input={'command': 'forbidden'})")
    crash = handler(ENDINGS["exit from C"], options="")
    repo.install(a=change, b=GUARD, c=crash)
    assert reason(repo, HARMLESS).startswith(f"{REASON}\nThe hook c.py failed: ChildProcessError")


@pytest.mark.parametrize("ending", ["exec", "_exit"])
def test_an_earlier_scripts_exit_is_its_own_failure(repo, ending):
    repo.install(a=handler(ENDINGS[ending], options=""), b=GUARD)
    first, *_, second = reason(repo).splitlines()
    assert first.startswith("The hook a.py") and second == REASON


def test_no_second_process_starts_while_there_is_no_answer_to_lose(repo):
    mark = handler("print('process', os.getpid())")
    repo.install(a=mark, b=GUARD, c=mark)
    counts = [len(set(repo.call("claude", c).err.splitlines())) for c in (HARMLESS, FORBIDDEN)]
    assert counts == [1, 2]


def test_each_scripts_files_and_exit_handlers_are_finished_once(repo):
    def tidy(name):
        return (
            f"import atexit\nlog = open('{name}.log', 'a')\nlog.write('unclosed ')\n"
            "atexit.register(log.write, 'at exit')\n"
        )

    repo.install(a=tidy("a") + GUARD, b=tidy("b") + handler("pass"))
    assert reason(repo) == REASON
    assert {(repo.root / f"{name}.log").read_text() for name in "ab"} == {"unclosed at exit"}


@pytest.mark.parametrize(
    "habit",
    [
        "sys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding='utf-8')",
        "sys.stdout = io.TextIOWrapper(sys.stdout.buffer); sys.stdout = sys.__stdout__",
        "sys.stdout.close(); sys.stderr.close()",
    ],
)
def test_a_script_may_rewrap_or_close_the_streams(repo, habit):
    repo.install(a=handler(habit), b="print('loaded')" + GUARD, c=handler(habit))
    assert [reason(repo, call) for call in (HARMLESS, FORBIDDEN)] == [None, REASON]


def test_pythons_own_modules_come_before_the_folders(repo):
    repo.script("shared", "")
    repo.install(guard="import json, random, shared\nrandom.random, json.loads" + GUARD)
    for name in ("json/__init__.py", "random.py"):
        repo.write(f".agents/hooks/{name}", "raise ImportError")
    assert reason(repo) == reason(repo, env={"PYTHONSAFEPATH": "1"}) == REASON


@pytest.mark.posix_hook
def test_a_handlers_forked_child_can_exit(repo):
    body = "child = os.fork()\n    child or sys.exit(7)\n    print(os.waitpid(child, 0)[1] >> 8)"
    repo.install(a=handler(body), b=GUARD, c=handler(body))
    done = repo.call("claude", FORBIDDEN)
    assert (denial("claude", done), done.err.split()) == (REASON, ["7", "7"])


@pytest.mark.posix_hook
def test_a_failing_program_gives_the_end_of_its_stderr(repo):
    text = "#!/bin/sh\n# hookgen: PreToolUse\nseq 999 >&2\necho 'jq: not found' >&2\nexit 127\n"
    repo.write(".agents/hooks/a.sh", text)
    repo.install()
    said = reason(repo)
    assert "999 jq: not found" in said and " 500 " not in said


@pytest.mark.parametrize("damage", [b"", b"{", b"[]", b"\xff"])
def test_a_damaged_state_file_starts_afresh(repo, home, damage):
    body = "with event.state.edit() as state: state['n'] = state.get('n', 0) + 1"
    repo.install(count=handler(body, options=""))
    assert reason(repo) is None
    (state,) = home.rglob("sessions/*.json")
    state.write_bytes(damage)
    assert reason(repo) is None and b'"n": 1' in state.read_bytes()


def test_parallel_calls_lose_no_update_of_the_state(repo, home):
    body = "with event.state.edit() as state:\n        n = state.get('n', 0)\n"
    body += "        __import__('time').sleep(0.2); state['n'] = n + 1"
    repo.install(count=handler(body, options=""))
    assert [done.text for done in repo.calls("claude", [HARMLESS] * 4)] == [""] * 4
    assert b'"n": 4' in next(home.rglob("sessions/*.json")).read_bytes()


@pytest.mark.parametrize(
    "leftover",
    [
        "log = open('log', 'w')\nlog.write('kept')",
        "import atexit\natexit.register(keep)",
        "import threading\nthreading.Timer(0.3, keep).start()",
        "class Last:\n    def __del__(self, keep=keep): keep()\nlast = Last()",
        pytest.param(
            "import ctypes\nc = ctypes.CDLL(None)\nc.fopen.restype = ctypes.c_void_p\n"
            "c.fputs(b'kept', ctypes.c_void_p(c.fopen(b'log', b'w')))",
            marks=pytest.mark.posix_hook,
        ),
    ],
    ids=["file", "exit handler", "thread", "finalizer", "C's buffer"],
)
def test_work_that_a_script_leaves_is_finished_at_the_exit(repo, leftover):
    keep = "def keep(open=open):\n    with open('log', 'wb') as file: file.write(b'kept')\n"
    repo.install(guard=f"{keep}{leftover}\n{GUARD}")
    repo.settle()
    (repo.root / "log").unlink()
    assert reason(repo) == REASON
    assert (repo.root / "log").read_text() == "kept"
