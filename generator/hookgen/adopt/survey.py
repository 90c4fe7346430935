"""Sorts the entries of the hosts' configs: to adopt, or to leave, with the reason.

Only an entry that runs on its host today is adopted, and only if it will do the same afterwards.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol

from hookgen.adopt.config_edits import group_of
from hookgen.adopt.hooks import Adopted
from hookgen.adopt.names import Namer
from hookgen.configs.entries import HOOKS, entries_in, event_named, matcher_at
from hookgen.configs.registered import launcher_of
from hookgen.files.json_text import Json, Steps
from hookgen.runtime import ADOPTED_FORMAT, Record, strings
from hookgen.schema.emulation_tables import matcher_table
from hookgen.schema.host_profile import is_shared
from hookgen.schema.model import Host, Schema


class SurveyedConfig(Protocol):
    """What the survey needs to know of a config. `listing.entries.HostConfig` provides it."""

    path: Path
    name: str
    hosts: list[Host]
    value: Any
    is_agent: bool
    is_linked: bool
    is_moved: bool

    @property
    def is_ignored(self) -> bool: ...
    def line(self, steps: Steps) -> int: ...
    def entry_name(self, entry: Json) -> str: ...
    def why_not_run(self, host: Host, steps: Steps) -> str: ...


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


def survey(
    schema: Schema,
    configs: Sequence[SurveyedConfig],
    adopted: list[Adopted],
    script_names: list[str],
) -> Survey:
    """A new hook's name will differ from `script_names`, and from other commands' in `adopted`."""
    found, namer = Survey(), Namer(adopted, script_names)
    for config in configs:
        if isinstance(config.value, dict) and not isinstance(config.value.get(HOOKS) or {}, dict):
            reason = "no host reads hooks in this structure; see `hookgen check`"
            found.left.append(LeftEntry(config.path, config.line((HOOKS,)), HOOKS, "", reason))
        for steps, entry in entries_in(config.value):
            if launcher_of(entry):
                continue
            try:
                hook = _adopted(schema, config, steps, entry, found.hooks)
            except ValueError as error:
                line, name = config.line(steps), config.entry_name(entry)
                found.left.append(LeftEntry(config.path, line, str(steps[1]), name, str(error)))
            else:
                hook.record.name = namer.name_of(hook)
                found.hooks.append(hook)
    return found


def _adopted(
    schema: Schema, config: SurveyedConfig, steps: Steps, entry: Json, earlier: list[Adopted]
) -> Adopted:
    """Raises `ValueError`, with the reason, for an entry that must stay."""
    if reason := _why_all_stay(config):
        raise ValueError(reason)
    reasons = [_why_it_stays(schema, config, host, steps, entry) for host in config.hosts]
    hosts = [host for host, reason in zip(config.hosts, reasons, strict=True) if not reason]
    if not hosts:
        raise ValueError(reasons[0])
    spelt, has_matcher = str(steps[1]), bool(matcher_at(config.value, steps))

    def is_unlikely(host: Host) -> tuple[bool, bool]:
        """Of hosts that share a file, it was written for one that reads all of the entry."""
        ignores_matcher = has_matcher and not matcher_table(host, spelt)
        return spelt in host.loading.event_aliases, ignores_matcher

    group = group_of(config.value, steps)
    stored = {
        "format": ADOPTED_FORMAT,
        "hosts": [host.name for host in sorted(hosts, key=is_unlikely)],
        "config": config.name,
        "event": spelt,
        **({} if group is None else {"group": group}),
        "entry": entry,
    }
    hook = Adopted.of(schema, Record("hook.json", stored))
    while any(other.identity == hook.identity for other in earlier):
        hook = replace(hook, record=Record("hook.json", {**stored, "copy": hook.copy + 1}))
    return hook


def _why_all_stay(config: SurveyedConfig) -> str:
    if config.is_agent:
        return "it belongs to one custom agent"
    if ".local." in config.path.name or config.is_ignored:
        return "this config is personal, and an adopted hook runs for the whole team"
    if config.is_linked:
        return "this config is a link to another place, and that place would lose the hook"
    if config.is_moved:
        return "--config-dir has moved hookgen's entries out of this host's usual place"
    return ""


def _why_it_stays(
    schema: Schema, config: SurveyedConfig, host: Host, steps: Steps, entry: Json
) -> str:
    spelt, loading = str(steps[1]), host.loading
    if entry.get("type", "command") != "command":
        return f"only command hooks can be adopted, and its type is {entry['type']}"
    event = event_named(host, spelt)
    if event is None:
        return f"{host.title} has no such event, so it never ran"
    if reason := config.why_not_run(host, steps):
        return f"it does not run on {host.title}: {reason}"
    off = strings(config.value, *loading.disabled_lists)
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
    if matcher_table(host, spelt) and not isinstance(matcher_at(config.value, steps), str | None):
        return "its matcher is not text"
    return ""
