"""Reads a text file exactly as it was saved, and makes people's text safe to write."""

import re
import sys
from pathlib import Path

from hookgen.errors import STDIN, FileError, HookgenError, shown

MAX_MEGABYTES = 128
BOM = "\ufeff"
_FIRST_READ = 1 << 16  # `read` allocates all that it is asked for, which is slow at the limit
# Control codes other than tab and newline, and the marks that reorder or break a line of text.
_STEERS_A_TERMINAL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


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


def safe_for_a_terminal(text: str) -> str:
    """With each control code spelt out, as `\\x1b`. Line breaks and tabs stay."""
    return _STEERS_A_TERMINAL.sub(lambda code: ascii(code[0])[1:-1], text.replace("\r\n", "\n"))


def without_controls(text: str) -> str:
    """With a space in place of each line break and control code."""
    return "".join(character if character.isprintable() else " " for character in text)
