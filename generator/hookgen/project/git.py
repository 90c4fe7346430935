"""Asks git about the project's own files. A project need not have git."""

import shutil
import subprocess
from pathlib import Path


def ask_git(folder: Path, *arguments: str, given: bytes | None = None) -> bytes:
    """What git prints. That is nothing outside a repository, and where git is not installed."""
    if shutil.which("git") is None:
        return b""
    command = ["git", *arguments]
    return subprocess.run(command, cwd=folder, input=given, capture_output=True, check=False).stdout
