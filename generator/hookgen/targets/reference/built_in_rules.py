"""Gathers the facts of block-dangerous's rules, from their Python table and from their files."""

import re
from dataclasses import dataclass
from typing import Any

from hookgen.runtime import CODED_RULES, family_sources, parse_tables


@dataclass(frozen=True)
class BuiltInRule:
    name: str
    description: str
    why: str
    instead: str
    examples: list[str]
    counterexamples: list[str]
    is_off: bool


def built_in_rules() -> dict[str, list[BuiltInRule]]:
    """The rules of each family, by its title."""
    coded = [
        BuiltInRule(
            name,
            rule.description,
            _with_placeholders(rule.why),
            _with_placeholders(rule.instead),
            rule.examples,
            [],
            rule.is_off,
        )
        for name, rule in CODED_RULES.items()
    ]
    families = {"Files and git": coded}
    for family, source in family_sources().items():
        tables = parse_tables(source).items()
        families[family.capitalize()] = [_from_table(name, table) for name, table in tables]
    return families


def _with_placeholders(text: str) -> str:
    """A real reason has the files or the branch where this has their name in capitals."""
    text = text.replace("{onto}", "").replace("{stash}", "git stash push -- FILES")
    return re.sub(r"\{(\w+)\}", lambda name: name[1].upper(), text)


def _from_table(name: str, table: dict[str, Any]) -> BuiltInRule:
    """The first sentence of a reason says why, and the rest what to do instead."""
    why, _, instead = table["deny"].partition(". ")
    examples, counterexamples = (_lines(table, key) for key in ("examples", "counterexamples"))
    is_off = table.get("mode") == "off"
    return BuiltInRule(
        name, table["description"], f"{why}.", instead, examples, counterexamples, is_off
    )


def _lines(table: dict[str, Any], key: str) -> list[str]:
    given = table.get(key, [])
    items = given if isinstance(given, list) else [given]
    return [one if isinstance(one, str) else next(iter(one.values())) for one in items]
