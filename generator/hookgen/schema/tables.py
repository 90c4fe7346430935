"""Boils the description down to the tables that the runtime interprets."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import lru_cache
from typing import TypeVar

from hookgen.files.json_text import Json
from hookgen.runtime import (
    Catalog,
    Derive,
    EventTable,
    FieldTable,
    HostRequirements,
    HostTable,
    SdkTable,
    TextLimit,
    ToolTable,
    WireTable,
    Write,
    camel,
)
from hookgen.schema.model import INERT, Definition, Event, Field, Host, Schema, Wire, WireKey
from hookgen.schema.model.building import from_json
from hookgen.schema.resolving import lenient_rule, strict_rule

_Table = TypeVar("_Table", bound=Mapping[str, object])
_EVENT_NAME = "hook_event_name"


@lru_cache(maxsize=4)
def catalog_table(schema: Schema) -> Catalog:
    """Every caller gets the same table, so none may change it."""
    wires = [item for host in schema.hosts.values() for item in host.wires.items()]
    sent = (key for _, wire in wires for form in wire.forms for key in form.payload.keys)
    event_keys = [key.dotted for key in sent if key.field == _EVENT_NAME]
    return Catalog(
        hosts={name: _host(schema, host) for name, host in schema.hosts.items()},
        names={spelt: name for spelt, name in schema.wire_names().items() if spelt != name},
        event_keys=list(dict.fromkeys([_EVENT_NAME, camel(_EVENT_NAME), *event_keys])),
        signatures=_signatures(schema),
    )


def event_table(schema: Schema, event: Event) -> EventTable:
    """The table's `wires` are cached and shared, so a caller must not change them."""
    table = EventTable(
        name=event.name,
        input=input_fields(event.input),
        output=output_fields(event.output),
        wires=_wire_tables(schema, event.name),
    )
    if event.output.rules:
        table["rules"] = event.output.rules
    if event.denial:
        table["denial"] = event.denial
    if event.ends_session:
        table["ends_session"] = True
    if event.also_calls:
        table["also_calls"] = event.also_calls
    if event.file_baseline:
        table["file_baseline"] = event.file_baseline
    return table


@lru_cache(maxsize=128)
def _wire_tables(schema: Schema, event: str) -> dict[str, WireTable]:
    hosts = (host for host in schema.hosts.values() if event in host.wires)
    return {host.name: wire_table(host.wires[event]) for host in hosts}


def input_fields(model: Definition) -> dict[str, FieldTable]:
    return {name: _field(f, lenient_rule(f.schema)) for name, f in model.fields.items()}


def output_fields(model: Definition) -> dict[str, FieldTable]:
    return {name: _field(f, strict_rule(f.schema)) for name, f in model.fields.items()}


def _trimmed(kind: type[_Table], table: _Table) -> _Table:
    """Leave out what is empty, which the runtime assumes anyway."""
    return from_json({key: value for key, value in table.items() if value}, kind)


def _field(field: Field, rule: Json) -> FieldTable:
    attribute = "" if field.attribute == field.name else field.attribute
    table = _trimmed(
        FieldTable, FieldTable(attribute=attribute, rule=rule, required=field.required)
    )
    if field.default is not None:
        table["default"] = field.default
    return table | field.behaviour


def wire_table(wire: Wire) -> WireTable:
    sent = [key for form in wire.forms for key in form.payload.keys]
    written = [key for key in wire.answer.keys if key.written]
    converted = [(key.field, key.convert) for key in written]
    converted += [(one.stands_for, one.convert) for one in wire.equivalents]
    table = WireTable(
        reads={
            key.dotted: key.field
            for key in sent
            if key.field and key.dotted not in (key.field, camel(key.field))
        },
        derives=_derives(wire),
        converts={field: converter for field, converter in converted if field and converter},
        writes=[_write(key) for key in written if key.field or key.is_stamp or key.sent],
        inert=[key.field for key in written if key.field and key.evidence in INERT],
        equivalents=[equivalent.rule for equivalent in wire.equivalents],
        channel=wire.channel,
        skipped=wire.skipped,
        callback=wire.callback or "",
        arrives_as=wire.arrives_as or "",
    )
    if wire.status_too:
        table["status_too"] = wire.status_too
    return _trimmed(WireTable, table)


def _derives(wire: Wire) -> list[Derive]:
    """What only some forms derive is tied to their names."""
    shared = [d for d in wire.forms[0].derives if all(d in form.derives for form in wire.forms)]
    own: list[Derive] = [
        {**d, "form": form.name} for form in wire.forms for d in form.derives if d not in shared
    ]
    return [*own, *shared]


def _write(key: WireKey) -> Write:
    if key.field is None:
        return from_json({"path": key.dotted, "const": key.const, **key.sent}, Write)
    return _trimmed(Write, Write(path=key.dotted, field=key.field, values=key.values))


def _host(schema: Schema, host: Host) -> HostTable:
    tools: dict[str, ToolTable] = {}
    for name, tool in host.tools.names.items():
        spellings = [name, *tool.aliases]
        entry: ToolTable = {**tool.view, "aliases": spellings} if tool.aliases else tool.view
        tools |= dict.fromkeys(spellings, entry)
    habits: HostRequirements = {
        "strict": host.answers.unknown_keys == "void",
        "always_answer": host.answers.always,
        "context_tags": host.answers.context_tags,
        "root_variables": host.loading.variables,
        "limits": [
            TextLimit(field=x.field, events=x.events, most=x.most, unit=x.unit, past=x.past)
            for x in host.limits
            if x.field
        ],
    }
    if host.sdk:
        ending = (wire for name, wire in host.wires.items() if schema.events[name].ends_session)
        closing = [wire.callback for wire in ending if wire.callback]
        habits["sdk"] = _trimmed(
            SdkTable, from_json(asdict(host.sdk) | {"closing": closing}, SdkTable)
        )
    if host.config.kept_folder and host.config.start_variable:
        habits["kept_folder"] = {
            "variable": host.config.start_variable,
            "path": host.config.kept_folder,
        }
    return {
        "marks": host.recognition.marks,
        "environment": host.recognition.environment,
        "tools": tools,
        "setup_paths": host.setup_paths,
        **host.tools.naming,
        **_trimmed(HostRequirements, habits),
    }


def _signatures(schema: Schema) -> list[tuple[str, list[str]]]:
    """For each payload that does not name its event, the keys that tell it from the others."""
    nameless = [
        (event, [key.dotted for key in form.payload.keys if key.required])
        for host in schema.hosts.values()
        for event, wire in host.wires.items()
        for form in wire.forms
        if not any(key.field == _EVENT_NAME for key in form.payload.keys)
    ]
    shared = {key for _, keys in nameless for key in keys if all(key in k for _, k in nameless)}
    telling = {
        (event, *(key for key in keys if key not in shared)): None for event, keys in nameless
    }
    ranked = sorted(telling, key=lambda signature: -len(signature))
    return [(event, keys) for event, *keys in ranked if keys]
