"""Chooses what goes into a pack from a folder of hooks."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from hookgen.errors import FileError, HookgenError, shown
from hookgen.files.json_text import read_json
from hookgen.install.wanted import general_scripts
from hookgen.own_files.archive import PACKAGES, Archive, archive_for
from hookgen.pack.bundle import Files
from hookgen.project.git import ignored_by_git
from hookgen.project.imports import imports_in
from hookgen.project.location import Project
from hookgen.project.manifest import is_newer
from hookgen.project.scanner import require_no_flawed_file, scan
from hookgen.project.scripts import Script
from hookgen.resources import version
from hookgen.runtime import (
    MANIFEST,
    OWN_FILES,
    SOURCES,
    is_test,
    may_be_source,
    read_modes,
    record_paths,
    settings_files,
)
from hookgen.sources.pins import Pin, pins_in

MAX_MEGABYTES = 64
MAX_FILES = 10_000

_DATA = (".md", ".txt", ".json")  # the launcher passes over these, but a script may read them
_NOT_DATA = ("__pycache__", ".DS_Store", ".gitattributes", ".gitignore")


@dataclass
class PackedFolder:
    scripts: list[Script]
    files: Files  # from the folder of hooks, without hookgen's own
    archive: Archive
    programs: set[str]  # those of the files that are executable
    left_out: dict[Path, str]  # what someone may expect to be there, and why it is not


def contents_of(project: Project) -> PackedFolder:
    folder = project.folder
    if is_newer(project.manifest.hookgen):
        raise HookgenError(
            f"The hooks in {shown(folder)} were written with hookgen {project.manifest.hookgen}, "
            f"and may not run on the runtime of {version()}. Upgrade hookgen."
        )
    require_no_flawed_file(project.schema, folder)
    found = scan(project.schema, folder)
    general = general_scripts(project, found)
    left_out = {one.path: "it belongs to one custom agent" for one in found if one not in general}
    records = map(Path, record_paths(str(folder)))
    left_out |= dict.fromkeys(records, "an adopted hook runs this repository's own files")
    paths = [path for path in _walk(project, folder) if path not in left_out] if found else []
    left_out |= {path: "it may be private" for path in paths if _may_be_private(path)}
    # What git ignores is one person's, so it may hold secrets, and no other clone would pack it.
    left_out |= dict.fromkeys(ignored_by_git(folder, paths), "git ignores it")
    scripts = [script for script in general if script.path not in left_out]
    if not scripts:
        reasons = "".join(f" {path.name} is left out: {why}." for path, why in left_out.items())
        advice = reasons or " Start one with `hookgen new EVENT`."
        raise HookgenError(f"There is no hook to pack in {shown(folder)}.{advice}")
    settings = [Path(name) for name in settings_files(str(folder))]
    for path in settings:
        _require_sound_settings(path)
    # A source's pin has its address, which may be private. Only its settings are needed.
    pins = {path for path in paths if path.parent == folder / SOURCES and path not in settings}
    files = _read(folder, [path for path in paths if path not in left_out and path not in pins])
    files |= _records_for_modes(folder)
    _require_what_is_imported(folder, scripts, files, left_out)
    programs = {
        name
        for name, data in files.items()
        if data.startswith(b"#!") or (b"\0" in data and (folder / name).stat().st_mode & 0o100)
    }
    return PackedFolder(scripts, files, archive_for(project), programs, left_out)


def _records_for_modes(folder: Path) -> Files:
    """A source's modes hold for its own files, so the pack lists those, without the address."""
    with_modes = read_modes(str(folder)).by_script
    pins = pins_in(folder) if with_modes else []
    return {
        pin.record: Pin(pin.name, "", commit=pin.commit, files=pin.files).text().encode()
        for pin in pins
        if with_modes.keys() & pin.files.keys()
    }


def _walk(project: Project, folder: Path) -> Iterator[Path]:
    """People's scripts, modules and data. Not their tests, hidden folders or backups."""
    ours = (*PACKAGES, *OWN_FILES) if folder == project.folder else ()
    passed_over = (*ours, *_NOT_DATA, *(["tests"] if ours else []))
    for path in sorted(folder.iterdir()):
        is_data = path.is_file() and (path.suffix.lower() in _DATA or _may_be_private(path))
        is_wanted = may_be_source(path.name) or is_data
        if not is_wanted or (is_test(path.name) and not is_data) or path.name in passed_over:
            continue
        if path.is_symlink() and not _may_be_private(path):
            _require_safe_link(project, path)
        if path.is_file():
            yield path
        elif path.is_dir() and not any((path / one).exists() for one in (MANIFEST, "pyvenv.cfg")):
            yield from _walk(project, path)


def _may_be_private(path: Path) -> bool:
    """Such as `.env`, or an audit log."""
    return path.name.startswith(".") or path.suffix.lower() == ".jsonl"


def _require_safe_link(project: Project, path: Path) -> None:
    """A link is packed as what it points to, so it must not bring in a stranger's file."""
    target = Path(os.path.realpath(path))
    is_a_circle = any(parent.resolve().is_relative_to(target) for parent in path.parents)
    if is_a_circle or not target.exists() or not target.is_relative_to(project.root.resolve()):
        raise FileError(
            path,
            "is a link that points outside the project, is broken or is circular. Put a copy in "
            "its place, or remove it.",
        )


def _read(folder: Path, paths: list[Path]) -> Files:
    if len(paths) > MAX_FILES or sum(path.stat().st_size for path in paths) > MAX_MEGABYTES << 20:
        raise HookgenError(
            f"{shown(folder)} holds more than the limit of {MAX_FILES:,} files or "
            f"{MAX_MEGABYTES} MB. Move what the hooks don't need, or have git ignore it."
        )
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    # A script from a Windows checkout would not start elsewhere.
    scripts = (name for name, data in files.items() if data.startswith(b"#!") and b"\0" not in data)
    return files | {name: files[name].replace(b"\r\n", b"\n") for name in scripts}


def _require_what_is_imported(
    folder: Path, scripts: list[Script], files: Files, left_out: dict[Path, str]
) -> None:
    """A guard whose import stayed behind would deny every call, in every repository."""
    reached = [script.path for script in scripts if script.path.suffix == ".py"]
    for path in reached:
        for one in imports_in(path.read_bytes()):
            if one.module in PACKAGES:
                continue
            own = one.files_in(folder)
            packed = [file for file in own if file.relative_to(folder).as_posix() in files]
            if own and not packed and not one.is_optional:
                reason = left_out.get(own[0], "it is named like a test")
                cause = f"imports {one.module}, which can't be packed, because {reason}."
                raise FileError(path, f"{cause} Change that, or the import.", one.line)
            reached += [file for file in packed if file not in reached]


def _require_sound_settings(path: Path) -> None:
    """Once packed, a broken file would fail the guards of every repository."""
    if path.exists() and not isinstance(read_json(path), dict):
        raise FileError(path, 'must be one object, such as {"name": "value"}.')
