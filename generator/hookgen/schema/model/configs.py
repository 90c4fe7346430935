"""Where a host keeps its hooks, and how it reads them. meta/host.schema.json explains each key."""

from dataclasses import dataclass, field
from typing import Any, Literal

from hookgen.files.json_text import Json
from hookgen.schema.model.building import NonBreaking


@dataclass(frozen=True)
class CommandKey:
    """A key of an entry that holds a command."""

    shell: Literal["posix", "powershell", "both", "all", "windows", "none"]
    os: Literal["default", "windows", "macos"] = "default"
    root: str = ""
    for_others: NonBreaking[bool] = False


@dataclass(frozen=True)
class NoShell:
    arguments: str = ""
    root: str = ""


@dataclass(frozen=True)
class Timeout:
    key: str
    per_second: int


@dataclass(frozen=True)
class Config:
    """What `hookgen install` writes for a host."""

    file: str
    layout: Literal["flat", "nested"]
    commands: dict[str, CommandKey]
    timeout: Timeout
    user_file: str = ""
    bridge: str = ""
    root_keys: Json = field(default_factory=dict)
    entry: Json = field(default_factory=dict)
    label: NonBreaking[Json] = field(default_factory=dict)
    fail_closed: Json = field(default_factory=dict)
    no_shell: NoShell | None = None
    start_variable: str = ""
    skills: NonBreaking[str] = ""
    kept_folder: NonBreaking[str] = ""
    user_variable: NonBreaking[str] = ""
    user_variable_depth: NonBreaking[int] = 1
    options: NonBreaking[list[Literal["cwd", "env"]]] = field(default_factory=list)
    borrows: NonBreaking[list[str]] = field(default_factory=list)
    agents: NonBreaking[bool] = False
    trust: NonBreaking[str] = ""
    skips_untrusted: NonBreaking[bool] = False
    approval: NonBreaking[str] = ""


@dataclass(frozen=True)
class Switch:
    """A setting that turns hooks off."""

    path: list[str]
    value: Any
    file: str = ""


@dataclass(frozen=True)
class MatcherStyle:
    events: dict[str, str]
    pattern: Literal["search", "whole", "literal"]
    everything: list[str] = field(default_factory=list)
    separator: str = ""
    list: str = ""


@dataclass(frozen=True)
class ShapeFault:
    """A shape of config that makes the host drop an entry or the whole file."""

    at: Literal["file", "list", "group", "entry"]
    when: Json
    drops: Literal["file", "entry"]
    cause: str
    fix: str
    events: list[str] | None = None
    glob: str | None = None


@dataclass(frozen=True)
class Loading:
    """How a host reads its configs and starts a hook."""

    files: list[str] | None = None
    other_files: list[str] = field(default_factory=list)
    related_paths: list[str] = field(default_factory=list)
    misplaced: list[str] = field(default_factory=list)
    comments: bool = False
    switches: list[Switch] = field(default_factory=list)
    command_keys: list[str] = field(default_factory=lambda: ["command"])
    ends_line: bool = False
    follows_cd: bool = False
    before_cd: list[str] = field(default_factory=list)
    shell: str = "/bin/sh"
    windows_shells: list[str] = field(default_factory=lambda: ["pwsh", "powershell"])
    windows_wrapper: str = "{command}"
    pipes_payload: bool = False
    start_folder_only: bool = False
    parent_setting: str = ""
    reads_main_checkout: bool = False
    variables: list[str] = field(default_factory=list)
    pastes_variables: bool = False
    unset_variables: list[str] = field(default_factory=list)
    payload_variables: list[str] = field(default_factory=list)
    idle_keys: list[str] = field(default_factory=list)
    event_aliases: dict[str, str] = field(default_factory=dict)
    unknown_events: Literal["skipped", "drop the file"] = "skipped"
    matchers: list[MatcherStyle] = field(default_factory=list)
    faults: list[ShapeFault] = field(default_factory=list)
    windows_keys: list[str] = field(default_factory=list)
    program_key: str = ""
    timeout_keys: list[str] = field(default_factory=list)
    seconds_below: int = 0
    default_timeouts: dict[str, float] = field(default_factory=dict)
    session_variables: list[str] = field(default_factory=list)
    reads_env: bool = False
    sees_changes: Json | None = None
    weakening_keys: list[str] = field(default_factory=list)
    own_features: dict[str, str] = field(default_factory=dict)
    own_events: dict[str, str] = field(default_factory=dict)
    file_text_keys: dict[str, str] = field(default_factory=dict)
    routine_answer: Json = field(default_factory=dict)
    disabled_lists: list[str] = field(default_factory=list)
