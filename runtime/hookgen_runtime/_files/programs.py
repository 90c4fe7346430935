"""Finds a project's own formatter, linter or test runner, before any that the machine has."""

from __future__ import annotations

import os
import sys

_PROJECT_FOLDERS = [".venv/bin", ".venv/Scripts", "node_modules/.bin"]
_USUAL_PATHEXT = ".com;.exe;.bat;.cmd"


def find_program(name: str, root: str) -> str | None:
    """The path of a program, or None. It looks in the project, on PATH, then beside this Python."""
    if os.path.dirname(name):
        return _find(name, root, [""])
    return _find(name, root, [*_PROJECT_FOLDERS, *_on_path(), os.path.dirname(sys.executable)])


def find_in_project(name: str, root: str) -> str | None:
    return None if os.path.dirname(name) else _find(name, root, _PROJECT_FOLDERS)


def find_on_path(name: str) -> str | None:
    """`shutil.which` is slow to import, and on Windows it tries the current folder first."""
    return _find(name, ".", list(filter(os.path.isabs, _on_path())))


def _on_path() -> list[str]:
    return list(filter(None, os.environ.get("PATH", os.defpath).split(os.pathsep)))


def _find(name: str, root: str, folders: list[str]) -> str | None:
    names = [name]
    if sys.platform == "win32":  # npm puts a script for sh beside each `.cmd`
        suffixes = (os.environ.get("PATHEXT") or _USUAL_PATHEXT).lower().strip(";").split(";")
        names = names if name.lower().endswith(tuple(suffixes)) else [name + s for s in suffixes]
    root = root if os.path.isabs(root) else os.path.realpath(root)
    paths = (os.path.join(root, folder, one) for folder in folders for one in names)
    found = (path for path in paths if os.path.isfile(path) and os.access(path, os.X_OK))
    return next((path.replace("/", os.sep) for path in found), None)
