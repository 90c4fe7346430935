"""The command lines of `log`, `disable`, `enable` and `allow`, for `hookgen.sh` and `hookgen`."""

from __future__ import annotations

import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn

from .allow_command import allow
from .log_command import DECISION_HELP, LATEST, log
from .place import CommandPlace
from .switch_commands import disable, enable
from .terminal import CommandError, printable

_AddOption = Callable[..., object]
_DIR_HELP = "The hook's folder. Give it if several folders have a hook of this name."


def _log_options(add: _AddOption) -> None:
    repeated: dict[str, Any] = {"action": "append", "default": []}
    add("--session", metavar="ID", help="A session's id or its first part, or `last`.", **repeated)
    add("--script", metavar="NAME", help="Show only calls that this script ran for.", **repeated)
    add("--decision", metavar="WORD", help=DECISION_HELP, **repeated)
    add("--host", metavar="NAME", help="Show only calls from this host.", **repeated)
    add("--since", metavar="AGE", help="Show only newer calls. Examples: 90s, 30m, 1h, 2d.")
    latest = f"Show the latest N calls. Default: {LATEST}, or all with --json."
    add("-n", "--limit", metavar="N", help=latest)
    follow = "Keep printing new calls. With --json, each call is printed on its own line."
    add("-f", "--follow", action="store_true", help=follow)
    add("--stats", action="store_true", help="Print totals for each script and each rule.")
    add("--json", action="store_true", help="Print JSON.")


def _disable_options(add: _AddOption) -> None:
    add("names", nargs="*", help=SUPPRESS)
    add("--for", dest="length", help="How long it stays off. Examples: 90s, 30m, 1h, 2d.")
    add("--dir", default="", help=_DIR_HELP)


def _enable_options(add: _AddOption) -> None:
    add("names", nargs="*", help=SUPPRESS)
    add("--all", action="store_true", help="Switch on every hook that is off.")
    add("--dir", default="", help=_DIR_HELP)


def _allow_options(add: _AddOption) -> None:
    add("--reason", metavar="TEXT", default="", help="Why the call is safe. Required, and logged.")


@dataclass(frozen=True)
class PersonalCommand:
    run: Callable[[CommandPlace, Namespace], None]
    add_options: Callable[[_AddOption], None]
    arguments: str  # as the usage line shows them
    description: str


PERSONAL_COMMANDS = {
    "log": PersonalCommand(
        log,
        _log_options,
        "",
        "Show what the hooks decided in this project, oldest first. A filter can be repeated.",
    ),
    "disable": PersonalCommand(
        disable,
        _disable_options,
        " NAME...",
        "Switch a hook off, for you alone. It applies to this project, and changes no tracked "
        "file. NAME is a script's name, with or without its suffix.",
    ),
    "enable": PersonalCommand(
        enable, _enable_options, " [NAME]...", "Switch a disabled hook on again."
    ),
    "allow": PersonalCommand(
        allow,
        _allow_options,
        "",
        "Allow the call that was last denied here, once. It lifts one rule, for exactly that call, "
        "for 15 minutes. The host's own prompt still applies.",
    ),
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CommandError(f"{message}. See `{self.prog} --help`.")


def run_personal_command(place: CommandPlace, name: str, words: Sequence[str]) -> int:
    """Returns the exit status."""
    try:
        _run(place, name, words)
    except CommandError as error:
        print(f"error: {printable(str(error))}", file=sys.stderr)
        return error.status
    except OSError as error:
        subject = printable(error.filename or "input or output")
        print(f"error: {subject}: {error.strerror}.", file=sys.stderr)
        return 1
    return 0


def _run(place: CommandPlace, name: str, words: Sequence[str]) -> None:
    if name not in PERSONAL_COMMANDS:
        known = ", ".join(PERSONAL_COMMANDS)
        raise CommandError(f"The commands here are {known}. Any other needs hookgen installed.")
    command = PERSONAL_COMMANDS[name]
    parser = _Parser(
        f"{place.program} {name}",
        f"%(prog)s [OPTIONS]{command.arguments}",
        command.description,
        add_help=False,
        allow_abbrev=False,
    )
    add = parser.add_argument_group("Options").add_argument
    command.add_options(add)
    add("-h", "--help", action="store_true", help="Show this message and exit.")
    options = parser.parse_intermixed_args(words)
    if options.help:
        parser.print_help()
    else:
        command.run(place, options)
