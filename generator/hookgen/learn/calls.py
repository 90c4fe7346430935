"""Reads recordings, and finds each one's place in the schema."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from hookgen.errors import HookgenError, shown
from hookgen.files.json_text import Json, read_json
from hookgen.learn.names import is_key_name
from hookgen.learn.report import Report
from hookgen.runtime import PayloadError, Tool, decode, spelt_event
from hookgen.schema.model import Event, Form, Host, Schema, Wire
from hookgen.schema.tables import catalog_table, event_table
from hookgen.simulator.recording_format import checked_recording


@dataclass(frozen=True)
class RecordedCall:
    host: Host
    event: Event
    form: Form
    payload: Json
    values: Json  # the neutral fields, or none if the payload lacks a required one
    tool: Tool


def read_calls(schema: Schema, paths: list[Path], report: Report) -> list[RecordedCall]:
    """The recordings that the schema has a place for. The others are reported."""
    calls = []
    unplaced: Counter[tuple[str, str]] = Counter()
    for path in paths:
        try:
            recording = checked_recording(read_json(path), shown(path))
        except HookgenError as error:
            report.warn(f"{error} This recording was skipped.")
            continue
        host = schema.hosts.get(recording["host"])
        if host and recording["event"] in host.wires:
            calls.append(_call(schema, host, recording["event"], recording["payload"], report))
        else:
            unplaced[recording["host"], recording["event"]] += 1
    if not calls and not unplaced:
        raise HookgenError("\n".join([*report.warnings, "No recording could be read."]))
    for (host_name, event_name), count in sorted(unplaced.items()):
        report.warn(_unplaced(schema, host_name, event_name, count))
    return calls


def _call(schema: Schema, host: Host, name: str, payload: Json, report: Report) -> RecordedCall:
    catalog = catalog_table(schema)
    try:
        values = decode(catalog, event_table(schema, schema.events[name]), host.name, payload)
    except PayloadError as error:
        values = {}
        lacking = error.missing_field or "a required field"
        report.warn(
            f"{name} on {host.name}: a payload has no usable {lacking}, so no hook can read it. "
            "If the host renamed the key, map the new key to that field with x-field."
        )
    form = _form_of(host.wires[name], payload, spelt_event(catalog, payload))
    tool = Tool(catalog, host.name, values)
    return RecordedCall(host, schema.events[name], form, payload, values, tool)


def _form_of(wire: Wire, payload: Json, spelt: str | None) -> Form:
    """A form that never named its event may have started to, so its keys count too."""
    named = wire.form_named(spelt)

    def fit(form: Form) -> tuple[int, bool]:
        keys = [key for key in form.payload.keys if key.path[0] in payload]
        return sum(key.const in (None, payload[key.path[0]]) for key in keys), form is named

    return named if named.name == spelt else max(wire.forms, key=fit)


def _unplaced(schema: Schema, host: str, event: str, count: int) -> str:
    host_shown, event_shown = (one if is_key_name(one) else "(withheld)" for one in (host, event))
    skipped = f"Recordings skipped: {count}."
    if host not in schema.hosts:
        return f"The schema has no host {host_shown}. {skipped}"
    return (
        f"The schema has no event {event_shown} on {host}. {skipped} A payload doesn't show "
        'which answers the host obeys, so add the event by hand: see "Add an event to a host" '
        "in docs/schema.md."
    )
