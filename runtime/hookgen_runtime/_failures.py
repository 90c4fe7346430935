"""Words a failure, and chooses the answer that stands in for the handler that failed."""

from __future__ import annotations

import os
import traceback

from ._call import warn
from ._deadlines import Overdue
from ._rules import fill

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ._tables import EventTable, Json

_LONGEST_CAUSE = 500


def _definition(source: Callable[..., Any] | str) -> tuple[str, int | None]:
    if isinstance(source, str):
        return source, None
    while hasattr(source, "__wrapped__"):
        source = source.__wrapped__
    code = getattr(source, "__code__", None)
    return (
        (code.co_filename, code.co_firstlineno)
        if code
        else (getattr(source, "path", repr(source)), None)
    )


def _cause(error: BaseException) -> str:
    if isinstance(error, Overdue):
        return str(error)
    if isinstance(error, SystemExit):
        return f"it called sys.exit({error.code!r}) where it should return an answer"
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    return traceback.format_exception_only(type(error), error)[0].strip()[:_LONGEST_CAUSE]


def report(
    source: Callable[..., Any] | str, error: BaseException, *, unreadable: bool
) -> tuple[str, str]:
    """Write the failure to stderr. Return its place, and one sentence with the place and cause."""
    path, line = _definition(source)
    name = os.path.basename(path)
    if unreadable:
        failure = f"The hook {name} could not read its input: {error}"
        warn(failure)
        return name, failure
    frames = traceback.extract_tb(error.__traceback__)
    if isinstance(error, Overdue) and error.frame:
        frames = traceback.extract_stack(error.frame)
    line = next((frame.lineno for frame in reversed(frames) if frame.filename == path), line)
    if isinstance(error, SyntaxError) and error.filename == path:
        line = error.lineno
    place = f"{name}, line {line}," if line else name
    failure = f"The hook {place} failed: {_cause(error)}"
    ours = (os.path.dirname(__file__) + os.sep, "<frozen importlib")
    theirs = [frame for frame in frames if not frame.filename.startswith(ours)]
    trace = (
        ["Traceback (most recent call last):\n", *traceback.format_list(theirs)] if theirs else []
    )
    trace += traceback.format_exception_only(type(error), error) if theirs else []
    warn("".join([failure, "\n", *trace]).rstrip())
    return place, failure


def stand_in(
    event: EventTable, policy: str | None, call: Json | None, place: str, failure: str
) -> Json:
    """Deny, tell the user, or under "ignore" say nothing. `call` is None if it was unreadable."""
    denial = event.get("denial", {})
    if policy == "ignore":
        return {}
    denies = "answer" in denial and (policy == "deny" or denial.get("by_default"))
    # A Stop hook that stays broken must not keep the agent going for ever.
    may_loop = "unless" in denial and (call is None or call.get(denial["unless"]))
    if denies and not may_loop:
        words = {"place": place, "failure": failure}
        return {name: fill(value, words) for name, value in denial["answer"].items()}
    return {"system_message": failure} if "system_message" in event["output"] else {}
