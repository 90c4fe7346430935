"""Tells what a document is: an input or an output, of which event, from which host."""

from dataclasses import dataclass
from typing import Any, Literal

from hookgen.errors import HookgenError, UsageError, did_you_mean
from hookgen.files.json_text import Json
from hookgen.runtime import event_of, recognise
from hookgen.schema.model import Event, Form, Host, Schema
from hookgen.schema.naming import letters
from hookgen.schema.tables import catalog_table

Direction = Literal["input", "output"]


@dataclass(frozen=True)
class Identity:
    direction: Direction
    event: Event
    host: Host | None  # None for an output that is in no host's dialect, or if none was named
    form: Form | None = None  # if the event was named in one of the host's own spellings


def identify(
    schema: Schema,
    body: Any,
    name: str,
    event: str | None,
    host: str | None,
    direction: Direction | None,
) -> Identity:
    """`name` is what errors call the document. The other arguments are what the user said."""
    if not isinstance(body, dict):
        raise HookgenError(f"{name} must hold one JSON object.")
    named_host = schema.host(host) if host else None
    direction = direction or _direction(schema, body)
    catalog = catalog_table(schema)
    told = event_of(catalog, body) if direction == "input" else _stamped_event(schema, body)
    if event is None and told is None:
        raise UsageError(f"{name} does not say which event it belongs to. Add --event.")
    if event is None and told not in schema.events:
        hint = did_you_mean(str(told), schema.events)
        raise HookgenError(
            f"{name} names the event {told!r}, which the schema does not have.{hint}"
        )
    found = schema.event(event or str(told))
    if named_host:
        require_event(named_host, found)
    elif direction == "input":
        candidates = [host.name for host in schema.hosts_with(found)]
        named_host = schema.hosts[recognise(catalog, candidates, body).host]
    forms = named_host.wires[found.name].forms if named_host and host else []
    return Identity(direction, found, named_host, next((f for f in forms if f.name == event), None))


def require_event(host: Host, event: Event) -> None:
    if event.name not in host.wires:
        raise HookgenError(
            f"{host.title} has no {event.name} event. `hookgen events` shows which hosts have it."
        )


def _direction(schema: Schema, body: Json) -> Direction:
    wires = [wire for host in schema.hosts.values() for wire in host.wires.values()]
    inputs = [name for event in schema.events.values() for name in event.inputs]
    inputs += [key.path[0] for wire in wires for form in wire.forms for key in form.payload.keys]
    outputs = [name for event in schema.events.values() for name in event.outputs]
    outputs += [key.path[0] for wire in wires for key in wire.answer.keys]
    keys = set(map(letters, body))
    is_input = len(keys & set(map(letters, inputs))) > len(keys & set(map(letters, outputs)))
    return "input" if is_input else "output"


def _stamped_event(schema: Schema, body: Json) -> str | None:
    wires = (wire for host in schema.hosts.values() for wire in host.wires.values())
    keys = {key.path[-1] for wire in wires for key in wire.answer.keys if key.is_stamp}
    stamps = (part.get(key) for part in body.values() if isinstance(part, dict) for key in keys)
    name = next((stamp for stamp in stamps if isinstance(stamp, str)), None)
    return name and schema.wire_names().get(name, name)
