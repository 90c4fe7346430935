"""`hookgen diff`."""

from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from hookgen.cli.printing import counted, print_json
from hookgen.schema import load_schema


class Format(str, Enum):
    text = "text"
    markdown = "markdown"
    json = "json"


def diff(
    old: Annotated[
        Path,
        typer.Argument(
            metavar="OLD",
            help="The old schema or overlay file, or `stock` for the built-in schema.",
        ),
    ],
    new: Annotated[
        Path, typer.Argument(metavar="NEW", help="The new schema or overlay file, or `stock`.")
    ],
    output: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.text,
) -> None:
    """List what changed between two schemas.

    Exits 1 if a change breaks Python hooks or the JSON that hosts and hooks exchange.
    """
    from hookgen.diff import changes_between
    from hookgen.targets.rendering import render

    changes = changes_between(load_schema(old), load_schema(new))
    breaking = sum(bool(change.breaks) for change in changes)
    if output is Format.json:
        print_json(
            {
                "breaking": bool(breaking),
                "changes": [{**vars(c), "breaks": c.breaks} for c in changes],
            }
        )
    else:
        summary = f"{counted(len(changes), 'change')}, {breaking} breaking."
        print(render(f"diff/{output.value}", changes=changes, summary=summary), end="")
    raise typer.Exit(1 if breaking else 0)
