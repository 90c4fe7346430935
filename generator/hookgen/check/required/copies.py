"""Checks that the code which runs is the required source's own.

A pin can be edited together with a copy, so the copies are compared with the source itself.
"""

import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from hookgen.check.findings import Finding
from hookgen.check.sources import copy_findings
from hookgen.errors import HookgenError
from hookgen.project.git import ask_git
from hookgen.project.imports import imports_in
from hookgen.project.location import Project
from hookgen.sources.clashes import files_in
from hookgen.sources.download import download
from hookgen.sources.lookup import addresses_of
from hookgen.sources.pins import Pin

_IMPORTABLE = (".py", ".pyc", ".so", ".pyd")


def compare_with_source(project: Project, pin: Pin, word: str) -> tuple[bool | None, list[Finding]]:
    """Whether the pin is current, and how the copies differ from the source at its commit."""
    folder, record = project.folder, project.folder / pin.record
    try:
        is_current, whole = _fetch_whole(project, pin, word)
    except HookgenError as error:
        problem = f"The copies can't be compared with their source. {error}"
        fix = "Give this machine read access to the source, or run `hookgen update` if it has moved"
        return None, [Finding("unverified", record, "", problem, fix), *copy_findings(folder, pin)]
    expected = {name: digest for name, digest in whole.files.items() if name in pin.files}
    found = list(copy_findings(folder, replace(pin, files=expected)))
    again = f"Run `hookgen remove {pin.name} --force`, then add it again without --only"
    if left_out := sorted(whole.files.keys() - pin.files.keys()):
        problem = (
            f"Only part of {pin.name} was added. These files are missing: {', '.join(left_out)}"
        )
        found.append(Finding("partial-source", record, "", problem, again))
    if pin.settings not in whole.files and os.path.lexists(folder / pin.settings):
        problem = f"{pin.name} has no settings, so this file did not come from that source"
        found.append(Finding("edited-copy", folder / pin.settings, "", problem, "Remove it"))
    if not is_current:
        problem = f"{pin.name} is pinned to {pin.version}, but the source has newer commits"
        found.append(Finding("behind", record, "", problem, "Run `hookgen update`", is_note=True))
    return is_current, found


def _fetch_whole(project: Project, pin: Pin, word: str) -> tuple[bool, Pin]:
    """The pin that the whole source would have at this pin's commit."""
    wanted, errors = replace(pin, only=[]), []
    for address in addresses_of(project, pin, word):
        try:
            latest = download(project, wanted, address).pin
            if pin.commit in ("", latest.commit):
                return True, latest
            return False, download(project, replace(wanted, ref=pin.commit), address).pin
        except HookgenError as error:
            errors.append(error)
    raise errors[0]


def shadowing_files(project: Project, pin: Pin) -> Iterator[Finding]:
    """The repository's files that Python could import in place of the source's, or of a library."""
    folder = project.folder
    code = [name for name in pin.files if name.endswith(".py")]
    sources = (path.read_bytes() for name in code if (path := folder / name).is_file())
    imported = {one.module.casefold() for source in sources for one in imports_in(source)}
    # The launcher has loaded hookgen's packages already, and puts Python's own modules first.
    imported -= {*sys.stdlib_module_names, "hookgen_runtime", "hookgen_events"}
    modules = imported | set(map(_module_of, code))
    # Bytecode counts only if it is committed, since Python writes its own beside the copies.
    tracked = os.fsdecode(ask_git(folder, "ls-files", "-z")).split("\0")
    bytecode = [name for name in tracked if name.endswith(".pyc") and "__pycache__" in name]
    for name in sorted({*files_in(folder), *bytecode} - pin.files.keys()):
        is_importable = name.lower().endswith(_IMPORTABLE) or (folder / name).is_dir()
        if is_importable and _module_of(name.removeprefix("__pycache__/")) in modules:
            problem = f"The hooks of {pin.name} may import this file in place of their own code"
            yield Finding("shadowed", folder / Path(name), "", problem, "Rename or remove it")


def _module_of(name: str) -> str:
    """`lib` for `lib.py`, `lib/rules.py` and `lib.abi3.so`."""
    return name.partition("/")[0].partition(".")[0].casefold()
