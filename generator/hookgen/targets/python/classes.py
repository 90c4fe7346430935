"""Has datamodel-code-generator turn the schema's definitions into classes, bases and types.

The library gets each definition with its `allOf`, and each field under its Python name, which can't
hide a type. Its own printed classes are not used, since a dataclass costs a hook too much to
import. Prose stays out of it, and is printed from the schema.
"""

from __future__ import annotations

import ast
import json
import tempfile
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from hookgen.files.json_text import Json
from hookgen.schema.model import Definition, Field, Schema
from hookgen.schema.naming import attribute
from hookgen.targets.codegen import print_models
from hookgen.targets.python.annotations import renamed
from hookgen.targets.python.shapes import Shape, ShapeFinder, class_name

# A shape's name is public, so this set never changes.
_NOT_FOR_A_SHAPE = {"Any", "Awaitable", "Callable", "Literal", "Sequence", "TypeVar", "TypedDict"}
_NOT_FOR_A_SHAPE |= {"Input", "Output", "ToolInput", "Host", "None", "True", "False"}
# The other names that the generated modules use. A shared base gives way to them.
_NOT_FOR_A_BASE = {"FromHost", "HandlerOf", "HandlerOptions", "ToolHandlerOptions", "TypeError"}
_NOT_FOR_A_BASE |= {"Optional", "Union", "Unpack", "EventTable", "FieldTable", "Rewrite", "Write"}
_NOT_FOR_A_BASE |= {"FLAG", "INTEGER", "NUMBER", "OBJECT", "REWRITES", "TEXT"}


@dataclass(frozen=True)
class ModelClass:
    name: str
    definition: Definition
    is_input: bool
    bases: list[ModelClass]  # in Python's order, where the first wins
    own_types: dict[str, str]  # by the name of each field that the class itself declares

    @property
    def types(self) -> dict[str, str]:
        inherited = {name: one for base in self.bases[::-1] for name, one in base.types.items()}
        return inherited | self.own_types


@dataclass(frozen=True)
class Classes:
    by_name: dict[str, ModelClass]  # a base comes before the classes that inherit from it
    shared: list[ModelClass]  # the bases
    shapes: list[Shape]


@lru_cache(maxsize=4)  # it is slow, and the archive, the package and the reference all need it
def describe_classes(schema: Schema) -> Classes:
    request = _Request(schema)
    found = _ask_library(request.definitions, request.keys)
    classes: dict[str, ModelClass] = {}
    for name, (definition, is_input) in request.models.items():
        base_names, types = found[name]
        inherited = [classes[base] for base in reversed(base_names)]
        classes[name] = ModelClass(name, definition, is_input, inherited, types)
    shapes = [Shape(name, own, found[name][1]) for name, own in request.shapes.schemas.items()]
    return Classes(classes, [classes[name] for name in request.shared.values()], shapes)


class _Request:
    """The definitions as the library gets them, under the names of their classes."""

    def __init__(self, schema: Schema) -> None:
        models = [
            (model, model is event.input)
            for event in schema.events.values()
            for model in (event.input, event.output)
        ]
        self.shapes = ShapeFinder([*(model.name for model, _ in models), *_NOT_FOR_A_SHAPE])
        self.models: dict[str, tuple[Definition, bool]] = {}
        self.shared: dict[tuple[int, bool], str] = {}
        self.keys: dict[str, dict[str, str]] = {}  # in each class, by the name the library gets
        self.definitions: dict[str, Json] = {}
        # Shapes are named first. They are public, so a shared base must never take their name.
        for field in (field for model, _ in models for field in model.fields.values()):
            self._typing(field)
        for model, is_input in models:
            self._add(model.name, model, is_input)
        for name, members in self.shapes.members.items():
            # Numbered, since two keys of one object may have the same Python name.
            keys = self.keys[name] = {f"{attribute(k)}_{n}": k for n, k in enumerate(members)}
            properties = {python: members[key] for python, key in keys.items()}
            self.definitions[name] = {
                "type": "object",
                "properties": properties,
                "required": list(properties),
            }

    def _typing(self, field: Field) -> Json:
        return self.shapes.typed(field.schema, field.name)

    def _add(self, name: str, model: Definition, is_input: bool) -> None:
        bases = self._inheritable(model)
        references = [{"$ref": f"#/$defs/{self._shared_name(base, is_input)}"} for base in bases]
        # Type checkers want a field declared again unless all the bases that have it agree.
        own = [
            field
            for key, field in model.fields.items()
            if {base.fields[key] == field for base in bases if key in base.fields} != {True}
        ]
        self.models[name] = model, is_input
        self.keys[name] = {field.attribute: field.name for field in own}
        self.definitions[name] = {
            "type": "object",
            **({"allOf": references} if references else {}),
            "properties": {field.attribute: self._typing(field) for field in own},
            "required": [field.attribute for field in own if field.always_set],
        }

    def _shared_name(self, base: Definition, is_input: bool) -> str:
        key = id(base), is_input
        if key not in self.shared:
            name = class_name(base.name, "Shared")
            while name in {*self.shapes.taken, *self.shapes.members, *_NOT_FOR_A_BASE}:
                name += "Fields"
            self.shapes.taken.add(name)
            self._add(name, base, is_input)
            self.shared[key] = name
        return self.shared[key]

    def _inheritable(self, model: Definition) -> list[Definition]:
        """The bases that Python and its type checkers accept. The others' fields are repeated."""
        bases: list[Definition] = []
        ancestors: set[int] = set()
        for base in reversed(model.bases):
            is_kept = all(self._fits(model.fields[k], field) for k, field in base.fields.items())
            if is_kept and ancestors.isdisjoint(_lineage(base)):
                bases.insert(0, base)
                ancestors |= _lineage(base)
        return bases

    def _fits(self, new: Field, inherited: Field) -> bool:
        return new == inherited or (
            self._typing(new) == self._typing(inherited) and new.always_set >= inherited.always_set
        )


def _lineage(model: Definition) -> set[int]:
    return {id(model)}.union(*map(_lineage, model.bases))


def _ask_library(
    definitions: dict[str, Json], keys: dict[str, dict[str, str]]
) -> dict[str, tuple[list[str], dict[str, str]]]:
    """For each definition: its bases, and the type of each field that it declares."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "models.json")
        source = print_models(
            definitions,
            "dataclasses.dataclass",
            allof_class_hierarchy="always",
            keyword_only=True,
            emit_model_metadata=report,
        )
        models = json.loads(report.read_bytes())["models"]
    names = {model["class_name"]: model["source_path"][-1] for model in models}
    bases = {
        node.name: [names[ast.unparse(base)] for base in node.bases]
        for node in ast.parse(source).body
        if isinstance(node, ast.ClassDef)
    }
    found = {}
    for model in models:
        name = names[model["class_name"]]
        types = {keys[name][f["original_name"]]: _tidy(f["type"], names) for f in model["fields"]}
        found[name] = bases[model["class_name"]], types
    return found


def _tidy(annotation: str, names: dict[str, str]) -> str:
    """The library renames a class that is named like one of its imports."""
    return "Any" if annotation == "Any | None" else renamed(annotation, names)
