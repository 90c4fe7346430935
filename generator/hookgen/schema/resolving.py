"""Resolves a field's schema into one value, and prunes it to what the runtime checks."""

from typing import Any

from hookgen.files.json_text import Json, Steps
from hookgen.runtime import FieldTable
from hookgen.schema.model.building import from_json
from hookgen.schema.nodes import Node

_CHECKED = ("type", "enum", "required", "minimum", "maximum", "minLength", "maxLength", "pattern")
_NEED_RESOLVING = {"$ref", "allOf", "anyOf", "properties", "required", "items"}
_NEED_RESOLVING |= {"additionalProperties"}
_MAX_SCHEMAS = 2000  # in one field; a few references to references can make millions


def resolved(node: Node) -> Json:
    """The schema with no `$ref` or `allOf` left. A definition that it took in is its `x-name`."""
    return _resolve(node, (), [])


def _resolve(node: Node, through: tuple[Steps, ...], seen: list[Steps]) -> Json:
    if node.steps in through:
        raise node.error("its $ref leads back to itself.")
    seen.append(node.steps)
    if len(seen) > _MAX_SCHEMAS:
        raise node.error(f"with its references, a field may hold at most {_MAX_SCHEMAS} schemas.")
    if isinstance(node.value, dict) and _NEED_RESOLVING.isdisjoint(node.value):  # as most fields
        return dict(node.value)
    through = (*through, node.steps)
    schema: Json = {}
    for key, inner in node.keywords().items():
        if key == "$ref":
            schema["x-name"] = inner.value.rpartition("/")[2]
        elif key == "properties":
            schema[key] = {k: _resolve(v, through, seen) for k, v in node.properties().items()}
        elif key == "required":
            schema[key] = node.required()
        elif key == "anyOf":
            schema[key] = [_resolve(option, through, seen) for option in inner.items()]
        elif key in ("items", "additionalProperties") and isinstance(inner.value, dict):
            schema[key] = _resolve(inner, through, seen)
        elif key != "allOf":
            schema[key] = inner.value
    return schema


def extensions(schema: Json) -> Json:
    """The `x-` keywords, without that prefix."""
    return {key.removeprefix("x-"): value for key, value in schema.items() if key.startswith("x-")}


def behaviour_of(schema: Json) -> FieldTable:
    """The `x-` keywords that the runtime acts on."""
    return from_json(extensions(schema), FieldTable)


def strict_rule(schema: Json) -> Json:
    """All that an output's value must meet."""
    rule: Json = {key: schema[key] for key in _CHECKED if key in schema}
    if "const" in schema:
        rule["enum"] = [schema["const"]]
    if "properties" in schema:
        rule["properties"] = {key: strict_rule(item) for key, item in schema["properties"].items()}
    if "anyOf" in schema:
        rule["anyOf"] = [strict_rule(option) for option in schema["anyOf"]]
    for key in ("items", "additionalProperties"):
        if schema.get(key, True) is not True:
            rule[key] = schema[key] and strict_rule(schema[key])
    return rule


def lenient_rule(schema: Json) -> Json:
    """Only an input's type: a host may send a value that the schema has not heard of."""
    rule: dict[str, Any] = {"type": schema["type"]} if "type" in schema else {}
    if "anyOf" in schema:
        rule["anyOf"] = [lenient_rule(option) for option in schema["anyOf"]]
    if "items" in schema:
        rule["items"] = lenient_rule(schema["items"])
    return rule
