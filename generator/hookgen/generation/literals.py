"""Writes data and prose as Python source, so that text from a schema stays text."""

import textwrap
from typing import Any

WIDTH = 100
USUAL_WIDTH = 88  # for code that goes into people's own files
_BRACKETS = {list: ("[", "]"), tuple: ("(", ")")}


def quoted(text: str) -> str:
    return '"' + _escaped(text).replace('"', '\\"') + '"'


def _escaped(text: str) -> str:
    return "".join(c if c.isprintable() and c != "\\" else ascii(c)[1:-1] for c in text)


def _one_line(value: Any) -> str:
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{quoted(k)}: {_one_line(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        opening, closing = _BRACKETS[type(value)]
        lone = "," if isinstance(value, tuple) and len(value) == 1 else ""
        return opening + ", ".join(map(_one_line, value)) + lone + closing
    return repr(value)


def literal(value: Any, indent: int = 0, used: int = 0) -> str:
    """A value on a line that is indented by `indent` and already holds `used` more characters."""
    line = _one_line(value)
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
        rows = [f"{quoted(k)}: {literal(v, inner, len(quoted(k)) + 2)}," for k, v in value.items()]
    elif isinstance(value, list | tuple):
        opening, closing = _BRACKETS[type(value)]
        rows = [f"{literal(item, inner)}," for item in value]
    else:
        return line
    return "\n".join([opening, *(" " * inner + row for row in rows), " " * indent + closing])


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
    one_line = "".join(c if c.isprintable() else " " for c in text)
    return textwrap.fill(
        one_line, width, initial_indent=start, subsequent_indent=start + " " * hang
    )


def imports(module: str, names: list[str], width: int = USUAL_WIDTH) -> str:
    """As a formatter would write it."""
    line = f"from {module} import {', '.join(names)}"
    rows = "".join(f"    {name},\n" for name in names)
    return line if len(line) <= width else f"from {module} import (\n{rows})"


def signature(name: str, parameter: str, result: str) -> str:
    line = f"def {name}({parameter}) -> {result}:"
    return line if len(line) <= USUAL_WIDTH else f"def {name}(\n    {parameter},\n) -> {result}:"
