"""Tells whether a `find` would act on a file, without running it.

A test gives True, False, or None for one that is not followed here, such as `-mtime`.
"""

from __future__ import annotations

import os
import re

from .._files.places import is_folder
from .targets import fits, relative

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._shell import ShellCommand
    from .targets import Picks

_RUNS = ("-exec", "-execdir", "-ok", "-okdir")
_PRINTS = ("-print", "-print0", "-printf")
_VALUED = r"-(i?(l?name|path|wholename|regex)|x?type|m(ax|in)depth|[acmB](time|min)|[ac]?newer\w*"
_VALUED += (
    r"|size|perm|user|group|[ug]id|links|inum|samefile|regextype|fstype|printf|fprint0?|used)"
)
_ALWAYS_TRUE = ("-maxdepth", "-mindepth", "-depth", "-xdev", "-mount", "-true", "-regextype")


def found_by(find: ShellCommand) -> Iterator[tuple[str, Picks]]:
    """Each folder that it starts in, with the test for an entry under that."""
    words = list(find._words)
    while words and re.fullmatch(r"-[HLPEXdsx]+|-O\d|--", words[0]):
        words.pop(0)
    ends = (at for at, word in enumerate(words) if word[:1] == "-" or word in ("(", "!"))
    end = next(ends, len(words))
    for start in words[:end] or ["."]:
        yield start, _Search(start, words[end:]).picks


class _Search:
    def __init__(self, start: str, words: list[str]) -> None:
        self._start = start
        removes = "-delete" in words or any(word in _RUNS for word in words)
        self._actions = ("-delete", *_RUNS) if removes else _PRINTS
        has_action = any(word in self._actions for word in words)
        self._words = words if has_action else ["(", *words, ")", "-print"]
        self._depths = {
            name: int(value)
            for name, value in zip(words, words[1:])
            if name in ("-maxdepth", "-mindepth") and value.isdecimal()
        }
        self._prunes = "-prune" in words and not {"-delete", "-depth"} & set(words)
        self._seen: dict[str, tuple[bool, bool]] = {}

    def picks(self, root: str, path: str) -> bool:
        names = relative(root, path)
        least, most = self._depths.get("-mindepth", 0), self._depths.get("-maxdepth", len(names))
        above = range(least, len(names)) if self._prunes else ()
        is_pruned = any(self._visit(root, names[:depth])[1] for depth in above)
        return least <= len(names) <= most and not is_pruned and self._visit(root, names)[0]

    def _visit(self, root: str, names: list[str]) -> tuple[bool, bool]:
        """Whether it may act on the entry, and whether it surely goes no deeper."""
        path = "/".join([root.rstrip("/"), *names])
        if path not in self._seen:
            is_plain = not re.search(r"[$~*`]", self._start)
            start = self._start if is_plain else root
            printed = "/".join([start.removesuffix("/"), *names]) if names else start
            visit = _Visit(self._words, self._actions, path, printed)
            self._seen[path] = visit.may_act, visit.is_pruned
        return self._seen[path]


class _Visit:
    """Evaluates the expression for one entry. `reached` says whether `find` gets that far."""

    def __init__(self, words: list[str], actions: tuple[str, ...], path: str, printed: str) -> None:
        self._words, self._actions, self._path, self._printed = words, actions, path, printed
        self._at, self.may_act, self.is_pruned = 0, False, False
        while self._at < len(words):
            self._any(True)
            self._at += 1

    def _peek(self) -> str | None:
        return self._words[self._at] if self._at < len(self._words) else None

    def _next(self) -> str:
        word, self._at = self._peek(), self._at + 1
        return word or ""

    def _any(self, reached: bool | None) -> bool | None:
        result = self._all(reached)
        while self._peek() in ("-o", "-or"):
            self._at += 1
            other = self._all(_both(reached, _not(result)))
            result = _not(_both(_not(result), _not(other)))
        return result

    def _all(self, reached: bool | None) -> bool | None:
        result: bool | None = True
        while self._peek() not in (None, "-o", "-or", ")", ","):
            result = _both(result, self._one(_both(reached, result)))
        return result

    def _one(self, reached: bool | None) -> bool | None:
        word = self._next()
        if word in ("!", "-not"):
            return _not(self._one(reached))
        if word == "(":
            result = self._any(reached)
            self._at += 1
            return result
        value = self._next() if re.fullmatch(_VALUED, word) else ""
        self.may_act |= word in self._actions and reached is not False
        self.is_pruned |= word == "-prune" and reached is True
        if word in _RUNS:
            while self._peek() is not None and self._next() not in (";", "+"):
                pass
            return None
        if word in (*_ALWAYS_TRUE, *_PRINTS, "-a", "-and", "-prune", "-delete"):
            return True
        return self._test(word, value)

    def _test(self, word: str, value: str) -> bool | None:
        if "$" in value.rstrip("$") or "`" in value:
            return None
        if word in ("-name", "-iname"):
            name = os.path.basename(self._printed.rstrip("/"))
            return fits(name, value, ignores_case=word == "-iname")
        if word in ("-path", "-ipath", "-wholename", "-iwholename"):
            return fits(self._printed, value, ignores_case=word[1] == "i")
        if word in ("-regex", "-iregex"):
            return self._fits_regex(value)
        if word == "-type":
            kind = "l" if os.path.islink(self._path) else "d" if is_folder(self._path) else "f"
            return kind in value.split(",")
        # An empty file or folder holds nothing that could be lost, and nor does a link.
        is_empty = word == "-empty" or (word, value) in (("-size", "0"), ("-xtype", "l"))
        return False if is_empty or word == "-false" else None

    def _fits_regex(self, pattern: str) -> bool | None:
        try:
            pattern = re.sub(r"\\([()|])", r"\1", pattern)
            fit = "[:" in pattern or re.fullmatch(pattern, self._printed, re.IGNORECASE)
        except re.error:
            return None
        return None if fit else False


def _not(value: bool | None) -> bool | None:
    return None if value is None else not value


def _both(left: bool | None, right: bool | None) -> bool | None:
    return False if left is False or right is False else left and right
