"""Prints the runtime's tables with each shared part replaced by its name in `_common`."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from hookgen.runtime import FieldTable, Rewrite, ToolTable, WireTable, Write
from hookgen.schema.model import Event, Host, Schema
from hookgen.schema.tables import (
    catalog_table,
    event_table,
    input_fields,
    output_fields,
    wire_table,
)
from hookgen.targets.python.classes import ModelClass
from hookgen.targets.python.literals import Code, quoted, table

_LONGEST_RUN = 74  # characters of paths in one call, so that it fits on its line
_SHORT_ROW = 40
_PLAIN_PATH = re.compile(r"[\w.]+")
# Most fields have a type and nothing more.
PLAIN_FIELDS: dict[str, FieldTable] = {
    "TEXT": {"rule": {"type": "string"}},
    "TEXT_OR_EMPTY": {"rule": {"type": "string"}, "default": ""},
    "FLAG": {"rule": {"type": "boolean"}},
    "INTEGER": {"rule": {"type": "integer"}},
    "NUMBER": {"rule": {"type": "number"}},
    "OBJECT": {"rule": {"type": "object"}},
}


class TablePrinter:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self.usual_writes = _usual_writes(schema.hosts.values())

    def catalog(self) -> dict[str, Any]:
        whole = catalog_table(self._schema)
        hosts = {
            name: _short_rows_first({**host, "tools": _tools(host["tools"])})
            for name, host in whole["hosts"].items()
        }
        return {**whole, "hosts": hosts}

    def event(self, event: Event, received: ModelClass, answer: ModelClass) -> dict[str, Any]:
        whole = event_table(self._schema, event)
        shared: dict[str, Any] = {
            "input": fields_of(received),
            "output": fields_of(answer),
            "wires": {host: self.wire(wire) for host, wire in whole["wires"].items()},
            "rules": rules_of(answer),
        }
        return _short_rows_first({key: shared.get(key, value) for key, value in whole.items()})

    def wire(self, wire: WireTable) -> dict[str, Any]:
        rules: list[Any] = wire.get("equivalents", [])
        for name, rule in self._schema.rewrites.items():
            rules = _with_run_named(rules, [rule], Code(f"REWRITES[{quoted(name)}]", "REWRITES"))
        shared = {"equivalents": rules, "writes": self._by_path(wire.get("writes", []))}
        return _short_rows_first({key: shared.get(key, value) for key, value in wire.items()})

    def _by_path(self, writes: list[Write]) -> list[Any]:
        """The same list, with each run of usual writes named by their paths."""
        rows: list[Any] = []
        for is_usual, run in groupby(writes, lambda one: one in self.usual_writes.values()):
            if is_usual:
                paths = ", ".join(quoted(write["path"]) for write in run)
                lines = textwrap.wrap(paths, _LONGEST_RUN, break_long_words=False)
                rows += [Code(f"*usual({line.rstrip(',')})", "usual") for line in lines]
            else:
                rows += run
        return rows


def _short_rows_first(rows: dict[str, Any]) -> dict[str, Any]:
    """Short rows can then share a line. Only for a table in which the order means nothing."""
    return dict(sorted(rows.items(), key=lambda row: len(table(row[1])) > _SHORT_ROW))


def rewrites_used(named: dict[str, Rewrite], hosts: Iterable[Host]) -> dict[str, Rewrite]:
    used = [one.rule for host in hosts for wire in host.wires.values() for one in wire.equivalents]
    return {name: rule for name, rule in named.items() if rule in used}


def constants_in(value: Any) -> set[str]:
    if isinstance(value, Code):
        return {value.constant} if value.constant else set()
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return {name for part in parts for name in constants_in(part)}


def _tools(tools: dict[str, ToolTable]) -> dict[Any, Any]:
    """A tool with several names is written once."""
    rows: dict[Any, Any] = {}
    for name, tool in tools.items():
        names = tool.get("aliases", [])
        if names and all(tools[alias] == tool for alias in names):
            rows[Code(f"**_by_each_name({table(tool, 16, len('**_by_each_name()'))})")] = None
        else:
            rows[name] = tool
    return rows


def fields_of(model: ModelClass) -> dict[Any, Any]:
    """The order of fields matters, so a class whose bases would change it lists them all."""
    whole = _field_tables(model)
    bases = model.bases[::-1]
    inherited = {name: one for base in bases for name, one in _field_tables(base).items()}
    own = {name: one for name, one in whole.items() if inherited.get(name) != one}
    if list(inherited | own) != list(whole):
        return _with_plain_fields_named(whole)
    from_bases = {Code(f"**{base.name}._fields"): None for base in bases}
    return {**from_bases, **_with_plain_fields_named(own)}


def _with_plain_fields_named(fields: dict[str, FieldTable]) -> dict[Any, Any]:
    constants = {repr(field): Code(name, name) for name, field in PLAIN_FIELDS.items()}
    return {name: constants.get(repr(field), field) for name, field in fields.items()}


def rules_of(model: ModelClass) -> list[Any]:
    rules: list[Any] = model.definition.rules
    for base in model.bases:
        rules = _with_run_named(rules, base.definition.rules, Code(f"*{base.name}._rules"))
    return rules


def _field_tables(model: ModelClass) -> dict[str, FieldTable]:
    return (input_fields if model.is_input else output_fields)(model.definition)


def _with_run_named(items: list[Any], run: list[Any], name: Code) -> list[Any]:
    for start in range(len(items)) if run else ():
        if items[start : start + len(run)] == run:
            return [*items[:start], name, *items[start + len(run) :]]
    return items


def _usual_writes(hosts: Iterable[Host]) -> dict[str, Write]:
    """By path, the most common write to it, where several wires have that one."""
    wires = (wire_table(wire) for host in hosts for wire in host.wires.values())
    writes = [write for wire in wires for write in wire.get("writes", [])]
    by_text = {repr(write): write for write in writes if "field" in write}
    usual: dict[str, Write] = {}
    for text, count in Counter(map(repr, writes)).most_common():
        if count > 1 and text in by_text and _PLAIN_PATH.fullmatch(by_text[text]["path"]):
            usual.setdefault(by_text[text]["path"], by_text[text])
    return usual
