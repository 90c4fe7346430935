"""Runs jobs under time limits, so that the answer is written before the host gives up.

A host runs the tool when a hook times out. Jobs run on the main thread, as people's code expects,
and three things can end one that overruns:

1. Where there are signals, an alarm raises `Overdue` inside it. That also stops a runaway regular
   expression, which never lets another thread run.
2. If there are none, or the job swallows the exception, a watchdog thread abandons it and carries
   on with the jobs that are left.
3. If not even that thread can run, faulthandler's own watchdog ends the process with status 1,
   which the registered command turns into a refusal.
"""

from __future__ import annotations

import _thread
import faulthandler
import os
import signal
import sys
from os import _exit  # taken now, since `trap_exits` replaces it
from time import monotonic, sleep

from .._call.jobs import Overdue, OwnSeconds
from .threads import start_thread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from types import FrameType
    from typing import Any

    from .._call.jobs import JobResult, Steps
    from .stdio import Streams

GRACE_SECONDS = 0.3
EXIT_SECONDS = 1.5  # for exit handlers and threads, once the answer is written
_TICK_SECONDS = 0.05


class _Turn:
    """One run of a job.

    The job's thread and the watchdog race for `claim`. The winner runs the remaining jobs.
    """

    def __init__(self, seconds: float) -> None:
        self.overdue = Overdue(seconds)  # once raised, its traceback says where the job was
        self.due = monotonic() + seconds
        self.claim = _thread.allocate_lock()
        self.running = True

    def ring(self, number: int, frame: FrameType | None) -> None:
        if self.running:
            raise self.overdue


async def _awaited(awaitable: Awaitable[Any]) -> Any:
    return await awaitable


def _finished(work: Callable[[], Any]) -> Any:
    value = work()
    if hasattr(value, "__await__"):
        import asyncio

        return asyncio.run(_awaited(value))
    return value


def _set_alarm(turn: _Turn, seconds: float) -> None:
    """With 0 seconds, cancel it."""
    if sys.platform != "win32":
        try:
            if seconds:
                signal.signal(signal.SIGALRM, turn.ring)
            signal.setitimer(signal.ITIMER_REAL, seconds)
        except (ValueError, AttributeError):  # not the main thread, or no such signal
            pass


class _LastResort:
    """faulthandler's timer. Setting it starts a thread, so it is moved only when it is far off."""

    def __init__(self, stderr: int, is_host_waiting: bool) -> None:
        self._stderr = stderr
        self._most_late = 8 if is_host_waiting else 60
        self._at = 0.0
        self._pid = os.getpid()
        if sys.platform != "win32":  # a child would wait at its exit for the timer's thread
            cancel = faulthandler.cancel_dump_traceback_later
            os.register_at_fork(before=cancel, after_in_parent=self._set)

    def follow(self, seconds: float) -> None:
        due = monotonic() + seconds
        is_late = not self._at or self._at > due + self._most_late
        if 0 < self._at < due + 2 or (is_late and not isinstance(seconds, OwnSeconds)):
            self._at = due + 4
            self._set()

    def _set(self) -> None:
        if self._at and os.getpid() == self._pid:
            seconds = max(self._at - monotonic(), _TICK_SECONDS)
            faulthandler.dump_traceback_later(seconds, exit=True, file=self._stderr)


class Supervisor:
    """Runs each job of `steps` under its time limit."""

    def __init__(self, steps: Steps, streams: Streams, *, is_host_waiting: bool = True) -> None:
        self._steps = steps
        self._streams = streams
        self._turn: _Turn | None = None
        self._leave_at = float("inf")
        self._pid = os.getpid()
        self._last_resort = _LastResort(streams.stderr, is_host_waiting)

    def run(self, result: JobResult | None = None) -> None:
        start_thread(self._watch)
        try:
            work, seconds = self._steps.send(result) if result else next(self._steps)
            while True:
                work, seconds = self._steps.send(self._attempt(work, seconds))
        except StopIteration:
            self._leave_at = monotonic() + EXIT_SECONDS

    def _attempt(self, work: Callable[[], Any], seconds: float) -> JobResult:
        if self._turn:  # the first job only reads stdin
            self._last_resort.follow(seconds)
        turn = self._turn = _Turn(seconds)
        result: JobResult
        try:
            try:
                _set_alarm(turn, seconds)
                result = _finished(work), None
            finally:
                turn.running = False
        except BaseException as error:
            result = None, error
        if os.getpid() != self._pid:  # the job forked, and this is its child
            raise result[1] or SystemExit(0)
        _set_alarm(turn, 0)
        while not turn.claim.acquire(blocking=False):
            sleep(60)  # abandoned: the watchdog will end the process
        if result == (None, None) and monotonic() > turn.due:  # it swallowed the alarm
            return None, turn.overdue
        return result

    def _watch(self) -> None:
        while monotonic() < self._leave_at:
            sleep(_TICK_SECONDS)
            self._streams.start_relay()
            turn = self._turn
            if (
                turn
                and monotonic() > turn.due + GRACE_SECONDS
                and turn.claim.acquire(blocking=False)
            ):
                self.run((None, turn.overdue))
                sleep(_TICK_SECONDS)  # for what is still on its way to stderr
                break
        _exit(self._streams.status)  # a thread is stuck, and Python's own exit would wait for it
