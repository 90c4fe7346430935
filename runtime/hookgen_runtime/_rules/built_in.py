"""The rules of block-dangerous that need no state, which are in `families/*.rules.toml`.

There are hundreds, so they are indexed by program, and a call decodes only those of its own
programs. The tests validate these files, so a call does not.
"""

from __future__ import annotations

import json
from functools import cache

from .._location import is_rule_file, name_without_suffix
from .cache import cached
from .calls import JudgedCall
from .matching import matches_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .._call.models import Input
    from .._shell import ShellCommand
    from .._wire.tables import Json
    from .matches import RuleMatch
    from .reading import Rule

PREFIX = "block_dangerous"
_ANY_PROGRAM = "*"
_ASKS_FOR_HELP = ("-help", "-?", "/?")


def family_sources() -> dict[str, bytes]:
    """The bytes of each family's file, by the family's name."""
    from importlib.resources import files

    found = (files(__name__.rpartition(".")[0]) / "families").iterdir()
    sources = {one.name: one.read_bytes() for one in found if is_rule_file(one.name)}
    return {name_without_suffix(name): sources[name] for name in sorted(sources)}


def built_in_matches(event: Input) -> list[RuleMatch]:
    """The built-in rules that match the event's call."""
    return built_in_matches_of(JudgedCall.of(event))


def built_in_matches_of(call: JudgedCall) -> list[RuleMatch]:
    if not call.commands:
        return []
    index = _index()
    programs = {name for command in call.commands for name in _names_of(command)}
    places = {at for name in (_ANY_PROGRAM, *programs) for at in index["programs"].get(name, ())}
    rules = [json.loads(index["rules"][at]) for at in sorted(places)]
    return matches_unless_help(rules, call, PREFIX)


def matches_unless_help(rules: Iterable[Rule], call: JudgedCall, prefix: str) -> list[RuleMatch]:
    return matches_of(rules, call, prefix, is_excused=asks_for_help)


def asks_for_help(command: ShellCommand) -> bool:
    """Whether the command only prints its help, or what it would do."""
    if command.is_guess:
        return False
    if command._is_cmdlet and command.has_option("-WhatIf"):
        return True
    words = command.arguments
    options = words[: words.index("--")] if "--" in words else words
    return any(word in _ASKS_FOR_HELP for word in options) or command.matches("* --help")


def _names_of(command: ShellCommand) -> Iterator[str]:
    for one in command._expanded:
        yield from (one.program, one.program.rstrip("0123456789."), one._alias)


@cache
def _index() -> Json:
    return cached(b"built-in", _make_index)  # an entry's name holds the digest of the runtime


def _make_index() -> Json:
    from .reading import parse_tables, rule_from

    rules: list[str] = []
    programs: dict[str, list[int]] = {}
    for source in family_sources().values():
        for name, table in parse_tables(source).items():
            rule = rule_from(name, table)
            patterns = rule["when"].get("command", [_ANY_PROGRAM])
            for word in sorted({one for text in patterns for one in text.split()[0].split("|")}):
                is_plain = set(word).isdisjoint("*./\\\"'")
                programs.setdefault(word.lower() if is_plain else _ANY_PROGRAM, []).append(
                    len(rules)
                )
            rules.append(json.dumps(rule, separators=(",", ":")))
    return {"rules": rules, "programs": programs}
