"""Loads the JSON Schema of rule files."""

import json
from functools import cache
from typing import Any

from hookgen.resources import RUNTIME_SOURCES, STOCK_SCHEMA

RULES_SCHEMA = STOCK_SCHEMA.with_name("rules.schema.json")
# In a folder of hooks, for the `#:schema` line. Git ignores it, like the stubs beside it.
SCHEMA_COPY = f"{RUNTIME_SOURCES.name}/{RULES_SCHEMA.name}"


@cache
def rule_format() -> dict[str, Any]:
    """The schema with its references resolved, as the validator and the reference read it."""
    schema = json.loads(RULES_SCHEMA.read_bytes())
    definitions = schema.pop("definitions")

    def resolved(value: Any) -> Any:
        if isinstance(value, list):
            return [resolved(item) for item in value]
        if not isinstance(value, dict):
            return value
        if "$ref" in value:
            return resolved(definitions[value["$ref"].rpartition("/")[2]])
        own = {key: resolved(item) for key, item in value.items()}
        # Draft 7 ignores what stands beside a reference, so such a reference is inside `allOf`.
        (base,) = own.pop("allOf", [{}])
        return {**base, **own}

    return dict(resolved(schema))
