"""`disable` and `enable`. They work when scripts or configs are broken."""

from __future__ import annotations

import time
from argparse import Namespace
from collections.abc import Iterator

from .known_hooks import KnownHook, older_release_warning, scripts_named
from .place import CommandPlace
from .switch import Disabled, off_text
from .terminal import CommandError, say, short_path, warn
from .times import seconds_in


def disable(place: CommandPlace, options: Namespace) -> None:
    if not options.names:
        raise CommandError("Give the name of a hook.")
    until = None
    if options.length is not None:
        until = round(time.time() + seconds_in(options.length, "--for"), 3)
    known, disabled = place.known_hooks(options.dir), Disabled(place.root)
    owner = place.owner_of(options.dir or place.own_folder)
    chosen = [
        known.to_disable(name, owner, only_that_owner=bool(options.dir)) for name in options.names
    ]
    with disabled.edit() as switch:
        switch.update({hook.key: until for hook in chosen})
    _warn_of_damage(disabled)
    still_on = [one for one in known.all if not disabled.key_for(one.owner, one.name)]
    for hook in dict.fromkeys(chosen):
        whose = "" if hook.origin == "project" else f" ({hook.origin})"
        say(f"{hook.name}{whose} is {off_text(until)}, for you in this project.")
        for caveat in _caveats(hook, still_on):
            warn(caveat)


def _caveats(hook: KnownHook, still_on: list[KnownHook]) -> Iterator[str]:
    if hook.owner and hook.folder and (older := older_release_warning(hook.folder)):
        yield f"It still runs. {older}"
    for other in (one for one in still_on if one.name == hook.name):
        if other.origin == "managed":
            yield f"A managed hook is also named {hook.name}, and stays on."
        elif other.folder:
            folder = short_path(other.folder)
            yield f"Another {hook.name} stays on. To disable that one too, add --dir {folder}"


def enable(place: CommandPlace, options: Namespace) -> None:
    """Without --dir, a name means every owner's hook, since switching one on loses no deny."""
    disabled = Disabled(place.root)
    owners = ("", place.owner_of(options.dir))
    name_by_key = {
        key: key.rpartition("/")[2]
        for key in disabled.until
        if not options.dir or key.rpartition("/")[0] in owners
    }
    off_now = list(dict.fromkeys(name_by_key.values()))
    if bool(options.names) == options.all:
        off = f"Off now: {', '.join(off_now)}." if off_now else "None is off now."
        raise CommandError(f"Give either a hook's name or --all. {off}")
    chosen = [] if options.names else off_now
    for typed in options.names:  # a script that is gone, or on another branch, can be enabled too
        chosen += scripts_named(typed, off_now) or place.known_hooks(options.dir).named(
            typed, off_now
        )
    if disabled.until or disabled.damage:
        with disabled.edit() as switch:
            for key in (key for key, name in name_by_key.items() if name in chosen):
                switch.pop(key, None)
    _warn_of_damage(disabled)
    for name in dict.fromkeys(chosen):
        say(f"{name} is on again." if name in off_now else f"{name} was not off.")
    if not chosen:
        say("No hook was off.")


def _warn_of_damage(disabled: Disabled) -> None:
    if disabled.damage:
        warn(f"{disabled.path} was damaged, and is now {disabled.path.name}.damaged.")
