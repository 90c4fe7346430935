"""The packages and the launcher that are copied beside people's scripts.

Each copy opens with a digest of its own text. So an edited copy can be told from an old one with
no list to keep in step, whatever a merge, a kill or git's line endings did.
"""

import hashlib
import re
from pathlib import Path

from packaging.version import InvalidVersion, Version

from hookgen.errors import HookgenError
from hookgen.generation.package import PACKAGE
from hookgen.generation.rendering import render
from hookgen.project.locating import LAUNCHER, Project
from hookgen.reading import BOM, shown
from hookgen.resources import package_sources, version
from hookgen.writing import Change, current_text

RUNTIME = "hookgen_runtime"
_STAMP = "# Copied by `hookgen install`. Do not edit. Digest: "
_FOR_TOOLS = (
    "# ruff: noqa\n# fmt: off\n# isort: skip_file\n"  # a reformatted copy would count as edited
)
_MODULES = (".py", ".pyi")
_IGNORE_FILE = ".gitignore"
_IGNORED = "__pycache__/\n"


def _digest(body: str) -> str:
    return hashlib.sha256(body.encode()).hexdigest()[:16]


def _stamped(body: str) -> str:
    return f"{_STAMP}{_digest(body)}\n{body}"


def _plain(text: str) -> str:
    return text.removeprefix(BOM).replace("\r\n", "\n")


def is_unedited(text: str) -> bool:
    first, _, body = _plain(text).partition("\n")
    return first == _STAMP + _digest(body)


def _sources(project: Project) -> dict[str, str]:
    if project.manifest.schema:
        from hookgen.generation.annotations import annotate
        from hookgen.generation.package import package_files

        models = package_files(project.schema, annotate(project.schema))
    else:
        models = package_sources(PACKAGE)
    sources = {**package_sources(RUNTIME), **models, LAUNCHER: render("package/launcher.py")}
    return {name: text for name, text in sources.items() if name.endswith(_MODULES)}


def present_copies(project: Project) -> dict[Path, str]:
    paths = [
        *(
            path
            for name in (RUNTIME, PACKAGE)
            for path in sorted((project.folder / name).glob("*.py*"))
            if path.suffix in _MODULES
        ),
        project.folder / LAUNCHER,
        project.folder / _IGNORE_FILE,
    ]
    return {path: text for path in paths if (text := current_text(path)) is not None}


def copy_changes(project: Project, *, force: bool) -> list[Change]:
    wanted = {project.folder / k: _stamped(_FOR_TOOLS + v) for k, v in _sources(project).items()}
    wanted[project.folder / _IGNORE_FILE] = _stamped(_IGNORED)
    present = present_copies(project)
    changes = []
    for path in {**wanted, **present}:
        old, new = present.get(path), wanted.get(path)
        is_theirs = old is not None and not is_unedited(old)
        if (old and _plain(old) == new) or (
            is_theirs and (new is None or path.name == _IGNORE_FILE)
        ):
            continue
        if is_theirs and not force:
            raise HookgenError(
                f"{shown(path)} is hookgen's copy, and was edited. "
                "Keep the change elsewhere, then run `hookgen install --force` to replace the file."
            )
        changes.append(Change(path, old, new))
    if _is_newer(project.manifest.hookgen) and not force:
        raise HookgenError(
            f"The copies in {shown(project.folder)} are from hookgen {project.manifest.hookgen}, "
            f"and this is {version()}. Upgrade hookgen, "
            "or downgrade them with `hookgen install --force`."
        )
    return changes


def _is_newer(release: str) -> bool:
    try:
        return Version(release) > Version(version())
    except InvalidVersion:
        return bool(re.search(r"\d", release))
