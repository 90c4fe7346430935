"""One host. meta/host.schema.json explains each key."""

from dataclasses import dataclass, field
from typing import Any, Literal

from hookgen.runtime import Mark, ToolConventions, ToolTable
from hookgen.schema.model.building import NonBreaking
from hookgen.schema.model.configs import Config, Loading
from hookgen.schema.model.packs import ManagedLayout, PluginLayout
from hookgen.schema.model.transcripts import Transcripts
from hookgen.schema.model.wires import Evidence, Wire


@dataclass(frozen=True)
class Recognition:
    marks: list[Mark]
    environment: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Answers:
    """What the host does with the answer to any event."""

    unknown_keys: Literal["ignored", "void"]
    nulls: Literal["ignored", "void"]
    always: bool = False
    evidence: Evidence | None = None  # that it takes no key but those listed
    context_tags: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Order:
    """The events of a session with one prompt and one command, as each first fires."""

    events: list[str]
    evidence: Evidence


@dataclass(frozen=True)
class Sdk:
    title: str
    adapter: str
    attach: str
    matchers: bool = False
    always: bool = False
    warns: bool = False


@dataclass(frozen=True)
class Limit:
    """How much the host takes. Only a limit on text has a `field`."""

    most: int
    unit: Literal["characters", "bytes", "seconds", "blocks in a row"]
    past: str
    evidence: Evidence
    events: list[str] = field(default_factory=list)  # empty for all
    field: str | None = None

    @property
    def sentence(self) -> str:
        amount = f"{self.most:,} {self.unit}" + (f" of {self.field}" if self.field else "")
        return f"The limit is {amount} ({self.evidence}). Beyond the limit: {self.past}"


@dataclass(frozen=True)
class ToolEntry:
    """One of a host's tools. `view` holds every key that the runtime's `ToolTable` declares."""

    view: ToolTable
    evidence: NonBreaking[Evidence]
    matches: NonBreaking[list[str]] = field(default_factory=list)
    offered_as: NonBreaking[str] = ""
    example: NonBreaking[Any] = None
    example_result: NonBreaking[Any] = None

    @property
    def kind(self) -> str:
        return self.view["kind"]

    @property
    def skips_result_hooks(self) -> bool:
        return self.view.get("skips_result_hooks", False)

    @property
    def aliases(self) -> list[str]:
        return self.view.get("aliases", [])


@dataclass(frozen=True)
class Ending:
    """How the host reports that a command has ended, for making up such a call."""

    status: int | None = None  # None for any
    event: str | None = None  # in place of the usual one
    text: str = "{text}"
    places: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Tools:
    """`naming` holds every key that the runtime's `ToolConventions` declares."""

    names: dict[str, ToolEntry]
    naming: ToolConventions
    without_events: NonBreaking[list[str]] = field(default_factory=list)
    mcp_name: NonBreaking[str] = "{tool}"
    example_endings: NonBreaking[list[Ending]] = field(default_factory=list)

    def ending(self, status: int | None) -> Ending:
        """With no status, or on a host that tells none, a result is its text alone."""
        fitting = (one for one in self.example_endings if one.status in (None, status))
        return Ending() if status is None else next(fitting, Ending())


@dataclass(frozen=True)
class Host:
    name: str
    title: NonBreaking[str]
    version: NonBreaking[str]
    description: NonBreaking[str]
    notes: NonBreaking[list[str]]
    recognition: NonBreaking[Recognition]
    answers: NonBreaking[Answers]
    loading: NonBreaking[Loading]
    sdk: NonBreaking[Sdk | None]
    config: Config
    plugin: NonBreaking[PluginLayout | None]
    managed: NonBreaking[ManagedLayout | None]
    tools: Tools
    wires: dict[str, Wire]
    limits: NonBreaking[list[Limit]]
    order: NonBreaking[Order | None]
    transcripts: NonBreaking[Transcripts | None]

    def limits_on(self, event: str) -> list[Limit]:
        keys = self.wires[event].answer.keys if event in self.wires else []
        return [
            limit
            for limit in self.limits
            if event in (limit.events or self.wires)
            and limit.field in (None, *(key.field for key in keys))
        ]

    @property
    def setup_paths(self) -> list[str]:
        """What decides which of its hooks run, from a project's root or from the home folder."""
        config, loading = self.config, self.loading
        paths = [config.file, config.user_file, *(loading.files or ()), *loading.other_files]
        paths += [switch.file for switch in loading.switches] + loading.related_paths
        inner = {path.removeprefix("~/") for path in paths if path}
        return sorted(one for one in inner if not any(one.startswith(f"{top}/") for top in inner))

    @property
    def drops_file_for_unknown_event(self) -> bool:
        return self.loading.unknown_events == "drop the file"

    @property
    def was_run(self) -> bool:
        """False for a host that is known from its documentation alone."""
        return any(
            key.evidence == "observed" for wire in self.wires.values() for key in wire.answer.keys
        )
