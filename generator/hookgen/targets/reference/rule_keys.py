"""The facts on the reference page of rule files, all from their schema."""

import json
from typing import Any

from hookgen.rules.format import rule_format


def rule_page_facts() -> dict[str, Any]:
    schema = rule_format()
    rule = schema["additionalProperties"]
    keys = rule["properties"]
    decisions = [key for choice in rule["oneOf"] for key in choice["required"]]
    conditions = [key for choice in rule["anyOf"] for key in choice["required"]]
    others = [key for key in keys if key not in (*decisions, *conditions)]
    call = next(one for one in keys["examples"]["anyOf"] if one["type"] == "object")
    return {
        "format": schema,
        "sections": {
            "Decisions: exactly one": _rows({key: keys[key] for key in decisions}),
            "Conditions: at least one": _rows({key: keys[key] for key in conditions}),
            "Other keys": _rows({key: keys[key] for key in others}),
            "Keys of `unless`": _rows(keys["unless"]["properties"], "unless."),
            "Keys of an example that is a table": _rows(call["properties"]),
        },
        "conflicts": [
            (key, list(_forbidden(others)), others["description"])
            for key, others in rule["dependencies"].items()
        ],
    }


def _rows(keys: dict[str, Any], prefix: str = "") -> list[dict[str, str]]:
    return [
        {
            "key": prefix + key,
            "value": schema["title"],
            "meaning": schema["description"],
            "example": "".join(map(_as_toml, schema.get("examples", [])[:1])),
        }
        for key, schema in keys.items()
    ]


def _as_toml(value: Any) -> str:
    return f"'{value}'" if isinstance(value, str) and "\\" in value else json.dumps(value)


def _forbidden(schema: dict[str, Any]) -> list[str]:
    return [
        name
        for key, inner in schema["properties"].items()
        for name in ([key] if inner is False else [f"{key}.{one}" for one in _forbidden(inner)])
    ]
