"""The path that `$(mktemp)` or `$(pwd)` stands for."""

from __future__ import annotations

from .command import ShellCommand, Stream
from .expansion import as_value
from .words import Quoted, joined

_TEMPORARY_FOLDER, _TEMPORARY_NAME = "/tmp", "tmp.XXXXXXXXXX"


def printed_path(stream: Stream) -> str | None:
    """What `mktemp` or `pwd` prints."""
    programs = {source.program for source in stream.sources}
    if programs == {"pwd"} and (folder := stream.sources[0].cwd or "")[:1] == "/":
        return Quoted(folder)
    if programs != {"mktemp"}:
        return None
    paths = [_made_by(mktemp) for mktemp in stream.sources[0]._expand()]
    paths = [path for path in paths if not path.startswith("${TMPDIR:-")] or paths
    return paths[0] if len(paths) == 1 else None


def _made_by(mktemp: ShellCommand) -> str:
    names = mktemp.operands()
    folders = [one for one in mktemp.option_values("-p") if one]
    if mktemp.has_option("--tmpdir"):  # its value is optional, so only a joined one counts
        folders = [one[9:] for one in mktemp.arguments if one.startswith("--tmpdir=")]
    if not folders and (not names or mktemp.has_option("-t", "--tmpdir")):
        folders = [_TEMPORARY_FOLDER]
    parts = [*folders[-1:], "/" * bool(folders), names[0] if names else _TEMPORARY_NAME]
    return as_value(joined(parts))
