"""Makes example values and payloads out of the schema."""

from typing import Any

from hookgen.files.json_text import Json
from hookgen.runtime import payload_of
from hookgen.schema.emulation_tables import sent_key
from hookgen.schema.model import Event, Form, Host, ToolEntry, WireKey

_PLAIN: Json = {
    "string": "text",
    "integer": 1,
    "number": 1,
    "boolean": True,
    "array": [],
    "object": {},
}


def example_of(schema: Json) -> Any:
    if "const" in schema:
        return schema["const"]
    if given := schema.get("examples") or schema.get("enum"):
        return given[0]
    if "anyOf" in schema:
        return example_of(schema["anyOf"][0])
    if "properties" in schema:
        return {
            key: example_of(schema["properties"].get(key, {})) for key in schema.get("required", [])
        }
    kinds = schema.get("type", "string")
    return schema.get("minimum", _PLAIN.get(kinds if isinstance(kinds, str) else kinds[0]))


def example_tool(host: Host, kind: str) -> tuple[str, ToolEntry] | None:
    """The name and the entry of the host's usual tool of this kind."""
    tools = host.tools.names.items()
    return next(((name, t) for name, t in tools if t.kind == kind and t.example is not None), None)


def example_values(host: Host, event: Event) -> Json:
    """For an event about a tool: a harmless call of the host's shell, as neutral fields."""
    found = example_tool(host, "shell") if event.has_tool else None
    if found is None or event.name not in host.wires:
        return {}
    values = {"tool_name": found[0], "tool_input": found[1].example}
    for key in host.wires[event.name].forms[0].payload.keys:
        if key.field == "tool_response":
            values[key.field] = _example(key, event)
    if found[1].example_result is not None and "tool_response" in event.inputs:
        values["tool_response"] = found[1].example_result
    return values


def example_payload(host: Host, event: Event, form: Form, values: Json | None = None) -> Json:
    """What this host would send, holding these neutral values."""
    is_usual = form is host.wires[event.name].forms[0]
    usual = example_values(host, event).items()
    own = {key.field for key in form.payload.keys if "examples" in key.schema and not is_usual}
    given = {**{name: value for name, value in usual if name not in own}, **(values or {})}
    filled = {
        key.dotted: _example(key, event)
        for key in form.payload.keys
        if key.required or "examples" in key.schema
    }
    return wire_payload(event, form, given, filled)


def wire_payload(event: Event, form: Form, values: Json, filler: Json | None = None) -> Json:
    """Neutral values under this form's keys. `filler` gives, by key, what they leave out."""
    keys = [sent_key(event, key) for key in form.payload.keys if key.written]
    for key in keys:
        if filler and (place := ".".join(key["path"])) in filler:
            key["filler"] = filler[place]
    return payload_of(keys, values)


def _example(key: WireKey, event: Event) -> Any:
    neutral = event.inputs[key.field].schema if key.field else {}
    return example_of(
        neutral if "examples" in neutral and "examples" not in key.schema else key.schema
    )
