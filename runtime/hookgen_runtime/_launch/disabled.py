"""Finds the hooks of a call that this person has disabled, and reminds them of each."""

from __future__ import annotations

import os

from .._personal.files import DAMAGE, PersonalFiles
from .folder import record_paths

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
            names = list(files.read_switch())
            listed = [word.rsplit(":", 2)[0] for word in entry.arguments.scripts]
            ours = [*os.listdir(entry.folder), *listed] if names else []
            records = map(os.path.basename, record_paths(entry.folder) if names else ())
            ours += [record.rsplit(".", 3)[0] for record in records]
            dispatch.mark("disabled", [name for name in names if name in ours])
    except DAMAGE:
        dispatch.mark("disabled", [] if files else None)
        dispatch.note("The file of `hookgen disable` can't be read, so every hook is on.")
    for name in dispatch.disabled or ():
        dispatch.note(f"You have disabled {name}. `hookgen enable {name}` turns it on again.")
    return files
