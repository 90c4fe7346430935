"""Reads the patch that `apply_patch`, `git apply`, `git am` or `patch` would apply."""

from __future__ import annotations

import os
import re

from .._wire.paths import PATCH_HEADER, absolute
from .disk import text_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._shell import ShellCommand

_DIFF_HEADER = r"(?m)^(?:--- ([^\t\n]*).*\n)?\+\+\+ ([^\t\n]*).*$"
_RENAMED = r"(?m)^(?:rename from|rename to|copy to) (.*)$"
_ONLY_LOOKS = ("--check", "--stat", "--numstat", "--summary", "--dry-run")
_MOST_EARLIER_COMMANDS = 100  # that are searched for the one that writes the patch's file


def patched_files(
    command: ShellCommand, folder: str, earlier: list[ShellCommand]
) -> Iterator[tuple[str, str]]:
    """Each file that the command would change, with the text that it would add.

    The path is empty if the patch names no file.
    `earlier` are the commands of the line, one of which may write the file that holds the patch.
    """
    if command.program == "apply_patch":
        _, *parts = re.split(PATCH_HEADER, "\n".join([*command.arguments, command.stdin]))
        for name, hunks in zip(parts[::2], parts[1::2]):
            yield absolute(name.strip(), folder), _lines_with("+", hunks)
        return
    is_git = command.program == "git"
    action = command.subcommand() if is_git else command
    if action.has_option(*_ONLY_LOOKS) and not action.has_option("--apply"):
        return
    shell_folder = folder
    own = command._with_words(["git", *command._words[: -len(action._words) - 1]])
    for step in own.option_values("-C") if is_git else command.option_values("-d"):
        folder = absolute(step, folder)
    operands = action.operands()
    names = operands if is_git else [*command.option_values("-i"), *operands[1:]]
    paths = [absolute(name, folder) for name in names if name != "-"]
    source = command.piped_from
    piped = source.operands() if source and source.program in ("cat", "get-content") else []
    paths += [absolute(name, shell_folder) for name in (*command.reads, *piped)]
    patch = "\n".join([command.stdin, *(_text_of(path, earlier) for path in paths)])
    patch = patch.replace("\r\n", "\n")
    if is_git and "diff --git " in patch:
        folder = _top_of_repository(folder)
    folder = absolute("".join(action.option_values("--directory")[-1:] if is_git else ()), folder)
    named = [] if is_git else [*command.option_values("-o"), *operands][:1]
    strip = "".join(action.option_values("-p")[-1:])
    sign = "-" if action.has_option("-R") else "+"
    first, *parts = re.split(_DIFF_HEADER, patch)
    if not parts:
        yield absolute(named[0], folder) if named else "", _lines_with(sign, first)
    for old, new, hunks in zip(parts[::3], parts[1::3], parts[2::3]):
        name = _stripped(old if old and new.strip() == "/dev/null" else new, strip)
        yield absolute(named[0] if named else name, folder), _lines_with(sign, hunks)
    yield from ((absolute(name, folder), "") for name in re.findall(_RENAMED, patch))


def _lines_with(sign: str, hunks: str) -> str:
    return "\n".join(line[1:] for line in hunks.split("\n") if line.startswith(sign))


def _stripped(name: str, count: str) -> str:
    """The name without the folders that `-p` takes off, or else without git's `a/` or `b/`."""
    name = name.strip().strip('"')
    if count.isdecimal() and len(count) < 5:
        return name.split("/", int(count))[-1]
    return name[2:] if name.startswith(("a/", "b/")) else name


def _text_of(path: str, earlier: list[ShellCommand]) -> str:
    from .._shell.written_text import text_written_by

    for one in earlier[:_MOST_EARLIER_COMMANDS]:
        for each in one._expanded:
            names = [*each.writes, *(each.operands() if each.program == "tee" else ())]
            is_its_writer = any(absolute(name, one._likely_cwd or "") == path for name in names)
            if is_its_writer and (text := text_written_by(one)):
                return text
    return text_in(path)


def _top_of_repository(folder: str) -> str:
    top = folder
    while not os.path.exists(os.path.join(top, ".git")):
        if top == os.path.dirname(top):
            return folder
        top = os.path.dirname(top)
    return top
