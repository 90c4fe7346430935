"""Brings a folder in line with a pack, and touches only the files that hookgen wrote there.

A record in the pack lists those files, each with a digest. So an edited one, and someone else's,
can be told from one that is only out of date.
"""

import os
from pathlib import Path

from hookgen.errors import FileError, HookgenError, UsageError, shown
from hookgen.files.changes import Change, apply, clear_drafts, remove_empty_folders
from hookgen.files.json_text import BrokenJson, read_json
from hookgen.pack.bundle import Bundle, digest, json_file
from hookgen.project.git import ignored_by_git
from hookgen.runtime import may_be_source

RECORD = "hookgen-pack.json"
FORMAT = 1


def require_apart(bundle: Bundle, out: Path, hooks: Path) -> None:
    code, source = Path(os.path.realpath(out / bundle.code)), hooks.resolve()
    if code.is_relative_to(source) or source.is_relative_to(code):
        raise UsageError(f"The pack would overlap {shown(hooks)}. Choose another --out.")


def pack_changes(bundle: Bundle, out: Path, *, force: bool) -> list[Change]:
    """With `force`, a file that was edited, or is not hookgen's, is replaced too."""
    recorded = _recorded(out / bundle.record, force=force)
    digests = {name: digest(data) for name, data in sorted(bundle.files.items())}
    wanted = bundle.files | {bundle.record: json_file({"format": FORMAT, "files": digests})}
    changes = []
    # The record comes last, so a run that was killed leaves each file either recorded or right.
    for name in sorted({*wanted, *recorded}, key=lambda name: (name == bundle.record, name)):
        path = out / name
        if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(out)):
            raise FileError(path, f"leads out of {shown(out)}. Remove it, or choose another --out.")
        old, new = path.read_bytes() if path.exists() else None, wanted.get(name)
        found = None if old is None else digest(old)
        if found == (None if new is None else digest(new)):
            continue
        if found not in (None, recorded.get(name)) and name != bundle.record and not force:
            whose = "was edited" if name in recorded else "is not from this pack"
            raise FileError(path, f"{whose}. Move it away, or pack with --force to replace it.")
        changes.append(Change.of_bytes(path, old, new))
    return changes


def _recorded(path: Path, *, force: bool) -> dict[str, str]:
    try:
        record = read_json(path) if path.exists() else {"format": FORMAT, "files": {}}
    except BrokenJson as error:
        if force:
            return {}
        error.add("Restore it from git, or pack with --force.")
        raise
    files = record.get("files") if isinstance(record, dict) else None
    if not isinstance(files, dict) or record.get("format") != FORMAT:
        raise HookgenError(
            f'{shown(path)} does not have "format": {FORMAT} and "files". '
            "If a newer hookgen wrote it, upgrade hookgen; otherwise remove the file."
        )
    return files


def stray_scripts(bundle: Bundle, out: Path, changes: list[Change]) -> list[Path]:
    """Code that someone put among the packed scripts, where the launcher would find it."""
    known = {*(out / name for name in bundle.files), *(change.path for change in changes)}
    paths = (path for path in sorted((out / bundle.code).glob("*")) if path not in known)
    return [path for path in paths if path.is_file() and may_be_source(path.name)]


def unpublished(bundle: Bundle, out: Path) -> list[Path]:
    """The pack's files that a repository around it would not commit."""
    return ignored_by_git(out, [out / name for name in sorted(bundle.files)])


def write_pack(bundle: Bundle, out: Path, changes: list[Change]) -> None:
    apply(changes)
    files = [out / name for name in (*bundle.files, bundle.record)]
    clear_drafts({path.parent for path in files})
    remove_empty_folders(_folders(out, [one.path for one in changes if one.new is None]))
    for path in (out / name for name in bundle.programs):
        mode = path.stat().st_mode
        path.chmod(mode | (mode & 0o444) >> 2)
    if bundle.is_managed:
        # Whatever the umask: every user's hooks must read it, and a host refuses writable policy.
        for folder in _folders(out, files):
            folder.chmod(0o755)
        for path in files:
            path.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)


def _folders(out: Path, files: list[Path]) -> set[Path]:
    return {folder for path in files for folder in path.parents if out in folder.parents}
