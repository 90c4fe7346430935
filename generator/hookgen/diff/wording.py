"""Says in a few words what a part of a schema is, for the detail of a change."""

import json
from collections.abc import Iterable, Mapping

from hookgen.files.json_text import Json
from hookgen.schema.model import Event, Host, ToolEntry, Verb, Wire, WireKey

_LONGEST_TEXT = 80
_LIMITS = ("minimum", "maximum", "minLength", "maxLength", "pattern", "required")


def type_words(schema: Json) -> str:
    """Such as `array of string` or `"a" or "b"`."""
    if "const" in schema or "enum" in schema:
        return " or ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if "anyOf" in schema:
        return " or ".join(map(type_words, schema["anyOf"]))
    kinds = schema.get("type", "object" if "properties" in schema else "any type")
    return " or ".join(_kind(one, schema) for one in ([kinds] if isinstance(kinds, str) else kinds))


def _kind(kind: str, schema: Json) -> str:
    if kind == "object" and schema.get("properties"):
        return f"object with {_short(', '.join(schema['properties']))}"
    inner = schema.get({"array": "items", "object": "additionalProperties"}.get(kind, ""))
    if not inner or not isinstance(inner, dict):
        return kind
    words = type_words(inner)
    return f"{kind} of ({words})" if " or " in words else f"{kind} of {words}"


def field_words(name: str, schema: Json) -> str:
    return _joined(f"{name}: {type_words(schema)}", schema.get("description", ""))


def event_words(_: str, event: Event) -> str:
    return _joined(event.name, event.description)


def verb_words(_: str, verb: Verb) -> str:
    return _joined(verb.call, verb.description)


def host_words(_: str, host: Host) -> str:
    return f"{host.title} {host.version}"


def wire_words(name: str, wire: Wire) -> str:
    return f"{name}, which the host calls {' or '.join(form.name for form in wire.forms)}"


def key_words(name: str, key: WireKey) -> str:
    carried = f", for the field {key.field}" if key.field else ""
    return f"{name}: {type_words(key.schema)}{carried}"


def tool_words(name: str, tool: ToolEntry) -> str:
    return f"{name}, of kind {tool.kind}"


def from_and_to(old: object, new: object) -> str:
    return f"from {_value(old)} to {_value(new)}"


def changed_values(
    old: Mapping[str, object], new: Mapping[str, object], keys: Iterable[str]
) -> str:
    changed = (key for key in keys if old.get(key) != new.get(key))
    return ", ".join(f"{key} {from_and_to(old.get(key), new.get(key))}" for key in changed)


def limit_words(old: Json, new: Json) -> str:
    closed = [
        {"closed to other keys": one.get("additionalProperties") is False} for one in (old, new)
    ]
    return changed_values(old | closed[0], new | closed[1], [*_LIMITS, *closed[0]])


def description_words(text: str | None) -> str:
    return f"now: {_short(text)}" if text else "the description was removed"


def _value(value: object) -> str:
    return "none" if value is None else _short(json.dumps(value, ensure_ascii=False))


def _joined(subject: str, description: str) -> str:
    return f"{subject}. {_short(description)}" if description.strip() else subject


def _short(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_TEXT else f"{line[: _LONGEST_TEXT - 3]}..."
