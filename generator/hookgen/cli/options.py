"""Options that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from hookgen.errors import HookgenError, UsageError


def _completions(kind: str, typed: str) -> list[str]:
    from hookgen.project.location import current_schema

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
    return typer.Option(
        "--host", metavar="HOST", help=text, autocompletion=complete_host, show_default=False
    )


SchemaFile = Annotated[
    Path | None,
    typer.Option(
        "--schema",
        metavar="FILE",
        help="A schema or overlay file, or `stock` for the built-in schema. Default: the "
        "project's schema.",
    ),
]


EventName = Annotated[
    str | None,
    typer.Option(
        "--event",
        metavar="EVENT",
        help="The event's name, if it can't be inferred.",
        autocompletion=complete_event,
    ),
]


Folder = Annotated[
    Path | None,
    typer.Option("--dir", metavar="DIR", help="The hooks folder. Default: .agents/hooks."),
]


ForUser = Annotated[
    bool, typer.Option("--user", help="Use your personal hooks, which run in all your projects.")
]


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
