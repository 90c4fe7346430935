"""Runs the remaining scripts in another process, once there is an answer that a crash would lose.

The launcher keeps the answers and runs no more of people's code. A worker is a second launcher. It
reports before each job: what was said so far, and how long the job may take. If it dies or goes
silent, that is the running script's failure, and a new worker takes the scripts after it.
"""

from __future__ import annotations

import json
import os
import sys
from time import monotonic

from .._call.dispatch import Dispatch
from .._call.jobs import Overdue
from .._location import LAUNCHER
from .deadlines import EXIT_SECONDS, GRACE_SECONDS
from .personal_choices import CallExceptions
from .selection import listed_scripts
from .stdio import STDIN_SECONDS
from .turns import Turns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from subprocess import Popen

    from .._call.jobs import Steps
    from .entry import Entry
    from .stdio import Streams

_START_SECONDS = 10
_SLACK_SECONDS = GRACE_SECONDS + 0.5  # so that the worker's own limit comes first


def worker_steps(entry: Entry, streams: Streams) -> Steps:
    """What a worker does. It reads its orders from stdin, and writes each report as a line."""
    orders, error = yield (lambda: json.loads(sys.stdin.buffer.read())), STDIN_SECONDS
    if error is not None:
        return
    dispatch = Dispatch(entry.model, orders["payload"], entry.arguments.hosts)
    dispatch.replay(orders["history"])
    CallExceptions(entry, dispatch)
    scripts = listed_scripts(entry, dispatch, orders["scripts"])
    turns = Turns(dispatch, scripts, monotonic() + orders["seconds"], streams)
    turns.position = orders["position"]
    sent = len(dispatch.history)

    def report(seconds: float | None) -> None:
        nonlocal sent
        message = [dispatch.history[sent:], turns.position, turns.on_error, seconds]
        sent = len(dispatch.history)
        streams.write(json.dumps(message).encode() + b"\n")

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


class Workers:
    """The launcher's side: it starts workers, and follows their reports."""

    def __init__(self, entry: Entry, turns: Turns) -> None:
        self._entry = entry
        self._turns = turns
        self._finished: Popen[bytes] | None = None

    def take_the_rest(self) -> Steps:
        while self._turns.has_next():
            try:
                worker = self._start()
            except OSError:  # no process is to be had, and the script must still run
                yield from self._turns.take_next()
            else:
                yield from self._follow(worker)

    def _start(self) -> Popen[bytes]:
        import subprocess

        arguments, launcher = self._entry.arguments, os.path.join(self._entry.folder, LAUNCHER)
        words = [arguments.event, "--host", "+".join(arguments.hosts), "--worker"]
        isolation = ["-I"] if sys.flags.isolated else []  # as a managed pack starts its Python
        command = [sys.executable, *isolation, launcher, *words]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=2)

    def _give_orders(self, worker: Popen[bytes]) -> None:
        turns = self._turns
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
        assert worker.stdin
        with worker.stdin as stdin:
            stdin.write(json.dumps(orders).encode())

    def _follow(self, worker: Popen[bytes]) -> Steps:
        turns, dispatch = self._turns, self._turns.dispatch
        on_error, seconds = turns.script.on_error, _START_SECONDS
        began = monotonic()
        yield (lambda: self._give_orders(worker)), seconds  # a worker without them just ends
        assert worker.stdout
        while True:
            line, error = yield worker.stdout.readline, seconds + _SLACK_SECONDS
            if error or not line.endswith(b"\n"):
                break
            said, position, on_error, seconds = json.loads(line)
            dispatch.replay(said)
            began = monotonic() if position > turns.position else began
            turns.position = position
            if seconds is None:
                self._finished = worker
                return
        worker.kill()
        status = worker.wait()
        ending = f"signal {-status}" if status < 0 else f"status {status}"
        cause = Overdue(seconds) if error else ChildProcessError(f"it ended Python with {ending}")
        dispatch.mark("script", turns.script.name)
        dispatch.mark("seconds", monotonic() - began)
        if on_error == "warn":  # it died on import, and declares no handler for this event
            turns.fail_script(cause)
        else:
            from .failed_hooks import fail

            fail(dispatch, turns.script.path, cause, on_error)
        turns.position += 1

    def wait(self) -> Steps:
        """Give the last worker time for its scripts' exit handlers."""
        if self._finished:
            _, error = yield self._finished.wait, EXIT_SECONDS + _SLACK_SECONDS
            if error:
                self._finished.kill()
