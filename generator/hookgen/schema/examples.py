"""Makes example values and payloads out of the schema."""

from datetime import datetime
from typing import Any

from hookgen.reading import Json
from hookgen.schema.model import Event, Form, Host, WireKey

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


def example_tool(host: Host, kind: str) -> tuple[str, Json] | None:
    """The name and the entry of the host's usual tool of this kind."""
    tools = host.tools["names"].items()
    return next(((name, t) for name, t in tools if t["kind"] == kind and "example" in t), None)


def example_values(host: Host, event: Event) -> Json:
    """For an event about a tool: a harmless call of the host's shell, as neutral fields."""
    found = example_tool(host, "shell") if event.has_tool else None
    if found is None or event.name not in host.wires:
        return {}
    values = {"tool_name": found[0], "tool_input": found[1]["example"]}
    for key in host.wires[event.name].forms[0].payload.keys:
        if key.field == "tool_response":
            values[key.field] = _example(key, event)
    if "example_result" in found[1] and "tool_response" in event.inputs:
        values["tool_response"] = found[1]["example_result"]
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
    return wire_payload(form, given, filled)


def wire_payload(form: Form, values: Json, filler: Json | None = None) -> Json:
    """Neutral values under this form's keys. `filler` gives, by key, what they leave out."""
    payload: Json = {}
    for key in (key for key in form.payload.keys if key.written):
        if "const" in key.schema:
            value = key.schema["const"]
        elif key.field in values:
            value = values[key.field]
        elif filler and key.dotted in filler:
            value = filler[key.dotted]
        else:
            continue
        key.put(payload, _as_sent(key, value))
    return payload


def _example(key: WireKey, event: Event) -> Any:
    neutral = event.inputs[key.field].schema if key.field else {}
    return example_of(
        neutral if "examples" in neutral and "examples" not in key.schema else key.schema
    )


def _as_sent(key: WireKey, value: Any) -> Any:
    if key.field == "timestamp" and key.schema.get("type") == "integer" and isinstance(value, str):
        try:
            return round(datetime.fromisoformat(value.replace("Z", "+00:00")).timestamp() * 1000)
        except ValueError:
            return value
    return key.own_word(value)
