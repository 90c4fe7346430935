"""Writes data and prose as Python source, so that text from a schema stays text."""

import textwrap
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Any

from hookgen.files.text import without_controls

WIDTH = 100
USUAL_WIDTH = 88  # for code that goes into people's own files
_BRACKETS: dict[type, tuple[str, str]] = {list: ("[", "]"), tuple: ("(", ")"), dict: ("{", "}")}


@dataclass(frozen=True)
class Code:
    """An expression inside data, which is printed as it is. As a key, it stands for a whole row."""

    text: str
    constant: str = ""  # the name that it needs imported from `_common`


@cache  # a table repeats its words, and each level of it is first tried on one line
def quoted(text: str) -> str:
    return '"' + _escaped(text).replace('"', '\\"') + '"'


def _escaped(text: str) -> str:
    if text.isprintable() and "\\" not in text:
        return text
    return "".join(c if c.isprintable() and c != "\\" else ascii(c)[1:-1] for c in text)


def _row(key: str | Code, value: str) -> str:
    return key.text if isinstance(key, Code) else f"{quoted(key)}: {value}"


def _one_line(value: Any, room: int) -> str:
    """A list or a dict is left unfinished once it is longer than `room`, as it can't be used."""
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, Code):
        return value.text
    if type(value) not in _BRACKETS:
        return repr(value)
    opening, closing = _BRACKETS[type(value)]
    is_dict = isinstance(value, dict)
    rows: list[str] = []
    for item in value:
        if room < 0:
            break
        rows.append(_row(item, _one_line(value[item], room)) if is_dict else _one_line(item, room))
        room -= len(rows[-1]) + 1
    lone = "," if isinstance(value, tuple) and len(value) == 1 else ""
    return opening + ", ".join(rows) + lone + closing


def literal(value: Any, indent: int = 0, used: int = 0, *, is_packed: bool = False) -> str:
    """A value on a line that is indented by `indent` and already holds `used` more characters."""
    line = _one_line(value, WIDTH - indent - used)
    if indent + used + len(line) < WIDTH or not value:
        return line
    inner = indent + 4
    if isinstance(value, str):
        opening, closing = "(", ")"
        pieces = textwrap.wrap(
            value,
            WIDTH - inner - 12,
            expand_tabs=False,
            replace_whitespace=False,
            drop_whitespace=False,
        )
        rows = [quoted(piece) for piece in pieces]
    elif isinstance(value, dict):
        opening, closing = "{", "}"
        rows = [
            _row(k, literal(v, inner, len(_row(k, "")), is_packed=is_packed)) + ","
            for k, v in value.items()
        ]
    elif isinstance(value, list | tuple):
        opening, closing = _BRACKETS[type(value)]
        rows = [f"{literal(item, inner, is_packed=is_packed)}," for item in value]
    else:
        return line
    if is_packed and not isinstance(value, str):
        runs = groupby(rows, lambda row: "\n" in row)
        rows = [
            row for is_long, run in runs for row in (run if is_long else _packed([*run], inner))
        ]
    return "\n".join([opening, *(" " * inner + row for row in rows), " " * indent + closing])


def table(value: Any, indent: int = 0, used: int = 0) -> str:
    """The same for code that no formatter sees, where short parts share lines."""
    return literal(value, indent, used, is_packed=True)


def _packed(rows: list[str], indent: int) -> list[str]:
    """As many rows on each line as fit."""
    lines: list[str] = []
    for row in rows:
        if lines and indent + len(lines[-1]) + 1 + len(row.partition("\n")[0]) <= WIDTH:
            lines[-1] += f" {row}"
        else:
            lines.append(row)
    return lines


def listed(opening: str, items: list[str], closing: str, indent: int = 0) -> str:
    """Arguments or parameters, on as few lines as they fit. The caller has indented the first."""
    line, margin = f"{opening}{', '.join(items)}{closing}", " " * indent
    if indent + len(line) <= WIDTH and "\n" not in line:
        return line
    rows = _packed([f"{item}," for item in items], indent + 4)
    return "\n".join([opening, *(f"{margin}    {row}" for row in rows), margin + closing])


def docstring(text: str, indent: int = 0, width: int = WIDTH) -> str:
    """A docstring whose first line the caller has indented already."""
    paragraphs = [_escaped(" ".join(part.split())) for part in text.split("\n\n") if part.strip()]
    safe = [part.replace('"""', '\\"\\"\\"') for part in paragraphs]
    if len(safe) == 1 and not safe[0].endswith('"') and indent + len(safe[0]) + 6 <= width:
        return f'"""{safe[0]}"""'
    margin = " " * indent
    wrapped = [textwrap.wrap(part, width - indent - 3, break_long_words=False) for part in safe]
    body = "\n\n".join("\n".join(margin + line for line in lines) for lines in wrapped)
    return f'"""{body.lstrip()}\n{margin}"""'


def comment(text: str, indent: int = 0, width: int = WIDTH, hang: int = 0) -> str:
    """Comment lines, each indented. Lines after the first start `hang` characters further in."""
    start = " " * indent + "# "
    return textwrap.fill(
        without_controls(text), width, initial_indent=start, subsequent_indent=start + " " * hang
    )


def imports(module: str, names: list[str], width: int = USUAL_WIDTH, indent: int = 0) -> str:
    """As a formatter would write it. The caller has indented the first line."""
    line, margin = f"from {module} import {', '.join(names)}", " " * indent
    rows = "".join(f"{margin}    {name},\n" for name in names)
    return line if indent + len(line) <= width else f"from {module} import (\n{rows}{margin})"


def signature(
    name: str,
    parameters: str,
    result: str,
    width: int = USUAL_WIDTH,
    indent: int = 0,
    body: str = "",
) -> str:
    """The same for a function's first line."""
    line, margin = f"def {name}({parameters}) -> {result}:{body}", " " * indent
    spread = f"def {name}(\n{margin}    {parameters},\n{margin}) -> {result}:{body}"
    return line if indent + len(line) <= width else spread


def packed_imports(module: str, names: list[str], indent: int = 0) -> str:
    line = f"from {module} import {', '.join(names)}"
    is_short = indent + len(line) <= WIDTH
    return line if is_short else listed(f"from {module} import (", names, ")", indent)
