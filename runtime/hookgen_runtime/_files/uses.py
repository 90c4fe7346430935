"""Lists the files that a call would use, whether it is a file tool, an MCP tool or a command."""

from __future__ import annotations

import os
import re

from .._wire.paths import absolute, expand_braces, on_windows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Literal

    from .._shell import ShellCommand
    from .._wire.tool import Tool

    Use = Literal["read", "write", "remove", "unknown"]

# What an MCP tool does to its paths is told by a word of its name. In doubt, it writes.
_MCP_READS = "read get view list search find grep show open cat stat info tree analyze upload"
_MCP_REMOVES = "delete remove move rename"
_MCP_WRITES = "write edit create replace update insert append save patch set put"
_LONGEST_NAME = 4096  # a longer word is text
_MOST_GLOBBED = 10_000
_INTERPRETERS = ("python", "py", "node", "nodejs", "tsx", "deno", "bun", "ruby", "perl", "php")


class FileUse:
    """One file or folder that a call would use."""

    path: str
    """An absolute path. It may not exist."""
    use: Use
    """One of "read", "write", "remove", or "unknown" for a file passed to an unfamiliar program."""
    command: ShellCommand | None
    """The shell command that uses it, or None for another tool or a .NET call."""
    is_named: bool
    """False if the call does not name the file, and only a glob or `git clean` reaches it."""
    _is_cleaned = False  # `git clean` would remove it

    def __init__(
        self, path: str, use: Use, command: ShellCommand | None = None, *, is_named: bool = True
    ) -> None:
        self._as_given = path
        self.path = absolute(path, "")
        self.use, self.command, self.is_named = use, command, is_named

    @property
    def places(self) -> list[str]:
        """The path, and its target if it is a symbolic link. A guard must check both."""
        if on_windows(self.path) != (os.name == "nt"):
            return [self.path]
        # `link/..` leads elsewhere than it seems to, so this starts from the path as it was given.
        return list(dict.fromkeys([self.path, os.path.realpath(self._as_given.replace("\0", ""))]))

    def __repr__(self) -> str:
        return f"FileUse({self.path!r}, {self.use!r})"


def file_uses(tool: Tool) -> list[FileUse]:
    """Each file that the call would read, write or remove.

    For a command it follows `cd`, and expands `~`, globs, braces and the hook's own variables. It
    sees a file that inline code opens by name, as in `python -c "open('a')"`, but not one that a
    program or a script chooses by itself. For `git clean`, it asks git what would be removed.
    """
    return _by_commands(tool) if tool.command else _by_a_tool(tool)


def _by_a_tool(tool: Tool) -> list[FileUse]:
    use: Use = "write" if tool.kind == "edit" else _mcp_use(tool) if tool.kind == "mcp" else "read"
    arguments = tool._values.get("tool_input")
    texts = arguments.values() if isinstance(arguments, dict) else ()
    given = [os.path.join(tool.cwd, one) for one in texts if isinstance(one, str) and ".." in one]
    paths = tool.paths
    paths += [path for path in given if len(path) < _LONGEST_NAME and absolute(path, "") in paths]
    return [FileUse(path, use) for path in paths]


def _mcp_use(tool: Tool) -> Use:
    words = set(re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", tool.mcp_tool).lower()))
    if words & set(_MCP_REMOVES.split()):
        return "remove"
    is_read = words & set(_MCP_READS.split()) and not words & set(_MCP_WRITES.split())
    return "read" if is_read else "write"


def folder_of(command: ShellCommand, tool: Tool) -> str:
    """Where a command starts, or most likely does. One on another machine counts as being here."""
    return command._likely_cwd or tool.cwd


def _by_commands(tool: Tool) -> list[FileUse]:
    from .._shell.files import uses_by_command

    found: dict[tuple[int, str, str], FileUse] = {}
    uses: list[tuple[str, Use]]
    for command, uses in uses_by_command(tool.commands):
        for word, use in dict.fromkeys([*uses, *_used_by_code(command)]):
            for path, is_named in paths_for(word, folder_of(command, tool)):
                if use != "unknown" or _is_surely_a_file(word, path):
                    one = FileUse(path, use, command, is_named=is_named)
                    found.setdefault((id(command), path, use), one)
        for path in (path for path, _ in patched_by(command, tool) if path):
            found.setdefault((id(command), path, "write"), FileUse(path, "write", command))
        for path in _cleaned_by(command):
            one = FileUse(path, "remove", command, is_named=False)
            one._is_cleaned = True
            found.setdefault((id(command), path, "remove"), one)
    return [*found.values(), *(_used_by_dot_net(tool) if calls_dot_net(tool) else ())]


def runs_code(command: ShellCommand) -> bool:
    return command.program.rstrip("0123456789.") in _INTERPRETERS


def _used_by_code(command: ShellCommand) -> Iterator[tuple[str, Use]]:
    for one in command._expanded if runs_code(command) else ():
        if any("'" in text or '"' in text for text in (*one.arguments, one.stdin)):
            from .inline_code import files_used_by_code

            yield from files_used_by_code(one)


def calls_dot_net(tool: Tool) -> bool:
    """Whether a PowerShell line uses a file through .NET, which is no command of the line."""
    return tool._shell == "powershell" and "file]::" in tool.command.lower()


def _used_by_dot_net(tool: Tool) -> Iterator[FileUse]:
    from .inline_code import files_used_by_dot_net

    for word, use in files_used_by_dot_net(tool.command):
        yield from (FileUse(path, use) for path, _ in paths_for(word, tool.cwd))


def _cleaned_by(command: ShellCommand) -> list[str]:
    if command.program != "git" or "clean" not in command.arguments:
        return []
    if command._cleaned is None:
        from .cleaning import paths_cleaned

        command._cleaned = paths_cleaned(command)
    return command._cleaned


def patched_by(command: ShellCommand, tool: Tool) -> Iterator[tuple[str, str]]:
    """Each file that the command would apply a patch to, with the text that the patch adds."""
    may_apply = command.program == "git" and not {"apply", "am"}.isdisjoint(command.arguments)
    action = command.subcommand().program if may_apply else ""
    if command.program in ("apply_patch", "patch") or action in ("apply", "am"):
        from .patches import patched_files

        for one in command._expanded:
            yield from patched_files(one, folder_of(command, tool), tool._commands or [])


def paths_for(word: str, folder: str) -> Iterator[tuple[str, bool]]:
    """The paths that a shell would make of a word, and whether the word spells each one out."""
    if len(word) > _LONGEST_NAME or word.startswith("$_."):  # the second is PowerShell's `$_.Key`
        return
    if word.startswith(("$", "%")):
        word = re.sub(r"(?i)^\$env:(USERPROFILE|HOME)\b|^%USERPROFILE%", "~", word)
    for name in expand_braces(os.path.expandvars(word).replace("\\", "/")):
        name = os.path.expanduser(name.replace("\0", ""))
        yield name if on_windows(name) else os.path.join(folder, name), True
        if not set(name).isdisjoint("*?["):
            from glob import escape, iglob
            from itertools import islice

            matches = iglob(os.path.join(escape(folder), name))
            yield from ((path, False) for path in islice(matches, _MOST_GLOBBED))


def _is_surely_a_file(word: str, path: str) -> bool:
    """A word such as `process.env` may be any text, but `.env` alone is a file even if absent."""
    if os.path.lexists(path):
        return True
    return word.endswith(".env") and bool(re.fullmatch(r"([^:!]*/)?\*?\.env", word))
