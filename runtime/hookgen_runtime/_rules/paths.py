"""Matches paths against one of a rule's lists of patterns."""

from __future__ import annotations

from functools import cached_property

from .._files.git import repository_of
from .._files.patterns import PathPatterns, names_below
from .._location import hooks_folder


class RulePaths:
    """The patterns start at `root`, the repository that the agent is in.

    The agent may have left the repository that holds the rules, and still write to it. For a path
    that is nearer to that repository's root, they start there.
    """

    def __init__(self, patterns: list[str], root: str) -> None:
        self._lines, self._root = patterns, root
        self._patterns = PathPatterns(patterns, root)
        self._parts = [_plain_part(pattern) for pattern in patterns if pattern[0] != "!"]

    def candidates(self, paths: list[str]) -> list[str]:
        """A quick first test, since a removal or a search may reach 100,000 files."""
        lowered = [path.lower() for path in paths]
        return [path for part in self._parts for path, low in zip(paths, lowered) if part in low]

    def matches(self, path: str) -> bool:
        if not any(map(path.lower().__contains__, self._parts)):
            return False
        in_root, in_home = names_below(self._root, path), names_below(self._home, path)
        if in_home is not None and (in_root is None or len(in_home) < len(in_root)):
            return PathPatterns(self._lines, self._home).matches(path)
        return self._patterns.matches(path)

    @cached_property
    def _home(self) -> str:
        found = repository_of(hooks_folder())
        return self._root if found == hooks_folder() else found  # the rules are in no repository


def _plain_part(pattern: str) -> str:
    """Text that every path which the pattern matches must hold. It may be empty."""
    if "[" in pattern or "\\" in pattern or not pattern.isascii():  # an accent has two encodings
        return ""
    parts = pattern.lower().rstrip().removeprefix("~/").replace("*", "/").replace("?", "/")
    return max((part for part in parts.split("/") if part != "."), key=len, default="")
