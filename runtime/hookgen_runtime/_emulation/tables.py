"""The shapes of the tables that say how a host starts a hook. A hook never imports this module."""

from __future__ import annotations

from typing import Any, Literal, TypedDict

from .._wire.tables import Derive, Json, ToolTable


class _Key(TypedDict):
    path: list[str]


class SentKey(_Key, total=False):
    """One key of a payload."""

    field: str
    const: Any
    values: list[list[Any]]  # pairs of the neutral value and the host's
    sent_as: Literal["milliseconds", "json_text", "text"]
    filler: Any  # for a key that must be there, although no value is known


class AnswerKey(_Key, total=False):
    """One key of an answer."""

    rule: Json
    required: bool
    field: str
    values: list[list[Any]]
    stamp: Any  # a fixed value that carries no field, as the event's name is
    needs: Json  # the other keys without which it is not read
    inert: bool


class AnswerTable(TypedDict, total=False):
    """How a host reads a hook's status and output. meta/host.schema.json explains its own keys."""

    keys: list[AnswerKey]  # where two carry one field, the later wins
    refusal: Json  # what a blocking status sets
    refusal_reason: str
    reasons: list[str]
    implied: dict[str, Json]  # a reason that stands for a decision which has no key
    text: str  # the field that is printed bare
    arrives_as: str
    unknown_keys: str
    nulls: str
    noise: str
    bom: str
    wrong_values: str
    fatal_nulls: list[str]
    skipped_lines: str
    void_keys: list[str]
    blocking_exits: list[int] | str
    harmless_text: str
    needs_text: bool
    json_exits: list[int] | str
    json_first: bool
    reads_stderr: bool
    discards: list[Json]


class MatcherTable(TypedDict, total=False):
    """How a host reads the matchers of one event."""

    field: str
    pattern: str
    everything: list[str]
    list: str
    separator: str


class FormTable(TypedDict):
    """One name under which a host knows an event."""

    name: str
    event: str  # the neutral one
    keys: list[SentKey]
    derives: list[Derive]
    answer: AnswerTable
    matcher: MatcherTable  # empty where matchers are ignored
    seconds: float  # for an entry that has no timeout
    most_blocks: int  # in a row; 0 where the host sets no limit
    file_text_key: str  # the key that holds the text of the file to be read, or empty


class _ToolView(TypedDict):
    view: ToolTable


class ToolProfile(_ToolView, total=False):
    """One tool. Only one that has an `example` of its arguments is made up."""

    example: Any
    example_result: Any
    matches: list[str]  # further names that select it in a matcher


class Toolbox(TypedDict):
    """What it takes to spell a call in one host's terms."""

    tools: dict[str, ToolProfile]
    mcp_name: str
    naming: Json  # the host's `mcp_details` and `mcp_spelling`


class StartRules(TypedDict):
    """How a host turns an entry into a process."""

    command_keys: dict[str, list[str]]  # by `sys.platform`; the first that is present is run
    program_key: str  # under it, a command that has `args` needs no shell
    shell: str
    windows_shells: list[str]
    windows_wrapper: str
    timeout_keys: list[str]
    per_second: int
    seconds_below: int
    fail_closed: Json
    options: list[str]
    sees_changes: Json | None  # what its group must hold, to see earlier hooks' arguments
    follows_cd: bool
    root_variables: list[str]
    session_variables: list[str]
    foreign_variables: list[str]  # those that other hosts set


class HostProfile(TypedDict):
    """One host, for the hooks that were written for it."""

    forms: dict[str, FormTable]  # by each name that a config may use
    toolbox: Toolbox
    starting: StartRules
    routine_answer: Json  # what its hooks say when they have no objection
