"""One event on one host: what the host sends, and what it takes back."""

import dataclasses
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from hookgen.files.json_text import Json
from hookgen.runtime import Channel, Derive, Rewrite, StatusToo
from hookgen.schema.model.building import NonBreaking

Evidence = Literal[
    "observed",
    "source",
    "docs",
    "reported",
    "inherited",
    "no effect observed",
    "no effect inherited",
]
INERT: tuple[Evidence, ...] = ("no effect observed", "no effect inherited")


@dataclass(frozen=True)
class WireKey:
    """A key in what a host sends or takes. Its `x-` keywords are fields of the same names."""

    path: tuple[str, ...]
    schema: NonBreaking[Json]
    required: NonBreaking[bool]
    evidence: NonBreaking[Evidence]
    field: str | None = None
    const: str | int | bool | None = None
    convert: str | None = None
    sent: Json = dataclasses.field(default_factory=dict)
    needs: Json = dataclasses.field(default_factory=dict)
    written: bool = True  # False for another spelling, which is read but never produced
    values: list[list[Any]] = dataclasses.field(default_factory=list)  # neutral, then the host's

    @property
    def dotted(self) -> str:
        return ".".join(self.path)

    @property
    def is_stamp(self) -> bool:
        """Whether it is a fixed value that carries no field, as an answer's event name is."""
        return self.field is None and self.const is not None


@dataclass(frozen=True)
class WireMessage:
    """A host's payload or answer."""

    schema: Json
    keys: list[WireKey]


@dataclass(frozen=True)
class Form:
    """One name under which a host knows an event, and the payload that it then sends."""

    name: str
    spelling: NonBreaking[str | None]
    payload: WireMessage
    also_obeys: NonBreaking[WireMessage | None]
    derives: list[Derive]  # its own and its host's


@dataclass(frozen=True)
class Equivalent:
    """The nearest safe answer to one that the host lacks."""

    rule: Rewrite
    stands_for: str | None  # the field under which the support table shows it
    convert: str | None
    is_gap: bool  # the user is told, but the effect is not had


@dataclass(frozen=True)
class Caveat:
    """What a reader should know of one answer. `evidence` says how a lack of it is known."""

    note: str = ""
    evidence: Evidence | None = None
    is_hazard: bool = False


@dataclass(frozen=True)
class Discard:
    """A well-formed answer that the host throws away."""

    when: Json
    because: str
    fix: str = "Send that too"
    only: list[str] | None = None


@dataclass(frozen=True)
class ExitHandling:
    """How the host reads a hook's exit status and output."""

    noise: Literal["ignored", "context", "blocks"] = "ignored"
    bom: Literal["tolerated", "void"] = "tolerated"
    wrong_values: Literal["void", "ignored", "blocks"] = "ignored"
    fatal_nulls: list[str] = dataclasses.field(default_factory=list)
    skipped_lines: str | None = None
    void_keys: list[str] = dataclasses.field(default_factory=list)
    blocking_exits: list[int] | Literal["all", "all but 1"] = dataclasses.field(
        default_factory=list
    )
    harmless_text: str = ""
    needs_text: bool = False
    json_exits: list[int] | Literal["all"] = dataclasses.field(default_factory=list)
    json_first: bool = False
    reads_stderr: bool = False
    refusals_on_stderr: Literal["reason", "answer"] | None = None
    discards: list[Discard] = dataclasses.field(default_factory=list)


@dataclass(frozen=True)
class Wire:
    """One event on one host."""

    forms: list[Form]  # the first is the one that hookgen registers
    answer: WireMessage
    equivalents: list[Equivalent]
    channel: Channel
    channel_evidence: NonBreaking[Evidence | None]
    status_too: NonBreaking[StatusToo | None]
    skipped: list[Json]
    callback: str | None
    arrives_as: str | None
    process: NonBreaking[ExitHandling]  # its own keys over its host's
    notes: NonBreaking[list[str]]
    caveats: NonBreaking[dict[str, Caveat]]  # by verb, or by output field where no verb sets it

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
            stamps = [key.const for key in form.payload.keys if key.field == "hook_event_name"]
            if name in stamps or (name is None and not stamps):
                return form
        return self.forms[0]
