"""Adds what only one person has to a listing: their own hooks, their plugins', and their switch."""

from collections.abc import Iterator

from hookgen.errors import HookgenError
from hookgen.listing.scripts import script_hooks
from hookgen.listing.sharing import add_settings, with_sources
from hookgen.project.location import Project, find_project, find_root
from hookgen.runtime import Disabled, LoggedCall, LogReader
from hookgen.targets.listing import ListedEvent, ListedHook, Listing, Origin

_PACKED: tuple[Origin, ...] = ("plugin", "managed")


def add_what_is_yours(
    listing: Listing, project: Project, by_owner: dict[str, list[ListedHook]]
) -> None:
    """`by_owner` has the listed hooks of each folder."""
    root = find_root()
    disabled = Disabled(root)
    if disabled.damage:
        listing.warnings.append(f"{disabled.path} {disabled.damage}.")
    for owner, hooks in by_owner.items():
        _mark_disabled(hooks, owner, disabled)
    try:
        own = find_project(user=True)
        if own.is_installed and own.folder != project.folder:
            hooks = with_sources(own, list(script_hooks(own)), listing)
            _mark_disabled(hooks, own.owner, disabled)
            listing.hooks += hooks
            add_settings(listing, own)
    except HookgenError as error:
        listing.warnings.append(f"{error} Your own hooks are not listed.")
    log = LogReader(root)
    try:
        listing.hooks += _packed_hooks(log.read(), disabled)
    except OSError as error:
        unlisted = "Plugins' hooks and managed hooks are not listed."
        listing.warnings.append(f"{log.path} can't be read: {error.strerror}. {unlisted}")


def _mark_disabled(hooks: list[ListedHook], owner: str, disabled: Disabled) -> None:
    for hook in hooks:
        if hook.can_be_disabled and (key := disabled.key_for(owner, hook.name)):
            hook.enabled, hook.disabled_until = False, disabled.until[key]


def _packed_hooks(calls: list[LoggedCall], disabled: Disabled) -> Iterator[ListedHook]:
    """Each host keeps plugins and policy in its own places, so these are known by their calls."""
    for origin in _PACKED:
        hosts: dict[tuple[str, str], dict[str, set[str]]] = {}
        for call in (call for call in calls if call.origin == origin):
            for script in call.scripts:
                by_event = hosts.setdefault((script.name, call.owner), {})
                by_event.setdefault(call.event, set()).add(call.host)
        for (name, owner), by_event in sorted(hosts.items()):
            events = [ListedEvent(event, hosts=sorted(seen)) for event, seen in by_event.items()]
            hook = ListedHook(name, origin, "seen in the log", events)
            _mark_disabled([hook], owner, disabled)
            yield hook
