"""Works out what `git clean` would remove, by asking git for a dry run."""

from __future__ import annotations

import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .._shell import ShellCommand


def names_cleaned(action: ShellCommand, pathspecs: list[str], ask: Callable[..., str]) -> list[str]:
    """The files and folders, from the folder that git runs in. `ask` runs git there, in English."""
    options = [option for option in ("-d", "-x", "-X") if action.has_option(option)]
    options += ["-f"] * sum(part.name in ("-f", "--force") for part in action._read(""))
    options += [f"--exclude={one}" for one in action.option_values("-e", "--exclude")]
    printed = ask("clean", "--dry-run", *options, "--", *pathspecs)
    return [_unquoted(name) for name in re.findall(r"(?m)^Would remove (.*)$", printed)]


def _unquoted(name: str) -> str:
    """Git writes an unusual name as a string of C."""
    if not name.startswith('"'):
        return name
    return os.fsdecode(name[1:-1].encode().decode("unicode_escape").encode("latin-1"))


def paths_cleaned(command: ShellCommand) -> list[str]:
    """What the command would remove, if it is a `git clean` on this machine."""
    from .._recipes.git_calls import GitCall

    call = GitCall(command)
    action = call.action
    if action.program != "clean" or not call.folder or action.has_option("-n", "-h", "--help"):
        return []
    pathspecs = action.operands()
    if any("$" in word or "`" in word or "{" in word for word in pathspecs):
        pathspecs = []  # what only the shell knows may be any file
    names = names_cleaned(action, pathspecs, call.ask)
    return [os.path.join(call.folder, name.rstrip("/")) for name in names]
