"""Spells the command that starts the launcher, for each kind of shell."""

import posixpath
import re
import shlex
from dataclasses import dataclass

from hookgen.errors import HookgenError

REFUSES = 2  # the one exit status that every host takes for a deny
WARNS = 1

_PLAIN = re.compile(r"[A-Za-z0-9_./:+-]+")
_POWERSHELL_QUOTES = "(['\u2018\u2019\u201a\u201b])"


@dataclass(frozen=True)
class Command:
    interpreter: list[str]
    launcher: str  # from the root
    arguments: list[str]
    on_failure: int | None  # the status to exit with if Python or the launcher can't run

    def words(self) -> list[tuple[str, bool]]:
        """Each word, and whether it is a path from the root."""
        program, *options = self.interpreter
        is_in_project = bool(re.search(r"[/\\]", program)) and not _is_absolute(program)
        rest = [*options, self.launcher, *self.arguments]
        in_root = [word == self.launcher and not _is_absolute(word) for word in rest]
        return [(program, is_in_project), *zip(rest, in_root, strict=True)]


def _is_absolute(path: str) -> bool:
    return bool(re.match(r"/|\\|[A-Za-z]:", path))


def _from(cwd: str, path: str) -> str:
    if not cwd:
        return path
    base = "/project"  # any will do, but with none `relpath` would use this process's folder
    relative = posixpath.relpath(posixpath.join(base, path), posixpath.join(base, cwd))
    return relative if "/" in relative else f"./{relative}"


def posix(command: Command, root: str, cwd: str) -> str:
    """`root` is shell text for the project's root. Without it, the hook starts in `cwd`."""
    words = []
    for word, in_root in command.words():
        if in_root and root:
            words.append(f'"{root}"/{shlex.quote(word)}')
        else:
            words.append(shlex.quote(_from(cwd, word) if in_root else word))
    ending = f" || exit {command.on_failure}" if command.on_failure else ""
    return " ".join(words) + ending


def _powershell_word(word: str) -> str:
    # PowerShell splits a bare option at `.` or `:`, and reads a leading digit as a number.
    is_plain = _PLAIN.fullmatch(word) and not re.match(r"-.*[.:]|\d", word)
    return word if is_plain else "'" + re.sub(_POWERSHELL_QUOTES, r"\1\1", word) + "'"


def powershell(command: Command, root: str, cwd: str, status: str = "$LASTEXITCODE") -> str:
    words = []
    for word, in_root in command.words():
        if in_root and root:
            words.append(f"(Join-Path {root} {_powershell_word(word)})")
        else:
            words.append(_powershell_word(_from(cwd, word) if in_root else word))
    # With no Python the status stays null, which is not 0 either.
    ending = (
        f"if ({status} -ne 0) {{ exit {command.on_failure} }}"
        if command.on_failure
        else f"exit {status}"
    )
    return f"& {' '.join(words)}; {ending}"


def any_windows_shell(command: Command, root: str, cwd: str) -> str:
    """For a host that may start either cmd.exe or PowerShell: it holds nothing that they expand."""
    script = powershell(
        command, root, cwd, "(Get-Variable LASTEXITCODE -ValueOnly -ErrorAction Ignore)"
    )
    _refuse_any('$%"`', script)
    # Finding the root may itself have set the status to 0, so a missing Python is trapped.
    return (
        f'powershell -NoProfile -Command "trap {{ exit {command.on_failure or WARNS} }}; {script}"'
    )


def plain(command: Command, root: str, cwd: str) -> str:
    """Only words, which mean the same in every shell."""
    words = arguments(command, root, cwd)
    _refuse_any('$%"`!', " ".join(words))
    return " ".join(word if _PLAIN.fullmatch(word) else f'"{word}"' for word in words)


def arguments(command: Command, root: str, cwd: str) -> list[str]:
    return [
        (f"{root}/{word}" if root else _from(cwd, word)) if in_root else word
        for word, in_root in command.words()
    ]


def _refuse_any(characters: str, text: str) -> None:
    for character in set(characters) & set(text):
        raise HookgenError(
            f"One of the chosen hosts has no safe way to write {character} in a command. "
            f"Take it out of the name of the script, folder or interpreter in: {text}"
        )


SPELLINGS = {"posix": posix, "powershell": powershell, "windows": any_windows_shell, "none": plain}
