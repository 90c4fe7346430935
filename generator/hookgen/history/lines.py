"""Reads a file of JSON lines one at a time, and says why a line can't be read."""

import json
from collections.abc import Iterator
from enum import Enum
from pathlib import Path

from hookgen.files.json_text import Json

LONGEST_LINE = 16 << 20


class Unread(Enum):
    """What was left out: a noun, and the words that follow it."""

    NOT_JSON = "line", "cut off, or not a JSON object"
    NOT_UTF8 = "line", "not in UTF-8"
    TOO_LONG = "line", f"longer than {LONGEST_LINE >> 20} MB"
    UNKNOWN_SPELLING = "call", "in a format that hookgen does not know"
    NOT_LITERAL = "call", "in a script, with arguments that are not literals"
    NO_PROJECT = "transcript", "with no sign of which project it is for"
    NO_ACCESS = "transcript", "that could not be opened"


def records_in(path: Path) -> Iterator[tuple[int, Json | Unread]]:
    """Each line's number, and its object. Blank lines are skipped."""
    with path.open("rb") as file:
        for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 1), b""), 1):
            if len(line) > LONGEST_LINE:
                while line and not line.endswith(b"\n"):
                    line = file.readline(LONGEST_LINE)
                yield number, Unread.TOO_LONG
            elif not line.isspace():
                yield number, _parsed(line)


def _parsed(line: bytes) -> Json | Unread:
    try:
        record = json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        return Unread.NOT_UTF8
    except (ValueError, RecursionError):
        return Unread.NOT_JSON
    return record if isinstance(record, dict) else Unread.NOT_JSON
