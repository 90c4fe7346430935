"""Checks a schema's structure against the meta-schemas, before anything reads it."""

from typing import Any

from jsonschema import Draft202012Validator, FormatChecker, ValidationError
from jsonschema.exceptions import best_match
from referencing import Registry
from referencing.jsonschema import DRAFT202012

from hookgen.errors import did_you_mean
from hookgen.files.json_text import read_json
from hookgen.resources import META_SCHEMAS
from hookgen.schema.document import Document
from hookgen.schema.model import Field, Schema
from hookgen.schema.nodes import Node
from hookgen.schema.resolving import strict_rule

_ROOT = "root.schema.json"
_LONGEST_MESSAGE = 200


def check_structure(document: Document) -> None:
    if "x-format" not in document.root.value:
        raise document.root.error(
            'a whole schema must have "x-format": 1, and an overlay must have "x-extends": '
            '"hookgen".'
        )
    _check(document.root, _validator(_ROOT))
    host_validator = _validator("host.schema.json")
    for name, host in document.root.child("x-hosts").members().items():
        if not document.has_stock_host(name):
            _check(host, host_validator)


def check_values(document: Document, schema: Schema) -> None:
    """A default, or a value that a verb sets, must be one that its field allows."""
    for event in schema.events.values():
        inputs = document.root.child("$defs").child(f"{event.name}Input").properties()
        for name, field in event.inputs.items():
            if field.default is not None:
                _check_value(inputs[name], "its default", field.default, field)
        output = document.root.child("$defs").child(f"{event.name}Output")
        for verb in event.verbs.values():
            for name, value in verb.sets.items():
                _check_value(output, f"what the verb {verb.name} sets", value, event.outputs[name])


def _check_value(node: Node, subject: str, value: Any, field: Field) -> None:
    if error := best_match(Draft202012Validator(strict_rule(field.schema)).iter_errors(value)):
        raise node.error(f"{subject} does not fit {field.name}: {_brief(error)}")


def _validator(name: str) -> Draft202012Validator:
    root = DRAFT202012.create_resource(read_json(META_SCHEMAS / _ROOT))
    registry = Registry[Any]().with_resource(_ROOT, root)
    meta = read_json(META_SCHEMAS / name)
    return Draft202012Validator(meta, registry=registry, format_checker=FormatChecker())


def _check(node: Node, validator: Draft202012Validator) -> None:
    error = best_match(validator.iter_errors(node.value))
    if error is None:
        return
    for step in error.absolute_path:
        node = node.child(step)
    if error.validator == "additionalProperties" and isinstance(error.schema, dict):
        known = error.schema.get("properties", {})
        key = next(key for key in node.value if key not in known)
        hint = did_you_mean(key, known) or " Remove it."
        raise node.child(key).error(f"hookgen does not support the keyword {key!r} here.{hint}")
    raise node.error(_brief(error))


def _brief(error: ValidationError) -> str:
    value = repr(error.instance)
    too_long = len(value) > _LONGEST_MESSAGE
    return (error.message.replace(value, "this value") if too_long else error.message) + "."
