"""Prints `hookgen_events`: a module for each event, and what they share."""

import keyword
from collections.abc import Iterable
from dataclasses import dataclass

from hookgen.generation.annotations import Annotations, Shape, names_in, printed
from hookgen.generation.literals import literal
from hookgen.generation.rendering import render
from hookgen.schema.model import Event, Field, Schema
from hookgen.schema.tables import catalog_table, event_table

PACKAGE = "hookgen_events"


@dataclass(frozen=True)
class Member:
    """A field as its class declares it, takes it and stores it."""

    field: Field
    declaration: str
    parameter: str
    value: str


def package_files(schema: Schema, annotations: Annotations) -> dict[str, str]:
    others = dict.fromkeys(["EventInput", "EventOutput", "on_event", "read_input"], "_any_event")
    others |= dict.fromkeys(sorted(shape.name for shape in annotations.shapes), "_shapes")
    exports = {event.module: _exports(event) for event in schema.events.values()}
    for name, module in others.items():
        exports.setdefault(module, []).append(name)
    modules = {event.name: event.module for event in schema.events.values()}
    files = {
        "__init__.py": render("package/init.py", modules=modules, others=others),
        "__init__.pyi": render("package/init.pyi", exports=dict(sorted(exports.items()))),
        "_catalog.py": render(
            "package/catalog.py",
            catalog=catalog_table(schema),
            host_type=printed(f"Literal{list(schema.hosts)}", 4, len("Host = ")),
        ),
        "_any_event.py": render("package/any_event.py"),
        "py.typed": "",
    }
    if annotations.shapes:
        files["_shapes.py"] = _shapes_module(annotations.shapes)
    for event in schema.events.values():
        files[f"{event.module}.py"] = _event_module(schema, event, annotations)
    return {f"{PACKAGE}/{name}": text for name, text in files.items()}


def _exports(event: Event) -> list[str]:
    return [f"{event.name}Input", f"{event.name}Output", event.decorator]


def _used(types: Iterable[str], offered: Iterable[str]) -> list[str]:
    return sorted({name for annotation in types for name in names_in(annotation)} & set(offered))


def _event_module(schema: Schema, event: Event, annotations: Annotations) -> str:
    input_types = annotations.models[f"{event.name}Input"]
    output_types = annotations.models[f"{event.name}Output"]
    inputs = [
        _member(field, input_types[name])
        for name, field in event.inputs.items()
        if name != "hook_event_name"
    ]
    shapes = (shape.name for shape in annotations.shapes)
    hosts = [host.name for host in schema.hosts_with(event)] or list(schema.hosts)
    return render(
        "package/event.py",
        event=event,
        table=event_table(schema, event),
        inputs=inputs,
        outputs=[_member(field, output_types[name]) for name, field in event.outputs.items()],
        shapes=_used([*input_types.values(), *output_types.values()], shapes),
        first_host=hosts[0],
    )


def _member(field: Field, annotation: str) -> Member:
    name = field.attribute
    declaration = f"{name}: {printed(annotation, 4, len(name) + 2)}"
    value, default = name, "" if field.required else f" = {literal(field.default)}"
    if isinstance(field.default, dict | list):  # a default that all instances would share
        value, default = f"{literal(field.default)} if {name} is None else {name}", " = None"
        annotation = annotation if annotation == "Any" else f"{annotation} | None"
    parameter = f"{name}: {printed(annotation, 8, len(name) + len(default) + 3)}{default}"
    return Member(field, declaration, parameter, value)


def _shapes_module(shapes: list[Shape]) -> str:
    types = [annotation for shape in shapes for annotation in shape.types.values()]
    return render(
        "package/shapes.py",
        shapes=shapes,
        typing_names=[*_used(types, ["Any", "Literal"]), "TypedDict"],
        printed=printed,
        fits_a_class=lambda shape: all(
            key.isidentifier()
            and not keyword.iskeyword(key)
            and key not in names_in(" | ".join(types))
            for key in shape.types
        ),
    )
