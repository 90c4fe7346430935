"""Compares what was rendered in memory with the folder that should hold it."""

from pathlib import Path

from hookgen.errors import HookgenError
from hookgen.reading import shown
from hookgen.writing import Change, changes_to

_MARK = b"@generated"


def drift(files: dict[str, str], out: Path) -> tuple[list[Change], list[Path]]:
    """The changes that bring `out` up to date, and the files there that hookgen did not write."""
    wanted: dict[Path, str | None] = {out / name: text for name, text in files.items()}
    foreign = []
    for folder in sorted({name.partition("/")[0] for name in files}):
        found = sorted((out / folder).rglob("*"))
        present = [path for path in found if path.is_file() and "__pycache__" not in path.parts]
        ours = {path for path in present if _is_ours(path)}
        for path in present:
            if path in wanted and not ours and path.stat().st_size:
                raise HookgenError(
                    f"{shown(path)} is not hookgen's. Move it, or choose another --out."
                )
            if path in ours:
                wanted.setdefault(path, None)
            elif path not in wanted:
                foreign.append(path)
    return [change for change in changes_to(wanted) if not _is_same(change)], foreign


def _is_same(change: Change) -> bool:
    """Git may have checked the file out with CRLF."""
    return change.old is not None and change.old.replace("\r\n", "\n") == change.new


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return _MARK in file.read(500)
