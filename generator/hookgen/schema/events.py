"""Describes the neutral events: each pair of `<Event>Input` and `<Event>Output` definitions."""

import keyword
import re
from collections.abc import Collection

from hookgen.errors import did_you_mean
from hookgen.reading import Json
from hookgen.schema.document import Document, Node
from hookgen.schema.model import Event, Field, Verb
from hookgen.schema.naming import attribute, letters, snake
from hookgen.schema.resolving import resolved

_ALWAYS_READ = ("hook_event_name", "session_id", "cwd")  # the runtime relies on these
_NOT_ON_A_MODEL = ("anyOf", "enum", "const", "items")


def describe_events(document: Document) -> dict[str, Event]:
    definitions = document.root.child("$defs").members()
    referred = set(re.findall(r"'#/\$defs/(\w+)'", repr(document.root.value["$defs"])))
    events: dict[str, Event] = {}
    for key, node in definitions.items():
        match = re.fullmatch("(.+)(Input|Output)", key)
        if match is None:
            continue
        name = match[1]
        other = name + ("Output" if match[2] == "Input" else "Input")
        if other not in definitions and key not in referred:
            hint = did_you_mean(key, definitions.keys() - {key}, cutoff=0.85)
            raise node.error(f"an event needs both definitions. Add {other}.{hint}")
        if other in definitions and match[2] == "Input":
            _check_name(name, node, events)
            events[name] = _event(name, node, definitions[other])
    if not events:
        raise document.root.child("$defs").error("no event is defined.")
    return events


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


def _event(name: str, input_node: Node, output_node: Node) -> Event:
    inputs, outputs = _fields(input_node), _fields(output_node)
    for field in _ALWAYS_READ:
        if field not in inputs:
            raise input_node.error(f"every input needs {field}. Take in #/$defs/Envelope by allOf.")
    _check_outputs(output_node, inputs, outputs)
    keywords = output_node.keywords()
    rules = [rule for layer in output_node.layers() for rule in layer.child("x-rules").items()]
    for rule in rules:
        check_rewrite(rule, outputs)
    verbs = keywords["x-verbs"].members() if "x-verbs" in keywords else {}
    return Event(
        name=name,
        description=input_node.get("description", ""),
        output_description=output_node.get("description", ""),
        inputs=inputs,
        outputs=outputs,
        verbs={key: _verb(key, verb, outputs) for key, verb in verbs.items()},
        rules=[rule.value for rule in rules],
        denial=_denial(keywords["x-denial"], inputs, outputs) if "x-denial" in keywords else {},
        ends_session=input_node.get("x-ends-session", False),
    )


def _fields(model: Node) -> dict[str, Field]:
    for key, node in model.keywords().items():
        if key in _NOT_ON_A_MODEL:
            raise node.error(f"hookgen can't honour {key} on a whole input or output.")
    properties, required = model.properties(), model.required()
    for name in required:
        model.must_be_in(properties, "field to require", name)
    fields: dict[str, Field] = {}
    by_letters: dict[str, str] = {}
    for name, node in properties.items():
        twin = by_letters.setdefault(letters(attribute(name)), name)
        if twin != name:
            raise node.error(
                f"the fields {twin} and {name} would have one Python name. Rename one."
            )
        fields[name] = Field(name, attribute(name), resolved(node), name in required)
    return fields


def _check_outputs(model: Node, inputs: dict[str, Field], outputs: dict[str, Field]) -> None:
    for name, node in model.properties().items():
        field = outputs[name]
        if field.always_set:
            raise node.error(
                "an output field can't be required or have a default: unset is silence."
            )
        if "x-explains" in field.schema:
            node.must_be_in(outputs, "output field", field.schema["x-explains"])
        if "x-replaces" in field.schema:
            node.must_be_in(inputs, "input field", field.schema["x-replaces"])
        if field.schema.get("x-merge") == "join" and field.schema.get("type") not in (
            "string",
            "array",
        ):
            raise node.error("only a string or an array can be merged by join.")
        if field.schema.get("x-merge") == "strictest":
            values = (
                [True, False] if field.schema.get("type") == "boolean" else field.schema.get("enum")
            )
            if not values or any(value not in field.schema.get("x-order", []) for value in values):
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


def _denial(node: Node, inputs: dict[str, Field], outputs: dict[str, Field]) -> Json:
    _check_field_names(node.child("answer"), outputs)
    if node.get("unless"):
        node.child("unless").must_be_in(inputs, "input field")
    return dict(node.value)
