"""Prints one input or output as a plain JSON Schema 2020-12, for validators and other generators.

Stock tools read less of JSON Schema than hookgen's own document uses. So there is no reference, no
`allOf` and no `x-` keyword, and each type stands beside the keywords that depend on it.
"""

import json
from typing import Any, Literal

from hookgen.files.json_text import Json
from hookgen.schema.model import INERT, Event, Field, Form, Host, Schema, Wire, WireKey

Side = Literal["input", "output"]

_SIDES: tuple[Side, ...] = ("input", "output")
_DIALECT = "https://json-schema.org/draft/2020-12/schema"
# `format` is left out: hookgen does not check it, and strict validators refuse unknown ones.
_ANNOTATIONS = ("description", "deprecated", "default", "examples")
_KEYWORDS = {
    "string": ("minLength", "maxLength", "pattern"),
    "number": ("minimum", "maximum"),
    "integer": ("minimum", "maximum"),
    "object": ("properties", "required", "additionalProperties"),
    "array": ("items",),
    "boolean": (),
    "null": (),
}
_TYPE_NAMES = {str: "string", int: "integer", bool: "boolean", type(None): "null"}


def wire_schema(
    event: Event, side: Side, host: Host | None = None, form: Form | None = None
) -> Json:
    """With no host, the neutral form. With no form, the one that hookgen registers."""
    if host is None:
        model = event.input if side == "input" else event.output
        description, body = model.description, _neutral(model.fields, side)
    else:
        wire = host.wires[event.name]
        form = form or wire.forms[0]
        if side == "input":
            description = f"What {host.title} sends to a {form.name} hook."
            body = _payload(event, form)
        else:
            description = f"What {host.title} takes from a {form.name} hook.{_channel(wire)}"
            body = _answer(event, wire, form)
    title = f"{event.name}{side.title()}"
    return {"$schema": _DIALECT, "title": title, "description": description, **body}


def file_name(event: Event, side: Side, host: Host | None = None, form: Form | None = None) -> str:
    """The host is in the name, because a download loses its folder.

    Two forms may differ only in letter case, which some file systems ignore.
    """
    if host is None:
        return f"schemas/{event.name}.{side}.json"
    other = f".{form.name}" if form and form is not host.wires[event.name].forms[0] else ""
    return f"schemas/{host.name}.{event.name}{other}.{side}.json"


def wire_schema_files(schema: Schema) -> dict[str, str]:
    files = {}
    for event in schema.events.values():
        wires = [(h, form) for h in schema.hosts_with(event) for form in h.wires[event.name].forms]
        for host, form in [(None, None), *wires]:
            for side in _SIDES:
                text = json.dumps(wire_schema(event, side, host, form), indent=2) + "\n"
                files[file_name(event, side, host, form)] = text
    return files


def _object(side: Side) -> Json:
    return {"type": "object", "properties": {}, "additionalProperties": side == "input"}


def _neutral(fields: dict[str, Field], side: Side) -> Json:
    body = _object(side)
    for name, field in fields.items():
        _put(body, (name,), _plain(field.schema, side), field.required, side)
    return body


def _payload(event: Event, form: Form) -> Json:
    body = _object("input")
    for key in form.payload.keys:
        _put(body, key.path, _described(key, event.inputs, "input"), key.required, "input")
    return body


def _answer(event: Event, wire: Wire, form: Form) -> Json:
    body = _object("output")
    for key in [*wire.answer.keys, *(form.also_obeys.keys if form.also_obeys else [])]:
        value = _described(key, event.outputs, "output")
        if key.is_stamp and wire.arrives_as:
            value["enum"].append(wire.arrives_as)
        _put(body, key.path, value, key.required, "output")
    return body


def _put(body: Json, path: tuple[str, ...], value: Json, required: bool, side: Side) -> None:
    for step in path[:-1]:
        body = body["properties"].setdefault(step, _object(side))
    body["properties"][path[-1]] = value
    if required and path[-1] not in body.setdefault("required", []):
        body["required"].append(path[-1])


def _channel(wire: Wire) -> str:
    if "text" in wire.channel:
        return f" It takes {wire.channel['text']} as bare text, which no schema describes."
    if "exit" in wire.channel:
        return f" A refusal is exit status {wire.channel['exit']['status']}, not JSON."
    return ""


def _described(key: WireKey, fields: dict[str, Field], side: Side) -> Json:
    """A key borrows its field's description, unless its value is changed on the way."""
    plain = _plain(key.schema, side)
    field = fields.get(key.field or "")
    is_changed = key.values or key.convert or key.const or (field and "convert" in field.behaviour)
    borrowed = field.description if field and not is_changed else ""
    words = [
        plain.get("description", borrowed),
        "No effect was observed." * (key.evidence in INERT),
    ]
    description = " ".join(filter(None, words))
    return plain | ({"description": description} if description else {})


def _plain(schema: Json, side: Side) -> Json:
    plain = {key: schema[key] for key in _ANNOTATIONS if key in schema}
    values = [schema["const"]] if "const" in schema else schema.get("enum", [])
    options = [_as_type(schema, kind, values, side) for kind in _types(schema, values)]
    options = [option for option in options if option.get("enum") != []] or options
    if given := schema.get("anyOf"):
        # A strict validator wants no choice to name a type that its parent has ruled out.
        options = [
            option | {"anyOf": [_plain({"type": option["type"]} | one, side) for one in given]}
            for option in options
        ] or [_plain(one, side) for one in given]
    return plain | ({"anyOf": options} if options[1:] else options[0] if options else {})


def _types(schema: Json, values: list[Any]) -> list[str]:
    if "type" in schema:
        return [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
    if values:
        return list(dict.fromkeys(_TYPE_NAMES[type(value)] for value in values))
    # A keyword such as `minimum` lets every other type pass.
    is_checked = any(key in schema for keys in _KEYWORDS.values() for key in keys)
    return [kind for kind in _KEYWORDS if kind != "integer"] if is_checked else []


def _as_type(schema: Json, kind: str, values: list[Any], side: Side) -> Json:
    """The part of a schema that applies to values of one type."""
    part: Json = {"type": kind} | {key: schema[key] for key in _KEYWORDS[kind] if key in schema}
    if values:
        wanted = "integer" if kind == "number" else kind
        part["enum"] = [value for value in values if _TYPE_NAMES[type(value)] == wanted]
    if "properties" in part or "required" in part:
        rest = part.get("additionalProperties")
        undescribed = dict.fromkeys(
            part.get("required", []), rest if isinstance(rest, dict) else {}
        )
        listed = undescribed | part.get("properties", {})
        part["properties"] = {name: _plain(inner, side) for name, inner in listed.items()}
    for key in ("items", "additionalProperties"):
        if isinstance(part.get(key), dict):
            part[key] = _plain(part[key], side)
    if side == "input" and part.get("additionalProperties") is False:
        del part["additionalProperties"]
    return part
