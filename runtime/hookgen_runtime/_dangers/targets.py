"""Works out the paths that a word names: its variables, its braces and its wildcards."""

from __future__ import annotations

import os
import re

from .._files.places import (
    TEMP_VARIABLES,
    checkout_around,
    has_drive,
    holds,
    is_absolute,
    is_folder,
    joined,
    names_inside,
    slashed,
)
from .._shell.words import Quoted, has_glob, has_tilde, is_known, pieces_of
from .._wire.paths import expand_braces, matches_any

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from .._files.places import Places
    from .git import Clock

    # Whether an entry is listed, from the folder that is searched and the entry's path.
    Picks = Callable[[str, str], bool]

_UNKNOWN = "\0"
_POSIX_PART = r"\$\((?:[^()]|\([^()]*\))*\)|`[^`]*`|\$\{(?:[^{}]|\{[^{}]*\})*\}|\$\w+|\$[$@*!?#]"
_PARTS = {
    "posix": _POSIX_PART,
    "powershell": rf"(?i)\$env:\w+|\$pwd\.path|^\(.*\)$|%\w+%|{_POSIX_PART}",
    "cmd": r"%\w+%|!\w+!|%%?~?\w+",
}
_HERE = ("pwd", "pwd.path", "cd", "get-location")
_NUMBERS = ("$", "!", "random", "pid", "bashpid", "ppid", "uid")
_CHECKOUT = "git rev-parse --show-toplevel"


class NamedPath:
    """A path, or with wildcards the folder that they start in and the paths that they match."""

    def __init__(self, path: str, matches: list[str] | None = None) -> None:
        self.path, self.matches = path, matches
        self.follows_link = False  # as `link/` does


class Targets:
    def __init__(self, places: Places, clock: Clock, root_variables: set[str]) -> None:
        """`root_variables` are those that hosts set to the project's root, in lower case."""
        self._places, self._clock = places, clock
        self._root_variables = root_variables

    def named_by(self, word: str, shell: str, folder: str | None) -> list[NamedPath] | None:
        """None if that can't be known. `folder` is None if only the shell knows it."""
        may_be_a_name = folder and re.fullmatch(r"[^~$%*?{][^*?{]*", word)  # such as `app/[id]`
        is_a_name = may_be_a_name and os.path.lexists(joined(folder or "", word))
        if folder and (is_a_name or (shell == "posix" and is_quoted_name(word))):
            return [_target(joined(folder, word), word)]
        text = self._with_values(word, shell, folder)
        if shell != "posix" or (folder and has_drive(folder)):
            text = text.replace("\\", "/")
        found = []
        for one in words_in_braces(text) if shell == "posix" else [text]:
            if re.match(r"~[\w.+-]*(/|$)", one):
                user, slash, rest = one.partition("/")
                home = self._places.home if user == "~" else os.path.expanduser(user)
                one = (home if is_absolute(home) else f"/home/{user[1:]}") + slash + rest
            if not (folder or is_absolute(one)):
                return None
            if _UNKNOWN in one:  # it is taken for a wildcard, if it can't stand for a whole tree
                start = one.partition(_UNKNOWN)[0]
                is_temp_itself = start.rstrip("/") in self._places.temporary_folders
                has_a_name = re.search(r"\w", one[len(start) :].partition("/")[0])
                if not start.strip("./~") or (is_temp_itself and not has_a_name):
                    return None
            if one:
                found.append(self._matched(one.replace(_UNKNOWN, "*"), folder or "/"))
        return found

    def _with_values(self, word: str, shell: str, folder: str | None) -> str:
        if shell == "powershell" and (join := re.fullmatch(r"(?is)\$?\(join-path (.*)\)", word)):
            parts = re.findall(r"""\((?:[^()]|\([^()]*\))*\)|"[^"]*"|'[^']*'|\S+""", join[1])
            parts = [part.strip("\"'") for part in parts if part[0] != "-"]
            return "/".join(self._with_values(part, shell, folder) for part in parts)

        def valued(piece: str) -> str:
            if shell == "posix" and isinstance(piece, Quoted):
                return piece
            return re.sub(_PARTS[shell], lambda part: self._value(part[0], shell, folder), piece)

        return "".join(map(valued, pieces_of(word) if shell == "posix" else [word]))

    def _value(self, part: str, shell: str, folder: str | None) -> str:
        inner = part[1:] if part in ("$$", "$!") else part.lstrip("$").strip("{}()`%!")
        inner = inner[4:] if inner[:4].lower() == "env:" else inner
        name = re.split(r":?[-?=](?=.)|:\?|%/", inner)[0] if part[:2] == "${" else inner
        key = name.lower() if shell != "posix" or not name.isidentifier() or name.isupper() else ""
        if key in ("home", "userprofile"):
            return self._places.home
        if key.upper() in TEMP_VARIABLES or key.endswith("::gettemppath"):
            is_a_usual_name = shell == "posix" and key != "tmpdir"
            if not is_a_usual_name or name in os.environ or has_drive(self._places.project):
                return self._places.temporary_folders[0] + "/"
        if key in ("localappdata", "appdata"):
            return "C:/Users/user/AppData/" + ("Local" if key[0] == "l" else "Roaming")
        if key in _HERE and folder:
            return folder
        if key == _CHECKOUT:
            return (folder and checkout_around(folder)) or self._places.project
        if key in self._root_variables:
            return self._places.project
        if key == "user" and "USER" in os.environ:
            return os.environ["USER"]
        if key in _NUMBERS or re.search(r"^(date|uuidgen|id)\b|guid|random", key):
            return "0"  # a name that the line makes up
        if re.match(r"mktemp\b.*(tmpdir|/tmp)", key):
            return f"{self._places.temporary_folders[0]}/tmp.XXXXXXXXXX"
        if default := re.fullmatch(r"\$\{(\w+):?[-=](.+)\}", part):
            return os.environ.get(default[1]) or self._with_values(default[2], shell, folder)
        return _UNKNOWN

    def _matched(self, pattern: str, folder: str) -> NamedPath:
        if has_drive(pattern):  # a POSIX shell drops the backslash of `C:\*`
            pattern = f"{pattern[:2]}/{pattern[2:].lstrip('/')}"
        start = re.split(r"[*?[]", pattern)[0]
        if start == pattern:
            return _target(joined(folder, pattern), pattern)
        cut = start.rfind("/") + 1
        top = joined(folder, start[:cut] or ".")
        matches, pattern = [top], re.sub(r"\*\*(/?)$", r"*\1", pattern)
        for name in filter(None, pattern[cut:].split("/")):
            matches = [one for path in matches for one in self._step(path, name)]
        if pattern.endswith("/"):
            matches = list(filter(os.path.isdir, matches))
        target = NamedPath(top, list(dict.fromkeys(matches)))
        target.follows_link = pattern.endswith("/")
        return target

    def _step(self, folder: str, pattern: str) -> Iterator[str]:
        self._clock.check()
        if pattern in (".", ".."):
            yield joined(folder, pattern)
            return
        ignores_case = has_drive(folder)
        names = names_inside(folder)
        shown = [name for name in names if name[0] != "." or pattern[0] == "." or ignores_case]
        if pattern == "**":  # as zsh reads it, which takes in what bash would match
            yield folder
            for path in (f"{folder.rstrip('/')}/{name}" for name in shown):
                if is_folder(path) and not path.endswith("/node_modules"):
                    yield from self._step(path, pattern)
            return
        pattern = pattern.replace("[^", "[!")
        for name in shown:
            if name == pattern or fits(name, pattern, ignores_case=ignores_case):
                yield f"{folder.rstrip('/')}/{name}"


def is_quoted_name(word: str) -> bool:
    """Whether quotes leave the shell nothing to expand in it, as in `'~'` and `"a*"`."""
    is_plain = is_known(word) and not has_glob(word) and not has_tilde(word)
    return is_plain and bool(word) and not re.search(r"%|[!@+]\(", word)


def _target(path: str, written: str) -> NamedPath:
    target = NamedPath(path)
    target.follows_link = slashed(written).endswith(("/", "/."))
    return target


def fits(name: str, pattern: str, *, ignores_case: bool = False) -> bool:
    if ignores_case:
        name, pattern = name.lower(), pattern.lower()
    return matches_any(name, [pattern])


def words_in_braces(word: str) -> list[str]:
    """What is left of a range such as `{1..9}`, or of a long list, is taken for a wildcard."""
    word = re.sub(r"\{\w+\.\.\w+\}|[!@+]\([^()]*\)", "*", word)
    words = expand_braces(word) if "," in word else [word]
    return [re.sub(r"\{.*,.*\}", "*", one) for one in words]


def relative(root: str, path: str) -> list[str]:
    """The names that lead from a folder down to a path inside it."""
    return [name for name in path[len(root) :].split("/") if name] if holds(root, path) else []
