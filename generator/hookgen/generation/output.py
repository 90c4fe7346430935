"""Renders everything in memory, and compares it with the folder that should hold it."""

from pathlib import Path

from hookgen.errors import HookgenError
from hookgen.generation.annotations import annotate
from hookgen.generation.package import PACKAGE, package_files
from hookgen.generation.reference import REFERENCE, reference_files
from hookgen.reading import shown
from hookgen.schema.model import Schema
from hookgen.writing import Change, changes_to

_MARK = b"@generated"


def generated_files(schema: Schema) -> dict[str, str]:
    annotations = annotate(schema)
    return package_files(schema, annotations) | reference_files(schema, annotations)


def drift(schema: Schema, out: Path) -> tuple[list[Change], list[Path]]:
    """The changes that bring `out` up to date, and the files in it that hookgen did not write."""
    wanted: dict[Path, str | None] = {out / k: v for k, v in generated_files(schema).items()}
    present = [
        path
        for folder in (PACKAGE, REFERENCE)
        for path in sorted((out / folder).rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    ]
    foreign = [path for path in present if not _is_ours(path)]
    # Only in the reference can a page of someone's own have the name of ours.
    if not any(map(_is_ours, (out / REFERENCE).rglob("*.md"))):
        for path in set(foreign) & set(wanted) & set((out / REFERENCE).rglob("*.md")):
            raise HookgenError(f"{shown(path)} is not hookgen's. Move it, or choose another --out.")
    wanted |= {path: None for path in present if path not in wanted and path not in foreign}
    changes = [
        change
        for change in changes_to(wanted)
        if change.old is None
        or change.old.replace("\r\n", "\n") != change.new  # as git may check out
    ]
    return changes, [path for path in foreign if path not in wanted]


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return _MARK in file.read(500)
