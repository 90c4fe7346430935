"""Reads the hosts' configs, and sorts each entry: to adopt, or to leave, with the reason.

Only an entry that runs on its host today is adopted, and only if it will do the same afterwards.
"""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from hookgen.adoption.names import Namer
from hookgen.check.configs import event_named, hosts_by_config
from hookgen.check.matchers import matcher_fault
from hookgen.errors import HookgenError
from hookgen.files.json_text import Json, Steps
from hookgen.files.text import read_text
from hookgen.install.adoption import group_of
from hookgen.install.configs import HOOKS, entries_in
from hookgen.install.formats import open_config
from hookgen.install.wanted import config_path
from hookgen.listing.entries import ConfigFaults, entry_name, is_ignored
from hookgen.project.adopted import Adopted
from hookgen.project.agents import AGENT_SUFFIX
from hookgen.project.location import Project
from hookgen.project.registered import launcher_of
from hookgen.runtime import ADOPTED_FORMAT, Record, strings
from hookgen.schema.emulation_tables import matcher_table
from hookgen.schema.host_profile import is_shared
from hookgen.schema.model import Host


@dataclass(frozen=True)
class LeftEntry:
    config: Path
    line: int
    event: str
    name: str
    reason: str


@dataclass
class Survey:
    hooks: list[Adopted] = field(default_factory=list)  # their records are not written yet
    left: list[LeftEntry] = field(default_factory=list)
    unreadable: list[HookgenError] = field(default_factory=list)


def survey(project: Project) -> Survey:
    readers = {
        path: hosts
        for path, hosts in hosts_by_config(project).items()
        if path.suffix.lower() in (".json", AGENT_SUFFIX)
    }
    found, namer = Survey(), Namer(project)
    for path, hosts in readers.items():
        try:
            text = read_text(path)
            is_prose = path.suffix.lower() == AGENT_SUFFIX and "---" not in text[:4]
            if HOOKS in text.replace("\0", "") and not is_prose:
                is_shared_file = sum(path.resolve() == other.resolve() for other in readers) > 1
                _Config(project, path, hosts, text, is_shared_file).sort_into(found, namer)
        except HookgenError as error:
            found.unreadable.append(error)
    return found


class _Config:
    """One config, and the hosts whose own it is."""

    def __init__(
        self, project: Project, path: Path, hosts: list[Host], text: str, has_two_names: bool
    ) -> None:
        self._project, self._path, self._hosts = project, path, hosts
        self._name = project.relative(path)
        self._editor = open_config(path, text, hosts)
        self._value = self._editor.value
        self._stays = self._why_all_stay(has_two_names)
        self._faults = {h.name: ConfigFaults(project, h, path, self._value) for h in hosts}

    def _why_all_stay(self, has_two_names: bool) -> str:
        project, path = self._project, self._path
        if path.suffix.lower() == AGENT_SUFFIX:
            return "it is one custom agent's own"
        if ".local." in path.name or is_ignored(project, path):
            return "this config is one person's, and the record would be everyone's"
        if has_two_names or not path.resolve().is_relative_to(project.root.resolve()):
            return "this config is linked to another place, which would lose the hook"
        if any(config_path(project, h) != project.root / h.config.file for h in self._hosts):
            return "--config-dir has moved hookgen's entries out of this host's usual place"
        return ""

    def sort_into(self, found: Survey, namer: Namer) -> None:
        if isinstance(self._value, dict) and not isinstance(self._value.get(HOOKS) or {}, dict):
            reason = "no host reads this shape; see `hookgen check`"
            found.left.append(LeftEntry(self._path, self._editor.line((HOOKS,)), HOOKS, "", reason))
        for steps, entry in entries_in(self._value):
            if launcher_of(entry):
                continue
            reasons = {host.name: self._why_not(host, steps, entry) for host in self._hosts}
            runs_on = [host for host in self._hosts if not reasons[host.name]]
            try:
                if self._stays or not runs_on:
                    raise ValueError(self._stays or next(iter(reasons.values())))
                found.hooks.append(self._hook(runs_on, steps, entry, found.hooks, namer))
            except ValueError as reason:
                name, line = entry_name(self._hosts, entry), self._editor.line(steps)
                found.left.append(LeftEntry(self._path, line, str(steps[1]), name, str(reason)))

    def _matcher(self, steps: Steps) -> Any:
        return self._value[HOOKS][steps[1]][steps[2]].get("matcher")

    def _why_not(self, host: Host, steps: Steps, entry: Json) -> str:
        schema, spelt, loading = self._project.schema, str(steps[1]), host.loading
        event, matcher = event_named(host, spelt), self._matcher(steps)
        if entry.get("type", "command") != "command":
            return f"it is no command, but a hook of the type {entry['type']}"
        if event is None:
            return f"{host.title} has no such event, so it never ran"
        faults = self._faults[host.name]
        if faults.of_whole_file:
            return f"it does not run on {host.title}: {faults.of_whole_file}"
        if faults.skips(steps):
            return f"{host.title} skips this entry; see `hookgen check`"
        off = strings(self._value, *loading.disabled_lists)
        if entry.get("name") in off or entry.get("command") in off:
            return "the config lists it as disabled"
        if not is_shared(schema, event):
            return f"only {host.title} has this event"
        if spelt in loading.own_events:
            return f"only this event {loading.own_events[spelt]}, so the hook would lose that"
        for key, feature in loading.own_features.items():
            if entry.get(key, False) is not False:
                return f"its `{key}` {feature}, which only {host.title} can do"
        if not any(isinstance(entry.get(key), str) for key in loading.command_keys):
            return "it has no command for Linux"
        if matcher_table(host, spelt):
            if not isinstance(matcher, str | None):
                return "its matcher is not text"
            if matcher_fault(schema, host, spelt, event, matcher):
                return "its matcher matches nothing that hookgen knows; see `hookgen check`"
        return ""

    def _hook(
        self, runs_on: list[Host], steps: Steps, entry: Json, earlier: list[Adopted], namer: Namer
    ) -> Adopted:
        spelt, has_matcher = str(steps[1]), bool(self._matcher(steps))

        def is_unlikely(host: Host) -> tuple[bool, bool]:
            """Of hosts that share a file, it was written for one that reads all of the entry."""
            ignores_matcher = has_matcher and not matcher_table(host, spelt)
            return spelt in host.loading.event_aliases, ignores_matcher

        group = group_of(self._value, steps)
        stored = {
            "format": ADOPTED_FORMAT,
            "hosts": [host.name for host in sorted(runs_on, key=is_unlikely)],
            "config": self._name,
            "event": spelt,
            **({} if group is None else {"group": group}),
            "entry": entry,
        }
        hook = Adopted.of(self._project.schema, Record("hook.json", stored))
        while any(other.identity == hook.identity for other in earlier):
            hook = replace(hook, record=Record("hook.json", {**stored, "copy": hook.copy + 1}))
        hook.record.name = namer.name_of(hook)
        return hook
