"""The Jinja environment. Templates loop and print; decisions are made in Python."""

import json
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from hookgen.resources import TEMPLATES
from hookgen.runtime import camel, typescript_key
from hookgen.targets.python import literals
from hookgen.targets.reference import markdown
from hookgen.targets.typescript import syntax


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "imports": literals.imports,
        "listed": literals.listed,
        "packed_imports": literals.packed_imports,
        "signature": literals.signature,
    }
    environment.filters |= {
        "literal": literals.literal,
        "docstring": literals.docstring,
        "comment": literals.comment,
        "json": json.dumps,
        "table": literals.table,
        "camel": camel,
        "typescript_key": typescript_key,
        "key": syntax.key,
        "access": syntax.access,
        "doc_comment": syntax.doc_comment,
        "line_comment": syntax.line_comment,
        "text": markdown.text,
        "code": markdown.code,
        "json_block": markdown.json_block,
    }
    return environment


def render(template: str, **values: Any) -> str:
    return _environment().get_template(f"{template}.jinja").render(values)
