"""Reads people's text and JSON files, and says where one is broken."""

import json
import sys
from pathlib import Path
from typing import Any

from hookgen.errors import HookgenError

Json = dict[str, Any]

MAX_MEGABYTES = 128
MAX_DEPTH = 200
STDIN = Path("-")
BOM = "\ufeff"


class BrokenJson(HookgenError):
    """Text that is not JSON."""


def shown(path: Path) -> str:
    """A path as short as it can be given from here."""
    if path == STDIN:
        return "stdin"
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def read_text(path: Path) -> str:
    """The text exactly as saved, with its BOM and line endings. `-` is stdin."""
    limit = MAX_MEGABYTES << 20
    try:
        with open(
            sys.stdin.fileno() if path == STDIN else path, "rb", closefd=path != STDIN
        ) as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise HookgenError(f"Can't read {shown(path)}: {error.strerror}.") from None
    if len(data) > limit:
        raise HookgenError(f"{shown(path)} is larger than the limit of {MAX_MEGABYTES} MB.")
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise HookgenError(f"{shown(path)}:{line}: this is not UTF-8. Save it as UTF-8.") from None


def parse_json(text: str, name: str) -> Any:
    """Parse strict JSON. `name` is what an error calls the text."""
    too_deep = BrokenJson(f"{name} is nested deeper than the limit of {MAX_DEPTH} levels.")
    text = text.lstrip(BOM)
    if not text.strip():
        raise BrokenJson(f"{name} is empty, where JSON was expected.")
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        place = f"{name}:{error.lineno}:{error.colno}"
        raise BrokenJson(f"{place}: this is not valid JSON: {_cause(error)}.") from None
    except RecursionError:
        raise too_deep from None
    except ValueError as error:  # a number of thousands of digits
        raise BrokenJson(f"{name} can't be read: {error}") from None
    if _is_too_deep(value):
        raise too_deep
    return value


def read_json(path: Path) -> Any:
    return parse_json(read_text(path), shown(path))


def _cause(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if rest.startswith("<<<<<<<"):
        return "it holds a merge conflict, so resolve that first"
    if rest.startswith(("//", "/*")):
        return "JSON has no comments, so remove this one"
    if (before.endswith(",") and rest.startswith(("}", "]"))) or "trailing comma" in error.msg:
        return "remove the trailing comma"
    if "\0" in error.doc[:4]:
        return "it is not UTF-8, so save it as UTF-8"
    return error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [
            item
            for parent in level
            if isinstance(parent, dict | list)
            for item in (parent.values() if isinstance(parent, dict) else parent)
        ]
    return any(isinstance(item, dict | list) for item in level)
