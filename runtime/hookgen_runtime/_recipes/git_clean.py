"""Asks git which paths `git clean` would remove, since the command names none of them."""

from __future__ import annotations

import os

from .git_calls import git_calls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._shell import ShellCommand

_VALUED = "-e --exclude"


def cleaned_paths(command: ShellCommand) -> Iterator[str]:
    """A folder that would go whole is one path. `git clean -n` prints prose, so it is not used."""
    for call in git_calls(command):
        clean = call.action
        if clean.program != "clean" or clean.has_option("-n", "--dry-run", valued=_VALUED):
            continue
        options = [f"--exclude={one}" for one in clean.option_values(*_VALUED.split())]
        options += ["--ignored"] * clean.has_option("-X", valued=_VALUED)
        options += ["--exclude-standard"] * (not clean.has_option("-x", valued=_VALUED))
        pathspecs = clean.operands(_VALUED)
        takes_folders = pathspecs or clean.has_option("-d", valued=_VALUED)
        listed = call.ask("ls-files", "-z", "--others", "--directory", *options, "--", *pathspecs)
        for name in filter(None, listed.split("\0")):
            if takes_folders or not name.endswith("/"):
                yield os.path.normpath(os.path.join(call.folder or "", name))
