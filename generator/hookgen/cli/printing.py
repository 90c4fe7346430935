"""Prints tables, JSON and warnings."""

import json
import sys
from collections.abc import Sequence
from typing import Any

from hookgen.files.text import without_controls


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
