"""Lists other people's entries in the hosts' configs, and the hosts that would run each."""

from functools import cached_property
from pathlib import Path
from typing import Any

from hookgen.check.configs import hosts_by_config, shape_faults, switches
from hookgen.check.matchers import matcher_fault
from hookgen.configs.entries import HOOKS, entries_in, event_named, matcher_at
from hookgen.configs.registered import launcher_of
from hookgen.errors import HookgenError
from hookgen.files.json_text import Json, Steps
from hookgen.files.text import BOM, read_text
from hookgen.install.formats import open_config
from hookgen.install.wanted import config_path
from hookgen.project.agents import AGENT_SUFFIX
from hookgen.project.git import ask_git
from hookgen.project.location import Project
from hookgen.runtime import hide_secrets
from hookgen.schema.model import Host
from hookgen.targets.listing import ListedEvent, ListedHook, Listing


def other_entries(project: Project, *, with_ignored: bool) -> Listing:
    """`with_ignored` takes in the configs that git ignores, which are one person's."""
    configs, errors = read_host_configs(project, with_ignored=with_ignored)
    listing = Listing()
    listing.hooks += [hook for config in configs for hook in config.listed_hooks()]
    listing.warnings += [f"{error} Its hooks are not listed." for error in errors]
    return listing


def read_host_configs(
    project: Project, *, with_ignored: bool = True, only_editable: bool = False
) -> tuple[list["HostConfig"], list[HookgenError]]:
    """The configs that mention hooks, and an error for each that can't be read.

    `only_editable` leaves out bridges and the like, from which no entry can be taken.
    """
    readers, configs, errors = hosts_by_config(project), [], []
    for path, hosts in readers.items():
        suffix = path.suffix.lower()
        if only_editable and suffix not in (".json", AGENT_SUFFIX):
            continue
        if not with_ignored and is_ignored(project, path):
            continue
        try:
            text = read_text(path)
            is_prose = suffix == AGENT_SUFFIX and not text.removeprefix(BOM).startswith("---")
            if HOOKS in text.replace("\0", "") and not is_prose:
                configs.append(HostConfig(project, path, text, hosts, list(readers)))
        except HookgenError as error:
            errors.append(error)
    return configs, errors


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
            self.of_whole_file = f"it ignores {name}; see `hookgen check`"

    def skips(self, entry: Steps) -> bool:
        return any(entry[: len(place)] == place for place in self._skipped)


class HostConfig:
    """One config, and the hosts whose own it is."""

    def __init__(
        self, project: Project, path: Path, text: str, hosts: list[Host], all_configs: list[Path]
    ) -> None:
        self._project, self._editor = project, open_config(path, text, hosts)
        self.path, self.name, self.hosts = path, project.relative(path), hosts
        self.value = self._editor.value
        self._faults = {h.name: ConfigFaults(project, h, path, self.value) for h in hosts}
        self.is_agent = path.suffix.lower() == AGENT_SUFFIX
        real = path.resolve()
        has_two_names = sum(other.resolve() == real for other in all_configs) > 1
        self.is_linked = has_two_names or not real.is_relative_to(project.root.resolve())
        self.is_moved = any(config_path(project, h) != project.root / h.config.file for h in hosts)

    @cached_property
    def is_ignored(self) -> bool:
        return is_ignored(self._project, self.path)

    def line(self, steps: Steps) -> int:
        return self._editor.line(steps)

    def entry_name(self, entry: Json) -> str:
        keys = [k for h in self.hosts for k in (*h.loading.command_keys, *h.config.commands)]
        command = next((entry[key] for key in keys if isinstance(entry.get(key), str)), None)
        if command is None:
            return f"({entry.get('type', 'empty')} hook)"
        arguments = entry["args"] if isinstance(entry.get("args"), list) else []
        return hide_secrets(" ".join([command, *map(str, arguments)]))

    def why_not_run(self, host: Host, steps: Steps) -> str:
        """Empty if this host runs the entry."""
        spelt, matcher = str(steps[1]), matcher_at(self.value, steps)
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

    def listed_hooks(self) -> list[ListedHook]:
        hooks: dict[str, ListedHook] = {}
        for steps, entry in entries_in(self.value):
            if not launcher_of(entry):
                name = self.entry_name(entry)
                hook = hooks.setdefault(name, ListedHook(name, "config", self.name, []))
                hook.events.append(self._listed_event(steps))
        return list(hooks.values())

    def _listed_event(self, steps: Steps) -> ListedEvent:
        spelt, matcher = str(steps[1]), matcher_at(self.value, steps)
        named = next(filter(None, (event_named(host, spelt) for host in self.hosts)), spelt)
        listed = ListedEvent(named, [str(matcher)] if matcher not in (None, "", "*", ".*") else [])
        lenders = {host.name for host in self.hosts}
        for host in self._project.schema.hosts.values():
            if host.name in lenders:
                reason = self.why_not_run(host, steps)
            elif lenders.isdisjoint(host.config.borrows):
                reason = "it does not read this file"
            else:
                reason = "" if named in host.wires else "no such event"
            if reason:
                listed.not_on[host.name] = reason
            elif self.is_agent:
                listed.agents.append(self.name)
            else:
                (listed.hosts if host.name in lenders else listed.borrowed_by).append(host.name)
        return listed
