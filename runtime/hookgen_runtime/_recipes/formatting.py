"""Runs formatters on edited files, and undoes what a formatter damages."""

from __future__ import annotations

import os
import re

from .edited_files import EditedFiles, FileCommand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from .._call.models import Input, ToolInput

# With findings left, or a syntax error, a formatter ends with 1 or 2 and has written no half file.
_FINISHED = (0, 1, 2)


class Formatters(EditedFiles):
    """Formats the project's files that the agent edits.

    `commands` maps suffixes, such as ".py .pyi", to a command that takes a file's path. A file
    keeps its CRLF line endings, and is put back if the formatter crashes or empties it.
    """

    def __init__(self, commands: Mapping[str, str]) -> None:
        super().__init__(commands, "edits_to_format")

    def after_edit(self, event: ToolInput) -> None:
        """Call this at PostToolUse. It formats the files whose edit is on disk."""
        _format_all(self._due_now(event), event)

    def at_stop(self, event: Input) -> None:
        """Call this at Stop. It formats the files that reached the disk after PostToolUse."""
        _format_all(self._due_at_stop(event), event)


def _format_all(commands: list[FileCommand], event: Input) -> None:
    for command in commands if event.rehearsal not in ("try", "check") else ():
        before, is_sound = _read(command.path), False
        try:
            is_rustfmt = os.path.basename(command.words[0]) == "rustfmt"
            status = _run_rustfmt(command, before) if is_rustfmt else command.run()[0]
            is_sound = status in _FINISHED
        finally:  # also when the handler's time is up
            after = _read(command.path)
            wanted = after
            if not is_sound or (before.strip() and not after.strip()):
                wanted = before
            elif before.count(b"\r\n") == before.count(b"\n") > 0 and b"\r" not in after:
                wanted = after.replace(b"\n", b"\r\n")
            if wanted != after and os.path.isfile(command.path):
                _write(command.path, wanted)


def _run_rustfmt(command: FileCommand, source: bytes) -> int:
    """Given a path, rustfmt also rewrites every module below it, and assumes the 2015 edition."""
    import subprocess

    if not (program := command.program()):
        return 0
    options = command.words[1:]
    manifests = (_read(os.path.join(folder, "Cargo.toml")) for folder in command.folders())
    editions = re.findall(rb"""(?m)^\s*edition\s*=\s*["'](\d+)""", b"\n".join(manifests))
    if editions and not any(option.startswith("--edition") for option in options):
        options = [*options, "--edition", editions[0].decode()]
    has_paths = any(option.startswith("--config-path") for option in options)
    folder = command.root if has_paths else os.path.dirname(command.path)  # for its rustfmt.toml
    words = [program, *options]
    done = subprocess.run(words, cwd=folder, input=source, stdout=subprocess.PIPE, check=False)
    if done.returncode == 0 and done.stdout not in (source, b""):
        _write(command.path, done.stdout)
    return done.returncode


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except FileNotFoundError:
        return b""


def _write(path: str, content: bytes) -> None:
    with open(path, "wb") as file:
        file.write(content)
