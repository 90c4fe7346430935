"""`hookgen list`."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby
from typing import TYPE_CHECKING

from hookgen.cli.options import AsJson, Folder, ForUser
from hookgen.cli.printing import print_json, printable, warn
from hookgen.project.location import find_projects
from hookgen.runtime import iso_time, off_text

if TYPE_CHECKING:
    from hookgen.targets.listing import ListedEvent, ListedHook, ListedSetting

_LONGEST_NAME = 100


def list_command(folder: Folder = None, user: ForUser = False, as_json: AsJson = False) -> None:
    """List this project's hooks.

    Shows each hook's events, tools, hosts and source, and whether it is enabled. No hook is run.
    """
    from hookgen.listing import list_hooks

    listing = list_hooks(find_projects(folder, user=user), is_personal=True)
    if as_json:
        data = asdict(listing)
        for hook in data["hooks"]:
            hook["disabled_until"] = hook["disabled_until"] and iso_time(hook["disabled_until"])
        print_json(data)
        return
    lines = []
    for heading, hooks in groupby(listing.hooks, _heading):
        lines += ["", heading]
        lines += (f"  {line}" for hook in hooks for line in _hook_lines(hook))
    lines += ["", "Settings"] if listing.settings else []
    lines += (f"  {line}" for setting in listing.settings for line in _setting_lines(setting))
    print("\n".join(map(printable, lines[1:])) or "No hooks were found here. See `hookgen new`.")
    for warning in listing.warnings:
        warn(printable(warning))


def _heading(hook: "ListedHook") -> str:
    origin = "not hookgen" if hook.origin == "config" else hook.origin
    return f"{hook.source} ({origin}{f', at {hook.commit[:12]}' if hook.commit else ''})"


def _setting_lines(setting: "ListedSetting") -> Iterator[str]:
    is_known = setting.set_in or not setting.problem
    yield f"{setting.name} = {json.dumps(setting.value, ensure_ascii=False) if is_known else '?'}"
    where = f"from {setting.set_in}" if setting.set_in else "the default"
    yield f"  {where}; read by {setting.read_by}"
    if setting.problem:
        yield f"  problem: {setting.problem}"


def _hook_lines(hook: "ListedHook") -> Iterator[str]:
    name = hook.name if len(hook.name) <= _LONGEST_NAME else f"{hook.name[:_LONGEST_NAME]}..."
    state = "off: by its mode" if hook.is_off_by_mode else "on"
    state = state if hook.enabled else f"{off_text(hook.disabled_until)}: you disabled it"
    yield name if hook.origin == "config" else f"{name}  [{state}]"
    yield from (f"  {' '.join(paragraph.split())}" for paragraph in hook.paragraphs[:1])
    yield from (f"  mode of {name}: {mode}" for name, mode in hook.modes.items())
    if hook.problem:
        yield f"  problem: {hook.problem}"
    for event in hook.events:
        yield from _event_lines(event)


def _event_lines(event: "ListedEvent") -> Iterator[str]:
    tools = f" ({', '.join(event.tools)})" if event.tools else ""
    places = [*event.hosts, *(f"the agent {agent}" for agent in event.agents)]
    yield f"  {event.event}{tools} on {', '.join(places) or 'no host'}"
    if event.borrowed_by:
        yield f"    perhaps on {', '.join(event.borrowed_by)}: it can read another host's config"
    for reason, hosts in event.not_on_by_reason.items():
        yield f"    not on {', '.join(hosts)}: {reason}"
