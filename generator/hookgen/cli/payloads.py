"""The arguments that `validate` and `convert` share."""

from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hookgen.cli.options import (
    host_option,
)
from hookgen.errors import shown
from hookgen.files.json_text import Json, read_json
from hookgen.schema.model import Schema

if TYPE_CHECKING:
    from hookgen.simulator.identify import Identity


class Kind(str, Enum):
    input = "input"
    output = "output"


File = Annotated[
    Path,
    typer.Argument(metavar="FILE", help="A JSON input or output, or - for stdin.", readable=False),
]


FromHost = Annotated[
    str | None, host_option("The host whose format the file is in, if it can't be inferred.")
]


AsKind = Annotated[
    Kind | None,
    typer.Option(
        "--as", help="Whether the file is an input or an output, if hookgen guesses wrong."
    ),
]


def identified(
    schema: Schema, file: Path, event: str | None, host: str | None, kind: Kind | None
) -> tuple[Json, "Identity"]:
    from hookgen.simulator.identify import identify

    body = read_json(file)
    return body, identify(schema, body, shown(file), event, host, kind.value if kind else None)
