"""Finds a Node that runs TypeScript."""

from __future__ import annotations

import glob
import os
import re
import subprocess
import sys
from collections.abc import Iterator

from .._location import MANIFEST, hooks_folder
from .._personal.files import origin_of, read_manifest

NODE_NEEDED = "Node 22.18 or later"
_OPTIONS = ["--disable-warning=ExperimentalWarning"]  # some versions warn of TypeScript each time
_VERSION_IF_UNFIT = "process.features.typescript ? '' : process.version"

_PROGRAM = "node.exe" if sys.platform == "win32" else "node"
_DATA_FOLDERS = ("$XDG_DATA_HOME", "~/.local/share", "$LOCALAPPDATA")
# For each version manager: the folders that it may use, and where each version is in those.
# A shell's start-up file puts one version on the PATH, and an editor may never read that file.
_MANAGERS = {
    "nvm": (["$NVM_DIR", "~/.nvm", "$XDG_CONFIG_HOME/nvm", "~/.config/nvm"], "versions/node/*"),
    "nvm for Windows": (["$NVM_HOME", "$APPDATA/nvm", "$LOCALAPPDATA/nvm"], "v*"),
    "fnm": (
        ["$FNM_DIR", "~/.fnm", "~/Library/Application Support/fnm", "$APPDATA/fnm"]
        + [f"{folder}/fnm" for folder in _DATA_FOLDERS],
        "node-versions/*/installation",
    ),
    "Volta": (["$VOLTA_HOME", "~/.volta", "$LOCALAPPDATA/Volta"], "tools/image/node/*"),
    "mise": (["$MISE_DATA_DIR", *(f"{one}/mise" for one in _DATA_FOLDERS)], "installs/node/*"),
}


def _nodes_of_version_managers() -> list[str]:
    """The newest first. Managed hooks get none, since a user can write to these folders."""
    if origin_of(read_manifest(os.path.join(hooks_folder(), MANIFEST))) == "managed":
        return []
    found = {}
    for folders, versions in _MANAGERS.values():
        # An unset variable leaves a relative path, which would be looked up in the project.
        expanded = (os.path.expanduser(os.path.expandvars(folder)) for folder in folders)
        for folder in filter(os.path.isabs, expanded):
            for version in glob.glob(os.path.join(glob.escape(folder), versions)):
                numbers = [int(one) for one in re.findall(r"\d+", version.removeprefix(folder))]
                for inside in ("bin", ""):
                    found[os.path.join(version, inside, _PROGRAM)] = numbers
    return sorted(found, key=found.__getitem__, reverse=True)


def _programs_among(paths: list[str]) -> list[str]:
    files = (path for path in paths if os.path.isabs(path) and os.path.isfile(path))
    return list(dict.fromkeys(path for path in files if os.access(path, os.X_OK)))


class Nodes:
    """Each Node that may run a script: that of its #! line, the PATH's, then a version manager's.

    An editor often has an old Node ahead of the one that its user installed.
    """

    def __init__(self, interpreter: list[str]) -> None:
        names = [os.path.basename(word) for word in interpreter]
        self.are_wanted = not interpreter or "node" in names
        named, *self._options = interpreter[names.index("node") :] if "node" in names else [""]
        on_the_path = (os.path.join(folder, _PROGRAM) for folder in os.get_exec_path())
        self._first = _programs_among([named, *on_the_path])
        self._unfit: dict[str, str] = {}

    @property
    def paths(self) -> Iterator[str]:
        """Version managers are searched only once the others have been tried."""
        yield from self._first
        managed = _programs_among(_nodes_of_version_managers())
        yield from (path for path in managed if path not in self._first)

    def command(self, path: str) -> list[str]:
        return [path, *_OPTIONS, *self._options]

    def is_fit(self, path: str) -> bool:
        probe = [path, *self._options, "-p", _VERSION_IF_UNFIT]
        try:
            done = subprocess.run(probe, input=b"", capture_output=True, timeout=20, check=True)
            version = done.stdout.decode(errors="replace").strip()
            fault = version and f"is {version}, without TypeScript"
        except (OSError, subprocess.SubprocessError):
            fault = " ".join([*self._options, "does not start"])
        if fault:
            self._unfit.setdefault(os.path.realpath(path), f"{path} {fault}")
        return not fault

    @property
    def complaint(self) -> str:
        """Why none would do, once each was found unfit."""
        found = (
            "; ".join(self._unfit.values())
            or "there is no node on the PATH, or under nvm, fnm, Volta or mise"
        )
        return f"it needs {NODE_NEEDED}, but {found}"
