"""Refuses copies whose names are taken, and changes that would break the project's own scripts."""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from hookgen.errors import HookgenError, shown
from hookgen.files.changes import is_draft
from hookgen.own_files.committed import SCRIPT_SUFFIXES
from hookgen.project.imports import imports_in
from hookgen.project.settings import peoples_files
from hookgen.runtime import MODES_KEY, SETTINGS, SOURCES


def _folded(name: str) -> str:
    """macOS and Windows take these for one name."""
    return unicodedata.normalize("NFC", name).casefold()


def _claim(name: str) -> str:
    """`lib/`, `lib.py` and `lib.sh` are all `lib`, to `import` or to `hookgen disable`."""
    top, slash, _ = _folded(name).partition("/")
    stem, suffix = os.path.splitext(top)
    return stem if not slash and suffix in SCRIPT_SUFFIXES else top


def files_in(folder: Path) -> Iterator[str]:
    """Bytecode that outlived its module takes no name, nor does a killed run's draft."""
    for parent, inner, files in os.walk(folder):
        links = [name for name in inner if Path(parent, name).is_symlink()]
        inner[:] = [name for name in inner if name != "__pycache__" and not name.startswith(".")]
        names = (name for name in files + links if not is_draft(name))
        yield from (Path(parent, name).relative_to(folder).as_posix() for name in names)


def require_free_names(
    folder: Path, source: str, names: Iterable[str], taken: dict[str, str]
) -> None:
    """`taken` has each file that will be there besides, with its source, or "" for the project."""
    spelt: dict[str, str] = {}
    by_claim = {_claim(name): name for name in taken}
    for name in names:
        parts = name.split("/")
        for path in ("/".join(parts[:end]) for end in range(1, len(parts) + 1)):
            if spelt.setdefault(_folded(path), path) != path:
                raise HookgenError(
                    f"{source} has both {spelt[_folded(path)]} and {path}, which count as the "
                    "same name on macOS and Windows. Rename one of them in the source."
                )
        if parts[0] != SOURCES and (other := by_claim.get(_claim(name))):
            whose = f"which came from {taken[other]}" if taken[other] else "which is already here"
            raise HookgenError(
                f"{name} of {source} clashes with {shown(folder / other)}, {whose}. "
                "Rename or remove one of them, or choose other scripts with --only."
            )


def require_no_links(folder: Path, names: Iterable[str]) -> None:
    for name in names:
        if (folder / name).resolve() != folder.resolve() / name or (folder / name).is_dir():
            raise HookgenError(
                f"{shown(folder / name)} is a folder or a symlink, or is inside a symlinked "
                "folder. Move it out of the way."
            )


def require_unimported(folder: Path, before: set[str], after: set[str]) -> None:
    """A guard whose import is gone would deny every call."""
    lost = {_claim(name) for name in before} - {_claim(name) for name in after}
    for path in peoples_files(folder) if lost else ():
        if path.suffix == ".py" and path.relative_to(folder).as_posix() not in before:
            for one in imports_in(path.read_bytes()):
                if _folded(one.module) in lost and not one.is_optional:
                    raise HookgenError(
                        f"{shown(path)}:{one.line} imports {one.module}, which would be removed. "
                        "Change that first, or use --force."
                    )


def require_agreed_settings(values: dict[str, dict[str, object]], decided: Iterable[str]) -> None:
    """`values` are the settings of each source, and `decided` the names in the project's file."""
    first: dict[str, str] = {}
    for source, settings in values.items():
        for name in sorted(settings.keys() - {*decided, MODES_KEY}):  # modes are per source
            if values[first.setdefault(name, source)][name] != settings[name]:
                raise HookgenError(
                    f'{first[name]} and {source} give the setting "{name}" different values. '
                    f"Choose one in this project's {SETTINGS}."
                )
