"""Finds the hooks of a call that this person has disabled, and reminds them of each."""

from __future__ import annotations

import os

from .._personal.files import READ_ERRORS, PersonalFiles
from .advice import own_command
from .folder import adopted_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.dispatch import Dispatch
    from .entry import Entry


def mark_disabled(entry: Entry, dispatch: Dispatch) -> PersonalFiles | None:
    """Returns the person's files, for the log."""
    files = None
    try:
        files = PersonalFiles.for_call(entry.folder, entry.manifest, dispatch.cwd)
        if files.origin != "managed":
            dispatch.mark("disabled", _disabled_names(entry, files))
    except READ_ERRORS:
        dispatch.mark("disabled", [] if files else None)
        dispatch.note("Your list of disabled hooks can't be read, so every hook is on.")
    for name in dispatch.disabled or ():
        command = own_command(dispatch.cwd, "enable", name)
        dispatch.note(f"You have disabled {name}. `{command}` turns it on again.")
    return files


def _disabled_names(entry: Entry, files: PersonalFiles) -> list[str]:
    keys = (key.rpartition("/") for key in files.read_switch())
    names = dict.fromkeys(name for owner, _, name in keys if owner in (files.owner, ""))
    if not names:
        return []
    listed = [word.rsplit(":", 2)[0] for word in entry.arguments.scripts]  # these may be missing
    here = {*os.listdir(entry.folder), *listed, *adopted_names(entry.folder)}
    return [name for name in names if name in here]
