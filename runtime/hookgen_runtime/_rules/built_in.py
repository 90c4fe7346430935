"""The rules of block-dangerous that need no state, which are in `families/*.rules.toml`.

There are hundreds, so they are indexed by program, and a call decodes only those of its own
programs. The tests validate these files, so a call does not. Here, a rule with `sql` and no
`command` applies to the SQL clients alone.
"""

from __future__ import annotations

import json
import os
from functools import cache

from .._location import PACKAGE, is_rule_file, name_without_suffix
from .._shell.words import fits
from .calls import JudgedCall
from .family_checks import CHECKS
from .matching import matches_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from .._call.models import Input
    from .._shell import ShellCommand
    from .._wire.tables import Json
    from .matches import RuleMatch
    from .reading import Rule

PREFIX = "block_dangerous"
INDEX_FILE = "_rules/families/index.jsonl"
_ASKS_FOR_HELP = ("-help", "-?", "/?")
_TAKES_BARE_H = ("shutdown", "halt", "poweroff", "reboot", "chown", "chgrp", "chmod", "rsync")


def family_sources() -> dict[str, bytes]:
    """The bytes of each family's file, by the family's name."""
    from importlib.resources import files

    found = (files(__name__.rpartition(".")[0]) / "families").iterdir()
    sources = {one.name: one.read_bytes() for one in found if is_rule_file(one.name)}
    return {name_without_suffix(name): sources[name] for name in sorted(sources)}


def built_in_matches(event: Input, *, database_clients: Iterable[str] = ()) -> list[RuleMatch]:
    """The built-in rules that match the call. `database_clients` adds programs that take SQL."""
    return built_in_matches_of(JudgedCall.of(event), database_clients)


def built_in_matches_of(call: JudgedCall, database_clients: Iterable[str] = ()) -> list[RuleMatch]:
    if not call.commands:
        return []
    (index, lines), more_clients = _index(), list(database_clients)
    programs = {name for command in call.commands for name in _names_of(command)}
    words = [word for word in index["wildcards"] if any(fits(name, word) for name in programs)]
    places = {at for name in (*words, *programs) for at in index["programs"].get(name, ())}
    rules = [json.loads(lines[at]) for at in sorted(places)]
    matches = matches_unless_help(rules, call, PREFIX)
    if not more_clients and programs.isdisjoint(index["may_take_sql"].split()):
        return matches
    from .sql import is_sql_client

    if clients := {one for one in call.commands if is_sql_client(one, more_clients)}:
        from .own_objects import lasting_statements

        call.statements |= lasting_statements(clients, call.commands)
        rules = [json.loads(lines[at]) for at in index["sql"]]
        matches += matches_of(
            rules, call, PREFIX, is_excused=lambda one: one not in clients or _is_a_trial(one, call)
        )
    return matches


def _is_a_trial(client: ShellCommand, call: JudgedCall) -> bool:
    from .scratch_databases import uses_a_scratch_database

    return asks_for_help(client) or uses_a_scratch_database(client, call.root)


def matches_unless_help(rules: Iterable[Rule], call: JudgedCall, prefix: str) -> list[RuleMatch]:
    def is_excused(command: ShellCommand) -> bool:
        check = CHECKS.get(call.current_rule)
        if (check is not None and not check(command, call)) or asks_for_help(command):
            return True
        from .own_objects import destroys_its_own

        return destroys_its_own(command, call.commands)

    return matches_of(rules, call, prefix, is_excused)


def asks_for_help(command: ShellCommand) -> bool:
    """Whether the command only prints its help, or what it would do."""
    if command.is_guess:
        return False
    if "-WhatIf" in command.arguments or (command._is_cmdlet and command.has_option("-WhatIf")):
        return True
    words = command.arguments
    if words == ["--version"]:
        return True
    options = words[: words.index("--")] if "--" in words else words
    if options[-1:] == ["-h"] and command.program not in _TAKES_BARE_H:
        return True  # before another word, `-h` often names a host
    return any(word in _ASKS_FOR_HELP for word in options) or command.matches("* --help")


def _names_of(command: ShellCommand) -> Iterator[str]:
    for one in (command, *command._expanded):
        yield from (one.program, one.program.rstrip("0123456789."), one._alias)


@cache
def _index() -> tuple[Json, list[bytes]]:
    """An archive holds it ready made. A runtime that was installed with the tool does not."""
    loader: Any = __spec__.loader
    try:
        data = loader.get_data(os.path.join(PACKAGE, *INDEX_FILE.split("/")))
    except OSError:
        data = make_index()
    *rules, index = data.split(b"\n")
    return json.loads(index), rules


def make_index() -> bytes:
    """A line of JSON for each rule, and a last one that says which lines a program needs."""
    from .reading import parse_tables, rule_from
    from .sql import MAY_TAKE_SQL

    rules: list[str] = []
    programs: dict[str, list[int]] = {}
    for_sql_clients = []
    for source in family_sources().values():
        for name, table in parse_tables(source).items():
            rule = rule_from(name, table)
            if patterns := rule["when"].get("command"):
                for word in sorted({one for p in patterns for one in p.split()[0].split("|")}):
                    programs.setdefault(word.lower(), []).append(len(rules))
            else:
                for_sql_clients.append(len(rules))
            rules.append(json.dumps(rule, separators=(",", ":")))
    wildcards = [word for word in programs if "*" in word]
    index = {
        "programs": programs,
        "wildcards": wildcards,
        "sql": for_sql_clients,
        "may_take_sql": " ".join(sorted(MAY_TAKE_SQL)),
    }
    return "\n".join([*rules, json.dumps(index, separators=(",", ":"))]).encode()
