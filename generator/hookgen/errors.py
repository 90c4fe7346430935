"""The errors that people see, and help in wording them."""

import difflib
from collections.abc import Iterable
from pathlib import Path

STDIN = Path("-")


class HookgenError(Exception):
    """A refusal. Its text names the cause and the fix, and is shown with no traceback."""

    exit_code = 1


class UsageError(HookgenError):
    """The command line is wrong, or lacks something."""

    exit_code = 2


class FileError(HookgenError):
    """A fault in one file. With no line, the file's name is the subject of `cause`."""

    def __init__(
        self, path: Path, cause: str, line: int | None = None, column: int | None = None
    ) -> None:
        self.path = path
        self.cause = cause
        self.position = ":".join(str(number) for number in (line, column) if number)

    def __str__(self) -> str:
        place = f"{shown(self.path)}:{self.position}:" if self.position else shown(self.path)
        return f"{place} {self.cause}"

    def add(self, advice: str) -> None:
        self.cause = f"{self.cause} {advice}"


def shown(path: Path) -> str:
    """A path as short as it can be given from here."""
    if path == STDIN:
        return "stdin"
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def nearest(word: str, known: Iterable[str], *, cutoff: float = 0.6) -> list[str]:
    """Up to three of `known` that look like `word`, whatever the letter case."""
    by_lower = {name.lower(): name for name in known}
    return [by_lower[name] for name in difflib.get_close_matches(word.lower(), by_lower, 3, cutoff)]


def did_you_mean(word: str, known: Iterable[str], *, cutoff: float = 0.6) -> str:
    """A question to put after a sentence, or nothing."""
    names = nearest(word, known, cutoff=cutoff)
    if not names:
        return ""
    *others, last = names
    listed = f"{', '.join(others)} or {last}" if others else last
    return f" Did you mean {listed}?"
