"""Checks an input as the runtime would read it, and an output as a host would."""

from dataclasses import dataclass, field

from hookgen.errors import UsageError, nearest
from hookgen.files.json_text import Json
from hookgen.runtime import CONVERTERS, PayloadError, camel, decode, spellings, spelt_event
from hookgen.schema.model import Event, Host, Schema
from hookgen.schema.resolving import lenient_rule, strict_rule
from hookgen.schema.tables import catalog_table, event_table
from hookgen.simulator.answers import read_answer
from hookgen.simulator.identify import Identity
from hookgen.simulator.violations import Violation, value_violations


@dataclass
class Validation:
    """Notes are about what does no harm, such as a key that only `raw` will hold."""

    violations: list[Violation] = field(default_factory=list)
    notes: list[Violation] = field(default_factory=list)


def validate(schema: Schema, identity: Identity, body: Json) -> Validation:
    event, host = identity.event, identity.host
    if host is None:
        if any(key in body for key in _dialect_keys(schema, event)):
            raise UsageError("Hosts read this answer in different ways. Name the host with --host.")
        return Validation(neutral_violations(event, body))
    if identity.direction == "input":
        return _check_input(schema, event, host, body)
    reading = read_answer(schema, host, event, body, identity.form)
    return Validation(reading.violations, reading.notes)


def _dialect_keys(schema: Schema, event: Event) -> set[str]:
    keys = {
        key.path[0]
        for host in schema.hosts_with(event)
        for key in host.wires[event.name].answer.keys
    }
    return keys - set(event.outputs)


def neutral_names(event: Event) -> dict[str, str]:
    """Each spelling of an output field, to its name."""
    return {key: name for name in event.outputs for key in (camel(name), name)}


def neutral_violations(event: Event, body: Json) -> list[Violation]:
    names = neutral_names(event)
    violations: list[Violation] = []
    for key, value in body.items():
        if key in names:
            violations += value_violations(
                strict_rule(event.outputs[names[key]].schema), value, (key,)
            )
        else:
            fix = " or ".join(nearest(key, event.outputs))
            expected = f"expected a field of {event.name}Output"
            violations.append(Violation((key,), expected, f"Write {fix}" if fix else "Remove it"))
    return violations


def _check_input(schema: Schema, event: Event, host: Host, body: Json) -> Validation:
    catalog, table = catalog_table(schema), event_table(schema, event)
    names = spellings(table, host.name)
    wire = host.wires.get(event.name)
    sent = {key.path[0] for form in wire.forms for key in form.payload.keys} if wire else set()
    found = Validation()
    for key, value in body.items():
        if key not in names and key not in sent:
            close = nearest(key, names.keys() - body.keys(), cutoff=0.85)
            expected = f"this is not a field of {event.name}Input"
            (found.violations if close else found.notes).append(
                Violation(
                    (key,),
                    expected,
                    f"Write {close[0]}" if close else "A handler finds it in `raw`",
                )
            )
        elif key in names and value is not None:
            own = event.inputs[names[key]].schema
            value = CONVERTERS[own["x-convert"]](value) if "x-convert" in own else value
            wrong_type = list(value_violations(lenient_rule(own), value, (key,)))
            found.violations += wrong_type
            found.notes += [] if wrong_type else value_violations(strict_rule(own), value, (key,))
    spelt = spelt_event(catalog, body)
    if spelt and schema.wire_names().get(spelt, spelt) != event.name:
        found.violations.append(
            Violation((), f"expected {event.name}, but it names {spelt}", "Check --event")
        )
    try:
        decode(catalog, table, host.name, body)
    except PayloadError as error:
        if name := error.missing_field:
            found.violations.append(
                Violation((name,), "expected this key, which is missing", "Add it")
            )
    return found
