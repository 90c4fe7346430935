"""Finds the text that a call would write to each file, where the call itself spells it out."""

from __future__ import annotations

import re

from .._wire.json_rules import strings_in
from .disk import text_in
from .uses import file_uses, patched_by, runs_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from .._shell import ShellCommand
    from .._wire.tool import Tool
    from .uses import FileUse

_LONGEST_REBUILT = 500_000  # characters of an edited file
# Programs that put their arguments or their input into the files that they write.
_WRITERS = {
    "echo", "printf", "cat", "tee", "sed", "perl", "awk", "jq", "yq", "sponge", "dd", "envsubst",
    "write-output", "set-content", "add-content", "out-file", "new-item", "tee-object",
}  # fmt: skip
_WRITES_A_FILE = (
    r"""open\([^()]*,\s*(mode\s*=\s*)?["'][wax>]|write_(text|bytes)\(|(write|append)File"""
    r"|writeTextFile|File\.write|file_put_contents"
)


def texts_written(tool: Tool) -> Iterator[tuple[str, str]]:
    """Each file's path, with the text. The path is empty where only a program's code knows it.

    The text of an edit is the whole file as it would then be, since a value means little without
    the line that it lands in.
    """
    return ((path, text) for _, path, text in _texts(tool, lambda one: _all_text_of(one, tool)))


def lines_added(tool: Tool) -> Iterator[tuple[ShellCommand | None, str, list[str]]]:
    """Each write's command, its path, and those of its lines that the file doesn't have yet.

    A line that is only indented differently is not new. The path is as for `texts_written`.
    """

    def text_of(command: ShellCommand) -> str:
        from .._shell.written_text import text_written_by

        if not runs_code(command):
            return text_written_by(command)
        from .inline_code import text_written_by_code

        return "\n".join([text_written_by(command), *map(text_written_by_code, command._expanded)])

    held: dict[str, set[str]] = {}
    for command, path, text in _texts(tool, text_of):
        if text and path not in held:
            held[path] = {"", *map(str.strip, text_in(path).split("\n"))}
        lines = (line.rstrip("\r") for line in text.split("\n") if line)
        if added := [line for line in lines if line.strip() not in held[path]]:
            yield command, path, added


def _texts(
    tool: Tool, text_of: Callable[[ShellCommand], str]
) -> Iterator[tuple[ShellCommand | None, str, str]]:
    for edit in tool.edits:
        held = text_in(edit.path) if edit.old_text else ""
        if 0 < len(held) < _LONGEST_REBUILT and edit.old_text in held:
            yield None, edit.path, held.replace(edit.old_text, edit.new_text)
        else:
            yield None, edit.path, edit.new_text
    if tool.kind not in ("mcp", "shell"):
        return
    for one in file_uses(tool):
        if one.use != "write" or _is_a_device(one):
            continue
        if one.command is None:
            yield None, one.path, "\n".join(strings_in(tool._values.get("tool_input")))
        elif text := text_of(one.command):
            yield one.command, one.path, text
    for command in tool.commands:
        yield from ((command, path, text) for path, text in patched_by(command, tool) if text)
        if runs_code(command):
            code = _text_given_to(command)
            if re.search(_WRITES_A_FILE, code):
                yield command, "", code


def _all_text_of(command: ShellCommand, tool: Tool) -> str:
    """All that a command may write. A variable's name can show that its value is a secret."""
    if not command.program:  # as in `{ echo a; } > file`
        return tool.command
    text = _text_given_to(command) if command.program in _WRITERS else ""
    written = "\n".join([*command.arguments, command.stdin]) if text else ""
    return "\n".join([text, *_assignments(tool, written)])


def _is_a_device(one: FileUse) -> bool:
    return one.path.startswith("/dev/") or one.path.lower().endswith(("/$null", "\\$null", "\\nul"))


def _text_given_to(command: ShellCommand) -> str:
    source = command.piped_from
    is_piped = source and source.program in _WRITERS and (not command.stdin or source._has_values())
    piped = source._expanded if source and is_piped else []
    texts = [text for one in command._expanded for text in (*one.arguments, one.stdin)]
    return "\n".join([*texts, *(word for one in piped for word in one.arguments)])


def _assignments(tool: Tool, text: str) -> Iterator[str]:
    for name in set(re.findall(r"\$\{?(\w+)", text)[:100]):
        for value in re.findall(rf"""\b{name} ?= ?('[^']*'|"[^"]*"|[^\s;&|]+)""", tool.command):
            yield f"{name}={value}"
