"""Runs a hook's process as a host does, and finds the shell that a host uses on Windows."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import time

from .._launch.child_streams import child_streams, kill_child, start_child

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._wire.tables import Json

NOT_FOUND, NOT_EXECUTABLE = 127, 126  # as a shell reports them


def run_child(
    command: list[str],
    payload: Json,
    cwd: str,
    environment: dict[str, str],
    seconds: float,
    *,
    ends_line: bool = True,
) -> tuple[int | None, str, str]:
    """Its status, or None after a timeout, then its stdout and its stderr.

    Only some hosts end the payload's line. A shell's `read` fails where they don't.
    """
    # As compact as hosts write it, since many hooks search it for text such as `"command":"`.
    text = json.dumps(payload, ensure_ascii=False, separators=(",", ":")) + "\n" * ends_line
    with child_streams(text.encode(errors="backslashreplace")) as streams:
        try:
            child = start_child(command, streams, environment, cwd)
        except OSError as error:
            failure = NOT_FOUND if isinstance(error, FileNotFoundError) else NOT_EXECUTABLE
            return failure, "", f"{error.filename or command[0]}: {error.strerror}"
        status = _wait(child, seconds)
        out, err = streams.texts()
        return status, out, err


def _wait(child: subprocess.Popen[bytes], seconds: float) -> int | None:
    """`Popen.wait` with a timeout would notice the end up to 50 ms late."""
    deadline = time.monotonic() + seconds
    try:
        while child.poll() is None and time.monotonic() < deadline:
            time.sleep(0.004)
        return child.returncode
    finally:
        if child.poll() is None:
            kill_child(child)
            child.wait()


def windows_shell(shells: list[str]) -> str:
    """The first that is installed. A host that can use Git Bash does so when started in it."""
    if "bash" in shells and os.environ.get("MSYSTEM"):
        shells = ["bash", *shells]
    found = (_git_bash() if name == "bash" else shutil.which(name) for name in shells)
    return next(filter(None, found), shells[-1])


def shell_name(shell: str) -> str:
    return os.path.splitext(os.path.basename(shell))[0].lower()


def in_windows_shell(shell: str, line: str, for_powershell: str) -> list[str]:
    """The process for a command line."""
    if shell_name(shell) == "bash":
        return [shell, "-c", line]
    if shell_name(shell) == "cmd":
        return [shell, "/d", "/s", "/c", line]
    return [shell, "-NoProfile", "-Command", for_powershell]


def _git_bash() -> str | None:
    """The `bash` on Windows' PATH is often WSL's, while hosts use the one beside git.

    That is `Git/bin/bash`. The git on PATH is in `Git/cmd`, or within Git Bash `Git/mingw64/bin`.
    """
    git = shutil.which("git")
    if git is None:
        return None
    folders = (os.path.normpath(f"{git}/{up}/bin") for up in ("../..", "../../.."))
    return shutil.which("bash", path=os.pathsep.join(folders))
