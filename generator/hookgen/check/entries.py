"""Judges people's edits of hookgen's entries, without running them."""

from collections.abc import Iterator

from hookgen.check.configs import setting_in
from hookgen.check.findings import Finding
from hookgen.check.host_steps import entries_by_event
from hookgen.files.json_text import Json
from hookgen.files.text import read_text
from hookgen.install.plan import Plan
from hookgen.install.wanted import WantedConfig, general_scripts
from hookgen.project.scripts import Script
from hookgen.runtime import IMPORT_SECONDS, longest_launch
from hookgen.schema.emulation_tables import matcher_table
from hookgen.schema.model import Event, Host

RESTORE = "Keep your change in an entry of your own, then run `hookgen install --force`"


def scripts_served(plan: Plan, target: WantedConfig, event: Event) -> list[Script]:
    """The scripts that a config's entry for this event runs, without the adopted hooks."""
    if target.is_agent:
        return [one for one in plan.scripts if (one.path.name, event.name) in target.serves]
    return [one for one in general_scripts(plan.project, plan.scripts) if one.handlers_of(event)]


def edited_entries(plan: Plan) -> Iterator[Finding]:
    """An edit that may cost an answer is a fault. Any other, such as a label, is a note."""
    targets = {target.path: target for target in plan.configs}
    for path, key in plan.edited_entries:
        target = targets[path]
        entry = entries_by_event(plan.project, target, read_text(path))[key]
        faults = [
            Finding("edited-entry", path, key, problem, RESTORE, (host.name,))
            for host in target.hosts
            for problem in _harms(plan, target, host, key, entry)
        ]
        problem, fix = (
            "hookgen's entry was edited. The edit is kept",
            "To discard the edit, run `hookgen install --force`",
        )
        yield from faults or [Finding("edited-entry", path, key, problem, fix, is_note=True)]


def _harms(plan: Plan, target: WantedConfig, host: Host, key: str, entry: Json) -> Iterator[str]:
    wanted, config = target.entries[key], host.config
    changed = {name for name in {*entry, *wanted} if entry.get(name) != wanted.get(name)}
    # A bridge's entry has no labels: all but its time limit says what runs, or what a failure does.
    decisive = {*entry, *wanted} - {config.timeout.key} if config.bridge else _command_keys(host)
    if names := ", ".join(sorted(changed & decisive)):
        yield f"The command of hookgen's entry was edited ({names}), so a deny may be lost"
    for name in sorted(changed & config.fail_closed.keys() & wanted.keys()):
        yield f'hookgen\'s entry lost its "{name}", so a call runs when the guard fails to start'
    for name in (name for name in host.loading.weakening_keys if entry.get(name)):
        yield f'With "{name}" in hookgen\'s entry, a call can run although a hook would deny it'
    style = matcher_table(host, key)
    if style and entry.get("matcher") not in (None, "", *style["everything"]):
        yield "The matcher in hookgen's entry keeps some calls from the hooks"
    schema = plan.project.schema
    event = schema.events.get(schema.wire_names().get(key, key))
    if event and changed.intersection([config.timeout.key, *host.loading.timeout_keys]):
        adopted = () if target.is_agent else plan.project.adopted_scripts
        scripts = scripts_served(plan, target, event)
        scripts += [one for one in adopted if one.handlers_of(event)]
        budgets = [sum(h.timeout for h in s.handlers_of(event)) + IMPORT_SECONDS for s in scripts]
        given, needed = _seconds(host, key, entry), longest_launch(budgets)
        if given < needed:
            yield (
                f"The host stops hookgen's entry after {given:g} s, but its hooks may need "
                f"{needed:.0f} s, so a slow deny is lost"
            )


def _command_keys(host: Host) -> set[str]:
    """The keys that say which process the host starts, on any system."""
    config, loading = host.config, host.loading
    arguments = [config.no_shell.arguments] if config.no_shell else []
    return {
        *config.entry,
        *config.commands,
        *loading.command_keys,
        *loading.windows_keys,
        *arguments,
    }


def _seconds(host: Host, key: str, entry: Json) -> float:
    """The entry's time limit, as the host reads it. Zero if that is not known."""
    timeout, loading = host.config.timeout, host.loading
    for limit in map(entry.get, loading.timeout_keys or [timeout.key]):
        if isinstance(limit, int | float):
            return limit if limit < loading.seconds_below else limit / timeout.per_second
    return loading.default_timeouts.get(key, loading.default_timeouts.get("*", 0))


def disabled_entries(plan: Plan) -> Iterator[Finding]:
    """Some hosts keep a list of entries that are off, by name or by command."""
    for target in (target for target in plan.configs if target.path.is_file()):
        for host in target.hosts:
            for place in host.loading.disabled_lists:
                listed = setting_in(target.path, place.split("."))
                if not isinstance(listed, list):
                    continue
                ours = entries_by_event(plan.project, target, read_text(target.path))
                for key, entry in ours.items():
                    if (entry.get("name") or entry.get("command")) in listed:
                        problem = f"This list turns off hookgen's entry for {key}"
                        fix = "Remove hookgen's entry from the list"
                        yield Finding(
                            "switched-off", target.path, place, problem, fix, (host.name,)
                        )
