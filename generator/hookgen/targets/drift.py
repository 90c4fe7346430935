"""Compares what was rendered in memory with the folder that should hold it."""

from pathlib import Path

from hookgen.errors import FileError
from hookgen.files.changes import Change, changes_to
from hookgen.targets.target import Target


def drift(target: Target, files: dict[str, str], out: Path) -> tuple[list[Change], list[Path]]:
    """The changes that bring `out` up to date, and the files there that hookgen did not write."""
    wanted: dict[Path, str | None] = {out / name: text for name, text in files.items()}
    may_replace = target.owns_its_folder and target.is_in(out)
    foreign = []
    for path in target.files_in(out):
        if target.wrote(path):
            wanted.setdefault(path, None)
        elif path not in wanted:
            foreign.append(path)
        elif path.stat().st_size and not may_replace:
            raise FileError(path, "is not hookgen's. Move it, or choose another --out.")
    return [change for change in changes_to(wanted) if not _is_same(change)], foreign


def _is_same(change: Change) -> bool:
    """Git may have checked the file out with CRLF."""
    return change.old is not None and change.old.replace("\r\n", "\n") == change.new
