"""Tells when a tool call would run one of hookgen's commands, or make an exception for itself."""

from __future__ import annotations

import os
import re

from .._personal.files import EXCEPTIONS_FOLDER, state_folder
from .._wire.paths import matches_any

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

    from .._shell import ShellCommand
    from .._wire.tool import Tool

_READ_ONLY_OPTIONS = frozenset(("--help", "-h", "--check", "--dry-run"))
_STARTERS = ["hookgen*", "python*", "py", "uv", "uvx", "pipx", "sh", "bash", "dash", "zsh"]
_STARTERS += ["ksh", "source", "."]
_OWN_NAME = r"(?i)(-m)?(.*[/\\])?hookgen([@=.].*|_launcher\.py)?"
_USUAL_FOLDERS = [f"/{top}/hookgen/{EXCEPTIONS_FOLDER}/" for top in ("state", "appdata/local")]


def hookgen_command(command: ShellCommand, wanted: Container[str]) -> str | None:
    """The one of these commands that it runs, unless it only asks for help or a dry run."""
    if not matches_any(command.program, _STARTERS):
        return None
    words = [command.program, *(word for word in command.arguments if word != "--")]
    for place, (word, name) in enumerate(zip(words, words[1:])):
        if name in wanted and re.fullmatch(_OWN_NAME, word):
            return name if _READ_ONLY_OPTIONS.isdisjoint(words[place:]) else None
    return None


def makes_an_exception(tool: Tool) -> bool:
    """Whether the call runs `allow`, or writes where exceptions are kept."""
    from .._files.patterns import names_below
    from .._files.uses import file_uses

    if any(hookgen_command(command, ["allow"]) for command in tool.commands):
        return True
    folder = os.path.join(state_folder(), EXCEPTIONS_FOLDER)
    return any(
        names_below(folder, place) is not None
        or any(usual in f"{place}/".replace("\\", "/").lower() for usual in _USUAL_FOLDERS)
        for one in file_uses(tool)
        if one.use == "write"
        for place in one.places
    )
