"""Scans the folder of hooks as it will be, before anything in it is changed."""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from hookgen.errors import FileError, HookgenError, shown
from hookgen.files.changes import Change
from hookgen.project.location import Project
from hookgen.project.scanner import scan
from hookgen.project.scripts import Script
from hookgen.runtime import MAX_SCRIPT_BYTES, SOURCES


def scripts_after(project: Project, changes: list[Change]) -> list[Script]:
    """In a scratch copy, since a script's handlers depend on the modules and settings beside it."""
    folder = project.folder
    with tempfile.TemporaryDirectory(prefix="hookgen-") as name:
        scratch = Path(name)
        _lay_out(folder, changes, scratch)
        try:
            scripts = scan(project.schema, scratch)
        except FileError as error:
            error.path = folder / error.path.relative_to(scratch)
            if any(change.path == error.path for change in changes):
                error.add(
                    "That file comes from the source, so fix it there, or choose another --ref."
                )
            raise
        except HookgenError as error:
            raise HookgenError(str(error).replace(shown(scratch), shown(folder))) from None
    return [replace(script, path=folder / script.path.name) for script in scripts]


def _lay_out(folder: Path, changes: list[Change], scratch: Path) -> None:
    (scratch / SOURCES).mkdir()
    for path in [*folder.glob("*"), *folder.glob(f"{SOURCES}/*")]:
        if path.is_file() and path.stat().st_size <= MAX_SCRIPT_BYTES:
            shutil.copyfile(path, scratch / path.relative_to(folder))
    for change in (one for one in changes if one.path.parent in (folder, folder / SOURCES)):
        place = scratch / change.path.relative_to(folder)
        place.unlink(missing_ok=True)
        if change.new is not None:
            place.write_bytes(change.new.encode())
