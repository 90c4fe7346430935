import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import hookgen_runtime
from hookgen_runtime import SessionState

COUNT = """
from hookgen_runtime import SessionState
for _ in range({times}):
    with SessionState("1").edit() as state:
        state["count"] = state.get("count", 0) + 1
        state["filler"] = "x" * {filler}
    print(flush=True)
"""


def counter(times, filler=0):
    code = COUNT.format(times=times, filler=filler)
    folder = Path(hookgen_runtime.__file__).parents[1]
    return subprocess.Popen([sys.executable, "-c", code], cwd=folder, stdout=subprocess.PIPE)


def files(home):
    return [path for path in home.rglob("*") if path.is_file()]


def test_parallel_hooks_lose_no_update(home):
    for process in [counter(25) for _ in range(6)]:
        process.communicate()
    assert SessionState("1").read()["count"] == 150


def test_a_kill_leaves_it_whole_and_unlocked(home):
    for lines in range(1, 6):
        with counter(10_000, filler=1_000_000) as process:
            for _ in range(lines):
                process.stdout.readline()
            process.send_signal(signal.SIGKILL)
        with SessionState("1").edit() as state:
            assert len(state["filler"]) == 1_000_000


@pytest.mark.parametrize(
    "session", ["../../../escape", "/etc/passwd", "", "a\0b", "x" * 9999, "\ud83d"]
)
def test_only_the_user_reads_it_and_no_id_leaves_the_folder(home, session):
    with SessionState(session).edit() as state:
        state["a"] = 1
    assert SessionState(session).read() == {"a": 1} != SessionState("other").read()
    assert {path.parent for path in files(home)} == {home / ".local/state/hookgen/sessions"}
    assert not any(path.stat().st_mode & 0o077 for path in [*files(home), files(home)[0].parent])


def test_a_failed_edit_keeps_the_old_state(home):
    with pytest.raises(TypeError), SessionState("1").edit() as state:
        state["a"] = object()
    assert SessionState("1").read() == {}


def test_old_sessions_go_when_a_new_one_starts(home):
    with SessionState("old").edit() as state:
        state["a"] = 1
    for path in files(home):
        os.utime(path, (0, 0))
    with SessionState("new").edit():
        pass
    assert SessionState("old").read() == {}
