"""Finds the objects inside fields, and gives each a name."""

from collections.abc import Iterable
from dataclasses import dataclass

from hookgen.files.json_text import Json
from hookgen.schema.naming import pascal


@dataclass(frozen=True)
class Shape:
    """An object inside a field. Its keys are never converted, so it is a TypedDict."""

    name: str
    schema: Json
    types: dict[str, str]


class ShapeFinder:
    """Strips a schema to its typing, and moves each object with keys to a named definition."""

    def __init__(self, taken: Iterable[str]) -> None:
        self.taken = set(taken)
        self.schemas: dict[str, Json] = {}
        self.members: dict[str, Json] = {}

    def typed(self, schema: Json, name: str) -> Json:
        if schema.get("properties"):
            return {"$ref": f"#/$defs/{self._hoist(schema, schema.get('x-name', name))}"}
        typing: Json = {key: schema[key] for key in ("type", "enum") if key in schema}
        if "const" in schema:
            typing["enum"] = [schema["const"]]
        if "anyOf" in schema:
            typing["anyOf"] = [self.typed(option, name) for option in schema["anyOf"]]
        for key in ("items", "additionalProperties"):
            if isinstance(schema.get(key), dict):
                typing[key] = self.typed(schema[key], f"{name}_item")
        return typing

    def _hoist(self, schema: Json, wanted: str) -> str:
        members = {key: self.typed(item, key) for key, item in schema["properties"].items()}
        name = class_name(wanted, "Shape")
        while name in self.taken or self.members.get(name, members) != members:
            name += "Value"
        self.schemas.setdefault(name, schema)
        self.members[name] = members
        return name


def class_name(wanted: str, fallback: str) -> str:
    return pascal(wanted) if pascal(wanted).isidentifier() and wanted.isascii() else fallback
