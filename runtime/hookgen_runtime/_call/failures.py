"""Finds where and why a handler failed."""

from __future__ import annotations

import os
import traceback

from .._location import PACKAGE
from .jobs import Overdue

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, Literal

_LONGEST_CAUSE = 500


class ProgramError(Exception):
    """What went wrong in a script that is not Python, in that script's own terms."""

    def __init__(self, cause: str, line: int | None = None, files: Sequence[str] = ()) -> None:
        super().__init__(cause[:_LONGEST_CAUSE])
        self.files = files  # those that its trace names
        self.line = line


class Failure:
    """One failure of the script whose file is named `script`."""

    def __init__(
        self, script: str, line: int | None, kind: Literal["input", "import", "other"], cause: str
    ) -> None:
        self.script = script
        self.line = line
        self.kind = kind
        self.cause = cause

    @property
    def place(self) -> str:
        return f"{self.script}, line {self.line}," if self.line else self.script

    @property
    def what_happened(self) -> str:
        verb = "could not read its input" if self.kind == "input" else "failed"
        return f"{verb}: {self.cause}"

    @property
    def sentence(self) -> str:
        return f"The hook {self.place} {self.what_happened}"


def definition(source: Callable[..., Any] | str) -> tuple[str, int | None]:
    """The file and the line of a handler, or of a script that is given by its path."""
    if isinstance(source, str):
        return source, None
    while (inner := getattr(source, "__wrapped__", None)) is not None:
        source = inner
    code = getattr(source, "__code__", None)
    return (
        (code.co_filename, code.co_firstlineno)
        if code
        else (getattr(source, "path", repr(source)), None)
    )


def _cause(error: BaseException) -> str:
    if isinstance(error, (Overdue, ProgramError)) or hasattr(error, "settings_file"):
        return str(error)
    if isinstance(error, SystemExit):
        return f"it called sys.exit({error.code!r}) where it should return an answer"
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    return traceback.format_exception_only(type(error), error)[0].strip()[:_LONGEST_CAUSE]


def describe(
    source: Callable[..., Any] | str, error: BaseException, *, unreadable: bool
) -> tuple[Failure, list[str]]:
    """The failure, and the lines of its traceback.

    `source` is a handler or the path of a script. `unreadable` blames the payload.
    """
    path, line = definition(source)
    name = os.path.basename(path)
    if unreadable:
        return Failure(name, None, "input", str(error)), []
    frames = traceback.extract_tb(error.__traceback__)
    line = next((frame.lineno for frame in reversed(frames) if frame.filename == path), line)
    if isinstance(error, SyntaxError) and error.filename == path:
        line = error.lineno
    elif isinstance(error, ProgramError):
        line = error.line
    ours = (PACKAGE + os.sep, "<frozen importlib")
    theirs = [frame for frame in frames if not frame.filename.startswith(ours)]
    trace = [
        "Traceback (most recent call last):\n",
        *traceback.format_list(theirs),
        *traceback.format_exception_only(type(error), error),
    ]
    failure = Failure(
        name, line, "import" if isinstance(error, ImportError) else "other", _cause(error)
    )
    return failure, trace if theirs else []
