"""Chooses the answers that the reference shows, and spells them as each host gets them."""

import json
from dataclasses import dataclass

from hookgen.reading import Json
from hookgen.schema.examples import example_of
from hookgen.schema.model import Event, Host, Schema, Wire
from hookgen.schema.support import UNSUPPORTED, support


@dataclass(frozen=True)
class WireExample:
    answer: Json
    body: Json


def example_answer(schema: Schema, event: Event) -> Json:
    """What the first verb with a reason gives, or else the field that most hosts honour."""
    for verb in event.verbs.values():
        if verb.reason:
            return {**verb.sets, verb.reason: example_of(event.outputs[verb.reason].schema)}
    hosts = schema.hosts_with(event)
    best = max(
        _lone_fields(event),
        key=lambda name: sum(_honours(host, event, name) for host in hosts),
        default=None,
    )
    return {} if best is None else {best: example_of(event.outputs[best].schema)}


def wire_example(host: Host, event: Event, preferred: Json) -> WireExample | None:
    """The preferred answer if the host has keys for it, or else another that it honours."""
    wire = host.wires[event.name]
    converted = {key.field for key in wire.answer.keys if "x-convert" in key.schema}
    converted |= {rule["for"] for rule in wire.equivalents if "convert" in rule}
    others = (
        {name: example_of(event.outputs[name].schema)}
        for name in honoured_fields(host, event)
        if name not in converted
    )
    for answer in (preferred, *others):
        if body := _renamed(wire, answer):
            return WireExample(answer, body)
    return None


def honoured_fields(host: Host, event: Event) -> list[str]:
    return [name for name in _lone_fields(event) if _honours(host, event, name)]


def _lone_fields(event: Event) -> list[str]:
    """Those that mean something alone, with the event's own before the common ones."""
    return [name for name, f in reversed(event.outputs.items()) if "x-explains" not in f.schema]


def _honours(host: Host, event: Event, field: str) -> bool:
    return support(host, event, field).level != UNSUPPORTED


def _renamed(wire: Wire, answer: Json) -> Json:
    """Empty where it takes more than renaming. Generating can't ask the runtime; a test does."""
    if wire.channel or any(_may_apply(rule, answer) for rule in wire.equivalents):
        return {}
    body: Json = {}
    keys = [key for key in wire.answer.keys if key.written]
    for key in sorted(keys, key=lambda key: key.field is None):
        if key.field in answer:
            key.put(body, key.own_word(answer[str(key.field)]))
        elif key.field is None and "const" in key.schema and key.path[0] in body:
            key.put(body, key.schema["const"])
    return body


def _may_apply(rule: Json, answer: Json) -> bool:
    """A rule that only drops a decision, beside its reason, changes no key."""
    wanted = {name: value for name, value in rule["when"].items() if value is not None}
    is_met = all(
        name in answer and (value == {} or json.dumps(value) == json.dumps(answer[name]))
        for name, value in wanted.items()
    )
    return is_met and "note" in rule
