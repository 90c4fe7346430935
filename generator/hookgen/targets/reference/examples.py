"""Chooses the answers that the reference shows, and spells them as each host gets them."""

from dataclasses import dataclass

from hookgen.files.json_text import Json
from hookgen.runtime import Catalog, EventTable, encode
from hookgen.schema.examples import example_of, example_values
from hookgen.schema.model import Event, Host, Schema
from hookgen.schema.support import UNSUPPORTED, support


@dataclass(frozen=True)
class WireExample:
    answer: Json
    body: Json
    what: str  # such as "a deny"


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


def wire_examples(
    catalog: Catalog, table: EventTable, host: Host, event: Event, preferred: Json
) -> list[WireExample]:
    first = _first_example(catalog, table, host, event, preferred)
    others = _replacement_examples(catalog, table, host, event)
    return [first, *(one for one in others if one.answer != first.answer)] if first else others


def _first_example(
    catalog: Catalog, table: EventTable, host: Host, event: Event, preferred: Json
) -> WireExample | None:
    """The preferred answer if the host takes it whole, or else another that it honours."""
    wire = table["wires"][host.name]
    others = (
        {name: example_of(event.outputs[name].schema)}
        for name in honoured_fields(host, event)
        if name not in wire.get("converts", {})
    )
    for answer in () if "channel" in wire else (preferred, *others):
        reply = encode(catalog, table, host.name, answer, example_values(host, event))
        if reply.body and isinstance(reply.body, dict) and not reply.gaps:
            return WireExample(answer, reply.body, _named(event, answer))
    return None


def _replacement_examples(
    catalog: Catalog, table: EventTable, host: Host, event: Event
) -> list[WireExample]:
    """An answer for each field that replaces a part of the call, such as its result."""
    call = example_values(host, event)
    mcp_call = call | {"tool_name": host.tools.mcp_name.format(server="server", tool="tool")}
    examples = []
    for name, field in event.outputs.items():
        if "replaces" not in field.behaviour or not _honours(host, event, name):
            continue
        answer = {name: example_of(field.schema)}
        for values, whose in ((call, ""), (mcp_call, " for an MCP tool")):
            body = encode(catalog, table, host.name, answer, values).body
            if body and isinstance(body, dict):
                what = f"an answer that sets `{field.attribute}`{whose}"
                examples.append(WireExample(answer, body, what))
                break
    return examples


def _named(event: Event, answer: Json) -> str:
    verb = next((v.name for v in event.verbs.values() if v.sets.items() <= answer.items()), None)
    if verb is None:
        return f"an answer that sets `{event.outputs[next(iter(answer))].attribute}`"
    words = verb.replace("_", " ")
    return (
        f"a request to {words}" if " " in words else f"{'an' if verb[0] in 'aeiou' else 'a'} {verb}"
    )


def honoured_fields(host: Host, event: Event) -> list[str]:
    return [name for name in _lone_fields(event) if _honours(host, event, name)]


def _lone_fields(event: Event) -> list[str]:
    """Those that mean something alone, with the event's own before the common ones."""
    return [name for name, f in reversed(event.outputs.items()) if "explains" not in f.behaviour]


def _honours(host: Host, event: Event, field: str) -> bool:
    return support(host, event, field).level != UNSUPPORTED
