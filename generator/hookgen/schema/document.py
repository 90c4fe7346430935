"""A schema and its host files as one document, in which every value knows its place."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from hookgen.errors import did_you_mean, shown
from hookgen.files.json_text import Json, Steps, read_json
from hookgen.resources import STOCK_SCHEMA
from hookgen.schema.extending import Hosts, overlaid, rebased
from hookgen.schema.nodes import Node, pointer


class Document:
    """The root schema with each host, whole, in place of the `$ref` to its file."""

    def __init__(self, path: Path, content: Json, host_files: dict[str, Path]) -> None:
        self.root = Node(self, (), content)
        self._path = path
        self._host_files = host_files
        self._hosts = Hosts({})
        self._stock_hosts: Json = {}

    @classmethod
    def read(cls, path: Path) -> Document:
        written = cls.as_written(path)
        content, hosts = written.root.value, written.root.child("x-hosts")
        stock = None
        if "x-extends" in content:
            if content.pop("x-extends") != "hookgen":
                raise written.root.child("x-extends").error(
                    'an overlay must have "x-extends": "hookgen".'
                )
            stock = cls.read(STOCK_SCHEMA)
            but_hosts = content | {"x-hosts": {}} if isinstance(hosts.value, dict) else content
            content = overlaid(stock.root.value, Node(written, (), but_hosts))
        document = cls(path, dict(content), written._host_files)
        if isinstance(hosts.value, dict):
            document._hosts = Hosts(hosts.members(), stock._hosts if stock else None)
            document.root.value["x-hosts"] = document._hosts.all()
        if stock:
            document._stock_hosts = stock.root.value["x-hosts"]
            definitions = written.root.child("$defs")
            _refuse_idle_definitions(definitions, stock.root.value["$defs"], document.root.value)
        return document

    @classmethod
    def as_written(cls, path: Path) -> Document:
        """With its host files taken in, and nothing merged."""
        content = read_json(path)
        document = cls(path, content, {})
        if not isinstance(content, dict):
            raise document.root.error("a schema must be a JSON object.")
        hosts = document.root.child("x-hosts")
        for name, host in hosts.members().items() if isinstance(hosts.value, dict) else ():
            if isinstance(host.get("$ref"), str):
                hosts.value[name] = document._take_in(name, host.child("$ref"))
        return document

    @property
    def files(self) -> list[Path]:
        return [self._path, *self._host_files.values()]

    def has_stock_host(self, name: str) -> bool:
        """Whether an overlay left this host as it was. As text, since `1 == True`."""
        stock, own = self._stock_hosts.get(name), self.root.value["x-hosts"][name]
        return stock is not None and json.dumps(stock) == json.dumps(own)

    def _take_in(self, name: str, reference: Node) -> Any:
        if "://" in reference.value:
            raise reference.error(
                "hookgen fetches nothing from the network. Save the file locally."
            )
        file = self._path.parent / reference.value
        if not file.is_file():
            raise reference.error(f"the host file {shown(file)} is missing.")
        host = rebased(read_json(file), "#/", f"#{pointer(('x-hosts', name))}/")
        self._host_files[name] = file
        return {k: v for k, v in host.items() if k != "$schema"} if isinstance(host, dict) else host

    def place(self, steps: Steps) -> str:
        """The file that a value came from, and its JSON pointer there."""
        name = str(steps[1]) if len(steps) > 1 and steps[0] == "x-hosts" else ""
        if self._hosts.parent_of(name) and (source := self._hosts.source_of(name, steps[2:])):
            place = source.document.place((*source.steps, *steps[2:]))
            return place if source.steps[1] == name else f"{place}, which {name} inherits"
        if name in self._host_files:
            return f"{shown(self._host_files[name])}#{pointer(steps[2:])}"
        return f"{shown(self._path)}#{pointer(steps)}"


def _refuse_idle_definitions(definitions: Node, stock: Json, merged: Json) -> None:
    """A misspelt name makes a new definition, which changes nothing."""
    text = json.dumps(merged, ensure_ascii=False)
    for name, node in definitions.members().items() if isinstance(definitions.value, dict) else ():
        is_used = name.endswith(("Input", "Output")) or f"#/$defs/{name}" in text
        if name not in stock and not is_used:
            hint = did_you_mean(name, stock, cutoff=0.85) or " Remove it."
            raise node.error(
                "this definition is not an event's input or output, and no $ref refers to "
                f"it.{hint}"
            )
