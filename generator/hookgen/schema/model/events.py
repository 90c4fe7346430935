"""The neutral events."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass
from typing import Any

from hookgen.files.json_text import Json
from hookgen.runtime import Denial, FieldTable, Rewrite
from hookgen.schema.model.building import NonBreaking
from hookgen.schema.naming import snake

CONTINUE = "continue"  # the output that, when false, ends the session


@dataclass(frozen=True)
class Field:
    """A field of a neutral input or output."""

    name: str
    attribute: str
    schema: Json  # with every $ref resolved
    required: bool
    behaviour: FieldTable  # its `x-` keywords

    @property
    def description(self) -> str:
        return str(self.schema.get("description", ""))

    @property
    def default(self) -> Any:
        return self.schema.get("default")

    @property
    def always_set(self) -> bool:
        return self.required or self.default is not None


@dataclass(frozen=True)
class Verb:
    """A class method that makes an output, such as `deny`."""

    name: str
    description: NonBreaking[str]
    sets: Json
    reason: str | None  # the field that its argument goes to

    @property
    def call(self) -> str:
        return f"{self.name}({'reason' if self.reason else ''})"

    @property
    def fills(self) -> list[str]:
        return [*self.sets, *filter(None, [self.reason])]


@dataclass(frozen=True)
class Definition:
    """An input or an output, or a part that several of them take in by `allOf`.

    `fields` and `rules` include those of the `bases`. Where bases share a field, the last wins.
    """

    name: str
    description: str = ""
    fields: dict[str, Field] = dataclasses.field(default_factory=dict)
    rules: list[Rewrite] = dataclasses.field(default_factory=list)
    bases: list[Definition] = dataclasses.field(default_factory=list)

    @property
    def has_tool(self) -> bool:
        """Whether an input with these fields is about one call of a tool."""
        return "tool_name" in self.fields and "tool_input" in self.fields


@dataclass(frozen=True)
class Event:
    name: str
    input: Definition
    output: Definition
    verbs: dict[str, Verb] = dataclasses.field(default_factory=dict)
    denial: Denial = dataclasses.field(default_factory=lambda: Denial())
    ends_session: bool = False
    also_calls: NonBreaking[list[str]] = dataclasses.field(default_factory=list)  # their handlers
    file_baseline: str = ""  # "first" or "next", if `changed_files` counts from this event

    @classmethod
    def unlisted(cls, name: str) -> Event:
        """An event that the schema does not have."""
        return cls(name, Definition(f"{name}Input"), Definition(f"{name}Output"))

    @property
    def description(self) -> str:
        return self.input.description

    @property
    def inputs(self) -> dict[str, Field]:
        return self.input.fields

    @property
    def outputs(self) -> dict[str, Field]:
        return self.output.fields

    @property
    def module(self) -> str:
        return snake(self.name)

    @property
    def decorator(self) -> str:
        return f"on_{self.module}"

    @property
    def has_tool(self) -> bool:
        return self.input.has_tool

    @property
    def reasons(self) -> dict[str, str]:
        """Each output that is a reason, and the decision that it explains."""
        behaviours = {name: field.behaviour for name, field in self.outputs.items()}
        return {name: one["explains"] for name, one in behaviours.items() if "explains" in one}

    @property
    def decisions(self) -> set[str]:
        """The outputs that a verb sets or a reason explains."""
        by_verbs = (name for verb in self.verbs.values() for name in verb.sets)
        return {*by_verbs, *self.reasons.values()}

    @property
    def gates(self) -> bool:
        """Whether a failure denies unless the handler says otherwise."""
        return bool(self.denial.get("by_default"))
