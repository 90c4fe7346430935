"""Finds one person's files for one project: the log, the switch and the exceptions.

They are outside the repository, so no commit and no checkout changes them.
"""

from __future__ import annotations

import json
import os
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

USUAL_FOLDER = ".agents/hooks"
EXCEPTIONS_FOLDER = "allowed"
SWITCH_FORMAT = 1
LAST_MOMENT = 32e9  # Windows can't show a later one
READ_ERRORS = (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError)
_PRIME = 2**64 - 59  # a remainder serves as the digest, since importing hashlib is slow


def state_folder() -> str:
    """Under the user's home: in a shared temporary folder, someone else could get there first."""
    base = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
    root = os.path.join(base or os.path.expanduser("~/.local/state"), "hookgen")
    return os.environ.get("HOOKGEN_STATE_DIR") or root


def prepare_folder(file: str, days: float = float("inf")) -> None:
    """Make the folder for a new file, and remove those in it that are older than `days`."""
    folder = os.path.dirname(file)
    os.makedirs(os.path.dirname(folder), mode=0o700, exist_ok=True)
    os.makedirs(folder, mode=0o700, exist_ok=True)
    for entry in os.scandir(folder):
        try:
            if entry.stat().st_mtime < time.time() - days * 86_400:
                os.unlink(entry.path)
        except OSError:  # a parallel call removed it
            continue


def read_manifest(path: str) -> dict[str, Any]:
    """Empty if it can't be read, as in a merge conflict."""
    try:
        with open(path, "rb", buffering=0) as file:
            return {**json.load(file)}
    except READ_ERRORS:
        return {}


def origin_of(manifest: dict[str, Any]) -> str:
    return str(manifest.get("packed") or ("user" if manifest.get("user") else "project"))


def owner_of(folder: str, manifest: dict[str, Any], root: str) -> str:
    """Names a folder of hooks, the same in each worktree and in each version of a plugin.

    That is "project:FOLDER", "user", "plugin:NAME" or "managed".
    """
    origin = origin_of(manifest)
    if origin == "project":
        inside = manifest.get("folder") or folder.removeprefix(os.path.join(root, ""))
        return f"project:{inside}".replace("\\", "/")
    return f"plugin:{manifest.get('plugin', '')}" if origin == "plugin" else origin


def _checkout_around(start: str) -> str | None:
    """A repository in the home folder is for dotfiles, and no project."""
    folder, home = os.path.realpath(start), os.path.realpath(os.path.expanduser("~"))
    while folder not in (home, os.path.dirname(folder)):
        if os.path.exists(os.path.join(folder, ".git")):
            return folder
        folder = os.path.dirname(folder)
    return None


class PersonalFiles:
    """`start` is any folder of the project. All its worktrees share these files."""

    def __init__(self, start: str, origin: str = "project") -> None:
        self.origin = origin  # whose hooks are running: "project", "user", "plugin", "managed"...
        self.folder = self.owner = ""  # the folder of hooks, and its `owner_of`
        self.root = _checkout_around(start) or os.path.realpath(start)
        git = os.path.join(self.root, ".git")
        if os.path.isfile(git):
            from .._files.git import common_folder

            git = common_folder(self.root)
        self.git_folder = git  # the one that all worktrees share
        name = f"{int.from_bytes(os.fsencode(os.path.normcase(git)), 'big') % _PRIME:016x}"
        folder = state_folder()
        self.log = os.path.join(folder, "logs", f"{name}.jsonl")
        self.switch = os.path.join(folder, "disabled", f"{name}.json")
        self.exceptions = os.path.join(folder, EXCEPTIONS_FOLDER, f"{name}.json")

    @classmethod
    def for_call(cls, folder: str, manifest: dict[str, Any], cwd: str) -> PersonalFiles:
        """A project's hooks stay its own wherever the agent goes. Others serve the one at `cwd`."""
        origin = origin_of(manifest)
        inside = os.path.normpath(str(manifest.get("folder", ".") if manifest else USUAL_FOLDER))
        root, files = folder.removesuffix(os.sep + inside), None
        if origin != "project" or not (os.getcwd() + os.sep).startswith(root + os.sep):
            here = cls(cwd if os.path.isdir(cwd) else ".", origin)
            # The folder of hooks may be a link to a shared one.
            if origin != "project" or os.path.realpath(os.path.join(here.root, inside)) == folder:
                files = here
        files = files or cls(root)
        files.folder, files.owner = folder, owner_of(folder, manifest, files.root)
        return files

    def read_switch(self) -> dict[str, float | None]:
        """Each hook that is off now, and until when. A damaged file raises one of `READ_ERRORS`.

        A key is `OWNER/NAME`. Release 0.2.0 stored a bare name, which stands for every owner's.
        """
        if not (os.path.isabs(self.switch) and os.path.isfile(self.switch)):
            return {}
        with open(self.switch, "rb") as file:
            stored = json.load(file)
        ends = stored["disabled"].items()
        if stored["format"] != SWITCH_FORMAT or any((end or 0) > LAST_MOMENT for _, end in ends):
            raise ValueError("it has another format")
        return {name: end for name, end in ends if end is None or end > time.time()}
