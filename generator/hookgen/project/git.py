"""Asks git about the project's own files. A project need not have git."""

import os
import shutil
import subprocess
from pathlib import Path


def ask_git(folder: Path, *arguments: str, given: bytes | None = None) -> bytes:
    """What git prints. That is nothing outside a repository, and where git is not installed."""
    if shutil.which("git") is None:
        return b""
    command = ["git", *arguments]
    return subprocess.run(command, cwd=folder, input=given, capture_output=True, check=False).stdout


def ignored_by_git(folder: Path, paths: list[Path]) -> list[Path]:
    listed = ask_git(folder, "ls-files", "-z", "--others", "--ignored", "--exclude-standard")
    ignored = {folder / os.fsdecode(name) for name in listed.split(b"\0")}
    # Where the whole folder is ignored, that says nothing about any one file.
    return [] if ignored.issuperset(paths) else [path for path in paths if path in ignored]
