"""Compares the neutral events."""

import json
from collections.abc import Iterator

from hookgen.comparing.kinds import Change, came_and_went, change, differing
from hookgen.reading import Json
from hookgen.schema.document import Steps
from hookgen.schema.model import Event, Field, Schema

_ALL_TYPES = {"string", "number", "integer", "boolean", "object", "array", "null"}
_LOWER_LIMITS, _UPPER_LIMITS = ("minimum", "minLength"), ("maximum", "maxLength")
_BEHAVIOUR = ("x-convert", "x-merge", "x-explains", "x-replaces")


def event_changes(old: Schema, new: Schema) -> Iterator[Change]:
    inputs = ({f"{name}Input": None for name in schema.events} for schema in (old, new))
    yield from came_and_went("EVENT", ("$defs",), *inputs)
    for name, before in old.events.items():
        if after := new.events.get(name):
            yield from _event(before, after)


def _event(old: Event, new: Event) -> Iterator[Change]:
    inputs, outputs = ("$defs", f"{old.name}Input"), ("$defs", f"{old.name}Output")
    if differing(vars(old), vars(new), ("description", "output_description")):
        yield change("DESCRIPTION_CHANGED", inputs)
    if parts := differing(vars(old), vars(new), ("rules", "denial", "ends_session")):
        yield change("EVENT_BEHAVIOUR_CHANGED", outputs, parts)
    yield from _members("INPUT", inputs, _schemas(old.inputs), _schemas(new.inputs))
    yield from _members("OUTPUT", outputs, _schemas(old.outputs), _schemas(new.outputs))
    for name, field in new.inputs.items():
        yield from _presence((*inputs, "properties", name), old.inputs.get(name), field)
    yield from came_and_went("VERB", (*outputs, "x-verbs"), old.verbs, new.verbs)
    for name, verb in old.verbs.items():
        if name in new.verbs and verb != new.verbs[name]:
            parts = differing(vars(verb), vars(new.verbs[name]), ("sets", "reason"))
            yield change(
                "VERB_CHANGED" if parts else "DESCRIPTION_CHANGED",
                (*outputs, "x-verbs", name),
                parts,
            )


def _schemas(fields: dict[str, Field]) -> dict[str, Json]:
    return {name: field.schema for name, field in fields.items()}


def _presence(steps: Steps, old: Field | None, new: Field) -> Iterator[Change]:
    if new.required and not (old and old.required):
        yield change("INPUT_FIELD_NOW_REQUIRED", steps)
    elif old is None:
        return
    elif old.always_set and not new.always_set:
        yield change("INPUT_FIELD_MAY_BE_NONE", steps)
    elif old.required != new.required:
        yield change("INPUT_FIELD_NO_LONGER_REQUIRED", steps)
    elif old.default != new.default:
        yield change(
            "INPUT_DEFAULT_ADDED" if old.default is None else "INPUT_DEFAULT_CHANGED", steps
        )


def _members(
    side: str, steps: Steps, old: dict[str, Json], new: dict[str, Json]
) -> Iterator[Change]:
    yield from came_and_went(f"{side}_FIELD", (*steps, "properties"), old, new)
    for name in (name for name in old if name in new):
        yield from _value(side, (*steps, "properties", name), old[name], new[name])


def _value(side: str, steps: Steps, old: Json, new: Json) -> Iterator[Change]:
    if old == new:
        return
    if differing(old, new, ("description",)):
        yield change("DESCRIPTION_CHANGED", steps)
    ranked = [value for value in old.get("x-order", []) if value in new.get("x-order", [])]
    is_reranked = ranked != [value for value in new.get("x-order", []) if value in ranked]
    if parts := differing(old, new, _BEHAVIOUR) or "x-order" * is_reranked:
        yield change("FIELD_BEHAVIOUR_CHANGED", steps, parts)
    yield from _sets(
        steps, _types(old), _types(new), f"{side}_TYPE_NARROWED", f"{side}_TYPE_WIDENED"
    )
    yield from _values(side, steps, _choices(old), _choices(new))
    if side == "INPUT" and (_is_tighter(old, new) or _is_tighter(new, old)):
        yield change("INPUT_LIMIT_CHANGED", steps)
    elif _is_tighter(old, new) or _is_tighter(new, old):
        yield change(f"OUTPUT_LIMIT_{'TIGHTENED' if _is_tighter(old, new) else 'LOOSENED'}", steps)
    yield from _members(side, steps, _properties(old), _properties(new))
    for key in ("items", "additionalProperties"):
        if {"array" if key == "items" else "object"} <= _types(old) & _types(new):
            yield from _value(side, (*steps, key), _inner(old, key), _inner(new, key))


def _options(schema: Json) -> list[Json]:
    return [one for option in schema.get("anyOf", []) for one in _options(option)] or [schema]


def _types(schema: Json) -> set[str]:
    found: set[str] = set()
    for kinds in (option.get("type", _ALL_TYPES) for option in _options(schema)):
        found |= {kinds} if isinstance(kinds, str) else set(kinds)
    return found | ({"integer"} if "number" in found else set())


def _choices(schema: Json) -> set[str] | None:
    """None where any value of the type will do."""
    lists = [[one["const"]] if "const" in one else one.get("enum", []) for one in _options(schema)]
    return {json.dumps(value) for values in lists for value in values} if all(lists) else None


def _properties(schema: Json) -> dict[str, Json]:
    return {
        name: item
        for option in _options(schema)
        for name, item in option.get("properties", {}).items()
    }


def _inner(schema: Json, key: str) -> Json:
    return next(
        (option[key] for option in _options(schema) if isinstance(option.get(key), dict)), {}
    )


def _sets(steps: Steps, old: set[str], new: set[str], lost: str, gained: str) -> Iterator[Change]:
    for kind, members in ((lost, old - new), (gained, new - old)):
        if members:
            yield change(kind, steps, ", ".join(sorted(members)))


def _values(
    side: str, steps: Steps, old: set[str] | None, new: set[str] | None
) -> Iterator[Change]:
    if old is not None and new is not None:
        yield from _sets(steps, old, new, f"{side}_VALUE_REMOVED", f"{side}_VALUE_ADDED")
    elif old != new:
        yield change(f"{side}_VALUE_{'ADDED' if new is None else 'REMOVED'}", steps, "all others")


def _is_tighter(old: Json, new: Json) -> bool:
    endless = float("inf")
    return (
        any(new.get(key, -endless) > old.get(key, -endless) for key in _LOWER_LIMITS)
        or any(new.get(key, endless) < old.get(key, endless) for key in _UPPER_LIMITS)
        or new.get("pattern", old.get("pattern")) != old.get("pattern")
        or not set(new.get("required", [])) <= set(old.get("required", []))
        or (
            new.get("additionalProperties") is False
            and old.get("additionalProperties") is not False
        )
    )
