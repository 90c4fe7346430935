"""Finds the text that a call would write to each file, where the call itself spells it out."""

from __future__ import annotations

import re

from .._wire.json_rules import strings_in
from .disk import text_in
from .uses import file_uses

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._shell import ShellCommand
    from .._wire.tool import Tool
    from .uses import FileUse

_LONGEST_REBUILT = 500_000  # characters of an edited file
# Programs that put their arguments or their input into the files that they write.
_WRITERS = {
    "echo", "printf", "cat", "tee", "sed", "perl", "awk", "jq", "yq", "sponge", "dd", "envsubst",
    "write-output", "set-content", "add-content", "out-file", "new-item", "tee-object",
}  # fmt: skip
_INTERPRETERS = r"python[\d.]*|py|node|deno|bun|ruby|perl|php"
_WRITES_A_FILE = (
    r"""open\([^()]*,\s*(mode\s*=\s*)?["'][wax>]|write_(text|bytes)\(|(write|append)File"""
    r"|writeTextFile|File\.write|file_put_contents"
)
_DIFF_HEADER = (
    r"(?m)^(?:\+\+\+ (?:b/)?|[ \t]*\*\*\* (?:(?:Add|Update) File|Move to): *)([^\t\n]*).*$"
)


def texts_written(tool: Tool) -> Iterator[tuple[str, str]]:
    """Each file's path, with the text. The path is empty where only a program's code knows it.

    The text of an edit is the whole file as it would then be, since a value means little without
    the line that it lands in.
    """
    for edit in tool.edits:
        held = text_in(edit.path) if edit.old_text else ""
        if 0 < len(held) < _LONGEST_REBUILT and edit.old_text in held:
            yield edit.path, held.replace(edit.old_text, edit.new_text)
        else:
            yield edit.path, edit.new_text
    if tool.kind not in ("mcp", "shell"):
        return
    writes = [one for one in file_uses(tool) if one.use == "write" and not _is_a_device(one)]
    for one in writes:
        if one.command is None:
            yield one.path, "\n".join(strings_in(tool._values.get("tool_input")))
        elif not one.command.program:  # as in `{ echo a; } > file`
            yield one.path, tool.command
        elif one.command.program in _WRITERS:
            text = _text_given_to(one.command)
            # A variable may have got its value earlier in the line.
            yield one.path, "\n".join([text, *_assignments(tool, text)])
    for command in tool.commands:
        if _applies_a_patch(command):
            yield from _added_by_patch(_text_given_to(command), command._likely_cwd or tool.cwd)
        elif re.fullmatch(_INTERPRETERS, command.program):
            code = _text_given_to(command)
            if re.search(_WRITES_A_FILE, code):
                yield "", code


def _is_a_device(one: FileUse) -> bool:
    return one.path.startswith("/dev/") or one.path.lower().endswith(("/$null", "\\$null", "\\nul"))


def _text_given_to(command: ShellCommand) -> str:
    source = command.piped_from
    piped = source.arguments if source and source.program in _WRITERS and not command.stdin else []
    return "\n".join([*command.arguments, command.stdin, *piped])


def _assignments(tool: Tool, text: str) -> Iterator[str]:
    for name in set(re.findall(r"\$\{?(\w+)", text)[:100]):
        for value in re.findall(rf"""\b{name} ?= ?('[^']*'|"[^"]*"|[^\s;&|]+)""", tool.command):
            yield f"{name}={value}"


def _applies_a_patch(command: ShellCommand) -> bool:
    if command.program == "git":
        return command.subcommand("-C -c --git-dir --work-tree").program in ("apply", "am")
    return command.program in ("apply_patch", "patch")


def _added_by_patch(patch: str, folder: str) -> Iterator[tuple[str, str]]:
    from .._wire.paths import absolute

    parts = ["", *re.split(_DIFF_HEADER, patch)]
    for name, hunks in zip(parts[::2], parts[1::2]):
        added = "\n".join(line[1:] for line in hunks.split("\n") if line.startswith("+"))
        if added:
            yield absolute(name.strip(), folder) if name else "", added
