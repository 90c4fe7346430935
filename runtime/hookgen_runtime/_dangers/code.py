"""Reads what inline code would remove: `shutil.rmtree`, `fs.rmSync`, .NET's `Delete` and so on."""

from __future__ import annotations

from .._files.inline_code import path_in, removed_by
from .._shell.expressions import CodeReader
from .._shell.inline_code import calls_in
from .listings import Selection
from .removals import Removal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._shell import ShellCommand
    from .._shell.expressions import CodeCall


def removals_in_code(command: ShellCommand, signs: tuple[str, ...]) -> Iterator[Removal]:
    for call in calls_in(command, signs):
        yield from _removals_by(call, command)


def removals_in_powershell(code: str, command: ShellCommand) -> Iterator[Removal]:
    """`command` gives the folder. The shell reader lists no .NET call as a command."""
    for call in CodeReader(code, "powershell").calls:
        if call.name.startswith("delete"):
            yield from _removals_by(call, command)


def _removals_by(call: CodeCall, command: ShellCommand) -> Iterator[Removal]:
    paths, is_tree = removed_by(call, is_dot_net=command.shell == "powershell")
    name = "rimraf" if call.owner == "rimraf" else call.name
    for path in paths:
        yield Removal(Selection(path_in(call, path), command), f"{name}()", is_tree=is_tree)
