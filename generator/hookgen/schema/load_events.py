"""Describes the neutral events: each pair of `<Event>Input` and `<Event>Output` definitions."""

import keyword
import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from hookgen.errors import did_you_mean
from hookgen.files.json_text import Steps
from hookgen.runtime import Denial, Rewrite
from hookgen.schema.document import Document
from hookgen.schema.model import Definition, Event, Field, Verb
from hookgen.schema.model.building import from_json
from hookgen.schema.naming import attribute, letters, snake
from hookgen.schema.nodes import Node
from hookgen.schema.resolving import behaviour_of, resolved

_ALWAYS_READ = ("hook_event_name", "session_id", "cwd")  # the runtime relies on these
_NOT_ON_A_MODEL = ("anyOf", "enum", "const", "items")


def describe_events(document: Document) -> dict[str, Event]:
    definitions = document.root.child("$defs").members()
    referred = set(_references(document.root.value["$defs"]))
    events: dict[str, Event] = {}
    shared: dict[Steps, Definition] = {}
    for key, node in definitions.items():
        match = re.fullmatch("(.+)(Input|Output)", key)
        if match is None:
            continue
        name = match[1]
        other = name + ("Output" if match[2] == "Input" else "Input")
        if other not in definitions and f"#/$defs/{key}" not in referred:
            hint = did_you_mean(key, definitions.keys() - {key}, cutoff=0.85)
            raise node.error(f"an event needs both definitions. Add {other}.{hint}")
        if other in definitions and match[2] == "Input":
            _check_name(name, node, events)
            events[name] = _event(name, node, definitions[other], shared)
    if not events:
        raise document.root.child("$defs").error("no event is defined.")
    for name, event in events.items():  # an overlay may have removed the other event
        for item in definitions[f"{name}Input"].child("x-also-calls").items():
            if item.value not in events and did_you_mean(item.value, events, cutoff=0.9):
                item.must_be_in(events, "event")
        events[name] = replace(event, also_calls=[one for one in event.also_calls if one in events])
    return events


def _references(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        if isinstance(value.get("$ref"), str):
            yield value["$ref"]
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _references(item)


def _check_name(name: str, node: Node, others: Collection[str]) -> None:
    if (
        not re.fullmatch("[A-Z][A-Za-z0-9]*", name)
        or keyword.iskeyword(snake(name))
        or name == "Event"
    ):
        raise node.error(
            "an event's name must be in PascalCase, and neither Event nor a Python keyword."
        )
    for other in others:
        if other.lower() == name.lower():
            raise node.error(f"the events {other} and {name} differ only in letter case.")


def _event(
    name: str, input_node: Node, output_node: Node, shared: dict[Steps, Definition]
) -> Event:
    for model in (input_node, output_node):
        _check_model(model)
    received, answer = _definition(input_node, shared), _definition(output_node, shared)
    inputs, outputs = received.fields, answer.fields
    for field in _ALWAYS_READ:
        if field not in inputs:
            raise input_node.error(f"every input needs {field}. Add #/$defs/Envelope to its allOf.")
    _check_outputs(output_node, inputs, outputs)
    for rule in _rules(output_node):
        check_rewrite(rule, outputs)
    keywords = output_node.keywords()
    verbs = keywords["x-verbs"].members() if "x-verbs" in keywords else {}
    return Event(
        name=name,
        input=received,
        output=answer,
        verbs={key: _verb(key, verb, outputs) for key, verb in verbs.items()},
        denial=_denial(keywords["x-denial"], inputs, outputs) if "x-denial" in keywords else {},
        ends_session=input_node.get("x-ends-session", False),
        also_calls=input_node.get("x-also-calls", []),
        file_baseline=input_node.get("x-file-baseline", ""),
    )


def _definition(node: Node, described: dict[Steps, Definition]) -> Definition:
    if node.steps not in described:
        described[node.steps] = Definition(
            name=str(node.steps[-1]),
            description=node.get("description", ""),
            fields=_fields(node),
            rules=[from_json(rule.value, Rewrite) for rule in _rules(node)],
            bases=[_definition(base, described) for base in node.bases()],
        )
    return described[node.steps]


def _rules(model: Node) -> list[Node]:
    return [rule for layer in model.layers() for rule in layer.child("x-rules").items()]


def _check_model(model: Node) -> None:
    for key, node in model.keywords().items():
        if key in _NOT_ON_A_MODEL:
            raise node.error(f"hookgen does not support {key} on a whole input or output.")
    properties = model.properties()
    for name in model.required():
        model.must_be_in(properties, "field to require", name)


def _fields(model: Node) -> dict[str, Field]:
    properties, required = model.properties(), model.required()
    fields: dict[str, Field] = {}
    by_letters: dict[str, str] = {}
    for name, node in properties.items():
        twin = by_letters.setdefault(letters(attribute(name)), name)
        if twin != name:
            raise node.error(
                f"the fields {twin} and {name} would have the same name in Python. Rename one."
            )
        schema = resolved(node)
        fields[name] = Field(name, attribute(name), schema, name in required, behaviour_of(schema))
    return fields


def _check_outputs(model: Node, inputs: dict[str, Field], outputs: dict[str, Field]) -> None:
    for name, node in model.properties().items():
        field = outputs[name]
        if field.always_set:
            raise node.error(
                "an output field can't be required or have a default, because an unset field "
                "means no opinion."
            )
        behaviour, kind = field.behaviour, field.schema.get("type")
        if "explains" in behaviour:
            node.must_be_in(outputs, "output field", behaviour["explains"])
        if "replaces" in behaviour:
            node.must_be_in(inputs, "input field", behaviour["replaces"])
        if behaviour.get("merge") == "join" and kind not in ("string", "array"):
            raise node.error("only a string or an array can be merged by join.")
        if behaviour.get("merge") == "strictest":
            values = [True, False] if kind == "boolean" else field.schema.get("enum")
            if not values or any(value not in behaviour.get("order", []) for value in values):
                raise node.error(
                    "x-order must rank every value, from the mildest to the strictest."
                )


def check_rewrite(rule: Node, outputs: Collection[str]) -> None:
    for part in ("when", "set", "add"):
        _check_field_names(rule.child(part), outputs)


def _check_field_names(node: Node, outputs: Collection[str]) -> None:
    for name, member in node.members().items():
        member.must_be_in(outputs, "output field", name)


def _verb(name: str, node: Node, outputs: dict[str, Field]) -> Verb:
    if attribute(name) != name or name in (field.attribute for field in outputs.values()):
        raise node.error("a verb needs a snake_case name that no field or Python keyword has.")
    _check_field_names(node.child("sets"), outputs)
    if node.get("reason"):
        node.child("reason").must_be_in(outputs, "output field")
    return Verb(name, node.get("description"), node.get("sets"), node.get("reason"))


def _denial(node: Node, inputs: dict[str, Field], outputs: dict[str, Field]) -> Denial:
    _check_field_names(node.child("answer"), outputs)
    if node.get("unless"):
        node.child("unless").must_be_in(inputs, "input field")
    return from_json(node.value, Denial)
