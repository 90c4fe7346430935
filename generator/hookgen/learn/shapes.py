"""Writes the schema of a list of values, and adds what is new in them to a schema."""

from dataclasses import dataclass, field
from typing import Any

from hookgen.files.json_text import Json
from hookgen.learn.privacy import MOST_KEYS, Privacy

MAX_DEPTH = 5  # of the objects and arrays that are described inside one field
_MOST_SCHEMAS = 500  # in one field
_TYPES: dict[type, str] = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    dict: "object",
    list: "array",
    type(None): "null",
}


def types_of(values: list[Any]) -> list[str]:
    return _ordered({_TYPES[type(value)] for value in values})


def type_keyword(types: list[str]) -> Json:
    """Null alone says nothing of what else may come."""
    types = _ordered(set(types))
    return {} if types in ([], ["null"]) else {"type": types[0] if len(types) == 1 else types}


def declared_types(schema: Json) -> list[str]:
    """All types, for a schema that names none."""
    if "anyOf" in schema:
        return [kind for option in schema["anyOf"] for kind in declared_types(option)]
    kinds = schema.get("type", list(_TYPES.values()))
    return [kinds] if isinstance(kinds, str) else kinds


def has_type_of(schema: Json, value: Any) -> bool:
    kind, kinds = _TYPES[type(value)], declared_types(schema)
    return kind in kinds or (kind == "integer" and "number" in kinds)


def _ordered(types: set[str]) -> list[str]:
    absorbed = "integer" if "number" in types else None
    return [kind for kind in _TYPES.values() if kind in types and kind != absorbed]


def _size(schema: Any) -> int:
    if isinstance(schema, list):
        return sum(map(_size, schema))
    return 1 + _size(list(schema.values())) if isinstance(schema, dict) else 0


@dataclass
class Shaper:
    """Works on one field, and remembers what it had to leave out."""

    privacy: Privacy
    withheld_keys: bool = False
    withheld_values: bool = False
    misfits: set[str] = field(default_factory=set)  # recorded types that the schema lacks

    def inferred(self, name: str, values: list[Any], depth: int = 0) -> Json:
        """Nothing is required and no enum is made up: a few recordings can show neither."""
        types = types_of(values)
        plain = type_keyword(types)
        if depth >= MAX_DEPTH:
            return plain
        inside = self._members(name, [one for one in values if isinstance(one, dict)], depth)
        items = [item for one in values if isinstance(one, list) for item in one]
        item_schema = self.inferred(name.removesuffix("s"), items, depth + 1) if items else {}
        details = {"object": inside, "array": {"items": item_schema} if item_schema else {}}
        if not (inside or item_schema) or _size(details) > _MOST_SCHEMAS:
            return plain
        options = [{"type": kind, **details.get(kind, {})} for kind in types]
        return options[0] if len(options) == 1 else {"anyOf": options}

    def _members(self, name: str, objects: list[Json], depth: int) -> Json:
        if not any(objects):
            return {}
        if self.privacy.is_content(name, objects):
            self.withheld_keys = True
            return {}
        if self.privacy.is_map(name, objects):
            self.withheld_keys = True
            values = self.inferred(
                "", [item for one in objects for item in one.values()], depth + 1
            )
            return {"additionalProperties": values} if values else {}
        members = _by_key(objects).items()
        return {"properties": {key: self.inferred(key, seen, depth + 1) for key, seen in members}}

    def grown(self, schema: Json, name: str, values: list[Any], depth: int = 0) -> Json:
        """The resolved `schema`, with the enum values and keys that `values` add to it.

        It gains no type, since a hook that was written for the old one could then crash.
        An object that lists no keys stays so, which keeps a tool's arguments out.
        """
        result = dict(schema)
        fitting = [value for value in values if has_type_of(schema, value)]
        if "anyOf" in schema:
            result["anyOf"] = self._grown_options(schema["anyOf"], name, fitting, depth)
        if "enum" in schema:
            result["enum"] = self._grown_enum(schema["enum"], fitting)
        objects = [one for one in fitting if isinstance(one, dict)]
        if schema.get("properties"):
            result["properties"] = self._grown_members(schema, name, objects, depth)
        if isinstance(schema.get("additionalProperties"), dict):
            listed = schema.get("properties", {})
            rest = [item for one in objects for key, item in one.items() if key not in listed]
            inner = schema["additionalProperties"]
            result["additionalProperties"] = self.grown(inner, "", rest, depth + 1)
        if "items" in schema:
            items = [item for one in fitting if isinstance(one, list) for item in one]
            result["items"] = self.grown(schema["items"], name.removesuffix("s"), items, depth + 1)
        self.misfits.update(types_of([one for one in values if not has_type_of(schema, one)]))
        return result

    def _grown_options(
        self, options: list[Json], name: str, values: list[Any], depth: int
    ) -> list[Json]:
        """Where two options share a type, there is no telling which one a value belongs to."""
        sole = [one for one in values if sum(has_type_of(option, one) for option in options) == 1]
        return [
            self.grown(option, name, [one for one in sole if has_type_of(option, one)], depth)
            for option in options
        ]

    def _grown_enum(self, known: list[Any], values: list[Any]) -> list[Any]:
        new = [value for value in values if value is not None and value not in known]
        allowed = list(filter(self.privacy.allows_value, new))
        self.withheld_values |= len(allowed) < len(new)
        return [*known, *sorted(set(allowed))]

    def _grown_members(self, schema: Json, name: str, objects: list[Json], depth: int) -> Json:
        members, seen = dict(schema["properties"]), _by_key(objects)
        for key in members.keys() & seen.keys():
            members[key] = self.grown(members[key], key, seen[key], depth + 1)
        new = [key for key in seen if key not in members]
        if not new or isinstance(schema.get("additionalProperties"), dict):
            return members
        is_private = self.privacy.is_content(name, objects) or self.privacy.is_map(name, objects)
        if is_private or len(members) + len(new) > MOST_KEYS:
            self.withheld_keys = True
            return members
        return members | {key: self.inferred(key, seen[key], depth + 1) for key in new}


def _by_key(objects: list[Json]) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {}
    for one in objects:
        for key, value in one.items():
            found.setdefault(key, []).append(value)
    return dict(sorted(found.items()))
