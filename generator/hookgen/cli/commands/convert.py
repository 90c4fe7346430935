"""`hookgen convert`."""

from typing import Annotated

import typer

from hookgen.cli.options import EventName, SchemaFile, complete_host
from hookgen.cli.payloads import AsKind, File, FromHost, identified
from hookgen.cli.printing import print_data, print_json, warn
from hookgen.project.location import current_schema


def convert(
    file: File,
    to: Annotated[
        str,
        typer.Option(
            metavar="FORMAT",
            help="The format to convert to: `snake`, `camel` or a host's name.",
            autocompletion=complete_host,
        ),
    ],
    event: EventName = None,
    host: FromHost = None,
    kind: AsKind = None,
    schema_file: SchemaFile = None,
) -> None:
    """Convert a hook's input or output to another format.

    Tool names, arguments and results are not converted.

    Exits 1 if an output is invalid, or if the target host doesn't support its deny or block.
    """
    from hookgen.simulator.convert import convert as translate

    schema = current_schema(schema_file)
    body, identity = identified(schema, file, event, host, kind)
    translation = translate(schema, identity, body, to)
    for warning in translation.warnings:
        warn(warning)
    if isinstance(translation.body, str):
        print_data(translation.body)
    else:
        print_json(translation.body)
    raise typer.Exit(0 if translation.is_faithful else 1)
