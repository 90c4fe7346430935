"""Adds what only one person has to a listing: their own hooks, their plugins', and their switch."""

from collections.abc import Iterator

from hookgen.errors import HookgenError
from hookgen.listing.scripts import script_hooks
from hookgen.listing.sharing import add_settings, with_sources
from hookgen.personal.calls import LoggedCall, LogReader
from hookgen.personal.switch import Disabled
from hookgen.project.location import Project, find_project, find_root
from hookgen.targets.listing import ListedEvent, ListedHook, Listing, Origin

_PACKED: tuple[Origin, ...] = ("plugin", "managed")


def add_what_is_yours(listing: Listing, project: Project) -> None:
    root = find_root()
    try:
        own = find_project(user=True)
        if own.is_installed and own.folder != project.folder:
            listing.hooks += with_sources(own, list(script_hooks(own)), listing)
            add_settings(listing, own)
    except HookgenError as error:
        listing.warnings.append(f"{error} Your own hooks are not listed.")
    log = LogReader(root)
    try:
        listing.hooks += _packed_hooks(log.read())
    except OSError as error:
        unlisted = "The hooks of plugins and of managed settings are not listed."
        listing.warnings.append(f"{log.path} can't be read: {error.strerror}. {unlisted}")
    disabled = Disabled(root)
    if disabled.damage:
        listing.warnings.append(f"{disabled.path} {disabled.damage}.")
    for hook in listing.hooks:
        if hook.can_be_disabled and hook.name in disabled.until:
            hook.enabled, hook.disabled_until = False, disabled.until[hook.name]


def _packed_hooks(calls: list[LoggedCall]) -> Iterator[ListedHook]:
    """Each host keeps plugins and policy in its own places, so these are known by their calls."""
    for origin in _PACKED:
        hosts: dict[str, dict[str, set[str]]] = {}
        for call in (call for call in calls if call.origin == origin):
            for script in call.scripts:
                hosts.setdefault(script.name, {}).setdefault(call.event, set()).add(call.host)
        for name, by_event in sorted(hosts.items()):
            events = [ListedEvent(event, hosts=sorted(seen)) for event, seen in by_event.items()]
            yield ListedHook(name, origin, "seen in the log", events)
