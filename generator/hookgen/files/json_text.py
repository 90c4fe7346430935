"""Parses JSON and says where it is broken. Prints it as Prettier would."""

import json
import textwrap
from pathlib import Path
from typing import Any

from hookgen.errors import FileError
from hookgen.files.text import BOM, read_text

Json = dict[str, Any]
Steps = tuple[str | int, ...]  # the path to a value inside JSON

MAX_DEPTH = 200
_PRETTIER_WIDTH = 80


class BrokenJson(FileError):
    """Text that is not JSON."""

    is_at_comment = False


def parse_json(text: str, path: Path) -> Any:
    """Parse strict JSON. `path` is the file that an error names."""
    too_deep = BrokenJson(path, f"is nested deeper than the limit of {MAX_DEPTH} levels.")
    text = text.lstrip(BOM)
    if not text.strip():
        raise BrokenJson(path, "is empty, where JSON was expected.")
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON: {_cause(error)}."
        broken = BrokenJson(path, cause, error.lineno, error.colno)
        broken.is_at_comment = _is_at_comment(error)
        raise broken from None
    except RecursionError:
        raise too_deep from None
    except ValueError as error:  # a number of thousands of digits
        raise BrokenJson(path, f"can't be read: {error}") from None
    if _is_too_deep(value):
        raise too_deep
    return value


def read_json(path: Path) -> Any:
    return parse_json(read_text(path), path)


def _is_at_comment(error: json.JSONDecodeError) -> bool:
    return error.doc.startswith(("//", "/*"), error.pos)


def _cause(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if rest.startswith("<<<<<<<"):
        return "it holds a merge conflict, so resolve that first"
    if _is_at_comment(error):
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


def pretty_json(value: Any, indent: str = "  ", margin: str = "", used: int = 0) -> str:
    """JSON that Prettier leaves alone, so that it and hookgen don't undo each other's work.

    The value starts on a line that has this `margin`, and `used` more characters around the value.
    """
    line = json.dumps(value, ensure_ascii=False)
    if not value or not isinstance(value, dict | list):
        return line
    inner = margin + indent
    if isinstance(value, list) and not _must_break(value):
        if len(margin) + used + len(line) <= _PRETTIER_WIDTH:
            return line
        if all(type(item) in (int, float) for item in value):
            rows = textwrap.fill(
                line[1:-1], _PRETTIER_WIDTH, initial_indent=inner, subsequent_indent=inner
            )
            return f"[\n{rows}\n{margin}]"
    is_object = isinstance(value, dict)
    labels = [f"{json.dumps(key, ensure_ascii=False)}: " if is_object else "" for key in value]
    items = value.values() if isinstance(value, dict) else value
    commas = [","] * (len(value) - 1) + [""]
    rows = "\n".join(
        inner + label + pretty_json(item, indent, inner, len(label + comma)) + comma
        for label, item, comma in zip(labels, items, commas, strict=True)
    )
    return f"{line[0]}\n{rows}\n{margin}{line[-1]}"


def _must_break(value: Any) -> bool:
    """Objects are always spread over lines here, and Prettier spreads a table of lists."""
    if not isinstance(value, list):
        return isinstance(value, dict) and bool(value)
    is_table = len(value) > 1 and all(isinstance(row, list) and len(row) > 1 for row in value)
    return is_table or any(map(_must_break, value))
