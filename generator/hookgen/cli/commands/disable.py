"""`hookgen disable` and `hookgen enable`. They work when scripts or configs are broken."""

import time
from typing import Annotated

import typer

from hookgen.cli.options import Folder
from hookgen.cli.printing import printable, warn
from hookgen.errors import UsageError
from hookgen.project.location import find_root

_NAME_HELP = "A script's name, with or without its suffix."


def disable(
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help=_NAME_HELP)],
    length: Annotated[
        str | None, typer.Option("--for", help="Only for so long: 90s, 30m, 1h or 2d.")
    ] = None,
    folder: Folder = None,
) -> None:
    """Switch a hook off, for you alone. It holds in this project, and changes no tracked file."""
    from hookgen.personal.names import KnownScripts
    from hookgen.personal.switch import Disabled, off_text
    from hookgen.personal.times import seconds_in

    until = None if length is None else round(time.time() + seconds_in(length, "--for"), 3)
    root = find_root()
    known, disabled = KnownScripts(root, folder), Disabled(root)
    chosen = [known.to_disable(name) for name in names]
    with disabled.edit() as switch:
        switch.update(dict.fromkeys(chosen, until))
    if disabled.damage:
        warn(f"{disabled.path} was damaged, and is now {disabled.path.name}.damaged.")
    for name in dict.fromkeys(chosen):
        print(printable(f"{name} is {off_text(until)}, for you in this project."))
        for caveat in known.caveats(name):
            warn(printable(caveat))


def enable(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help=_NAME_HELP, show_default=False)
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every hook that is off.")] = False,
    folder: Folder = None,
) -> None:
    """Switch a disabled hook on again."""
    from hookgen.personal.names import KnownScripts
    from hookgen.personal.switch import Disabled
    from hookgen.project.scripts import scripts_named

    root = find_root()
    disabled = Disabled(root)
    if bool(names) == everything:
        off = f"Off now: {', '.join(disabled.until)}." if disabled.until else "None is off now."
        raise UsageError(printable(f"Give either a hook's name or --all. {off}"))
    known, off_now = KnownScripts(root, folder), list(disabled.until)
    # A script that is gone, or on another branch, can be enabled too.
    named = (scripts_named(name, off_now) or known.named(name, off_now) for name in names or ())
    chosen = [name for found in named for name in found] or off_now
    if disabled.until or disabled.damage:
        with disabled.edit() as switch:
            for name in chosen:
                switch.pop(name, None)
    if disabled.damage:
        warn(f"{disabled.path} was damaged, and is now {disabled.path.name}.damaged.")
    for name in dict.fromkeys(chosen):
        print(printable(f"{name} is on again." if name in off_now else f"{name} was not off."))
    if not chosen:
        print("No hook was off.")
