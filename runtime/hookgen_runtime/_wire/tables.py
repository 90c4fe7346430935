"""The shapes of the tables that the generator prints and the runtime interprets.

The tool loads the schema into these same types, so a key is declared here and nowhere else in
Python. A hook never imports this module.
"""

from __future__ import annotations

from typing import Any, Literal, TypedDict

Json = dict[str, Any]
ToolKind = Literal["shell", "read", "edit", "search", "web", "agent", "mcp", "other"]


class FieldTable(TypedDict, total=False):
    """One neutral field."""

    attribute: str  # only where the Python name differs
    rule: Json  # the JSON Schema keywords that `_rules.fault` checks
    required: bool
    default: Any
    convert: str  # a name in `payloads.CONVERTERS`
    merge: Literal["strictest", "join"]  # otherwise the last answer wins
    order: list[Any]  # from the mildest value to the strictest
    explains: str  # the decision that this text is the reason for
    replaces: str  # the input field that later handlers see changed


class _Rewrite(TypedDict):
    when: Json


class Rewrite(_Rewrite, total=False):
    """Changes a neutral answer that meets `when`. In text, `{name}` stands for that field."""

    set: Json
    add: dict[str, str]
    note: str
    input: Json  # for an equivalent: conditions on the neutral input


class _Write(TypedDict):
    path: str  # dotted


class Write(_Write, total=False):
    """One key of a host's answer."""

    field: str
    values: list[list[Any]]  # pairs of the neutral value and the host's
    const: Any  # written beside another key of the same object, or if the answer meets `when`
    when: Json


_MayHaveSource = TypedDict("_MayHaveSource", {"from": str}, total=False)


class _Derive(_MayHaveSource):
    field: str


class Derive(_Derive, total=False):
    """Fills in a field, or `field.key`, that the payload's own keys leave empty."""

    form: str
    value: Any
    convert: str


class ExitChannel(TypedDict):
    """An answer that is given as an exit status."""

    when: Json
    status: int
    stderr: str  # the field that is written to stderr


class Channel(TypedDict, total=False):
    """How to answer an event that takes no JSON."""

    exit: ExitChannel
    text: str  # the field that is printed bare


class StatusToo(TypedDict):
    """A refusal that is also sent as exit status 2, which stray text on stdout can't spoil."""

    when: list[Json]  # conditions on the answer, of which one must hold
    stderr: Literal["reason", "answer"]


class WireTable(TypedDict, total=False):
    """One event on one host."""

    reads: dict[str, str]  # wire key to field, where a change of case does not give it
    derives: list[Derive]
    converts: dict[str, str]  # output field to a name in `results.RESULT_CONVERTERS`
    writes: list[Write]
    inert: list[str]  # fields that are sent although no effect was seen
    equivalents: list[Rewrite]
    channel: Channel
    status_too: StatusToo
    skipped: list[Json]  # conditions on a payload that no handler should see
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
    also_calls: list[str]  # events whose handlers are called for this one too
    file_baseline: str  # "first" or "next": when `changed_files` starts to count anew


class _Mark(TypedDict):
    weight: int


class Mark(_Mark, total=False):
    """A sign in a payload of the host that wrote it."""

    when: Json
    contains: dict[str, str]
    first_key: str


class _EditPlaces(TypedDict):
    new: str


class EditPlaces(_EditPlaces, total=False):
    """One way in which a tool's arguments hold a change."""

    each: str  # the items of a list of changes; the other places are inside one
    path: str  # only where it is not the call's file
    old: str


_ExitSign = TypedDict("_ExitSign", {"from": str})


class ExitSign(_ExitSign, total=False):
    """A sign of a command's status: the `value`, the pattern's group, or the number at `from`."""

    pattern: str
    when: Json
    value: int


class Attaching(TypedDict, total=False):
    """Where a tool finds text in which `@path` hands that file to a model."""

    text: list[str]  # arguments that hold such text
    name: str  # the argument that names a file of such text
    files: list[str]  # globs of where that file may be, with `{name}`


class _SearchPlaces(TypedDict):
    pattern: str


class SearchPlaces(_SearchPlaces, total=False):
    """How a tool searches inside files. A list holds conditions, of which one must be met."""

    file_type: str
    names_only: list[Json]
    ignores_case: list[Json]
    sees_ignored: list[Json]


class _ToolTable(TypedDict):
    kind: ToolKind


class ToolTable(_ToolTable, total=False):
    """Where one tool keeps what handlers ask for. Places are dotted paths; `*` is every item."""

    aliases: list[str]
    command: str
    command_arguments: str
    shell: str  # "system" is PowerShell on Windows
    cwd: list[str]
    paths: list[str]
    path_prefix: str  # what some releases of the tool drop from the start of a path
    lines: list[str]  # the numbers of the first and the last line that it reads
    attaches: Attaching
    search: SearchPlaces
    globs: list[str]
    patch: list[str]
    diff: list[str]
    edits: list[EditPlaces]
    urls: list[str]
    urls_within: list[str]  # prose that holds addresses
    urls_in_code: list[str]  # JavaScript that may call `fetch`
    result: list[str]
    skips_result_hooks: bool  # what it reads reaches a model without passing PostToolUse


class McpConfig(TypedDict):
    """Files that list a host's MCP servers, and the places in them."""

    files: list[str]
    keys: list[str]


class McpSpelling(TypedDict, total=False):
    """How a server's name is changed to go into a tool's name."""

    lower: bool
    unsafe: str  # a pattern
    stand_in: str
    longest: int
    tool_too: bool  # the tool's own name is changed in the same way


class Guest(TypedDict):
    """Another agent that runs a host's entries."""

    title: str
    evidence: str
    signs: list[Json]  # conditions on its payload, of which one must hold
    refusal: Rewrite  # its `set` is added to the host's answer
    tools: dict[str, ToolTable]


class UnchangeableResults(TypedDict):
    """When a result reaches the model whatever a hook answers."""

    when: Literal["always", "the tool is not an MCP tool", "a command fails", "a command is slow"]
    evidence: str


class ToolConventions(TypedDict, total=False):
    """What holds for all of a host's tools."""

    mcp: str  # a pattern for MCP tool names, with the groups `server` and `tool`
    mcp_exact: str  # the same, for a form that can be split in only one way
    mcp_built_in: list[str]
    mcp_configs: list[McpConfig]
    mcp_spelling: McpSpelling
    guests: list[Guest]
    mcp_details: dict[str, str]  # the keys of the server's and the tool's name in `mcp_server`
    result: list[str]  # where a result keeps its text, unless the tool says
    exit_code: list[ExitSign]  # the first that shows decides
    unchangeable_results: UnchangeableResults
    shortened_results: Json  # conditions on the neutral input
    shortened_result_bytes: int


class TextLimit(TypedDict):
    """How much of an output field's text reaches the model."""

    field: str
    events: list[str]  # empty for all
    most: int
    unit: str  # characters or bytes
    past: str


class KeptFolder(TypedDict):
    """A folder to make, which git ignores, so that its parent outlives a checkout."""

    variable: str  # holds the folder in which the host was started
    path: str


class SdkTable(TypedDict, total=False):
    """How a host's SDK takes callbacks. meta/host.schema.json explains the keys."""

    title: str
    adapter: str
    matchers: bool
    always: bool
    warns: bool
    closing: list[str]  # its callbacks for the end of a session


class HostRequirements(TypedDict, total=False):
    """What a host needs on every call."""

    kept_folder: KeptFolder
    strict: bool  # an unknown key voids its answer
    always_answer: bool  # it needs `{}` where others take silence
    context_tags: list[str]  # the two around a hook's context at the start of a prompt
    root_variables: list[str]  # those that it sets to the project's root
    limits: list[TextLimit]
    sdk: SdkTable
    setup_paths: list[str]  # what decides which hooks run, as patterns that match at any depth


class HostTable(ToolConventions, HostRequirements):
    """One host, whatever the event."""

    marks: list[Mark]
    environment: list[str]
    tools: dict[str, ToolTable]


class Catalog(TypedDict):
    """What all events share."""

    hosts: dict[str, HostTable]
    names: dict[str, str]  # every spelling of an event on the wire, to its neutral name
    signatures: list[tuple[str, list[str]]]  # the keys of nameless payloads, most telling first
    event_keys: list[str]  # the keys under which a payload may name its event


class _OwnConfig(TypedDict):
    file: str  # like the switches' files, from the folder of hooks
    root_keys: Json
    digests: list[int]  # of the entries as they were written
    switches: list[list[str]]  # a file, and text in it that may turn hooks off


class OwnConfig(_OwnConfig, total=False):
    """In the manifest: how to tell that a host which borrows an entry also runs its own."""

    only_events: list[str]  # where any other event voids the file
