"""Tells a call that only reads or edits a broken hook, which that hook's failure must not deny.

A list of files may hold a folder, written with a separator at its end. That stands for every
Python module in it, including one that does not exist yet.
"""

from __future__ import annotations

import os
import re
import traceback

from .._call.failures import ProgramError
from .._wire.paths import absolute
from .folder import MAX_SCRIPT_BYTES, may_be_source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._shell import ShellCommand
    from .._wire.tool import Tool

_OWN_PREFIX = "hookgen"  # of the copies and the manifest
_SETTINGS = "settings.json"
# Programs that only print files, for hosts that have no tool to read one. Each has the options
# that take a value, and no option that writes a file or starts a program.
_PRINTERS = {
    "cat": "",
    "type": "",
    "get-content": "-TotalCount -Head -Tail -Encoding",
    "head": "-n -c",
    "tail": "-n -c",
    "nl": "-b -w",
    "sed": "",
}
_RANGE_OF_LINES = r"\d+(,\d+)?p"
_MORE_THAN_PLAIN_WORDS = r"[$`<>(){}*?=%]"


def how_to_mend(script: str, cwd: str) -> str:
    """Follows the reason of a guard that failed. An agent whose searches are denied needs it."""
    if not os.path.isfile(script):
        return ""
    path = script.removeprefix(os.path.join(cwd, ""))
    return f"\nYou can still read and edit {path}. In a shell, read it with a plain `cat`."


def files_to_mend(script: str, error: BaseException, *, at_import: bool) -> list[str]:
    """A script, and the files beside it that its failure may have come from."""
    folder = os.path.dirname(os.path.abspath(script))
    raised_in = [frame.filename for frame in traceback.extract_tb(error.__traceback__)]
    raised_in += error.files if isinstance(error, ProgramError) else []
    files = [script, *(path for path in raised_in if _is_peoples_file_in(folder, path))]
    files += [getattr(error, "settings_file", script), *_files_named_by(script, folder)]
    if at_import and script.lower().endswith(".py"):
        files.append(os.path.join(folder, ""))
    return list(dict.fromkeys(files))


def _files_named_by(script: str, folder: str) -> list[str]:
    """The modules, data and settings that a script names, and those that they name in turn."""
    found = [script]
    try:
        others = [name for name in os.listdir(folder) if not name.startswith((_OWN_PREFIX, "."))]
        for path in found:  # the list grows
            if not (os.path.isfile(path) and may_be_source(os.path.basename(path))):
                continue
            with open(path, encoding="utf-8", errors="replace") as file:
                text = file.read(MAX_SCRIPT_BYTES)
            imports = " ".join(re.findall(r"(?m)^[ \t]*(?:from|import) (.*)", text))
            modules = set(re.findall(r"\w+", imports))
            for name in list(others):
                inner = os.path.join(folder, name)
                is_imported = name.removesuffix(".py") in modules
                is_data = name in text if "." in name else False
                if is_imported or is_data or (name == _SETTINGS and "setting" in modules):
                    others.remove(name)
                    found.append(os.path.join(inner, "") if os.path.isdir(inner) else inner)
    except OSError:  # the script itself can still be mended
        pass
    return found


def _is_module_in(folder: str, path: str) -> bool:
    return _identity(path).endswith(".py") and _is_peoples_file_in(folder, path)


def _is_peoples_file_in(folder: str, path: str) -> bool:
    inside = os.path.normcase(os.path.join(os.path.realpath(folder), ""))
    path = os.path.normcase(os.path.realpath(path))
    parts = path.removeprefix(inside).lower().split(os.sep)
    is_peoples = not any(part.startswith((_OWN_PREFIX, ".")) for part in parts)
    return path.startswith(inside) and is_peoples


def is_mending(tool: Tool, files: list[str]) -> bool:
    """Whether the call reads or edits some of these files, and does nothing else."""
    if tool.kind == "shell":
        paths = _printed_files(tool)
    else:
        paths = tool.paths if tool.kind in ("edit", "read", "search") else []
    folders = [file for file in files if file.endswith(os.sep)]
    own = {_identity(file) for file in files if file not in folders}
    try:
        return bool(paths) and all(
            _identity(path) in own or any(_is_module_in(folder, path) for folder in folders)
            for path in paths
        )
    except (OSError, ValueError):  # no file can have that name
        return False


def _identity(path: str) -> str:
    return os.path.normcase(os.path.realpath(path))


def _printed_files(tool: Tool) -> list[str]:
    """The files that a command line prints. Empty if it may do anything more."""
    if re.search(_MORE_THAN_PLAIN_WORDS, tool.command):
        return []
    paths = []
    for command in tool.commands:
        names = _operands_of_printer(command)
        if names is None:
            return []
        paths += [absolute(name, tool.cwd) for name in names]
    return paths


def _operands_of_printer(command: ShellCommand) -> list[str] | None:
    is_bare = re.fullmatch(r"[\w-]+", command._name)  # `./cat` could be any program
    if command.is_guess or not is_bare or command.program not in _PRINTERS:
        return None
    if command.program != "sed":
        return command.operands(_PRINTERS[command.program])
    option, script, *names = [*command.arguments, "", ""][: max(2, len(command.arguments))]
    only_prints = option == "-n" and re.fullmatch(_RANGE_OF_LINES, script)
    return names if only_prints and not any(name.startswith("-") for name in names) else None
