"""`hookgen log`, `disable`, `enable` and `allow`. They are in the runtime, for `hookgen.sh`."""

from collections.abc import Callable

import typer

from hookgen.project.location import find_root, registered_folders
from hookgen.runtime import PERSONAL_COMMANDS, CommandPlace, hook_names, run_personal_command
from hookgen.schema import load_schema

# Typer leaves every word, even --help, to the runtime's parser.
UNPARSED = {"allow_extra_args": True, "ignore_unknown_options": True, "help_option_names": []}


def personal_command(name: str) -> Callable[[typer.Context], None]:
    def command(context: typer.Context) -> None:
        root, schema = find_root(), load_schema()  # the project's own schema may be broken
        decorators = {event.decorator: event.name for event in schema.events.values()}
        place = CommandPlace(
            program="hookgen",
            root=str(root),
            hosts={host.name: host.title for host in schema.hosts.values()},
            hook_names_in=lambda folder: hook_names(folder, decorators),
            other_folders=[str(folder) for folder in registered_folders(root)],
        )
        raise typer.Exit(run_personal_command(place, name, context.args))

    command.__doc__ = PERSONAL_COMMANDS[name].description
    return command
