"""Works out which lines of which files a search would print, without running it."""

from __future__ import annotations

import os
import re

from .disk import files_under, text_in
from .patterns import PathPatterns, names_below

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Literal

    from .._shell import ShellCommand

_GIT_SECONDS = 10
_POSIX_CLASSES = {
    "alnum": "a-zA-Z0-9", "alpha": "a-zA-Z", "blank": r" \t", "digit": "0-9", "lower": "a-z",
    "print": " -~", "graph": "!-~", "punct": r"!-/:-@\[-`{-~", "space": r"\s", "upper": "A-Z",
    "xdigit": "0-9a-fA-F",
}  # fmt: skip
# The suffixes of a type of file, where they differ from its name in ripgrep.
_SUFFIXES = {"yaml": "yaml yml", "sh": "sh bash env", "config": "cfg conf config ini"}
_SUFFIXES |= {"python": "py", "markdown": "md", "rust": "rs", "ruby": "rb", "tf": "tf tfvars"}


class Search:
    """A search inside files. With no pattern it prints every line, as `cat` does."""

    def __init__(self, places: list[str], command: ShellCommand | None = None) -> None:
        self.places = places  # files and folders
        self.command = command
        self.patterns: list[str] = []
        self.syntax: Literal["basic", "extended", "literal"] = "extended"
        self.ignores_case = self.is_inverted = self.takes_whole_words = False
        self.context = 0  # lines that it prints around each match
        self.prints_lines = True  # as against names, counts or nothing
        self.recurses = self.sees_hidden = True
        self.scope: Literal["all", "not ignored", "tracked"] = "all"
        self.included: list[str] = []  # globs
        self.excluded: list[str] = []
        self.file_types: list[str] = []
        self.filters: list[Search] = []  # what its output is piped through

    def hits(self, is_wanted: Callable[[str], bool]) -> Iterator[tuple[str, str, list[int]]]:
        """Each wanted file of which it would print a line: its path, its text and those lines."""
        for place in self.places if self.prints_lines else ():
            for path in self._files(place, is_wanted):
                text = text_in(path)
                numbers = self._printed_lines(path, text) if "\0" not in text else []
                if numbers and (path == place or self._is_in_scope(path)):
                    yield path, text, numbers

    def _files(self, place: str, is_wanted: Callable[[str], bool]) -> Iterator[str]:
        if not os.path.isdir(place):
            yield from filter(is_wanted, [place])
            return
        suffixes = [one for kind in self.file_types for one in _SUFFIXES.get(kind, kind).split()]
        globs = self.included + [f"*.{suffix}" for suffix in suffixes]
        included, excluded = PathPatterns(globs, place), PathPatterns(self.excluded, place)

        def is_seen(path: str) -> bool:
            is_hidden = os.path.basename(path).startswith(".") and not self.sees_hidden
            return not excluded.matches(path) and (not is_hidden or included.matches(path))

        for path in files_under(place, is_seen) if self.recurses else ():
            if is_wanted(path) and is_seen(path) and (not included or included.matches(path)):
                yield path

    def _printed_lines(self, path: str, text: str) -> list[int]:
        lines = text.split("\n")
        prints = self._test()
        matched = [at for at, line in enumerate(lines) if prints(line.rstrip("\r"))]
        reach = min(self.context, len(lines))
        near = {at + step for at in matched for step in range(-reach, reach + 1)}
        shown = [at for at in sorted(near) if 0 <= at < len(lines) and lines[at].strip()]
        label = "/".join([".", *(names_below(self.places[0], path) or ())])
        for later in (one for one in self.filters if one.is_inverted and not one.context):
            keeps = later._test()
            shown = [at for at in shown if keeps(f"{label}:{lines[at]}")]
        return [at + 1 for at in shown]

    def _test(self) -> Callable[[str], bool]:
        """Whether it prints a line. A pattern that Python can't read may match any."""
        import warnings

        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                flags = re.IGNORECASE if self.ignores_case else 0
                compiled = [re.compile(self._in_python(one), flags) for one in self.patterns]
        except (re.error, OverflowError, RecursionError):
            compiled = []
        if not compiled:
            return lambda line: True
        return lambda line: any(one.search(line) for one in compiled) != self.is_inverted

    def _in_python(self, pattern: str) -> str:
        if self.syntax == "literal":
            pattern = re.escape(pattern)
        else:
            pattern = re.sub(r"\[:(\w+):]", lambda name: _POSIX_CLASSES.get(name[1], "."), pattern)
            pattern = re.sub(r"\\.|\[\^?]?[^]]*]|[|+?(){}]", self._sign_in_python, pattern)
        return rf"(?<!\w)(?:{pattern})(?!\w)" if self.takes_whole_words else pattern

    def _sign_in_python(self, found: re.Match[str]) -> str:
        """In grep's basic syntax, `\\|` is an operator and `|` is a plain character."""
        sign = found[0]
        if sign in (r"\<", r"\>"):
            return r"\b"
        if self.syntax == "basic" and sign[-1] in "|+?(){}":
            return sign[1:] or f"\\{sign}"
        return sign

    def _is_in_scope(self, path: str) -> bool:
        """Git is asked only here, once a line of a wanted file is known to match."""
        if self.scope == "all":
            return True
        if self.scope == "tracked":
            return _git_status(path, "ls-files", "--error-unmatch") == 0
        # To ripgrep, a glob that names a file outweighs .gitignore, but not for the folder above.
        folder = os.path.dirname(path)
        is_chosen = PathPatterns(self.included, folder).matches(path)
        return _git_status(folder if is_chosen else path, "check-ignore", "--quiet") != 0


def _git_status(path: str, *words: str) -> int | None:
    import subprocess

    from .programs import find_on_path

    folder, name = os.path.split(path)
    if not (git := find_on_path("git")):
        return None
    try:
        command = [git, "--no-optional-locks", "-C", folder, *words, "--", f"./{name}"]
        return subprocess.run(command, capture_output=True, timeout=_GIT_SECONDS).returncode
    except (OSError, subprocess.TimeoutExpired):
        return None
