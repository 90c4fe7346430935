"""Makes folders that git ignores on every branch, because each holds its own `.gitignore`.

Bytecode caches need this, or they show as untracked on a branch that lacks the hooks. A host may
need it too: Claude Code loses its hooks for good once `.claude/` has been gone for some seconds.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .entry import Entry


def make_ignored_folder(path: str) -> None:
    """Its parent must be there. In a read-only place nothing happens."""
    try:
        if not os.path.isdir(path):
            os.mkdir(path)
        with open(os.path.join(path, ".gitignore"), "xb") as file:
            file.write(b"# Made by hookgen.\n*\n")
    except OSError:
        pass


def create_ignored_folders(entry: Entry) -> None:
    """Make those that must outlive a checkout of another branch, if they are not there yet."""
    # With no readable manifest, the hooks are taken for a user's, and the project is left alone.
    manifest = entry.manifest or {"user": True}
    if manifest.get("packed") or os.environ.get("HOOKGEN_REHEARSAL"):
        return
    if not sys.dont_write_bytecode and not _is_ignored(os.path.join(entry.folder, "__pycache__")):
        _create_bytecode_folders(entry.folder)
    host = entry.model._catalog["hosts"].get(entry.arguments.hosts[0])
    kept = host.get("kept_folder") if host and not manifest.get("user") else None
    if kept and (start := os.environ.get(kept["variable"])):
        path = os.path.join(start, kept["path"])
        if not _is_ignored(path):
            make_ignored_folder(path)


def _is_ignored(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, ".gitignore"))


def _create_bytecode_folders(folder: str) -> None:
    for parent, inner, files in os.walk(folder):
        inner[:] = [name for name in inner if name.isidentifier() and name != "node_modules"]
        if "pyvenv.cfg" in files:
            inner.clear()
        elif any(name.endswith(".py") for name in files):
            make_ignored_folder(os.path.join(parent, "__pycache__"))
