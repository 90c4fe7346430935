"""Translates an input or an output between the neutral spellings and the hosts' dialects."""

import json
from dataclasses import dataclass, field

from hookgen.errors import UsageError
from hookgen.files.json_text import Json
from hookgen.runtime import camel, encode, spellings
from hookgen.schema.examples import example_values, wire_payload
from hookgen.schema.model import Event, Host, Schema
from hookgen.schema.support import UNSUPPORTED, support
from hookgen.schema.tables import catalog_table, event_table
from hookgen.simulator.answers import read_answer
from hookgen.simulator.calls import decoded
from hookgen.simulator.identify import Identity, require_event
from hookgen.simulator.validate import neutral_names, neutral_violations

CASES = ("snake", "camel")


@dataclass
class Translation:
    body: Json | str
    warnings: list[str] = field(default_factory=list)
    is_faithful: bool = True  # False if the answer was faulty, or a refusal in it is lost


def convert(schema: Schema, identity: Identity, body: Json, to: str) -> Translation:
    """`to` is one of `CASES` or a host."""
    event = identity.event
    target = None if to.lower() in CASES else schema.host(to)
    if target:
        require_event(target, event)
    spell = camel if to.lower() == "camel" else str
    if identity.host and identity.direction == "input":
        values, unknown = _neutral_input(schema, event, identity.host, body)
        if target is None:
            return Translation({**{spell(k): v for k, v in values.items()}, **unknown})
        # A key with a fixed value only tells who sent the payload.
        keys = [key for form in identity.host.wires[event.name].forms for key in form.payload.keys]
        fixed = {key.path[0] for key in keys if "const" in key.schema}
        unknown = {name: value for name, value in unknown.items() if name not in fixed}
        return _input_for(schema, target, event, values, unknown)
    answer, faults = _neutral_output(schema, identity, body)
    if target is None:
        return Translation({spell(k): v for k, v in answer.items()}, faults, not faults)
    call = example_values(target, event)
    reply = encode(catalog_table(schema), event_table(schema, event), target.name, answer, call)
    warnings = [*faults, *reply.warnings]
    if reply.status:
        warnings.append(
            f"{target.title} takes this as exit status {reply.status}, with the reason on stderr."
        )
    loses_a_refusal = any(
        value in ("deny", "block") and support(target, event, name, value).level == UNSUPPORTED
        for name, value in answer.items()
    )
    return Translation(reply.body, warnings, not (faults or loses_a_refusal))


def _input_for(
    schema: Schema, target: Host, event: Event, values: Json, unknown: Json
) -> Translation:
    form = target.wires[event.name].forms[0]
    lost = values.keys() - {key.field for key in form.payload.keys} - {"hook_event_name"}
    nullable = {key.field for key in form.payload.keys if "null" in key.schema.get("type", "")}
    sent = {name: value for name, value in values.items() if value is not None or name in nullable}
    warnings = [f"{target.title} does not send {name}." for name in sorted(lost)]
    tool, hosts = str(values.get("tool_name")), catalog_table(schema)["hosts"]
    having = [name for name, host in hosts.items() if tool in host["tools"]]
    if having and target.name not in having:
        warnings.append(
            f"{target.title} has no tool named {tool}. `hookgen try --payload` translates tools."
        )
    return Translation({**unknown, **wire_payload(event, form, sent)}, warnings)


def _neutral_input(schema: Schema, event: Event, host: Host, body: Json) -> tuple[Json, Json]:
    """The fields in the schema's order, and the keys that are no field. Nothing is dropped."""
    values, _ = decoded(schema, host, event, body)
    names = spellings(event_table(schema, event), host.name)
    unread = {names[key]: value for key, value in body.items() if key in names}
    ordered = {
        name: values.get(name, unread.get(name)) for name in event.inputs if name in values | unread
    }
    return ordered, {key: value for key, value in body.items() if key not in names}


def _neutral_output(schema: Schema, identity: Identity, body: Json) -> tuple[Json, list[str]]:
    event = identity.event
    if identity.host is not None:
        reading = read_answer(schema, identity.host, event, body, identity.form)
        return reading.stated, list(map(str, reading.violations))
    violations = neutral_violations(event, body)
    if not violations:
        return {neutral_names(event)[key]: value for key, value in body.items()}, []
    readings = [read_answer(schema, one, event, body) for one in schema.hosts_with(event)]
    clean = [reading.stated for reading in readings if not reading.violations]
    if len({json.dumps(stated, sort_keys=True) for stated in clean}) == 1:
        return clean[0], []
    raise UsageError(
        f"{violations[0]}\nIf this answer is in a host's format, name the host with --host."
    )
