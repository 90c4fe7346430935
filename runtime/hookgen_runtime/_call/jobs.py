"""A job is a function with a time limit. Code that needs one run yields it, and is sent its result.

So the same steps serve a process, which can abandon a stuck thread, and an event loop.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any, Optional

    Job = tuple[Callable[[], Any], float]  # the function, and its time limit in seconds
    JobResult = tuple[Any, Optional[BaseException]]  # what it returned, or what it raised
    Steps = Generator[Job, JobResult, None]


class Overdue(BaseException):
    """Not an `Exception`, so that a handler's `except Exception` lets it through."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"it timed out after {round(seconds, 1):g} s")


class OwnSeconds(float):
    """The limit of a job that is hookgen's own. It never blocks the watchdog thread."""
