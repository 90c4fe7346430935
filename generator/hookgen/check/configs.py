"""Reads configs as each host loads them, and reports what makes a file or an entry dead."""

import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from jsonschema import Draft202012Validator

from hookgen.check.commands import command_faults
from hookgen.check.findings import Finding, place_of
from hookgen.check.matchers import matcher_fault
from hookgen.configs.entries import HOOKS, entries_in, event_named
from hookgen.configs.registered import launcher_of
from hookgen.errors import FileError, HookgenError, did_you_mean
from hookgen.files.json_editor import without_comments
from hookgen.files.json_text import Json, Steps, parse_json
from hookgen.files.text import BOM, read_text
from hookgen.install.formats import open_config
from hookgen.install.formats.editor import Editor
from hookgen.project.agents import AGENT_SUFFIX
from hookgen.project.location import Project
from hookgen.runtime import MANIFEST
from hookgen.schema.model import Host, ShapeFault

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


def config_files_of(project: Project, host: Host) -> list[Path]:
    """The configs that are this host's own, not borrowed from another."""
    globs = [host.config.file] if host.loading.files is None else host.loading.files
    found = {path for glob in globs for path in project.root.glob(glob)}
    return sorted(path for path in found if path.is_file())


def hosts_by_config(project: Project) -> dict[Path, list[Host]]:
    """Every host's own configs, in the order of their paths."""
    readers: dict[Path, list[Host]] = {}
    for host in project.schema.hosts.values():
        for path in config_files_of(project, host):
            readers.setdefault(path, []).append(host)
    return dict(sorted(readers.items()))


def misplaced(project: Project, host: Host) -> Iterator[Finding]:
    everyones = hosts_by_config(project)
    for path in (path for glob in host.loading.misplaced for path in project.root.glob(glob)):
        if (
            path not in everyones
            and path.name != MANIFEST
            and f'"{HOOKS}"'.encode() in path.read_bytes()
        ):
            right = host.config.file.replace(MANIFEST, path.name)
            yield Finding(
                "wrong-place",
                path,
                "",
                "No hooks are read from this file",
                f"Move them to {right}",
                (host.name,),
            )


def setting_in(path: Path, steps: list[str]) -> Any:
    try:
        text = read_text(path).removeprefix(BOM)
        value = (
            tomllib.loads(text)
            if path.suffix == ".toml"
            else parse_json(without_comments(text, commas=True), path)
        )
    except (HookgenError, ValueError):
        return None
    for step in steps:
        value = value.get(step) if isinstance(value, dict) else None
    return value


def switches(project: Project, host: Host, files: list[Path]) -> Iterator[Finding]:
    for switch in host.loading.switches:
        for path in [project.root / Path(switch.file).expanduser()] if switch.file else files:
            found = setting_in(path, switch.path)
            if found is switch.value or (isinstance(found, list) and switch.value in found):
                place = ".".join(switch.path)
                yield Finding(
                    "switched-off",
                    path,
                    place,
                    "This setting turns hooks off",
                    "Remove it",
                    (host.name,),
                )


@dataclass
class ConfigFile:
    """One config, and the hosts whose own it is."""

    project: Project
    path: Path
    hosts: list[Host]

    def findings(self) -> Iterator[Finding]:
        names = tuple(host.name for host in self.hosts)
        try:
            text = read_text(self.path)
            if HOOKS not in text and (
                self.path.suffix == AGENT_SUFFIX or not text.strip(BOM + " \t\r\n")
            ):
                return
            if self.path.suffix == AGENT_SUFFIX and not text.removeprefix(BOM).startswith("---"):
                return
            editor = open_config(self.path, text, self.hosts)
        except HookgenError as error:
            place, cause = (
                (place_of(error), error.cause) if isinstance(error, FileError) else ("", str(error))
            )
            problem = f"The host can't read this file: {cause}"
            yield Finding("dropped-file", self.path, place, problem, "Correct it", names)
            return
        config = editor.value or {}
        if not isinstance(config, dict) or not isinstance(config.get(HOOKS) or {}, dict):
            fix = 'Write {"hooks": {"<Event>": [...]}}'
            yield Finding(
                "skipped-shape",
                self.path,
                HOOKS,
                "The host reads no hooks from this structure",
                fix,
                names,
            )
            return
        yield from self._misplaced_events(config)
        for event in config.get(HOOKS) or {}:
            yield from self._unknown_event(editor, str(event))
        for host in self.hosts:
            yield from self._on(host, editor)

    def _at(
        self,
        editor: Editor,
        steps: Steps,
        kind: str,
        problem: str,
        fix: str,
        hosts: list[Host],
        note: bool = False,
    ) -> Finding:
        dotted = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
        place = f"line {editor.line(steps)}, {dotted[1:]}" if steps else ""
        return Finding(
            kind, self.path, place, problem, fix, tuple(host.name for host in hosts), note
        )

    def _misplaced_events(self, config: Json) -> Iterator[Finding]:
        for key in (
            key
            for key in config
            if key in self.project.schema.wire_names() and isinstance(config[key], list)
        ):
            names = tuple(host.name for host in self.hosts)
            yield Finding(
                "skipped-shape", self.path, key, "The event is outside `hooks`", "Move it in", names
            )

    def _unknown_event(self, editor: Editor, name: str) -> Iterator[Finding]:
        steps = (HOOKS, name)
        skipping = [
            h for h in self.hosts if not event_named(h, name) and name not in h.loading.idle_keys
        ]
        entries = [entry for place, entry in entries_in(editor.value) if place[1] == name]
        if not skipping or not entries or all(map(launcher_of, entries)):
            return
        neutral = self.project.schema.wire_names().get(name, name)
        own = [host.wires[neutral].name for host in skipping if neutral in host.wires]
        hint = did_you_mean(
            name, [form.name for wire in skipping[0].wires.values() for form in wire.forms]
        )
        drops = any(host.drops_file_for_unknown_event for host in skipping)
        effect = "is reported to ignore the whole file" if drops else "skips it"
        problem = f"The host has no event of this name, and {effect}"
        is_partial = len(skipping) < len(self.hosts)
        fix = (
            f"Write {own[0]}"
            if own
            else ""
            if is_partial
            else f"Correct or remove it.{hint}".rstrip(".?")
        )
        yield self._at(editor, steps, "skipped-event", problem, fix, skipping, is_partial)

    def _on(self, host: Host, editor: Editor) -> Iterator[Finding]:
        dead: list[Steps] = []
        for steps, fault in shape_faults(host, self.project.relative(self.path), editor.value):
            dead.append(steps)
            effect = "drops the whole file" if fault.drops == "file" else "skips it"
            kind = "dropped-file" if fault.drops == "file" else "skipped-shape"
            yield self._at(
                editor, steps, kind, f"{fault.cause}, so the host {effect}", fault.fix, [host]
            )
        for steps, entry in entries_in(editor.value):
            spelt = str(steps[1])
            event = event_named(host, spelt)
            if event is None or any(place and steps[: len(place)] == place for place in dead):
                continue
            group = editor.value[HOOKS][spelt][steps[2]]
            if fault_of_matcher := matcher_fault(
                self.project.schema, host, spelt, event, group.get("matcher")
            ):
                yield self._at(
                    editor, (*steps[:3], "matcher"), "matcher", *fault_of_matcher, [host]
                )
            launcher = launcher_of(entry)
            if launcher is None:
                for kind, problem, fix in command_faults(self.project.root, host, spelt, entry):
                    yield self._at(editor, steps, kind, problem, fix, [host])
            elif not any(
                (base / launcher).exists() for base in (self.project.root, self.path.parents[1])
            ):
                problem = f"The launcher {os.path.normpath(launcher)} is missing"
                fix = "Run `hookgen install`, with --dir if the folder has moved"
                yield self._at(editor, steps, "missing-script", problem, fix, [host])


def shape_faults(host: Host, file: str, config: Any) -> Iterator[tuple[Steps, ShapeFault]]:
    """Each faulty part of a config, with the first of the host's faults that it has."""
    events = config.get(HOOKS) if isinstance(config, dict) else None
    known = (
        {k: v for k, v in events.items() if event_named(host, k)}
        if isinstance(events, dict)
        else {}
    )
    parts: list[tuple[str, Steps, Any]] = [("file", (), config)] if known else []
    parts += [("list", (HOOKS, event), items) for event, items in known.items()]
    lists = {event: items for event, items in known.items() if isinstance(items, list)}
    parts += [
        ("group", (HOOKS, e, i), item) for e, items in lists.items() for i, item in enumerate(items)
    ]
    is_nested = host.config.layout == "nested"
    parts += [("entry", s, e) for s, e in entries_in({HOOKS: lists}) if len(s) > 3 or not is_nested]
    for level, steps, value in parts:
        for fault in host.loading.faults:
            applies = fault.at == level and (
                not steps or fault.events is None or steps[1] in fault.events
            )
            if (
                applies
                and _is_in(file, fault.glob)
                and Draft202012Validator(fault.when).is_valid(value)
            ):
                yield steps, fault
                break


def _is_in(file: str, glob: str | None) -> bool:
    return glob is None or file.startswith(str(PurePosixPath(glob.partition("*")[0])))
