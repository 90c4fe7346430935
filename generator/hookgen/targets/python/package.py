"""Prints `hookgen_events`: a module for each event, and what they share."""

import keyword
from collections.abc import Iterable
from dataclasses import dataclass

from hookgen.rules.format import rule_format
from hookgen.schema.model import Event, Field, Schema, Verb
from hookgen.targets.python.annotations import names_in, printed, renamed
from hookgen.targets.python.classes import Classes, ModelClass
from hookgen.targets.python.literals import literal, table
from hookgen.targets.python.shapes import Shape
from hookgen.targets.python.tables import (
    PLAIN_FIELDS,
    TablePrinter,
    constants_in,
    fields_of,
    rewrites_used,
    rules_of,
)
from hookgen.targets.target import Target

PACKAGE = Target("hookgen_events", comments={".py": "# {}"}, owns_its_folder=True)
_RUNTIME_BASES = {"Output", "ToolInput"}


@dataclass(frozen=True)
class Member:
    """A field as its class declares it, and as a verb takes it."""

    field: Field
    declaration: str
    parameter: str


@dataclass(frozen=True)
class PrintedClass:
    name: str
    bases: list[str]
    description: str
    members: list[Member]


@dataclass(frozen=True)
class PrintedVerb:
    name: str
    description: str
    parameters: list[str]
    arguments: list[str]  # what it gives the constructor


def package_files(schema: Schema, classes: Classes) -> dict[str, str]:
    tables = TablePrinter(schema)
    files = {
        "__init__.py": _init_module(schema, [shape.name for shape in classes.shapes]),
        "_catalog.py": PACKAGE.render(
            "package/catalog.py",
            catalog=tables.catalog(),
            host_type="Literal" + table(list(schema.hosts), 4, len("Host = Literal")),
        ),
        "_common.py": _common_module(schema, classes, tables),
        "_any_event.py": PACKAGE.render("package/any_event.py"),
        "_rule_format.py": PACKAGE.render("package/rule_format.py", schema=rule_format()),
        "py.typed": "",
    }
    if classes.shapes:
        files["_shapes.py"] = _shapes_module(classes.shapes)
    for event in schema.events.values():
        files[f"{event.module}.py"] = _event_module(event, classes, tables)
    return PACKAGE.placed(files)


def _init_module(schema: Schema, shapes: list[str]) -> str:
    others = dict.fromkeys(["EventInput", "EventOutput", "on_event", "read_input"], "_any_event")
    others |= dict.fromkeys(sorted(shapes), "_shapes")
    exports = {
        event.module: [event.input.name, event.output.name, event.decorator]
        for event in schema.events.values()
    }
    for name, module in others.items():
        exports.setdefault(module, []).append(name)
    return PACKAGE.render(
        "package/init.py",
        modules={event.name: event.module for event in schema.events.values()},
        others=others,
        exports=dict(sorted(exports.items())),
    )


def _used(types: Iterable[str], offered: Iterable[str]) -> list[str]:
    return sorted({name for annotation in types for name in names_in(annotation)} & set(offered))


def _as_imported(names: Iterable[str]) -> list[str]:
    return sorted(set(names), key=lambda name: (not name.isupper(), name))  # as isort orders them


def _common_module(schema: Schema, classes: Classes, tables: TablePrinter) -> str:
    bases, shapes = classes.shared, classes.shapes
    types = [annotation for model in bases for annotation in model.own_types.values()]
    return PACKAGE.render(
        "package/common.py",
        shared=[(_printed_class(one, shapes), fields_of(one), rules_of(one)) for one in bases],
        uses_shapes=bool(_used(types, (shape.name for shape in shapes))),
        narrows=any(map(_narrows, bases)),
        rewrites=rewrites_used(schema.rewrites, schema.hosts.values()),
        plain_fields=PLAIN_FIELDS,
        usual_writes=tables.usual_writes,
    )


def _event_module(event: Event, classes: Classes, tables: TablePrinter) -> str:
    received, answer = classes.by_name[event.input.name], classes.by_name[event.output.name]
    models = [_printed_class(received, classes.shapes), _printed_class(answer, classes.shapes)]
    event_table = tables.event(event, received, answer)
    outputs = [_member(f, answer.types[name], classes.shapes) for name, f in event.outputs.items()]
    in_verbs = [
        annotation
        for name, annotation in answer.types.items()
        if any(name not in verb.fills for verb in event.verbs.values())
    ]
    types = [*received.own_types.values(), *answer.own_types.values(), *in_verbs]
    bases = {base for model in models for base in model.bases}
    common = [*constants_in(event_table), *(bases - _RUNTIME_BASES)]
    return PACKAGE.render(
        "package/event.py",
        event=event,
        models=models,
        verbs=[_printed_verb(event, verb, outputs) for verb in event.verbs.values()],
        table=table(event_table, used=len(f"define({received.name}, {answer.name}, )")),
        runtime_names=sorted(bases & _RUNTIME_BASES),
        common_names=_as_imported([*common, "TYPE_CHECKING", "decorate", "define"]),
        typing_names=sorted({"Any", "TypeVar", "overload", *_used(types, ["Literal"])}),
        uses_shapes=bool(_used(types, (shape.name for shape in classes.shapes))),
        narrows=_narrows(received) or _narrows(answer),
    )


def _printed_verb(event: Event, verb: Verb, outputs: list[Member]) -> PrintedVerb:
    parameters = ["cls"]
    given = {event.outputs[name].attribute: literal(v, 12) for name, v in verb.sets.items()}
    if verb.reason:
        parameters.append("reason: str")
        given[event.outputs[verb.reason].attribute] = "reason"
    taken = {*given, "reason"} if verb.reason else given
    if others := [member for member in outputs if member.field.attribute not in taken]:
        parameters += ["*", *(member.parameter for member in others)]
        given |= {member.field.attribute: member.field.attribute for member in others}
    arguments = [f"{name}={value}" for name, value in given.items()]
    return PrintedVerb(verb.name, verb.description, parameters, arguments)


def _narrows(model: ModelClass) -> bool:
    """Whether it always sets a field that a base leaves optional, which pyright objects to."""
    types = model.types
    return any(types[name] != one for base in model.bases for name, one in base.types.items())


def _has_tool(model: ModelClass) -> bool:
    return model.is_input and model.definition.has_tool


def _printed_class(model: ModelClass, shapes: list[Shape]) -> PrintedClass:
    bases = [base.name for base in model.bases] or ["FromHost" if model.is_input else "Output"]
    if _has_tool(model) and not any(map(_has_tool, model.bases)):
        bases.append("ToolInput")
    usual = "What a host tells a handler." if model.is_input else "What a handler tells the host."
    members = [
        _member(model.definition.fields[name], annotation, shapes)
        for name, annotation in model.own_types.items()
        if not (model.is_input and name == "hook_event_name")  # `Input` sets it
    ]
    return PrintedClass(model.name, bases, model.definition.description.strip() or usual, members)


def _member(field: Field, annotation: str, shapes: list[Shape]) -> Member:
    # Through its module, a shape's name can't clash with another that the models use.
    annotation = renamed(annotation, {shape.name: f"_shapes.{shape.name}" for shape in shapes})
    name = field.attribute
    default = (
        "" if field.required else f" = {literal(field.default, 4, len(name + annotation) + 5)}"
    )
    used = len(name) + len(default.partition("\n")[0]) + 3
    return Member(
        field,
        declaration=f"{name}: {printed(annotation, 4, used)}{default}",
        parameter=f"{name}: {printed(annotation, 8, used)}{default}",
    )


def _shapes_module(shapes: list[Shape]) -> str:
    types = [annotation for shape in shapes for annotation in shape.types.values()]
    return PACKAGE.render(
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
