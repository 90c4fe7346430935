"""The errors that people see, and help in wording them."""

import difflib
from collections.abc import Iterable


class HookgenError(Exception):
    """A refusal. Its text names the cause and the fix, and is shown with no traceback."""

    exit_code = 1


class UsageError(HookgenError):
    """The command line is wrong, or lacks something."""

    exit_code = 2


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
