"""The typed description of a schema."""

from __future__ import annotations

import dataclasses
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hookgen.errors import UsageError, did_you_mean
from hookgen.reading import Json
from hookgen.schema.naming import letters, snake

INERT = "no effect observed"


@dataclass(frozen=True)
class Field:
    """A field of a neutral input or output."""

    name: str
    attribute: str
    schema: Json  # with every $ref resolved
    required: bool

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
    description: str
    sets: Json
    reason: str | None  # the field that its argument goes to

    @property
    def call(self) -> str:
        return f"{self.name}({'reason' if self.reason else ''})"

    @property
    def fills(self) -> list[str]:
        return [*self.sets, *filter(None, [self.reason])]


@dataclass(frozen=True)
class Event:
    name: str
    description: str = ""
    output_description: str = ""
    inputs: dict[str, Field] = dataclasses.field(default_factory=dict)
    outputs: dict[str, Field] = dataclasses.field(default_factory=dict)
    verbs: dict[str, Verb] = dataclasses.field(default_factory=dict)
    rules: list[Json] = dataclasses.field(default_factory=list)
    denial: Json = dataclasses.field(default_factory=dict)
    ends_session: bool = False

    @property
    def module(self) -> str:
        return snake(self.name)

    @property
    def decorator(self) -> str:
        return f"on_{self.module}"

    @property
    def has_tool(self) -> bool:
        return "tool_name" in self.inputs and "tool_input" in self.inputs

    @property
    def gates(self) -> bool:
        """Whether a failure denies unless the handler says otherwise."""
        return bool(self.denial.get("by_default"))


@dataclass(frozen=True)
class WireKey:
    """A key in what a host sends or takes."""

    path: tuple[str, ...]
    schema: Json
    required: bool

    @property
    def dotted(self) -> str:
        return ".".join(self.path)

    @property
    def field(self) -> str | None:
        return self.schema.get("x-field")

    @property
    def evidence(self) -> str:
        return str(self.schema["x-evidence"])

    @property
    def written(self) -> bool:
        """False for another spelling, which is read but never produced."""
        return bool(self.schema.get("x-written", True))

    @property
    def values(self) -> list[list[Any]]:
        """Pairs of a neutral value and the host's word for it."""
        return [list(pair) for pair in self.schema.get("x-values", [])]

    def own_word(self, value: Any) -> Any:
        return next((own for neutral, own in self.values if neutral == value), value)

    def put(self, message: Json, value: Any) -> None:
        for step in self.path[:-1]:
            message = message.setdefault(step, {})
        message[self.path[-1]] = value


@dataclass(frozen=True)
class Message:
    """A host's payload or answer."""

    schema: Json
    keys: list[WireKey]


@dataclass(frozen=True)
class Form:
    """One name under which a host knows an event, and the payload that it then sends."""

    name: str
    spelling: str | None
    payload: Message
    also_obeys: Message | None
    derives: list[Json]  # its own and its host's


@dataclass(frozen=True)
class Wire:
    """One event on one host."""

    forms: list[Form]  # the first is the one that hookgen registers
    answer: Message
    equivalents: list[Json]
    channel: Json
    callback: str | None
    arrives_as: str | None
    process: Json  # its own and its host's
    notes: list[str]

    @cached_property
    def fields(self) -> set[str]:
        """The neutral input fields that the host sends."""
        sent = {key.field for form in self.forms for key in form.payload.keys if key.field}
        return sent | {d["field"].partition(".")[0] for form in self.forms for d in form.derives}

    @property
    def name(self) -> str:
        return self.forms[0].name

    def form_named(self, name: str | None) -> Form:
        """The form of a payload that calls its event `name`, or that does not name it."""
        for form in self.forms:
            stamps = [
                key.schema.get("const")
                for key in form.payload.keys
                if key.field == "hook_event_name"
            ]
            if name in stamps or (name is None and not stamps):
                return form
        return self.forms[0]


@dataclass(frozen=True)
class Host:
    """The `Json` parts are as meta/host.schema.json describes them."""

    name: str
    title: str
    version: str
    description: str
    notes: list[str]
    recognition: Json
    answers: Json
    config: Json
    loading: Json
    tools: Json
    wires: dict[str, Wire]

    @property
    def drops_file_for_unknown_event(self) -> bool:
        return self.loading.get("unknown_events") == "drop the file"

    @property
    def was_run(self) -> bool:
        """False for a host that is known from its documentation alone."""
        return any(
            key.evidence == "observed" for wire in self.wires.values() for key in wire.answer.keys
        )


@dataclass(frozen=True)
class Schema:
    document: Json  # self-contained
    events: dict[str, Event]
    hosts: dict[str, Host]
    default_hosts: list[str]

    def hosts_with(self, event: Event) -> list[Host]:
        return [host for host in self.hosts.values() if event.name in host.wires]

    @cached_property
    def mapped_fields(self) -> set[str]:
        """The input fields that some host sends on some event. Others are read by their names."""
        wires = (wire for host in self.hosts.values() for wire in host.wires.values())
        return {name for wire in wires for name in wire.fields}

    @cached_property
    def _field_counts(self) -> Counter[str]:
        return Counter(repr(f) for event in self.events.values() for f in event.inputs.values())

    def is_common(self, field: Field) -> bool:
        """Whether most events have this very input field."""
        return self._field_counts[repr(field)] > max(1, len(self.events) / 2)

    def wire_names(self) -> dict[str, str]:
        """Every host's name for an event, to the neutral one."""
        wires = (item for host in self.hosts.values() for item in host.wires.items())
        return {form.name: event for event, wire in wires for form in wire.forms}

    def event(self, word: str) -> Event:
        """The event that `word` names, in any case, with or without `on`, or in a host's terms."""
        names = {**self.wire_names(), **{name: name for name in self.events}}
        known = {letters(spelling): name for spelling, name in names.items()}
        name = known.get(letters(word)) or known.get(letters(word).removeprefix("on"))
        if name is None:
            hint = did_you_mean(word, self.events, cutoff=0.4)
            raise UsageError(
                f"There is no event named {word!r}.{hint} `hookgen events` lists them."
            )
        return self.events[name]

    def host(self, word: str) -> Host:
        for host in self.hosts.values():
            if letters(word) in (letters(host.name), letters(host.title)):
                return host
        raise UsageError(f"There is no host named {word!r}. The hosts are {', '.join(self.hosts)}.")
