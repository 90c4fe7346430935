"""Interprets what the schema says about JSON values: checks, conditions, rewrites and merging.

The tool makes its support table and its examples with these same functions.
"""

from __future__ import annotations

import json
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .tables import FieldTable, Json, Rewrite

_TYPES: dict[str, Any] = {
    "string": str,
    "boolean": bool,
    "object": dict,
    "array": list,
    "null": type(None),
    "number": (int, float),
    "integer": int,
}


def select(value: Any, place: str) -> list[Any]:
    """The values at a dotted path, in which `*` stands for every item of a list."""
    found = [value]
    for step in place.split("."):
        if step == "*":
            found = [item for parent in found if isinstance(parent, list) for item in parent]
        else:
            found = [item[step] for item in found if isinstance(item, dict) and step in item]
    return found


def strings(value: Any, *places: str) -> list[str]:
    """The text at these places, where each holds a string or a list of them."""
    found = (item for place in places for item in select(value, place))
    flat = (one for item in found for one in (item if isinstance(item, list) else [item]))
    return [text for text in flat if isinstance(text, str)]


def replaced(value: Any, place: str, new: Any) -> Json:
    """A copy of an object with `new` at a dotted path."""
    parent = value if isinstance(value, dict) else {}
    step, _, rest = place.partition(".")
    return {**parent, step: replaced(parent.get(step), rest, new) if rest else new}


def strings_in(value: Any) -> Iterator[str]:
    """Every string of a JSON value, at any depth."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, (dict, list)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)


def clone(value: Any) -> Any:
    """Copy the containers of a JSON value. Its strings are shared, so a large one costs nothing."""
    if isinstance(value, dict):
        return {key: item if type(item) is str else clone(item) for key, item in value.items()}
    return [clone(item) for item in value] if isinstance(value, list) else value


def _has_type(value: object, name: str) -> bool:
    if isinstance(value, bool):
        return name == "boolean"
    if name == "integer" and isinstance(value, float):
        return value.is_integer()
    return isinstance(value, _TYPES[name])


def _same(one: object, other: object) -> bool:
    return one == other and isinstance(one, bool) == isinstance(other, bool)


def fault(rule: Json, value: Any) -> str | None:
    """Say what is wrong with `value`, as the end of a sentence about it, or return None."""
    if type(value) is str and rule == {"type": "string"}:  # as most fields are
        return None
    if "type" in rule:
        names = [rule["type"]] if isinstance(rule["type"], str) else rule["type"]
        if not any(_has_type(value, name) for name in names):
            return f"must be of type {' or '.join(names)}, not {type(value).__name__}"
    if "enum" in rule and not any(_same(value, option) for option in rule["enum"]):
        return f"must be one of {rule['enum']}, not {value!r:.60}"
    if "anyOf" in rule and all(fault(option, value) for option in rule["anyOf"]):
        return f"can't be a value like this {type(value).__name__}"
    if isinstance(value, dict):
        return _fault_in_object(rule, value)
    if isinstance(value, list) and "items" in rule:
        found = next(filter(None, (fault(rule["items"], item) for item in value)), None)
        return found and f"has an item that {found}"
    if isinstance(value, str):
        if not rule.get("minLength", 0) <= len(value) <= rule.get("maxLength", len(value)):
            return f"can't be {len(value)} characters long"
        if "pattern" in rule and not re.search(rule["pattern"], value):
            return f"must match {rule['pattern']}"
    if _has_type(value, "number") and not rule.get("minimum", value) <= value <= rule.get(
        "maximum", value
    ):
        return f"is out of range at {value}"
    return None


def _fault_in_object(rule: Json, value: Json) -> str | None:
    for key in rule.get("required", ()):
        if key not in value:
            return f"lacks the key {key!r}"
    if "properties" in rule or "additionalProperties" in rule:
        for key, item in value.items():
            inner = rule.get("properties", {}).get(key, rule.get("additionalProperties", {}))
            found = "is unknown" if inner is False else fault(inner, item)
            if found:
                return f"has a key {key!r} that {found}"
    return None


def holds(conditions: Json, data: Json) -> bool:
    """A condition is null for an absent key, an object for a rule to meet, or else the value."""
    for key, wanted in conditions.items():
        if key not in data or wanted is None:
            met = key not in data and wanted is None
        elif isinstance(wanted, dict):
            met = fault(wanted, data[key]) is None
        else:
            met = _same(data[key], wanted)
        if not met:
            return False
    return True


def fill(template: Any, values: Json) -> Any:
    """Put values in a template's `{name}` places, in one pass, so that they stay plain text."""
    if not isinstance(template, str) or "{" not in template:
        return template
    return re.sub(r"{(\w+)}", lambda place: _as_text(values.get(place[1], "")), template).strip()


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def rewrite(rules: list[Rewrite], answer: Json) -> tuple[Json, list[Rewrite]]:
    """Apply each rule that holds, in order. Return the new answer and the rules that held."""
    applied = []
    for rule in rules:
        if not holds(rule["when"], answer):
            continue
        changed = {name: fill(value, answer) for name, value in rule.get("set", {}).items()}
        for name, text in rule.get("add", {}).items():
            changed[name] = "\n".join(filter(None, (answer.get(name), fill(text, answer))))
        answer = {name: value for name, value in {**answer, **changed}.items() if value is not None}
        applied.append(rule)
    return answer, applied


def _combined(field: FieldTable, values: list[Any]) -> Any:
    if field.get("merge") == "strictest" and "order" in field:
        return max(values, key=field["order"].index)
    if field.get("merge") != "join":
        return values[-1]
    if isinstance(values[0], list):
        return [item for value in values for item in value]
    # Some hosts ignore a decision whose reason is blank, so blank text counts as none.
    return "\n".join(dict.fromkeys(text for text in values if text.strip())) or None


def merge(fields: dict[str, FieldTable], answers: list[Json]) -> Json:
    """Make one answer of several. A reason is kept only from the answers whose decision won."""
    merged: Json = {}
    for name, field in sorted(fields.items(), key=lambda item: "explains" in item[1]):
        decision = field.get("explains")
        values = [
            answer[name]
            for answer in answers
            if name in answer and (decision is None or answer.get(decision) == merged.get(decision))
        ]
        value = _combined(field, values) if values else None
        if value is not None:
            merged[name] = value
    return merged
