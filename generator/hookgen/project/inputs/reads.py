"""A place where a script relies on a part of its input."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Part = Literal["field", "raw key", "argument", "tool name", "exit code", "command as text"]


@dataclass(frozen=True)
class Read:
    path: Path
    line: int
    part: Part
    name: str
    needs_value: bool = False  # it raises on None, and nothing in the code prepares for that
