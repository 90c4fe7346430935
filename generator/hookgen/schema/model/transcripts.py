"""A host's transcripts. meta/host.schema.json explains each key."""

from dataclasses import dataclass, field
from typing import Literal

from hookgen.schema.model.wires import Evidence


@dataclass(frozen=True)
class SessionRecord:
    """A kind of line whose fields hold for the calls that follow it."""

    fields: dict[str, str]
    where: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class CallRecord:
    """A kind of line that holds tool calls."""

    fields: dict[str, str]
    identity: list[str]
    where: dict[str, str] = field(default_factory=dict)
    each: str = ""
    namespace: str = ""
    input_is_json_text: bool = False


@dataclass(frozen=True)
class RecordedTool:
    """A tool that a hook sees otherwise than the transcript has it."""

    name: str = ""
    input: dict[str, str] = field(default_factory=dict)
    cwd: str = ""
    script_object: str = ""
    is_unread: bool = False


@dataclass(frozen=True)
class Transcripts:
    folder: str
    files: list[str]
    time: str
    session: list[SessionRecord]
    calls: list[CallRecord]
    evidence: Evidence
    variable: str = ""
    cwd_file: str = ""
    parent_session: str = ""
    project: Literal["first cwd", "latest cwd"] = "latest cwd"
    namespaces: dict[str, str] = field(default_factory=dict)
    tools: dict[str, RecordedTool] = field(default_factory=dict)
