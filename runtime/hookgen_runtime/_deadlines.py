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
import sys
from os import _exit
from time import monotonic, sleep

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from collections.abc import Awaitable, Callable
    from types import FrameType
    from typing import Any

    from ._call import Outcome, Steps
    from ._streams import Streams
else:
    import _signal as signal  # already loaded, while `signal` builds three enums on import

GRACE_SECONDS = 0.3
EXIT_SECONDS = 1.5  # for exit handlers and threads, once the answer is written
_TICK_SECONDS = 0.05


class Overdue(BaseException):
    """Not an `Exception`, so that a handler's `except Exception` lets it through."""

    def __init__(self, seconds: float, frame: FrameType | None = None) -> None:
        super().__init__(f"it timed out after {round(seconds, 1):g} s")
        self.frame = frame


class _Turn:
    """One job. Whoever takes `claim` first, its own thread or the watchdog, goes on from it."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.due = monotonic() + seconds
        self.thread = _thread.get_ident()
        self.claim = _thread.allocate_lock()
        self.running = True

    def ring(self, number: int, frame: FrameType | None) -> None:
        if self.running:
            raise Overdue(self.seconds)


async def _awaited(awaitable: Awaitable[Any]) -> Any:
    return await awaitable


def _finished(work: Callable[[], Any]) -> Any:
    value = work()
    if hasattr(value, "__await__"):
        import asyncio

        return asyncio.run(_awaited(value))
    return value


def _set_alarm(turn: _Turn, seconds: float) -> None:
    if sys.platform != "win32":
        try:
            signal.signal(signal.SIGALRM, turn.ring)
            signal.setitimer(signal.ITIMER_REAL, seconds)
        except (ValueError, AttributeError):  # not the main thread, or no such signal
            pass


class Supervisor:
    """Drives `steps` to their end. `total` is the most that they and the exit can take."""

    def __init__(self, steps: Steps, total: float, streams: Streams) -> None:
        self._steps = steps
        self._streams = streams
        self._turn: _Turn | None = None
        self._leave_at = float("inf")
        faulthandler.dump_traceback_later(total, exit=True, file=streams.stderr)

    def run(self, outcome: Outcome | None = None) -> None:
        _thread.start_new_thread(self._watch, ())
        try:
            work, seconds = self._steps.send(outcome) if outcome else next(self._steps)
            while True:
                work, seconds = self._steps.send(self._attempt(work, seconds))
        except StopIteration:
            self._leave_at = monotonic() + EXIT_SECONDS

    def _attempt(self, work: Callable[[], Any], seconds: float) -> Outcome:
        turn = self._turn = _Turn(seconds)
        outcome: Outcome
        try:
            try:
                _set_alarm(turn, seconds)
                outcome = _finished(work), None
            finally:
                turn.running = False
        except BaseException as error:
            outcome = None, error
        _set_alarm(turn, 0)
        while not turn.claim.acquire(blocking=False):
            sleep(60)  # abandoned: the watchdog will end the process
        if outcome == (None, None) and monotonic() > turn.due:  # it swallowed the alarm
            return None, Overdue(seconds)
        return outcome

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
                self.run((None, Overdue(turn.seconds, sys._current_frames().get(turn.thread))))
                sleep(_TICK_SECONDS)  # for what is still on its way to stderr
                break
        _exit(0)
