"""Makes folders that git ignores on every branch, because each holds its own `.gitignore`.

Bytecode caches need this, or they show as untracked on a branch that lacks the hooks. A host may
need it too: Claude Code loses its hooks for good once `.claude/` has been gone for some seconds.
"""

from __future__ import annotations

import json
import os

from .folder import MANIFEST


def make_ignored_folder(path: str) -> None:
    """Its parent must be there. In a read-only place nothing happens."""
    try:
        if not os.path.isdir(path):
            os.mkdir(path)
        with open(os.path.join(path, ".gitignore"), "xb") as file:
            file.write(b"# Made by hookgen.\n*\n")
    except OSError:
        pass


def keep_house(folder: str, missing: list[str]) -> None:
    manifest = _manifest(folder)
    for path in () if manifest.get("packed") else missing:  # a pack is not in the repository
        if os.path.basename(path) == "__pycache__":
            for parent, inner, files in os.walk(folder):
                inner[:] = [
                    name for name in inner if name.isidentifier() and name != "node_modules"
                ]
                if any(name.endswith(".py") for name in files) and "pyvenv.cfg" not in files:
                    make_ignored_folder(os.path.join(parent, "__pycache__"))
                elif "pyvenv.cfg" in files:
                    inner.clear()
        elif not manifest.get("user"):  # a user's own hooks leave nothing in a project
            make_ignored_folder(path)


def _manifest(folder: str) -> dict[str, object]:
    try:
        with open(os.path.join(folder, MANIFEST), "rb") as file:
            return dict(json.load(file))
    except (OSError, ValueError, TypeError):  # in doubt, the project is left alone
        return {"user": True}
