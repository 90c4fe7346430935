"""Looks after the copies of archives that launchers have unpacked in the user's cache."""

import contextlib
import re
import shutil
import time
from pathlib import Path

from hookgen.own_files.archive import Archive
from hookgen.runtime import cache_folder

UNUSED_DAYS = 30
_LAUNCHERS_OWN = re.compile(r"[0-9a-f]{64}|tmp\w{8}")  # a copy, or the drafts of a killed call


def copy_of(archive: Archive) -> Path:
    return Path(cache_folder(), "runtime", archive.digest)


def remove_altered_files(archive: Archive) -> list[Path]:
    """Remove and return the copy's files that are not the archive's. The next call unpacks again.

    Bytecode and parsed rules can't be compared with the archive, so all of them go too.
    """
    copy, altered = copy_of(archive), []
    for folder in list(copy.rglob("__pycache__")):
        shutil.rmtree(folder, ignore_errors=True)
    for path in Path(cache_folder(), "rules").glob(f"{archive.digest}-*"):
        with contextlib.suppress(OSError):
            path.unlink()
    for path in sorted(copy.rglob("*")):
        if path.parent.name == "__pycache__" or (path.is_dir() and not path.is_symlink()):
            continue
        expected = archive.files.get(path.relative_to(copy).as_posix())
        if path.is_symlink() or path.read_bytes() != expected:
            altered += [] if path.name == ".DS_Store" else [path]
            with contextlib.suppress(OSError):
                path.unlink()
    return altered


def remove_unused_copies(current: Archive) -> None:
    """Each call sets the time of its copy, so a copy that any checkout still uses is recent."""
    kept, oldest = copy_of(current), time.time() - UNUSED_DAYS * 86_400
    for path in kept.parent.glob("*"):
        with contextlib.suppress(OSError):
            is_unused = path != kept and path.stat().st_mtime < oldest
            if is_unused and _LAUNCHERS_OWN.fullmatch(path.name):
                shutil.rmtree(path)
