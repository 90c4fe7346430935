"""Reads a text file exactly as it was saved, and makes people's text safe to write."""

import sys
from pathlib import Path

from hookgen.errors import STDIN, FileError, HookgenError, shown

MAX_MEGABYTES = 128
BOM = "\ufeff"
_FIRST_READ = 1 << 16  # `read` allocates all that it is asked for, which is slow at the limit


def read_text(path: Path) -> str:
    """The text exactly as saved, with its BOM and line endings. `-` is stdin."""
    limit = MAX_MEGABYTES << 20
    try:
        with open(
            sys.stdin.fileno() if path == STDIN else path, "rb", closefd=path != STDIN
        ) as file:
            data = file.read(_FIRST_READ)
            if len(data) == _FIRST_READ:
                data += file.read(limit)
    except OSError as error:
        raise HookgenError(f"Can't read {shown(path)}: {error.strerror}.") from None
    if len(data) > limit:
        raise FileError(path, f"is larger than the limit of {MAX_MEGABYTES} MB.")
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(path, "this is not UTF-8. Save it as UTF-8.", line) from None


def without_controls(text: str) -> str:
    """With a space in place of each line break and control code."""
    return "".join(character if character.isprintable() else " " for character in text)
