"""Tells a database that is thrown away: one in memory, or a file in a temporary folder."""

from __future__ import annotations

import re

from .._files.places import Places, is_absolute, joined, real
from .._shell.inline_code import calls_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._shell import ShellCommand

_TAKE_A_FILE = ("sqlite", "sqlite3", "litecli", "duckdb")
_VALUED = "-c -s -f -e -cmd -init -separator -newline -nullvalue -vfs"
_OPENERS = ("connect", "database", "databasesync", "create_engine")


def uses_a_scratch_database(command: ShellCommand, project: str) -> bool:
    text = "\n".join([*command.arguments, command.stdin])
    if re.search(r"(?i)\battach\b|\.open\s", text):  # it goes on to another database
        return False
    if command.program in _TAKE_A_FILE:
        files = [_first_operand(one) for one in command._expanded]
    else:
        opened = [one for one in calls_in(command, ("",)) if one.name in _OPENERS]
        files = [name for one in opened for name in (one.arguments or [["?"]])[0]]
        if not opened:
            return ":memory:" in text and command.program.startswith("python")
    places = Places(project)

    def is_scratch(name: str) -> bool:
        name = name.removeprefix("sqlite:///")
        if name in (":memory:", "sqlite://"):
            return True
        is_known = is_absolute(name) or (command.cwd and name[:1] not in "~$?")
        return bool(is_known) and places.is_temporary(real(joined(command.cwd or "/", name)))

    return all(map(is_scratch, files))


def _first_operand(command: ShellCommand) -> str:
    """These clients' options have one dash. With no file, they work in memory."""
    words = command.arguments
    for before, word in zip(["", *words], words):
        if word[:1] != "-" and f"-{before.lstrip('-')}" not in _VALUED.split():
            return word
    is_given_a_file = command.parent and command.parent.program in ("xargs", "parallel")
    return "?" if is_given_a_file else ":memory:"
