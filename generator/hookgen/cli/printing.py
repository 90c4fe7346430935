"""Prints tables, JSON and warnings."""

import contextlib
import json
import sys
from collections.abc import Iterator, Sequence
from typing import Any, TextIO, cast

from hookgen.files.text import safe_for_a_terminal, without_controls


class _SafeStream:
    """A text stream that spells out the control codes in all that is written to it."""

    def __init__(self, stream: TextIO) -> None:
        self.unfiltered = stream

    def write(self, text: str) -> int:
        self.unfiltered.write(safe_for_a_terminal(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.unfiltered, name)


@contextlib.contextmanager
def safe_output() -> Iterator[None]:
    """File names, reasons and sources are other people's text, which must not steer a terminal."""
    out, err = (cast(TextIO, _SafeStream(stream)) for stream in (sys.stdout, sys.stderr))
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        yield


def print_data(text: str) -> None:
    """A program that reads it gets the text unchanged."""
    is_piped = isinstance(sys.stdout, _SafeStream) and not sys.stdout.isatty()
    print(text, file=cast(_SafeStream, sys.stdout).unfiltered if is_piped else sys.stdout)


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2))


def warn(text: str) -> None:
    print(f"warning: {text}", file=sys.stderr)


def printable(text: str) -> str:
    """One line with control codes spelt out, so that a model's text can't steer a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def print_table(rows: Sequence[Sequence[str]]) -> None:
    cells = [[without_controls(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print(
            "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
        )


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
