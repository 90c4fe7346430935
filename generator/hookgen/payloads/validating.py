"""Checks an input as the runtime would read it, and an output as a host would."""

from dataclasses import dataclass, field

from hookgen.errors import UsageError, nearest
from hookgen.payloads.answers import read_answer
from hookgen.payloads.findings import Finding, value_findings
from hookgen.payloads.identifying import Identity
from hookgen.reading import Json
from hookgen.schema.model import Event, Host, Schema
from hookgen.schema.resolving import lenient_rule, strict_rule
from hookgen.schema.tables import event_table
from hookgen_runtime._decode import CONVERTERS, PayloadError, camel, decode, spellings
from hookgen_runtime._recognise import spelt_event


@dataclass
class Report:
    """Notes are about what does no harm, such as a key that only `raw` will hold."""

    findings: list[Finding] = field(default_factory=list)
    notes: list[Finding] = field(default_factory=list)


def validate(schema: Schema, identity: Identity, body: Json) -> Report:
    event, host = identity.event, identity.host
    if host is None:
        if any(key in body for key in _dialect_keys(schema, event)):
            raise UsageError(
                "Hosts read such an answer in different ways. Say whose it is with --host."
            )
        return Report(neutral_findings(event, body))
    if identity.direction == "input":
        return _check_input(schema, event, host, body)
    reading = read_answer(schema, host, event, body, identity.form)
    return Report(reading.findings, reading.notes)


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


def neutral_findings(event: Event, body: Json) -> list[Finding]:
    names = neutral_names(event)
    findings: list[Finding] = []
    for key, value in body.items():
        if key in names:
            findings += value_findings(strict_rule(event.outputs[names[key]].schema), value, (key,))
        else:
            fix = " or ".join(nearest(key, event.outputs))
            expected = f"expected a field of {event.name}Output"
            findings.append(Finding((key,), expected, f"Write {fix}" if fix else "Remove it"))
    return findings


def _check_input(schema: Schema, event: Event, host: Host, body: Json) -> Report:
    table = event_table(schema, event)
    names = spellings(table, host.name)
    wire = host.wires.get(event.name)
    sent = {key.path[0] for form in wire.forms for key in form.payload.keys} if wire else set()
    report = Report()
    for key, value in body.items():
        if key not in names and key not in sent:
            close = nearest(key, names.keys() - body.keys(), cutoff=0.85)
            expected = f"this is no field of {event.name}Input"
            (report.findings if close else report.notes).append(
                Finding(
                    (key,),
                    expected,
                    f"Write {close[0]}" if close else "A handler finds it in `raw`",
                )
            )
        elif key in names and value is not None:
            own = event.inputs[names[key]].schema
            value = CONVERTERS[own["x-convert"]](value) if "x-convert" in own else value
            wrong_type = list(value_findings(lenient_rule(own), value, (key,)))
            report.findings += wrong_type
            report.notes += [] if wrong_type else value_findings(strict_rule(own), value, (key,))
    spelt = spelt_event(body)
    if spelt and schema.wire_names().get(spelt, spelt) != event.name:
        report.findings.append(
            Finding((), f"expected {event.name}, but it names {spelt}", "Check --event")
        )
    try:
        decode(table, host.name, body)
    except PayloadError as error:
        name, _, cause = str(error).partition(" ")
        if cause == "is missing":
            report.findings.append(
                Finding((name,), "expected this key, which is missing", "Add it")
            )
    return report
