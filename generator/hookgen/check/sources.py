"""Checks the copies of added sources against their pins. Nothing is fetched."""

from collections.abc import Iterator
from pathlib import Path

from hookgen.check.findings import Finding, place_of
from hookgen.errors import FileError
from hookgen.runtime import SETTINGS
from hookgen.sources.pins import Pin, pins_in


def source_findings(folder: Path) -> Iterator[Finding]:
    try:
        pins = pins_in(folder)
    except FileError as error:
        problem = f"This pin can't be read: {error.cause}"
        yield Finding("bad-pin", error.path, place_of(error), problem, "")
        return
    for pin in pins:
        yield from copy_findings(folder, pin)


def copy_findings(folder: Path, pin: Pin) -> Iterator[Finding]:
    for name in pin.edited_in(folder):
        problem = f"This copy from {pin.name} was edited"
        fix = f"Make the change in the source or in {SETTINGS}, then run `hookgen update --force`"
        yield Finding("edited-copy", folder / name, "", problem, fix)
    for name in pin.missing_in(folder):
        problem = f"This copy from {pin.name} is missing"
        fix = "Restore it with `hookgen update`, or leave it out with `hookgen update --only`"
        yield Finding("edited-copy", folder / name, "", problem, fix)
