"""Lists other people's entries in the hosts' configs, and the hosts that would run each."""

from pathlib import Path
from typing import Any

from hookgen.check.configs import event_named, hosts_by_config, shape_faults, switches
from hookgen.check.matchers import matcher_fault
from hookgen.errors import HookgenError
from hookgen.files.json_text import Json, Steps
from hookgen.files.text import BOM, read_text
from hookgen.install.configs import HOOKS, entries_in
from hookgen.install.formats import open_config
from hookgen.project.agents import AGENT_SUFFIX
from hookgen.project.git import ask_git
from hookgen.project.location import Project
from hookgen.project.registered import launcher_of
from hookgen.runtime import hide_secrets
from hookgen.schema.model import Host
from hookgen.targets.listing import ListedEvent, ListedHook, Listing


def other_entries(project: Project, *, with_ignored: bool) -> Listing:
    """`with_ignored` takes in the configs that git ignores, which are one person's."""
    listing = Listing()
    for path, hosts in hosts_by_config(project).items():
        if with_ignored or not is_ignored(project, path):
            try:
                listing.hooks += _Entries(project, path, hosts).hooks()
            except HookgenError as error:
                listing.warnings.append(f"{error} Its hooks are not listed.")
    return listing


def is_ignored(project: Project, path: Path) -> bool:
    return bool(ask_git(project.root, "check-ignore", "--", project.relative(path)))


class ConfigFaults:
    """What one host passes over in one config. `of_whole_file` says why it runs nothing, if so."""

    def __init__(self, project: Project, host: Host, path: Path, config: Any) -> None:
        name = project.relative(path)
        faults = list(shape_faults(host, name, config))
        self._skipped = [steps for steps, _ in faults if steps]
        self.of_whole_file = ""
        if off := next(switches(project, host, [path]), None):
            self.of_whole_file = f"{off.place} in {project.relative(off.file)} turns hooks off"
        elif any(fault.drops == "file" for _, fault in faults):
            self.of_whole_file = f"it drops {name}; see `hookgen check`"

    def skips(self, entry: Steps) -> bool:
        return any(entry[: len(place)] == place for place in self._skipped)


def entry_name(hosts: list[Host], entry: Json) -> str:
    keys = [k for h in hosts for k in (*h.loading.command_keys, *h.config.commands)]
    command = next((entry[key] for key in keys if isinstance(entry.get(key), str)), None)
    if command is None:
        return f"({entry.get('type', 'empty')} hook)"
    arguments = entry["args"] if isinstance(entry.get("args"), list) else []
    return hide_secrets(" ".join([command, *map(str, arguments)]))


class _Entries:
    """One config, and the hosts whose own it is."""

    def __init__(self, project: Project, path: Path, hosts: list[Host]) -> None:
        self._project = project
        self._name = project.relative(path)
        self._hosts = hosts
        self._is_agent = path.suffix == AGENT_SUFFIX
        text = read_text(path)
        has_hooks = HOOKS in text.replace("\0", "")
        is_config = has_hooks and (not self._is_agent or text.removeprefix(BOM).startswith("---"))
        self._config = open_config(path, text, hosts).value if is_config else {}
        self._faults = {h.name: ConfigFaults(project, h, path, self._config) for h in hosts}

    def hooks(self) -> list[ListedHook]:
        hooks: dict[str, ListedHook] = {}
        for steps, entry in entries_in(self._config):
            if not launcher_of(entry):
                name = entry_name(self._hosts, entry)
                hook = hooks.setdefault(name, ListedHook(name, "config", self._name, []))
                hook.events.append(self._event(steps))
        return list(hooks.values())

    def _event(self, steps: Steps) -> ListedEvent:
        schema, spelt = self._project.schema, str(steps[1])
        matcher = self._config[HOOKS][steps[1]][steps[2]].get("matcher")
        named = next(filter(None, (event_named(host, spelt) for host in self._hosts)), spelt)
        listed = ListedEvent(named, [str(matcher)] if matcher not in (None, "", "*", ".*") else [])
        lenders = {host.name for host in self._hosts}
        for host in schema.hosts.values():
            if host.name in lenders:
                reason = self._why_not(host, steps, matcher)
            elif lenders.isdisjoint(host.config.borrows):
                reason = "it does not read this file"
            else:
                reason = "" if named in host.wires else "no such event"
            if reason:
                listed.not_on[host.name] = reason
            elif self._is_agent:
                listed.agents.append(self._name)
            else:
                (listed.hosts if host.name in lenders else listed.borrowed_by).append(host.name)
        return listed

    def _why_not(self, host: Host, steps: Steps, matcher: Any) -> str:
        spelt = str(steps[1])
        event = event_named(host, spelt)
        if event is None:
            return "no such event"
        faults = self._faults[host.name]
        if faults.of_whole_file:
            return faults.of_whole_file
        if faults.skips(steps):
            return "it skips this entry; see `hookgen check`"
        heeds_matcher = any(spelt in style.events for style in host.loading.matchers)
        is_dead = heeds_matcher and matcher_fault(self._project.schema, host, spelt, event, matcher)
        return "the matcher matches nothing" if is_dead else ""
