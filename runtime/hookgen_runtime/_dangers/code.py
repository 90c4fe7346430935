"""Reads what inline code would remove: `shutil.rmtree`, `fs.rmSync`, .NET's `Delete` and so on."""

from __future__ import annotations

import posixpath

from .._shell.expressions import UNKNOWN, CodeReader
from .._shell.inline_code import calls_in
from .listings import Selection
from .removals import Removal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._shell import ShellCommand
    from .._shell.expressions import CodeCall

_TREES = {"rmtree", "remove_tree", "rm_rf", "rm_r", "remove_dir", "remove_entry", "rimraf"}
_TREES |= {"remove_entry_secure", "rimrafsync", "removesync", "emptydir", "emptydirsync"}
_TREES |= {"deletedirectory"}
_TREES_IF_RECURSIVE = {"rm", "rmsync", "rmdir", "rmdirsync"}
_FILES = {"unlink", "unlinksync", "rm", "rmsync", "rm_f", "deletefile"}


def removals_in_code(command: ShellCommand, signs: tuple[str, ...]) -> Iterator[Removal]:
    for call in calls_in(command, signs):
        yield from _removals_by(call, command)


def removals_in_powershell(code: str, command: ShellCommand) -> Iterator[Removal]:
    """`command` gives the folder. The shell reader lists no .NET call as a command."""
    for call in CodeReader(code, "powershell").calls:
        if call.name.startswith("delete"):
            yield from _removals_by(call, command)


def _removals_by(call: CodeCall, command: ShellCommand) -> Iterator[Removal]:
    name, given = "rimraf" if call.owner == "rimraf" else call.name, call.arguments
    is_recursive = call.named.get("recursive") == ["true"] or ["true"] in given[:2]
    is_tree = name in _TREES or (
        is_recursive and name in (*_TREES_IF_RECURSIVE, "delete", "remove")
    )
    is_of_files = call.owner in ("os", "file", "fileutils", "deno")
    if not (is_tree or name in _FILES or (name in ("remove", "delete") and is_of_files)):
        return
    paths = given[0] if given and given[0] != ["true"] else call.named.get("path", call.receiver)
    if name == "delete" and paths == [UNKNOWN] and command.shell != "powershell":
        return  # a method of something that need not be a folder
    for path in paths:
        path = path if path[:1] in "~$" else posixpath.join(call.folder, path).removeprefix("./")
        yield Removal(Selection(path, command), f"{name}()", is_tree=is_tree)
