"""`generate`."""

from pathlib import Path
from typing import Annotated

import typer

from hookgen.cli.common import SchemaFile, counted
from hookgen.reading import shown
from hookgen.resources import STOCK_SCHEMA
from hookgen.schema import load_schema

commands = typer.Typer()


@commands.command()
def generate(
    schema_file: SchemaFile = None,
    out: Annotated[Path, typer.Option(help="Where hookgen_events and reference go.")] = Path(
        "generated"
    ),
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing, and exit 1 on drift.")
    ] = False,
) -> None:
    """Write the typed models and the Markdown reference."""
    from hookgen.generation.output import drift
    from hookgen.writing import apply

    changes, foreign = drift(load_schema(schema_file or STOCK_SCHEMA), out.absolute())
    if not check:
        apply(changes)
        print(f"{shown(out)}: {counted(len(changes), 'file')} changed.")
        return
    for change in changes:
        print(f"would {change.verb} {shown(change.path)}")
    for path in foreign:
        print(f"left over, and not hookgen's: {shown(path)}")
    raise typer.Exit(1 if changes or foreign else 0)
