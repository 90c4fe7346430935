"""How the commands print, and how they refuse."""

from __future__ import annotations

import difflib
import os
import sys
from collections.abc import Iterable


class CommandError(Exception):
    """Its text names the cause and the fix. Status 2 means that the command line is wrong."""

    def __init__(self, text: str, status: int = 2) -> None:
        super().__init__(text)
        self.status = status


def printable(text: str) -> str:
    """One line with control codes spelt out, so that a model's text can't steer a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def say(line: str) -> None:
    print(printable(line))


def warn(line: str) -> None:
    print(f"warning: {printable(line)}", file=sys.stderr)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def short_path(path: str) -> str:
    return path.removeprefix(os.path.join(os.getcwd(), ""))


def suggestion(word: str, known: Iterable[str]) -> str:
    """A question to put after a sentence, or nothing."""
    by_lower = {name.lower(): name for name in known}
    names = [by_lower[name] for name in difflib.get_close_matches(word.lower(), by_lower)]
    return f" Did you mean {' or '.join(names)}?" if names else ""
