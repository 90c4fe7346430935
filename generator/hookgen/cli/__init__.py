"""The command line. Each command imports what it needs when it runs, so that `--help` is quick."""

import io
import sys
from typing import Annotated

import typer

from hookgen.cli import generating, looking_up, registering, scaffolding, trying
from hookgen.errors import HookgenError
from hookgen.resources import version

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for module in (scaffolding, registering, trying, looking_up, generating):
    app.registered_commands += module.commands.registered_commands


def _print_version(asked: bool) -> None:
    if asked:
        print(f"hookgen {version()}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Write a hook once, and every agent host does what it said, or you are told that it can't."""


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(arguments, prog_name="hookgen")
    except HookgenError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(error.exit_code)
    except OSError as error:
        print(f"error: {error.filename or 'input or output'}: {error.strerror}.", file=sys.stderr)
        sys.exit(1)
