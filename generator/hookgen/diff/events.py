"""Compares the neutral events."""

import json
from collections.abc import Iterator

from hookgen.diff import wording
from hookgen.diff.differences import differences, differing_keys, without_note
from hookgen.diff.kinds import SchemaChange, came_and_went, change
from hookgen.files.json_text import Json, Steps
from hookgen.schema.model import Event, Field, Schema
from hookgen.schema.resolving import behaviour_of

_ALL_TYPES = {"string", "number", "integer", "boolean", "object", "array", "null"}
_LOWER_LIMITS, _UPPER_LIMITS = ("minimum", "minLength"), ("maximum", "maxLength")


def event_changes(old: Schema, new: Schema) -> Iterator[SchemaChange]:
    inputs = [{f"{e.name}Input": e for e in schema.events.values()} for schema in (old, new)]
    yield from came_and_went("EVENT", ("$defs",), inputs[0], inputs[1], wording.event_words)
    for name, before in old.events.items():
        if after := new.events.get(name):
            yield from _event(before, after)


def _event(old: Event, new: Event) -> Iterator[SchemaChange]:
    inputs, outputs = ("$defs", f"{old.name}Input"), ("$defs", f"{old.name}Output")
    for place, before, after in ((inputs, old.input, new.input), (outputs, old.output, new.output)):
        if before.description != after.description:
            yield change("DESCRIPTION_CHANGED", place, wording.description_words(after.description))
    behaviour = differences(old, new, apart=("input", "output", "verbs"))
    if old.output.rules != new.output.rules:
        rules = [list(map(without_note, event.output.rules)) for event in (old, new)]
        (behaviour.informing if rules[0] == rules[1] else behaviour.acting).append("rules")
    yield from behaviour.changes(outputs, "EVENT_BEHAVIOUR_CHANGED", "DESCRIPTION_CHANGED")
    yield from _members("INPUT", inputs, _schemas(old.inputs), _schemas(new.inputs))
    yield from _members("OUTPUT", outputs, _schemas(old.outputs), _schemas(new.outputs))
    for name, field in new.inputs.items():
        yield from _presence((*inputs, "properties", name), old.inputs.get(name), field)
    yield from came_and_went(
        "VERB", (*outputs, "x-verbs"), old.verbs, new.verbs, wording.verb_words
    )
    for name, verb in old.verbs.items():
        if name in new.verbs:
            found = differences(verb, new.verbs[name])
            steps = (*outputs, "x-verbs", name)
            yield from found.changes(steps, "VERB_CHANGED", "DESCRIPTION_CHANGED")


def _schemas(fields: dict[str, Field]) -> dict[str, Json]:
    return {name: field.schema for name, field in fields.items()}


def _presence(steps: Steps, old: Field | None, new: Field) -> Iterator[SchemaChange]:
    if new.required and not (old and old.required):
        yield change("INPUT_FIELD_NOW_REQUIRED", steps, f"a payload without {new.name} is refused")
    elif old is None:
        return
    elif old.always_set and not new.always_set:
        yield change("INPUT_FIELD_MAY_BE_NONE", steps, f"{new.name} is None when it is not sent")
    elif old.required != new.required:
        yield change("INPUT_FIELD_NO_LONGER_REQUIRED", steps, f"a payload may lack {new.name}")
    elif old.default != new.default:
        kind = "INPUT_DEFAULT_ADDED" if old.default is None else "INPUT_DEFAULT_CHANGED"
        yield change(kind, steps, wording.from_and_to(old.default, new.default))


def _members(
    side: str, steps: Steps, old: dict[str, Json], new: dict[str, Json]
) -> Iterator[SchemaChange]:
    yield from came_and_went(f"{side}_FIELD", (*steps, "properties"), old, new, wording.field_words)
    for name in (name for name in old if name in new):
        yield from _value(side, (*steps, "properties", name), old[name], new[name])


def _value(side: str, steps: Steps, old: Json, new: Json) -> Iterator[SchemaChange]:
    if old == new:
        return
    if old.get("description") != new.get("description"):
        yield change(
            "DESCRIPTION_CHANGED", steps, wording.description_words(new.get("description"))
        )
    ranked = [value for value in old.get("x-order", []) if value in new.get("x-order", [])]
    is_reranked = ranked != [value for value in new.get("x-order", []) if value in ranked]
    keywords = differing_keys(behaviour_of(old), behaviour_of(new))
    if parts := [f"x-{key}" for key in keywords if key != "order" or is_reranked]:
        yield change("FIELD_BEHAVIOUR_CHANGED", steps, ", ".join(parts))
    yield from _sets(
        steps, _types(old), _types(new), f"{side}_TYPE_NARROWED", f"{side}_TYPE_WIDENED"
    )
    yield from _values(side, steps, _choices(old), _choices(new))
    if side == "INPUT" and (_is_tighter(old, new) or _is_tighter(new, old)):
        yield change("INPUT_LIMIT_CHANGED", steps, wording.limit_words(old, new))
    elif _is_tighter(old, new) or _is_tighter(new, old):
        kind = "OUTPUT_LIMIT_TIGHTENED" if _is_tighter(old, new) else "OUTPUT_LIMIT_LOOSENED"
        yield change(kind, steps, wording.limit_words(old, new))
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


def _sets(
    steps: Steps, old: set[str], new: set[str], lost: str, gained: str
) -> Iterator[SchemaChange]:
    for kind, members in ((lost, old - new), (gained, new - old)):
        if members:
            yield change(kind, steps, ", ".join(sorted(members)))


def _values(
    side: str, steps: Steps, old: set[str] | None, new: set[str] | None
) -> Iterator[SchemaChange]:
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
