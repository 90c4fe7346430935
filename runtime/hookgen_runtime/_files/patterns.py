"""Matches paths against patterns that are written as in `.gitignore`.

Compiling a regular expression for each pattern would cost more than the rest of a call, so
patterns are compared one name at a time.
"""

from __future__ import annotations

import os
import re

from .._wire.paths import absolute, matches_any

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_ANY_DEPTH = "**"


def matches_path(path: str, patterns: Iterable[str], root: str) -> bool:
    """Whether a path matches patterns that are written as in a `.gitignore` in the folder `root`.

    A pattern may also start with `./` or `~/`. Letter case is ignored. Outside `root`, only the
    patterns that match at any depth and those that start with `~/` count.
    """
    return PathPatterns(patterns, root).matches(path)


def _folded(text: str) -> str:
    """In lower case, with each accent joined to its letter. A Mac takes both forms for one name."""
    if text.isascii():
        return text.lower()
    from unicodedata import normalize

    return normalize("NFC", text.lower())


def names_in(path: str) -> list[str]:
    """The names that make up a path of any system, in lower case."""
    return [name for name in _folded(path).replace("\\", "/").split("/") if name]


def names_below(folder: str, path: str) -> list[str] | None:
    """The names that lead from a folder down to a path, or None if the path is outside it."""
    top, names = names_in(folder), names_in(path)
    return names[len(top) :] if names[: len(top)] == top else None


class _Pattern:
    def __init__(self, line: str) -> None:
        self.is_negated = line.startswith("!")
        # A backslash before a letter escapes nothing, so it is a Windows separator.
        line = re.sub(r"\\(?=[\w.]|$)", "/", line) if "\\" in line else line
        line = _folded(line.removeprefix("!"))
        line = line if line.endswith("\\ ") else line.rstrip(" ")
        self.is_in_home = line.startswith("~/")
        self.is_for_folders = line.endswith("/")
        names = [name for name in line.removeprefix("~/").split("/") if name not in ("", ".")]
        if "/" not in line.rstrip("/"):
            names.insert(0, _ANY_DEPTH)
        if names[-1:] == [_ANY_DEPTH]:  # all that is inside, but not the folder itself
            names.append("*")
        self.names = [_for_fnmatch(name) for name in names]

    def depths(self, names: list[str]) -> set[int]:
        """Each count of leading names that the pattern matches."""
        reached = {0}
        for own in self.names:
            if own == _ANY_DEPTH:
                reached = set(range(min(reached), len(names) + 1))
            else:
                fitting = (at for at in reached if at < len(names) and _fits(names[at], own))
                reached = {at + 1 for at in fitting}
            if not reached:
                break
        return reached


def _for_fnmatch(name: str) -> str:
    name = name.replace("[^", "[!")
    if "\\" not in name:
        return name
    return re.sub(r"\\(.)", lambda sign: f"[{sign[1]}]" if sign[1] in "*?[" else sign[1], name)


def _fits(name: str, pattern: str) -> bool:
    if "?" in pattern or "[" in pattern or pattern.count("*") > 1:
        return matches_any(name, [pattern])
    start, star, end = pattern.partition("*")
    if not star:
        return name == pattern
    return name.startswith(start) and name[len(start) :].endswith(end)


def name_matches(path: str, patterns: Iterable[str]) -> bool:
    """Whether the last name of a path matches one of these globs, which are in lower case."""
    name = "".join(names_in(path)[-1:])
    return any(_fits(name, pattern) for pattern in patterns)


class PathPatterns:
    """Patterns for the folder `root`. Of those that match, the last decides."""

    def __init__(self, patterns: Iterable[str], root: str) -> None:
        lines = (line for line in patterns if line.strip() and not line.startswith("#"))
        self._patterns = [_Pattern(line) for line in lines]
        self._root = root

    def __bool__(self) -> bool:
        return bool(self._patterns)

    def matches(self, path: str) -> bool:
        """Whether they match the path or a folder that holds it. An absent path may be a folder."""
        if not self._patterns:
            return False
        path = absolute(path, self._root)
        everything = names_in(path)
        in_root = _below(self._root, path)
        # By the count of names from the top, whether the path is matched down to there.
        verdicts: dict[int, bool] = {}
        for pattern in self._patterns:
            names = _below(os.path.expanduser("~"), path) if pattern.is_in_home else in_root
            if names is None and not pattern.is_in_home and pattern.names[:1] == [_ANY_DEPTH]:
                names = everything
            for depth in pattern.depths(names) - {0} if names else ():
                rest = len(names or ()) - depth
                if rest or not (pattern.is_for_folders and os.path.isfile(path)):
                    verdicts[len(everything) - rest] = not pattern.is_negated
        return any(verdicts.values())

    def first_under(self, folder: str) -> str | None:
        """A file inside the folder that they match, if there is one."""
        if not self._patterns:
            return None
        from .disk import files_under

        return next(filter(self.matches, files_under(folder)), None)


def _below(folder: str, path: str) -> list[str] | None:
    """The folder may have been reached through a link."""
    names = names_below(folder, path)
    return names_below(os.path.realpath(folder), path) if names is None else names
