"""Translates an input or an output between the neutral spellings and the hosts' dialects."""

import json

from hookgen.errors import HookgenError, UsageError
from hookgen.payloads.answers import read_answer
from hookgen.payloads.identifying import Identity, require_event
from hookgen.payloads.validating import neutral_findings, neutral_names
from hookgen.reading import Json
from hookgen.schema.examples import example_values, wire_payload
from hookgen.schema.model import Event, Host, Schema
from hookgen.schema.tables import catalog_table, event_table
from hookgen_runtime._decode import PayloadError, camel, decode, spellings
from hookgen_runtime._encode import encode

CASES = ("snake", "camel")


def convert(
    schema: Schema, identity: Identity, body: Json, to: str
) -> tuple[Json | str, list[str]]:
    """The translation and the warnings. `to` is one of `CASES` or a host."""
    event = identity.event
    target = None if to.lower() in CASES else schema.host(to)
    if target:
        require_event(target, event)
    spell = camel if to.lower() == "camel" else str
    if identity.host and identity.direction == "input":
        values, unknown = _neutral_input(schema, event, identity.host, body)
        if target is None:
            return {**{spell(name): value for name, value in values.items()}, **unknown}, []
        form = target.wires[event.name].forms[0]
        lost = values.keys() - {key.field for key in form.payload.keys} - {"hook_event_name"}
        nullable = {key.field for key in form.payload.keys if "null" in key.schema.get("type", "")}
        payload = wire_payload(
            form, {k: v for k, v in values.items() if v is not None or k in nullable}
        )
        return {**unknown, **payload}, [
            f"{target.title} does not send {name}." for name in sorted(lost)
        ]
    answer, warnings = _neutral_output(schema, event, identity.host, body)
    if target is None:
        return {spell(name): value for name, value in answer.items()}, warnings
    call = example_values(target, event)
    reply = encode(catalog_table(schema), event_table(schema, event), target.name, answer, call)
    if reply.status:
        reply.warnings.append(
            f"{target.title} takes this as exit status {reply.status}, with the reason on stderr."
        )
    return reply.body, [*warnings, *reply.warnings]


def _neutral_input(schema: Schema, event: Event, host: Host, body: Json) -> tuple[Json, Json]:
    """The fields in the schema's order, and the keys that are no field. Nothing is dropped."""
    table = event_table(schema, event)
    try:
        values = decode(table, host.name, body)
    except PayloadError as error:
        raise HookgenError(f"This is no {event.name} input: {error}.") from None
    names = spellings(table, host.name)
    unread = {names[key]: value for key, value in body.items() if key in names}
    ordered = {
        name: values.get(name, unread.get(name)) for name in event.inputs if name in values | unread
    }
    return ordered, {key: value for key, value in body.items() if key not in names}


def _neutral_output(
    schema: Schema, event: Event, host: Host | None, body: Json
) -> tuple[Json, list[str]]:
    if host is not None:
        reading = read_answer(schema, host, event, body)
        return reading.stated, list(map(str, reading.findings))
    findings = neutral_findings(event, body)
    if not findings:
        return {neutral_names(event)[key]: value for key, value in body.items()}, []
    readings = [read_answer(schema, one, event, body) for one in schema.hosts_with(event)]
    clean = [reading.stated for reading in readings if not reading.findings]
    if len({json.dumps(stated, sort_keys=True) for stated in clean}) == 1:
        return clean[0], []
    raise UsageError(
        f"{findings[0]}\nIf this answer is in a host's dialect, name the host with --host."
    )
