"""Finds a Node that runs TypeScript."""

from __future__ import annotations

import os
import subprocess
import sys

NODE_NEEDED = "Node 22.18 or later"
_OPTIONS = ["--disable-warning=ExperimentalWarning"]  # some versions warn of TypeScript each time
_VERSION_IF_UNFIT = "process.features.typescript ? '' : process.version"


class Nodes:
    """Each Node that may run a script: the one that its #! line names, then those on the PATH.

    An editor often has an old Node ahead of the one that its user installed.
    """

    def __init__(self, interpreter: list[str]) -> None:
        names = [os.path.basename(word) for word in interpreter]
        self.are_wanted = not interpreter or "node" in names
        named, *self._options = interpreter[names.index("node") :] if "node" in names else [""]
        program = "node.exe" if sys.platform == "win32" else "node"
        paths = [named, *(os.path.join(folder, program) for folder in os.get_exec_path())]
        usable = (p for p in paths if os.path.isabs(p) and os.path.isfile(p))
        self.paths = list(dict.fromkeys(p for p in usable if os.access(p, os.X_OK)))
        self._unfit: dict[str, str] = {}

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
        found = "; ".join(self._unfit.values()) or "there is no node on the PATH"
        return f"it needs {NODE_NEEDED}, but {found}"
