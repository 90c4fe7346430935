"""Runs the remaining scripts in another process, once there is an answer that a crash would lose.

The launcher keeps the answers and runs no more of people's code. A worker reports before each job:
what was said so far, and how long the job may take. If it dies or goes silent, that is the running
script's failure, and a new worker takes the scripts after it.

A worker is a fork where that is safe. Otherwise it is a new launcher, which starts slower.
"""

from __future__ import annotations

import json
import os
import sys
from time import monotonic

from .deadlines import EXIT_SECONDS, GRACE_SECONDS, Overdue, Supervisor, is_alone
from .stdio import trap_exits, write_all

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .deadlines import Steps
    from .scripts import Turns
    from .stdio import Streams

_START_SECONDS = 10
_SLACK_SECONDS = GRACE_SECONDS + 0.5  # so that the worker's own limit comes first
_KILL = 9


def reporting(turns: Turns, send: Callable[[bytes], None]) -> Steps:
    """A worker's steps."""
    history = turns.dispatch.history
    sent = len(history)

    def report(seconds: float | None) -> None:
        nonlocal sent
        message = [history[sent:], turns.position, turns.on_error, seconds]
        sent = len(history)
        send(json.dumps(message).encode() + b"\n")

    while turns.has_next():
        steps = turns.take_next()
        try:
            job = next(steps)
            while True:
                report(job[1])
                job = steps.send((yield job))
        except StopIteration:
            continue
    report(None)


def read_orders() -> Any:
    return json.loads(sys.stdin.buffer.read())


class _Fork:
    def __init__(self, turns: Turns) -> None:
        reading, writing = os.pipe()
        self._pid = os.fork()
        if self._pid == 0:
            os.close(reading)
            trap_exits()
            held = [writing]  # a script's own child must not keep the pipe open
            os.register_at_fork(after_in_child=lambda: os.close(held.pop()) if held else None)
            Supervisor(reporting(turns, lambda data: write_all(writing, data)), None).run()
            raise SystemExit(0)
        os.close(writing)
        self.reports = open(reading, "rb")  # noqa: SIM115

    def wait(self) -> int:
        return os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])

    def kill(self) -> None:
        os.kill(self._pid, _KILL)


class _NewLauncher:
    def __init__(self, turns: Turns, arguments: list[str]) -> None:
        import subprocess
        import tempfile

        orders = {
            "payload": turns.dispatch.payload,
            "history": turns.dispatch.history,
            "seconds": turns.end - monotonic(),
            "scripts": [
                f"{one.path}:{one.on_error}:{one.seconds}" if one.is_listed else f"{one.path}::"
                for one in turns.scripts
            ],
            "position": turns.position,
        }
        with tempfile.TemporaryFile() as stdin:
            stdin.write(json.dumps(orders).encode())
            stdin.seek(0)
            command = [sys.executable, sys.argv[0], *arguments]
            process = subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, stderr=2)
        assert process.stdout
        self.reports, self.wait, self.kill = process.stdout, process.wait, process.kill


class Workers:
    """`arguments` start a launcher as a worker."""

    def __init__(self, turns: Turns, arguments: list[str], streams: Streams) -> None:
        self._turns = turns
        self._arguments = arguments
        self._streams = streams
        self._finished: _Fork | _NewLauncher | None = None
        # A fork that ends well has flushed the earlier scripts' files and run their exit handlers.
        self.have_cleaned_up = False

    def take_the_rest(self) -> Steps:
        turns = self._turns
        while turns.has_next():
            # macOS's libraries are not safe across a fork, and Windows has none.
            can_fork = sys.platform == "linux" and is_alone(self._streams)
            try:
                worker = _Fork(turns) if can_fork else _NewLauncher(turns, self._arguments)
            except OSError:  # no process is to be had, and the script must still run
                yield from turns.take_next()
            else:
                yield from self._follow(worker)

    def _follow(self, worker: _Fork | _NewLauncher) -> Steps:
        turns = self._turns
        on_error, seconds = turns.script.on_error, _START_SECONDS
        began = monotonic()
        while True:
            line, error = yield worker.reports.readline, seconds + _SLACK_SECONDS
            if error or not line.endswith(b"\n"):
                break
            said, position, on_error, seconds = json.loads(line)
            turns.dispatch.replay(said)
            began = monotonic() if position > turns.position else began
            turns.position = position
            if seconds is None:
                self._finished = worker
                return
        worker.kill()
        status = worker.wait()
        ending = f"signal {-status}" if status < 0 else f"status {status}"
        cause = Overdue(seconds) if error else ChildProcessError(f"it ended Python with {ending}")
        turns.dispatch.mark("script", turns.script.name)
        turns.dispatch.mark("seconds", monotonic() - began)
        if on_error == "warn":  # it died on import, and declares no handler for this event
            turns.fail_script(cause)
        else:
            turns.dispatch.fail(turns.script.path, cause, on_error)
        turns.position += 1

    def wait(self) -> Steps:
        if self._finished:
            _, error = yield self._finished.wait, EXIT_SECONDS + _SLACK_SECONDS
            if error:
                self._finished.kill()
            self.have_cleaned_up = isinstance(self._finished, _Fork)
