"""Finds the mistakes in a rule file, by the file's JSON Schema, and words each with its fix.

`schema` is `rules.schema.json` with its references resolved.
"""

from __future__ import annotations

import re

from .._wire.json_rules import fault
from .places import line_of
from .reading import RuleFileError, as_list, parse_tables, rule_from
from .value_formats import FORMATS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from .._wire.tables import Json
    from .reading import Rule

    _Mistakes = Iterator[tuple[str, str]]  # a key, and the end of a sentence about its rule

_LONGEST_QUOTE = 60
_JSON_TYPES: dict[type, str] = {str: "string", list: "array", dict: "object"}


def valid_rules(source: bytes, schema: Json) -> list[Rule]:
    """The file's rules. Its first mistake is raised."""
    tables = parse_tables(source)
    for mistake in mistakes_in(source, tables, schema):
        raise mistake
    return [rule_from(name, table) for name, table in tables.items()]


def mistakes_in(source: bytes, tables: Json, schema: Json) -> Iterator[RuleFileError]:
    """The first mistake of each rule."""
    if len(tables) > (most := schema["maxProperties"]):
        yield RuleFileError(f"it has more than {most} rules. Split it into several files.")
        return
    for name, table in tables.items():
        if isinstance(table, list) and table and isinstance(table[0], dict):
            text = f"[[{name}]] is a list of tables. Write each rule as [name], with its own name."
            yield RuleFileError(text, line_of(source, name))
        elif not isinstance(table, dict):
            text = f"the key {_quoted(name)} is in no rule. Put a line such as [my-rule] above it."
            yield RuleFileError(text, line_of(source, "", name))
        elif not re.fullmatch(schema["propertyNames"]["pattern"], name):
            text = f"a rule is named {_quoted(name)}. Use only letters, digits, - and _."
            yield RuleFileError(text, line_of(source, name))
        elif found := next(_in_rule(table, schema["additionalProperties"]), None):
            yield RuleFileError(f"the rule [{name}] {found[1]}", line_of(source, name, found[0]))


def _in_rule(table: Json, schema: Json) -> _Mistakes:
    yield from _in_keys(table, schema, "")
    decisions, conditions = _required(schema["oneOf"]), _required(schema["anyOf"])
    given = [key for key in decisions if key in table]
    if not given:
        yield "", f"has no decision. Add {_either(decisions)}, with the reason as its value."
    if given[1:]:
        yield given[1], f"has both `{given[0]}` and `{given[1]}`. Keep one, or make two rules."
    if table.keys().isdisjoint(conditions):
        yield "", f"has no condition. Add {_either(conditions)}."
    for key, others in schema["dependencies"].items():
        for other in _forbidden(table, others) if key in table else ():
            fix = f"{others['description']} Remove one, or make two rules."
            yield other, f"has `{key}` and `{other}`, which can't go together. {fix}"
    for key, left_out in table.get("unless", {}).items():
        if key in table and set(as_list(table[key])) <= set(as_list(left_out)):
            yield (
                f"unless.{key}",
                f"leaves out all that its `{key}` matches. Narrow `unless.{key}`.",
            )


def _in_keys(table: Json, schema: Json, prefix: str) -> _Mistakes:
    known = schema["properties"]
    for key, value in table.items():
        name = prefix + key
        if key in known:
            yield from _in_value(name, value, known[key])
            is_paths = known[key].get("anyOf", [{}])[0].get("format") == "path-pattern"
            if is_paths and all(pattern[0] == "!" for pattern in as_list(value)):
                yield name, f"has only patterns with ! in `{name}`. List the paths to match first."
            continue
        from difflib import get_close_matches

        if not prefix and key in known["unless"]["properties"]:
            fix = f"Write `unless.{key}`."
        elif close := get_close_matches(key.lower(), known, 1):
            fix = f"Did you mean `{prefix}{close[0]}`?"
        else:
            fix = f"Use {_either(known)}."
        yield name, f"has the unknown key {_quoted(name)}. {fix}"


def _in_value(name: str, value: Any, schema: Json, title: str = "") -> _Mistakes:
    title = title or schema["title"]
    if "anyOf" in schema and "type" not in schema:
        kind = _JSON_TYPES.get(type(value))
        schema = next((one for one in schema["anyOf"] if one["type"] == kind), schema)
    if isinstance(value, dict) and "properties" in schema:
        yield from _in_keys(value, schema, f"{name}.")
        needed = _required(schema.get("anyOf", ()))
        if needed and value.keys().isdisjoint(needed):
            yield name, f"has a table in `{name}` that names no call. Add {_either(needed)}."
    elif isinstance(value, list) and "items" in schema and len(value) >= schema.get("minItems", 0):
        for item in value:
            yield from _in_value(name, item, schema["items"], title)
    elif isinstance(value, (list, dict)) or fault(schema, value):
        yield name, f"has a wrong or empty value for `{name}`. It must be {title}."
    elif "format" in schema:
        try:
            FORMATS[schema["format"]](value)
        except ValueError as error:
            fix = str(error).rstrip(".")
            yield name, f"has the bad pattern {_quoted(value)} in `{name}`: {fix}."


def _forbidden(table: Json, schema: Json) -> Iterator[str]:
    for key, inner in schema["properties"].items():
        if key in table and inner is False:
            yield key
        elif key in table:
            yield from (f"{key}.{name}" for name in _forbidden(table[key], inner))


def _required(choices: Iterable[Json]) -> list[str]:
    return [key for choice in choices for key in choice["required"]]


def _either(keys: Iterable[str]) -> str:
    *first, last = (f"`{key}`" for key in keys)
    return f"{', '.join(first)} or {last}"


def _quoted(text: str) -> str:
    shown = text if text.isprintable() else repr(text)[1:-1]
    return f"`{shown[:_LONGEST_QUOTE]}{'...' * (len(shown) > _LONGEST_QUOTE)}`"
