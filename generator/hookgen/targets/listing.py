"""A project's hooks as data. `hookgen.listing` gathers it, and `list` and the site print it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from hookgen.runtime import Modes

# "config" is someone else's entry in a host's config, which hookgen neither starts nor switches.
Origin = Literal["project", "added", "adopted", "user", "plugin", "managed", "config"]


@dataclass(frozen=True)
class ListedEvent:
    """One event of a hook, and where it runs."""

    event: str
    tools: list[str] = field(default_factory=list)  # or an entry's matchers; empty for all
    hosts: list[str] = field(default_factory=list)
    agents: list[str] = field(default_factory=list)  # the custom agents whose own it is
    # These read another host's config. That may take a setting, and the payload is their own.
    borrowed_by: list[str] = field(default_factory=list)
    not_on: dict[str, str] = field(default_factory=dict)  # why not, by host
    answers: list[str] = field(default_factory=list)  # the verbs and fields seen in its source

    @property
    def not_on_by_reason(self) -> dict[str, list[str]]:
        hosts: dict[str, list[str]] = {}
        for host, reason in self.not_on.items():
            hosts.setdefault(reason, []).append(host)
        return hosts


@dataclass
class ListedHook:
    name: str  # a script's file name, or an entry's command
    origin: Origin
    source: str  # its folder or config, from the project's root, or where it was added from
    events: list[ListedEvent]
    paragraphs: list[str] = field(default_factory=list)  # what it says of itself
    problem: str = ""  # why it fails or can't run, as far as its text tells
    enabled: bool = True
    disabled_until: float | None = None
    commit: str = ""  # to which an added hook is pinned
    modes: dict[str, str] = field(default_factory=dict)  # those that reach it, by name

    @property
    def is_off_by_mode(self) -> bool:
        return Modes(self.modes, {}).of_whole(self.name) == "off"

    @property
    def can_be_disabled(self) -> bool:
        return self.origin not in ("managed", "config")


@dataclass(frozen=True)
class ListedSetting:
    name: str
    read_by: str
    value: Any
    set_in: str = ""  # the file, or nothing for the script's default
    problem: str = ""


@dataclass
class Listing:
    hooks: list[ListedHook] = field(default_factory=list)
    settings: list[ListedSetting] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # each names a file that was left out
