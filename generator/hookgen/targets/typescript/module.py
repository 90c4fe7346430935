"""Describes each event's interfaces and verbs, and prints them with `run` as one module."""

import json
import re
from dataclasses import dataclass
from typing import get_args

from hookgen.runtime import TYPESCRIPT_MODULE, ToolKind, camel, typescript_key
from hookgen.schema.model import Definition, Event, Field, Schema, Verb
from hookgen.targets.python.shapes import class_name
from hookgen.targets.rendering import render
from hookgen.targets.target import Target
from hookgen.targets.typescript.syntax import key, member

MODULE = Target(TYPESCRIPT_MODULE, comments={".mts": "// {}"})
# The names that the templates use. A shared part gives way to a type, and an event to a value.
_TYPES = {"Host", "FromHost", "Tool", "ToolKind", "Edit", "ShellCommand", "Events", "Answering"}
_TYPES |= {"KeysOf", "Only", "Exclude", "Omit", "Promise", "Record"}
_VALUES = {"Error", "JSON", "Object"}
_STATEMENT = re.compile(r"(?m)^(?=(?:export|const|let|type|function) )")
_EVENTS_NAME = "hook_event_name"  # each input declares it as its own literal


@dataclass(frozen=True)
class Interface:
    name: str
    description: str
    bases: list[str]
    members: list[str]


@dataclass(frozen=True)
class VerbMethod:
    name: str
    description: str
    parameters: list[str]
    entries: list[str]  # of the object that it returns

    @property
    def parameter_names(self) -> list[str]:
        return [parameter.partition(":")[0].rstrip("?") for parameter in self.parameters]


@dataclass(frozen=True)
class PrintedEvent:
    name: str
    constant: str  # its name inside the module, where it must hide no global
    input: Interface
    output: Interface
    verbs: list[VerbMethod]


def typescript_files(schema: Schema) -> dict[str, str]:
    interfaces = _Interfaces(schema)
    events = [_printed_event(event, interfaces) for event in schema.events.values()]
    text = MODULE.render(
        "typescript/module.mts",
        events=events,
        shared=interfaces.shared.values(),
        hosts=list(schema.hosts),
        tool_kinds=get_args(ToolKind),
    )
    # A reformatted file would count as stale, and Prettier has no mark for a whole file.
    return {MODULE.folder: _STATEMENT.sub("// prettier-ignore\n", text)}


def javascript_source(schema: Schema) -> str:
    """The module's values with no types, as a script whose last expression holds them all."""
    interfaces = _Interfaces(schema)
    events = [_printed_event(event, interfaces) for event in schema.events.values()]
    return render("typescript/script.js", events=events)


def property_name(field: Field, *, is_input: bool) -> str:
    return camel(typescript_key(field.name) if is_input else field.name)


class _Interfaces:
    """Prints once each part that several events take in by `allOf`."""

    def __init__(self, schema: Schema) -> None:
        self.shared: dict[tuple[int, bool], Interface] = {}
        self._taken = _TYPES | {m.name for e in schema.events.values() for m in (e.input, e.output)}

    def of(self, name: str, model: Definition, *, is_input: bool) -> Interface:
        fields = {k: f for k, f in model.fields.items() if not (is_input and k == _EVENTS_NAME)}
        inherited = {
            k for base in model.bases for k, f in base.fields.items() if fields.get(k) == f
        }
        members = [
            member(property_name(f, is_input=is_input), f.schema, is_required=f.always_set)
            for k, f in fields.items()
            if k not in inherited
        ]
        bases = [self._base(base, model, is_input) for base in model.bases]
        return Interface(name, model.description, bases, members)

    def _base(self, base: Definition, model: Definition, is_input: bool) -> str:
        if (id(base), is_input) not in self.shared:
            name = class_name(base.name, "Shared")
            while name in self._taken:
                name += "Fields"
            self._taken.add(name)
            self.shared[id(base), is_input] = self.of(name, base, is_input=is_input)
        changed = [field for k, field in base.fields.items() if model.fields[k] != field]
        return _without(self.shared[id(base), is_input].name, changed, is_input=is_input)


def _without(interface: str, fields: list[Field], *, is_input: bool = False) -> str:
    names = " | ".join(json.dumps(property_name(field, is_input=is_input)) for field in fields)
    return f"Omit<{interface}, {names}>" if names else interface


def _printed_event(event: Event, interfaces: _Interfaces) -> PrintedEvent:
    received = interfaces.of(event.input.name, event.input, is_input=True)
    received.bases.insert(0, "FromHost")
    received.members.insert(0, f'hookEventName: "{event.name}";')
    if event.has_tool:
        received.members.append("/** The call in the same terms on every host. */\ntool: Tool;")
    answer = interfaces.of(event.output.name, event.output, is_input=False)
    answer.bases.insert(0, f'Answering<"{event.name}">')
    constant = f"{event.name}_" if event.name in _VALUES else event.name
    verbs = [_printed_verb(event, verb) for verb in event.verbs.values()]
    return PrintedEvent(event.name, constant, received, answer, verbs)


def _printed_verb(event: Event, verb: Verb) -> VerbMethod:
    values = {name: json.dumps(value) for name, value in verb.sets.items()}
    values |= {verb.reason: "reason"} if verb.reason else {}
    rest = _without(event.output.name, [event.outputs[name] for name in values])
    return VerbMethod(
        key(camel(verb.name)),
        verb.description,
        parameters=[*["reason: string"] * bool(verb.reason), f"more?: {rest}"],
        entries=["...more", *(f"{key(camel(name))}: {value}" for name, value in values.items())],
    )
