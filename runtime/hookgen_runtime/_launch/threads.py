"""Starts a background thread without `threading`, which is slow to import."""

from __future__ import annotations

import _thread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def start_thread(work: Callable[[], object]) -> None:
    """Return once the thread runs. Python 3.9 can crash if it exits before a thread has begun."""
    starting = _thread.allocate_lock()
    starting.acquire()

    def run() -> None:
        starting.release()
        work()

    _thread.start_new_thread(run, ())
    starting.acquire()
