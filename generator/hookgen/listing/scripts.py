"""Lists a folder's scripts, and the hosts whose configs really start each."""

import ast
import json
import re
from collections import defaultdict
from collections.abc import Iterator

from hookgen.adopt.portability import portability_to
from hookgen.configs.entries import entries_of
from hookgen.errors import HookgenError
from hookgen.files.json_text import Json
from hookgen.files.text import read_text
from hookgen.install.formats import open_config
from hookgen.install.wanted import WantedConfig, wanted_configs
from hookgen.listing.entries import ConfigFaults
from hookgen.project.location import Project
from hookgen.project.scanner import scan_leniently
from hookgen.project.scripts import Script, adopted_script
from hookgen.rules.files import parse_rule_file
from hookgen.runtime import (
    ADOPTED,
    LAUNCHER,
    hide_secrets,
    is_rule_file,
    name_and_event,
    read_modes,
)
from hookgen.schema.support import support_rows
from hookgen.targets.listing import ListedEvent, ListedHook

_FOR_THE_FOLDER = re.compile(r"""[ '"](--timeout\b|\.:\w*:\d)""")  # the second is 0.2.0's


def script_hooks(project: Project) -> Iterator[ListedHook]:
    modes = read_modes(str(project.folder))
    for hook in _hooks_as_written(project):
        hook.modes = modes.naming(hook.name)
        yield hook


def _hooks_as_written(project: Project) -> Iterator[ListedHook]:
    found = list(scan_leniently(project.schema, project.folder))
    scripts = [script for script, _ in found]
    try:
        configs = [_Config(project, one) for one in wanted_configs(project, scripts)]
        refusal = ""
    except HookgenError as error:
        configs, refusal = [], f"`hookgen install` would refuse: {error}"
    is_users = project.manifest.user
    for script, problem in found:
        events = dict.fromkeys(handler.event.name for handler in script.handlers)
        yield ListedHook(
            script.path.name,
            "user" if is_users else "project",
            "~/" * is_users + project.relative(project.folder),
            [_event(project, script, event, configs) for event in events],
            [] if problem else _description(script),
            problem or refusal,
        )
    yield from _adopted_hooks(project, configs, refusal)


def _adopted_hooks(project: Project, configs: list["_Config"], refusal: str) -> list[ListedHook]:
    """One for each name, although that may stand for several entries."""
    source = project.relative(project.folder / ADOPTED)
    listed: dict[str, ListedHook] = {}
    for hook in project.adoptions.hooks:
        record = hook.record
        event = _event(project, adopted_script(hook), hook.event.name, configs)
        event.tools.extend(filter(None, [record.matcher]))
        for name in list(event.hosts):
            if reason := portability_to(project.schema, hook, project.schema.hosts[name]).never:
                event.hosts.remove(name)
                event.not_on[name] = reason
        about = [f"From {record.config}: {hide_secrets(hook.command)}"]
        first = ListedHook(record.name, "adopted", source, [], about, refusal)
        events = listed.setdefault(record.name, first).events
        events += [event] * (event not in events)
    for error in project.adoptions.damaged:
        name = name_and_event(str(error.path))[0]
        listed.setdefault(name, ListedHook(name, "adopted", source, [])).problem = str(error)
    return list(listed.values())


class _Config:
    """A config that should start the launcher, as it is now."""

    def __init__(self, project: Project, wanted: WantedConfig) -> None:
        self.wanted = wanted
        self._entries: dict[str, list[Json]] = defaultdict(list)
        self._faults: dict[str, str] = {}
        name = project.relative(wanted.path)
        try:
            text = read_text(wanted.path) if wanted.path.exists() else ""
            value = open_config(wanted.path, text, wanted.hosts).value if text.strip() else {}
        except HookgenError:
            value, self._faults = {}, {host.name: f"{name} is broken" for host in wanted.hosts}
        events = project.schema.wire_names()
        for steps, entry in entries_of(value, project.root, {project.folder / LAUNCHER}):
            self._entries[events.get(str(steps[1]), str(steps[1]))].append(entry)
        for host in wanted.hosts:
            if fault := ConfigFaults(project, host, wanted.path, value).of_whole_file:
                self._faults[host.name] = fault

    def why_not(self, script: str, event: str, host: str) -> str:
        texts = [json.dumps(entry, ensure_ascii=False) for entry in self._entries[event]]
        is_named = re.compile(rf"""[ '"]{re.escape(script)}:""")
        is_started = any(_FOR_THE_FOLDER.search(text) or is_named.search(text) for text in texts)
        return self._faults.get(host) or ("" if is_started else "no entry; run `hookgen install`")


def _event(project: Project, script: Script, event: str, configs: list[_Config]) -> ListedEvent:
    name = script.path.name
    filters = [one.tools for one in script.handlers if one.event.name == event]
    tools = sorted({tool for own in filters for tool in own}) if all(filters) else []
    listed = ListedEvent(event, tools, answers=_answers(script, event))
    reasons = {}
    for config in configs:
        for host in config.wanted.serves.get((name, event), ()):
            if reason := config.why_not(name, event, host):
                reasons[host] = reason
            elif config.wanted.is_agent:
                listed.agents.append(project.relative(config.wanted.path))
            else:
                listed.hosts.append(host)
    for one in project.schema.hosts.values():
        if one.name in listed.hosts or (listed.agents and one.config.agents):
            continue
        if event not in one.wires:
            listed.not_on[one.name] = "no such event"
        elif set(one.config.borrows) & set(listed.hosts) and not project.manifest.user:
            listed.borrowed_by.append(one.name)
        else:
            usual = "for a custom agent" if script.agents else "not installed for it"
            listed.not_on[one.name] = reasons.get(one.name, usual)
    return listed


def _answers(script: Script, event: str) -> list[str]:
    """The rows of the support table that concern the script. An unknown value may be any verb."""
    names = (
        row.name
        for use in script.uses
        if use.event.name == event
        for row in support_rows(use.event)
        if use.values.get(row.field) is not None
        and (row.verb is None or use.values[row.field] in (row.value, ...))
    )
    return list(dict.fromkeys(names))


def _description(script: Script) -> list[str]:
    """The paragraphs of its docstring or its handlers', or else of its opening comment."""
    source = script.path.read_bytes()
    if is_rule_file(script.path.name):
        return parse_rule_file(script.path, source).summary()
    if script.path.suffix.lower() != ".py":
        text = source.decode(errors="replace")
        return re.findall(r"(?m)^(?:#|//) (?!hookgen(?:-agent)?:)(.*\S)", text)[:1]
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):  # a program of its own may be in a newer Python
        return []
    decorated = [
        node
        for node in tree.body
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.decorator_list
    ]
    texts = [ast.get_docstring(node) or "" for node in (tree, *decorated)]
    return [paragraph for text in texts for paragraph in text.split("\n\n") if paragraph.strip()]
