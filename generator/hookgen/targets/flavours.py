"""Has datamodel-code-generator print the neutral models for another library."""

from hookgen.files.json_text import Json
from hookgen.files.text import without_controls
from hookgen.schema.model import Field, Schema
from hookgen.schema.resolving import lenient_rule
from hookgen.targets.codegen import print_models
from hookgen.targets.target import Target

FLAVOUR = Target("hookgen_models", comments={".py": "# {}"})
_MODEL_TYPES = {
    "pydantic": "pydantic_v2.BaseModel",
    "dataclass": "dataclasses.dataclass",
    "typeddict": "typing.TypedDict",
    "msgspec": "msgspec.Struct",
}


def flavour_files(schema: Schema, flavour: str) -> dict[str, str]:
    definitions = {}
    for event in schema.events.values():
        definitions[f"{event.name}Input"] = _model(event.description, event.inputs, is_input=True)
        definitions[f"{event.name}Output"] = _model(event.output.description, event.outputs)
    fields = [
        f
        for event in schema.events.values()
        for f in (*event.inputs.values(), *event.outputs.values())
    ]
    renamed = {field.name: field.attribute for field in fields if field.attribute != field.name}
    source = print_models(
        definitions,
        _MODEL_TYPES[flavour],
        aliases={} if flavour == "typeddict" else renamed,
        custom_file_header=FLAVOUR.banner(".py"),
        use_schema_description=True,
        use_field_description=True,
        use_double_quotes=True,
        strict_nullable=flavour != "typeddict",
        allow_population_by_field_name=True,
    )
    return FLAVOUR.placed({"__init__.py": source.rstrip() + "\n"})


def _model(description: str, fields: dict[str, Field], *, is_input: bool = False) -> Json:
    properties = {}
    for name, field in fields.items():
        typing = lenient_rule(field.schema)  # an object's keys are its owner's, so it stays a dict
        if "enum" in field.schema and not is_input:  # a host may send a value that is not listed
            typing["enum"] = field.schema["enum"]
        default = {} if field.default is None else {"default": field.default}
        properties[name] = {**typing, **default, "description": without_controls(field.description)}
    required = [name for name, field in fields.items() if field.required]
    return {
        "type": "object",
        "description": without_controls(description),
        "properties": properties,
        "required": required,
    }
