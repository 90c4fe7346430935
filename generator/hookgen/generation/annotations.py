"""Has datamodel-code-generator turn each field's schema into a Python type."""

import ast
import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

from hookgen.generation.codegen import print_models
from hookgen.generation.literals import WIDTH, literal
from hookgen.reading import Json
from hookgen.schema.model import Field, Schema
from hookgen.schema.naming import pascal

_RESERVED = {"Any", "Awaitable", "Callable", "Host", "Input", "Literal", "Output", "Sequence"}
_RESERVED |= {"ToolInput", "TypeVar", "TypedDict", "None", "True", "False"}


@dataclass(frozen=True)
class Shape:
    """An object inside a field. Its keys are never converted, so it is a TypedDict."""

    name: str
    schema: Json
    types: dict[str, str]


@dataclass(frozen=True)
class Annotations:
    models: dict[str, dict[str, str]]  # by class and field
    shapes: list[Shape]


def annotate(schema: Schema) -> Annotations:
    models: dict[str, dict[str, Field]] = {}
    for event in schema.events.values():
        models |= {f"{event.name}Input": event.inputs, f"{event.name}Output": event.outputs}
    hoisting = _Hoisting([*models, *_RESERVED])
    members = {
        model: {name: hoisting.typed(field.schema, name) for name, field in fields.items()}
        for model, fields in models.items()
    }
    types = _types_of(members | hoisting.members)
    optional = {
        model: {
            name: types[model][name] if field.always_set else _or_none(types[model][name])
            for name, field in fields.items()
        }
        for model, fields in models.items()
    }
    return Annotations(optional, [Shape(k, v, types[k]) for k, v in hoisting.shapes.items()])


class _Hoisting:
    """Strips a schema to its typing, and moves each object with keys to a named definition."""

    def __init__(self, taken: list[str]) -> None:
        self._taken = set(taken)
        self.shapes: dict[str, Json] = {}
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
        name = pascal(wanted) if pascal(wanted).isidentifier() and wanted.isascii() else "Shape"
        while name in self._taken or self.members.get(name, members) != members:
            name += "Value"
        self.shapes.setdefault(name, schema)
        self.members[name] = members
        return name


def _types_of(classes: dict[str, Json]) -> dict[str, dict[str, str]]:
    """Fields go in by number, since the library silently renames those that it can't spell."""
    definitions = {}
    for name, members in classes.items():
        numbered = {f"f{index}": typing for index, typing in enumerate(members.values())}
        definitions[name] = {"type": "object", "properties": numbered, "required": list(numbered)}
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "models.json")
        print_models(definitions, "dataclasses.dataclass", emit_model_metadata=report)
        found = {
            model["class_name"]: model["fields"]
            for model in json.loads(report.read_bytes())["models"]
        }
    types = {
        name: {f["name"]: printed(f["type"]) for f in fields} for name, fields in found.items()
    }
    return {
        name: {key: types[name][f"f{index}"] for index, key in enumerate(members)}
        for name, members in classes.items()
    }


def _or_none(annotation: str) -> str:
    return (
        annotation if annotation == "Any" or annotation.endswith("None") else f"{annotation} | None"
    )


def names_in(annotation: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(annotation)) if isinstance(node, ast.Name)}


def printed(annotation: str, indent: int | None = None, used: int = 0) -> str:
    """The annotation in double quotes, with its choices on lines of their own if it is too long."""
    node = ast.parse(annotation, mode="eval").body
    line = _source(node, None)
    return line if indent is None or indent + used + len(line) <= WIDTH else _source(node, indent)


def _source(node: ast.expr, indent: int | None) -> str:
    if isinstance(node, ast.BinOp):
        return f"{_source(node.left, indent)} | {_source(node.right, indent)}"
    if isinstance(node, ast.Subscript):
        parts = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        inner = [_source(part, indent) for part in parts]
        if indent is None or ast.unparse(node.value) != "Literal":
            return f"{ast.unparse(node.value)}[{', '.join(inner)}]"
        rows = "".join(f"{' ' * (indent + 4)}{choice},\n" for choice in inner)
        return f"Literal[\n{rows}{' ' * indent}]"
    return literal(node.value) if isinstance(node, ast.Constant) else ast.unparse(node)
