"""A schema and its host files as one document, in which every value knows its place."""

from __future__ import annotations

import json
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from hookgen.errors import HookgenError, did_you_mean, shown
from hookgen.files.json_text import Json, Steps, read_json
from hookgen.resources import STOCK_SCHEMA

_MAX_REFERENCES = 32  # in a row


class SchemaError(HookgenError):
    """A schema that hookgen can't honour."""


def pointer(steps: Steps) -> str:
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in steps)


@dataclass(slots=True)  # not frozen, which would double the cost of making one
class Node:
    """A value in the document."""

    document: Document
    steps: Steps
    value: Any

    def child(self, step: str | int, default: Any = None) -> Node:
        value = self.value[step] if isinstance(step, int) else self.value.get(step, default)
        return Node(self.document, (*self.steps, step), value)

    def get(self, key: str, default: Any = None) -> Any:
        return self.value.get(key, default) if isinstance(self.value, dict) else default

    def members(self) -> dict[str, Node]:
        return {key: self.child(key) for key in self.value or {}}

    def items(self) -> list[Node]:
        return [self.child(index) for index in range(len(self.value or []))]

    def error(self, cause: str) -> SchemaError:
        return SchemaError(f"{self.document.place(self.steps)}: {cause}")

    def must_be_in(self, known: Collection[str], noun: str, name: str | None = None) -> None:
        """Refuse a name, by default this node's value, that is not among `known`."""
        name = self.value if name is None else name
        if name not in known:
            raise self.error(f"there is no {noun} named {name!r}.{did_you_mean(name, known)}")

    def target(self) -> Node:
        """What this node's `$ref` points at."""
        reference = self.child("$ref")
        if not reference.value.startswith("#/"):
            raise reference.error("a $ref must point into the same file, as #/$defs/Name does.")
        node = self.document.root
        for token in unquote(reference.value).split("/")[1:]:
            step = token.replace("~1", "/").replace("~0", "~")
            if not isinstance(node.value, dict) or step not in node.value:
                hint = did_you_mean(step, node.value) if isinstance(node.value, dict) else ""
                raise reference.error(f"this $ref points at nothing: {step!r} is missing.{hint}")
            node = node.child(step)
        if not isinstance(node.value, dict):
            raise reference.error("this $ref must point at a schema object.")
        return node

    def layers(self, through: tuple[Steps, ...] = ()) -> list[Node]:
        """This schema and all that it takes in by `$ref` and `allOf`, the most general first."""
        if self.steps in through or len(through) > _MAX_REFERENCES:
            raise self.error("its $ref leads back to it, without end.")
        if not isinstance(self.value, dict):
            return []
        if "$ref" not in self.value and "allOf" not in self.value:
            return [self]
        bases = [*([self.target()] if "$ref" in self.value else []), *self.child("allOf").items()]
        inherited = [layer for base in bases for layer in base.layers((*through, self.steps))]
        return list({layer.steps: layer for layer in [*inherited, self]}.values())

    def bases(self) -> list[Node]:
        """The named definitions that this schema takes in directly, the most general first."""
        inherited = [base for part in self.child("allOf").items() for base in part.bases()]
        return [*([self.target()] if "$ref" in self.value else []), *inherited]

    def keywords(self) -> dict[str, Node]:
        """The keywords of all layers. The most particular layer wins."""
        return {key: node for layer in self.layers() for key, node in layer.members().items()}

    def properties(self) -> dict[str, Node]:
        layers = (layer.child("properties").members() for layer in self.layers())
        return {name: node for layer in layers for name, node in layer.items()}

    def required(self) -> list[str]:
        names = (name for layer in self.layers() for name in layer.get("required", []))
        return list(dict.fromkeys(names))


class Document:
    """The root schema with each host file in place of the `$ref` to it."""

    def __init__(self, path: Path, content: Json, host_files: dict[str, Path]) -> None:
        self.root = Node(self, (), content)
        self._path = path
        self._host_files = host_files

    @classmethod
    def read(cls, path: Path) -> Document:
        content = read_json(path)
        document = cls(path, content, {})
        if not isinstance(content, dict):
            raise document.root.error("a schema must be a JSON object.")
        hosts = document.root.child("x-hosts")
        for name, host in hosts.members().items() if isinstance(hosts.value, dict) else ():
            if isinstance(host.get("$ref"), str):
                hosts.value[name] = document._take_in(name, host.child("$ref"))
        return document._over_stock() if "x-extends" in content else document

    def _over_stock(self) -> Document:
        if self.root.value.pop("x-extends") != "hookgen":
            raise self.root.child("x-extends").error('an overlay says "x-extends": "hookgen".')
        stock = Document.read(STOCK_SCHEMA).root.value
        merged = _overlaid(stock, self.root)
        _refuse_idle_definitions(self.root.child("$defs"), stock["$defs"], merged)
        return Document(self._path, merged, self._host_files)

    @property
    def files(self) -> list[Path]:
        return [self._path, *self._host_files.values()]

    def _take_in(self, name: str, reference: Node) -> Any:
        if "://" in reference.value:
            raise reference.error(
                "hookgen fetches nothing from the network. Save the file locally."
            )
        file = self._path.parent / reference.value
        if not file.is_file():
            raise reference.error(f"the host file {shown(file)} is missing.")
        host = _rebased(read_json(file), "#" + pointer(("x-hosts", name)))
        self._host_files[name] = file
        return {k: v for k, v in host.items() if k != "$schema"} if isinstance(host, dict) else host

    def place(self, steps: Steps) -> str:
        """The file that a value came from, and its JSON pointer there."""
        if len(steps) > 1 and steps[0] == "x-hosts" and steps[1] in self._host_files:
            return f"{shown(self._host_files[str(steps[1])])}#{pointer(steps[2:])}"
        return f"{shown(self._path)}#{pointer(steps)}"


def _overlaid(base: Any, overlay: Node) -> Any:
    """Objects merge, null removes a key, and any other value replaces."""
    if not isinstance(base, dict) or not isinstance(overlay.value, dict):
        return overlay.value
    merged = dict(base)
    for key, node in overlay.members().items():
        if node.value is not None:
            merged[key] = _overlaid(base.get(key), node)
        elif key in merged:
            del merged[key]
        else:
            hint = did_you_mean(key, base) or " Remove an inherited key where it is defined."
            raise node.error(f"null removes a key, but the stock schema has none here.{hint}")
    return merged


def _refuse_idle_definitions(definitions: Node, stock: Json, merged: Json) -> None:
    """A misspelt name makes a new definition, which changes nothing."""
    text = json.dumps(merged, ensure_ascii=False)
    for name, node in definitions.members().items() if isinstance(definitions.value, dict) else ():
        is_used = name.endswith(("Input", "Output")) or f"#/$defs/{name}" in text
        if name not in stock and not is_used:
            hint = did_you_mean(name, stock, cutoff=0.85) or " Remove it."
            raise node.error(f"this is no event's input or output, and no $ref names it.{hint}")


def _rebased(value: Any, base: str) -> Any:
    if isinstance(value, list):
        return [_rebased(item, base) for item in value]
    if not isinstance(value, dict):
        return value
    rebased = {key: _rebased(item, base) for key, item in value.items()}
    if isinstance(value.get("$ref"), str) and value["$ref"].startswith("#/"):
        rebased["$ref"] = base + value["$ref"][1:]
    return rebased
