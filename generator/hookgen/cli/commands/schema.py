"""`hookgen schema`."""

from typing import Annotated

import typer

from hookgen.cli.options import SchemaFile, complete_event, host_option
from hookgen.cli.payloads import Kind
from hookgen.cli.printing import print_json
from hookgen.errors import UsageError
from hookgen.project.location import current_schema


def print_schema(
    schema_file: SchemaFile = None,
    host: Annotated[
        str | None, host_option("With --event: this host's JSON. Default: the neutral form.")
    ] = None,
    event: Annotated[
        str | None,
        typer.Option(
            help="Print a plain JSON Schema of this event.", autocompletion=complete_event
        ),
    ] = None,
    side: Annotated[
        Kind | None, typer.Option("--as", help="With --event: what a hook gets, or gives.")
    ] = None,
) -> None:
    """Print the whole schema, or a plain one of an input or an output."""
    schema = current_schema(schema_file)
    if host is None and event is None and side is None:
        print_json(schema.document)
        return
    if event is None or side is None:
        raise UsageError("For one plain schema, give both --event and --as input|output.")

    from hookgen.simulator.identify import identify
    from hookgen.targets.wire_schemas import wire_schema

    found = identify(schema, {}, "", event, host, "output")
    print_json(wire_schema(found.event, side.value, found.host, found.form))
