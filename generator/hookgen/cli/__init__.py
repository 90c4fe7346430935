"""The command line. Each command imports what it needs when it runs, so that `--help` is quick."""

import atexit
import gc
import io
import sys
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from hookgen.cli.commands.add import add
from hookgen.cli.commands.adopt import adopt
from hookgen.cli.commands.check import check
from hookgen.cli.commands.convert import convert
from hookgen.cli.commands.diff import diff
from hookgen.cli.commands.docs import docs
from hookgen.cli.commands.events import events
from hookgen.cli.commands.generate import generate
from hookgen.cli.commands.install import install
from hookgen.cli.commands.list_hooks import list_command
from hookgen.cli.commands.new import new
from hookgen.cli.commands.pack import pack
from hookgen.cli.commands.personal import UNPARSED, personal_command
from hookgen.cli.commands.recipes import list_recipes
from hookgen.cli.commands.record import record
from hookgen.cli.commands.remove import remove
from hookgen.cli.commands.replay import replay
from hookgen.cli.commands.schema import print_schema
from hookgen.cli.commands.try_script import try_script
from hookgen.cli.commands.uninstall import uninstall
from hookgen.cli.commands.update import update
from hookgen.cli.commands.validate import validate
from hookgen.cli.printing import safe_output
from hookgen.errors import HookgenError
from hookgen.resources import version
from hookgen.runtime import PERSONAL_COMMANDS

# By task, in the order of `--help`.
_COMMANDS: dict[str, dict[str, Callable[..., None]]] = {
    "Write hooks": {"new": new, "recipes": list_recipes, "events": events, "adopt": adopt},
    "Test them": {"try": try_script, "record": record, "replay": replay},
    "Register them": {"install": install, "uninstall": uninstall, "check": check},
    "Watch and switch them": {
        "list": list_command,
        "log": personal_command("log"),
        "disable": personal_command("disable"),
        "enable": personal_command("enable"),
        "allow": personal_command("allow"),
    },
    "Share them": {"add": add, "update": update, "remove": remove, "pack": pack},
    "Work with the schema": {
        "generate": generate,
        "diff": diff,
        "docs": docs,
        "schema": print_schema,
        "validate": validate,
        "convert": convert,
    },
}


class _GroupedByTask(TyperGroup):
    """Typer groups commands only in its boxed layout, which is slow to load."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for task, names in _COMMANDS.items():
            with formatter.section(task):
                summaries = {name: self.commands[name].get_short_help_str(200) for name in names}
                formatter.write_dl([(name.ljust(width), text) for name, text in summaries.items()])


class _WithPlainArguments(TyperCommand):
    """Typer puts an argument in braces in the usage line, and lists it with its Python type."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [piece.strip("{}") for piece in super().collect_usage_pieces(ctx)]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                if parameter.param_type_name == "argument":
                    sections.setdefault("Arguments", []).append((str(parameter.metavar), record[1]))
                else:
                    sections.setdefault("Options", []).append(record)
        for title, rows in sorted(sections.items()):
            with formatter.section(title):
                formatter.write_dl(rows)


app = typer.Typer(
    cls=_GroupedByTask, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
)
for commands in _COMMANDS.values():
    for name, command in commands.items():
        settings = UNPARSED if name in PERSONAL_COMMANDS else {}
        app.command(name, cls=_WithPlainArguments, context_settings=settings)(command)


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
    """Write a hook once. Every agent host does what it says, or hookgen tells you that it can't."""


@cache
def _command() -> Callable[..., Any]:
    """Built once, since typer reads every command's signature for it."""
    return typer.main.get_command(app)


def main(arguments: list[str] | None = None) -> None:
    gc.set_threshold(50_000)  # a schema is many objects and no garbage
    if arguments is None:  # the process ends with the command, and need not free them one by one
        atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    with safe_output():
        _run(arguments)


def _run(arguments: list[str] | None) -> None:
    try:
        _command()(arguments, prog_name="hookgen")
    except HookgenError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(error.exit_code)
    except OSError as error:
        print(f"error: {error.filename or 'input or output'}: {error.strerror}.", file=sys.stderr)
        sys.exit(1)
