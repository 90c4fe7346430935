"""Boils the description down to the tables that the runtime interprets."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from hookgen.reading import Json
from hookgen.schema.model import INERT, Event, Field, Host, Schema, Wire, WireKey
from hookgen.schema.resolving import lenient_rule, strict_rule

if TYPE_CHECKING:
    from hookgen_runtime._tables import Catalog, EventTable

_TOOL_KEYS = ("kind", "command", "command_arguments", "cwd", "paths", "patch", "result")
_FIELD_KEYWORDS = ("convert", "merge", "order", "explains", "replaces")
_REWRITE_KEYS = ("when", "set", "add", "note")


def catalog_table(schema: Schema) -> Catalog:
    return {
        "hosts": {name: cast(Any, _host(host)) for name, host in schema.hosts.items()},
        "names": {spelt: name for spelt, name in schema.wire_names().items() if spelt != name},
        "closing_callbacks": [
            wire.callback
            for host in schema.hosts.values()
            for event, wire in host.wires.items()
            if wire.callback and schema.events[event].ends_session
        ],
        "signatures": _signatures(schema),
    }


def event_table(schema: Schema, event: Event) -> EventTable:
    table = {
        "name": event.name,
        "input": {name: _field(f, lenient_rule(f.schema)) for name, f in event.inputs.items()},
        "output": {name: _field(f, strict_rule(f.schema)) for name, f in event.outputs.items()},
        "wires": {host.name: _wire(host.wires[event.name]) for host in schema.hosts_with(event)},
    }
    extras = _filled(rules=event.rules, denial=event.denial, ends_session=event.ends_session)
    return cast("EventTable", table | extras)


def _filled(**entries: Any) -> Json:
    return {key: value for key, value in entries.items() if value}


def _field(field: Field, rule: Json) -> Json:
    renamed = field.attribute != field.name
    table = _filled(attribute=renamed and field.attribute, rule=rule, required=field.required)
    if field.default is not None:
        table["default"] = field.default
    return table | _filled(**{key: field.schema.get(f"x-{key}") for key in _FIELD_KEYWORDS})


def _wire(wire: Wire) -> Json:
    sent = [key for form in wire.forms for key in form.payload.keys if key.field]
    written = [key for key in wire.answer.keys if key.written]
    return _filled(
        reads={key.dotted: key.field for key in sent if key.dotted not in _plain_names(key)},
        derives=_derives(wire),
        converts={
            **{key.field: key.schema["x-convert"] for key in written if "x-convert" in key.schema},
            **{rule["for"]: rule["convert"] for rule in wire.equivalents if "convert" in rule},
        },
        writes=[_write(key) for key in written if key.field or "const" in key.schema],
        inert=[key.field for key in written if key.evidence == INERT],
        equivalents=[{k: e[k] for k in _REWRITE_KEYS if k in e} for e in wire.equivalents],
        channel={key: value for key, value in wire.channel.items() if key != "evidence"},
        callback=wire.callback,
        arrives_as=wire.arrives_as,
    )


def _derives(wire: Wire) -> list[Json]:
    """What only some forms derive is tied to their names."""
    shared = [d for d in wire.forms[0].derives if all(d in form.derives for form in wire.forms)]
    own = [{**d, "form": form.name} for form in wire.forms for d in form.derives if d not in shared]
    return [*own, *shared]


def _plain_names(key: WireKey) -> tuple[str, str]:
    """The keys under which the runtime looks for a field unasked."""
    first, *rest = str(key.field).split("_")
    return str(key.field), first + "".join(word.capitalize() for word in rest)


def _write(key: WireKey) -> Json:
    if key.field is None:
        return {"path": key.dotted, "const": key.schema["const"]}
    return _filled(path=key.dotted, field=key.field, values=key.values)


def _host(host: Host) -> Json:
    tools: Json = {}
    for name, tool in host.tools["names"].items():
        spellings = [name, *tool.get("aliases", [])]
        entry = {key: tool[key] for key in _TOOL_KEYS if key in tool}
        tools |= dict.fromkeys(spellings, entry | _filled(aliases=spellings[1:] and spellings))
    table = {
        "marks": host.recognition["marks"],
        "environment": host.recognition.get("environment", []),
        "tools": tools,
    }
    return table | _filled(
        mcp=host.tools.get("mcp"),
        mcp_details=host.tools.get("mcp_details"),
        result=host.tools.get("result"),
        strict=host.answers["unknown_keys"] == "void",
        always_answer=host.answers.get("always"),
    )


def _signatures(schema: Schema) -> list[tuple[str, list[str]]]:
    """For each payload that does not name its event, the keys that tell it from the others."""
    nameless = [
        (event, [key.dotted for key in form.payload.keys if key.required])
        for host in schema.hosts.values()
        for event, wire in host.wires.items()
        for form in wire.forms
        if not any(key.field == "hook_event_name" for key in form.payload.keys)
    ]
    shared = {key for _, keys in nameless for key in keys if all(key in k for _, k in nameless)}
    telling = {
        (event, *(key for key in keys if key not in shared)): None for event, keys in nameless
    }
    ranked = sorted(telling, key=lambda signature: -len(signature))
    return [(event, keys) for event, *keys in ranked if keys]
