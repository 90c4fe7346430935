"""A project's archive, and its unpacked copy."""

import os
import zipfile
from pathlib import Path

from support.payloads import shell_call


def packed_text(folder, name):
    with zipfile.ZipFile(folder / "hookgen.pyz") as archive:
        return archive.read(name).decode()


def private_copy(repo, monkeypatch):
    """The runtime, unpacked where no other test finds it, so that this one may change it."""
    monkeypatch.delenv("HOOKGEN_CACHE_DIR", raising=False)
    cache = Path(os.environ["HOME"], ".cache")
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))  # Windows has another folder for it
    repo.call("claude", shell_call("claude"))
    (copy,) = (cache / "hookgen/runtime").iterdir()
    return copy
