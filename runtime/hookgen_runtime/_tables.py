"""The shapes of the tables that the generator prints and the runtime interprets.

Only type checkers and the generator read this module. A hook never imports it.
"""

from __future__ import annotations

from typing import Any, Literal, TypedDict

Json = dict[str, Any]
ToolKind = Literal["shell", "read", "edit", "search", "web", "agent", "mcp", "other"]
OnError = Literal["deny", "ignore"]


class FieldTable(TypedDict, total=False):
    """One neutral field."""

    attribute: str  # only where the Python name differs
    rule: Json  # the JSON Schema keywords that `_rules.fault` checks
    required: bool
    default: Any
    convert: str  # a name in `_decode.CONVERTERS`
    merge: Literal["strictest", "join"]  # otherwise the last answer wins
    order: list[Any]  # from the mildest value to the strictest
    explains: str  # the decision that this text is the reason for
    replaces: str  # the input field that later handlers see changed


class Rewrite(TypedDict, total=False):
    """Changes a neutral answer that meets `when`. In text, `{name}` stands for that field."""

    when: Json
    set: Json
    add: dict[str, str]
    note: str


class Write(TypedDict, total=False):
    """One key of a host's answer."""

    path: str  # dotted
    field: str
    values: list[list[Any]]  # pairs of the neutral value and the host's
    const: Any  # written only beside another key of the same object


Derive = TypedDict(
    "Derive", {"field": str, "form": str, "from": str, "value": Any, "convert": str}, total=False
)
"""Fills in a field, or `field.key`, that the payload's own keys leave empty."""


class WireTable(TypedDict, total=False):
    """One event on one host."""

    reads: dict[str, str]  # wire key to field, where a change of case does not give it
    derives: list[Derive]
    converts: dict[str, str]  # output field to a name in `_results.CONVERTERS`
    writes: list[Write]
    inert: list[str]  # fields that are sent although no effect was seen
    equivalents: list[Rewrite]
    channel: Json  # for an answer by exit status or as bare text
    callback: str  # the event's key in the host's SDK
    arrives_as: str


class Denial(TypedDict, total=False):
    """The answer that stands in for a handler that failed under `on_error="deny"`."""

    answer: Json
    by_default: bool
    unless: str  # an input field that must be known to be false


class _EventTable(TypedDict):
    name: str
    input: dict[str, FieldTable]
    output: dict[str, FieldTable]
    wires: dict[str, WireTable]


class EventTable(_EventTable, total=False):
    """One event, on every host that has it."""

    rules: list[Rewrite]
    denial: Denial
    ends_session: bool


class Mark(TypedDict, total=False):
    """A sign in a payload of the host that wrote it."""

    weight: int
    when: Json
    contains: dict[str, str]
    first_key: str


class ToolTable(TypedDict, total=False):
    """Where one tool keeps what handlers ask for. Places are dotted paths; `*` is every item."""

    kind: ToolKind
    aliases: list[str]
    command: str
    command_arguments: str
    cwd: list[str]
    paths: list[str]
    patch: list[str]
    result: list[str]


class _HostTable(TypedDict):
    marks: list[Mark]
    environment: list[str]
    tools: dict[str, ToolTable]


class HostTable(_HostTable, total=False):
    """One host, whatever the event."""

    mcp: str  # a pattern for MCP tool names, with the groups `server` and `tool`
    mcp_details: dict[str, str]  # the keys of the server's and the tool's name in `mcp_server`
    result: list[str]
    strict: bool  # an unknown key voids its answer
    always_answer: bool  # it needs `{}` where others take silence


class Catalog(TypedDict):
    """What all events share."""

    hosts: dict[str, HostTable]
    names: dict[str, str]  # every spelling of an event on the wire, to its neutral name
    closing_callbacks: list[str]  # an SDK's callbacks for the end of a session
    signatures: list[tuple[str, list[str]]]  # the keys of nameless payloads, most telling first
