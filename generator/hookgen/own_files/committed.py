"""The files of hookgen's that a project commits beside its scripts, and how they are changed."""

import os
import re
from pathlib import Path

from hookgen.errors import HookgenError, shown
from hookgen.files.changes import Change
from hookgen.files.text import read_text
from hookgen.own_files.archive import PACKAGES, Archive
from hookgen.own_files.stamps import as_written, has_stamp, is_unedited, stamped
from hookgen.own_files.wrapper import wrapper_text
from hookgen.project.location import Project
from hookgen.project.manifest import is_newer
from hookgen.project.scripts import Script
from hookgen.resources import version
from hookgen.runtime import ARCHIVE, LAUNCHER, MANIFEST, TYPESCRIPT_MODULE, WRAPPER
from hookgen.targets.rendering import render

SCRIPT_SUFFIXES = (".py", ".sh", ".bash", ".js", ".mjs", ".mts", ".rb", ".pl")
_FORWARDERS = tuple(f"{package}/__init__.py" for package in PACKAGES)
_CODE = (WRAPPER, LAUNCHER, *_FORWARDERS, TYPESCRIPT_MODULE)
_FOR_GIT = (".gitignore", ".gitattributes")  # a person's own file of this name is left as it is


def has_typescript(scripts: list[Script]) -> bool:
    return any(script.node_line is not None for script in scripts)


def code_files(project: Project, scripts: list[Script], packed: str = "") -> dict[str, str]:
    """The text that starts and imports the archive, by its path in the folder of hooks."""
    files = {
        WRAPPER: wrapper_text(project, scripts, packed),
        LAUNCHER: render("own_files/launcher.py", is_unpacked=False),
        **dict.fromkeys(_FORWARDERS, render("own_files/forwarder.py")),
    }
    if has_typescript(scripts):
        names = ["run", *project.schema.events]
        files[TYPESCRIPT_MODULE] = render("own_files/forwarder.mts", names=names)
    return {name: stamped(name, text) for name, text in files.items()}


def _git_files(folder: Path, scripts: list[Script], programs: list[Path]) -> dict[str, str]:
    """The usual suffixes are listed ahead of need, so that a new script changes no other file."""
    suffixes = (*SCRIPT_SUFFIXES, ".rules.toml")
    patterns = [f"*{suffix}" for suffix in suffixes]
    paths = sorted({*programs, *(script.path for script in scripts)})
    others = (path.relative_to(folder) for path in paths if not path.name.endswith(suffixes))
    patterns += ["/" + re.sub(r"[^\w./-]", "?", path.as_posix()) for path in others]
    needed = (ARCHIVE, WRAPPER, MANIFEST, LAUNCHER, "hookgen_*/__init__.py")
    ignore = ["__pycache__/", *(f"!/{name}" for name in needed)]
    attributes = [
        "# A clone must get these as they are: not through LFS, and not with CRLF.",
        f"/{ARCHIVE} binary !eol !filter",
        *(f"{pattern} text eol=lf !filter" for pattern in patterns),
    ]
    texts = zip(_FOR_GIT, (ignore, attributes), strict=True)
    return {name: stamped(name, "\n".join(lines) + "\n") for name, lines in texts}


def old_copies(folder: Path) -> list[Path]:
    """Releases 0.1.0 and 0.2.0 copied each module into the folder. These are still there."""
    found = (
        Path(parent, name)
        for package in PACKAGES
        for parent, _, names in os.walk(folder / package)
        for name in names
        if name.endswith(".py") or name in ("__init__.pyi", ".gitattributes")
    )
    return [
        path
        for path in sorted(found)
        if path.relative_to(folder).as_posix() not in _FORWARDERS
        and has_stamp(path.read_text("utf-8", "replace"))
    ]


def own_paths(folder: Path) -> list[Path]:
    """Those that exist."""
    paths = (folder / name for name in (ARCHIVE, *_CODE, *_FOR_GIT))
    return [*filter(Path.exists, paths), *old_copies(folder)]


def _present_texts(folder: Path) -> dict[Path, str]:
    return {path: read_text(path) for path in own_paths(folder) if path.name != ARCHIVE}


def install_changes(
    project: Project, archive: Archive, scripts: list[Script], programs: list[Path], *, force: bool
) -> list[Change]:
    """The archive comes before the files that need it, and removals come last."""
    folder = project.folder
    texts = code_files(project, scripts) | _git_files(folder, scripts, programs)
    wanted = {folder / name: text for name, text in texts.items()}
    present = _present_texts(folder)
    zipped = (folder / ARCHIVE).read_bytes() if (folder / ARCHIVE).exists() else None
    is_current = zipped is not None and archive.is_in(zipped)
    changes = [] if is_current else [Change.of_bytes(folder / ARCHIVE, zipped, archive.zipped)]
    for path in {**wanted, **present}:
        old, new = present.get(path), wanted.get(path)
        # With CRLF, sh can't run the wrapper.
        if old is not None and (old if path.name == WRAPPER else as_written(old)) == new:
            continue
        if old is not None and not is_unedited(old):
            if path.name in _FOR_GIT or (new is None and not has_stamp(old)):
                continue
            # A full disk or a power cut leaves the start of a file, which holds nobody's work.
            is_cut_short = new is not None and new.startswith(as_written(old))
            if not (force or is_cut_short):
                raise HookgenError(
                    f"{shown(path)} is hookgen's file, and was edited. Keep the change elsewhere, "
                    f"then run `hookgen install --force` to {'replace' if new else 'remove'} it."
                )
        changes.append(Change(path, old, new))
    if is_newer(project.manifest.hookgen) and not force:
        raise HookgenError(
            f"The files in {shown(folder)} are from hookgen {project.manifest.hookgen}, "
            f"and this is {version()}. Upgrade hookgen, "
            "or downgrade them with `hookgen install --force`."
        )
    return changes


def uninstall_changes(folder: Path) -> tuple[list[Change], list[Path]]:
    """The removals, and the edited files that stay."""
    present = _present_texts(folder)
    changes = [Change(path, text, None) for path, text in present.items() if is_unedited(text)]
    if (folder / ARCHIVE).exists():
        changes.append(Change.of_bytes(folder / ARCHIVE, (folder / ARCHIVE).read_bytes(), None))
    edited = [path for path, text in present.items() if not is_unedited(text)]
    return changes, [path for path in edited if path.name not in _FOR_GIT]
