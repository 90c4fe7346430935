"""A value in a schema, which knows its place, and follows `$ref` and `allOf`."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Protocol
from urllib.parse import unquote

from hookgen.errors import HookgenError, did_you_mean
from hookgen.files.json_text import Steps

_MAX_REFERENCES = 32  # in a row


class SchemaError(HookgenError):
    """A schema that hookgen can't honour."""


def pointer(steps: Steps) -> str:
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in steps)


class Source(Protocol):
    """The document that a node is in."""

    root: Node

    def place(self, steps: Steps) -> str: ...


@dataclass(slots=True)  # not frozen, which would double the cost of making one
class Node:
    """A value in the document."""

    document: Source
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
            raise self.error("its $ref leads back to itself.")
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
        owners = (layer for layer in self.layers() if "properties" in layer.value)
        layers = (layer.child("properties").members() for layer in owners)
        return {name: node for layer in layers for name, node in layer.items()}

    def required(self) -> list[str]:
        names = (name for layer in self.layers() for name in layer.get("required", []))
        return list(dict.fromkeys(names))
