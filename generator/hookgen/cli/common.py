"""Options and ways of printing that several commands share."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from hookgen.errors import HookgenError, UsageError


def _completions(kind: str, typed: str) -> list[str]:
    from hookgen.project.locating import current_schema

    try:
        names = getattr(current_schema(None), kind)
    except HookgenError:
        return []
    return [name for name in names if name.lower().startswith(typed.lower())]


def complete_event(incomplete: str) -> list[str]:
    return _completions("events", incomplete)


def complete_host(incomplete: str) -> list[str]:
    return _completions("hosts", incomplete)


def host_option(text: str) -> Any:
    return typer.Option("--host", help=text, autocompletion=complete_host, show_default=False)


SchemaFile = Annotated[
    Path | None,
    typer.Option("--schema", help="A schema, an overlay, or stock. Default: the project's."),
]
EventName = Annotated[
    str | None,
    typer.Option(
        "--event", help="The event, where nothing else tells it.", autocompletion=complete_event
    ),
]
Folder = Annotated[
    Path | None, typer.Option("--dir", help="The folder of scripts. Default: .agents/hooks.")
]
ForUser = Annotated[bool, typer.Option("--user", help="Your own hooks, for all your projects.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def pairs(words: Iterable[str] | None, option: str) -> dict[str, str]:
    """The values of an option that is given as NAME=VALUE."""
    found = {}
    for word in words or ():
        name, equals, value = word.partition("=")
        if not name or not equals:
            raise UsageError(f"{option} takes NAME=VALUE, not {word!r}.")
        found[name] = value
    return found


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2))


def warn(text: str) -> None:
    print(f"warning: {text}", file=sys.stderr)


def print_table(rows: Sequence[Sequence[str]]) -> None:
    cells = [["".join(c if c.isprintable() else " " for c in cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print(
            "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
        )


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
