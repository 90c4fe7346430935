"""Reads the lines that `log.py` writes."""

from __future__ import annotations

import contextlib
import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .files import LAST_MOMENT, READ_ERRORS, PersonalFiles
from .log import LOG_FORMAT, OLDER_LOG

_LINE_START = b'{"format":'  # never inside a line, since JSON escapes the quotes of a text


@dataclass(frozen=True)
class LoggedRule:
    """One rule's verdict. `allowed` is the reason that the user gave for an exception."""

    rule: str
    decision: str | None = None
    would: str | None = None
    allowed: str | None = None


@dataclass(frozen=True)
class LoggedScript:
    """What one script did in one call. `outputs` names the fields of its answer."""

    name: str
    decision: str | None = None
    reason: str | None = None
    ms: float = 0
    outputs: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    failure: str | None = None
    rule: str | None = None
    would: str | None = None
    allowed: str | None = None
    rules: list[LoggedRule] = field(default_factory=list)
    source: str | None = None
    commit: str | None = None


@dataclass(frozen=True)
class LoggedCall:
    time: float
    host: str
    event: str
    scripts: list[LoggedScript]
    session_id: str = ""
    tool_name: str | None = None
    origin: str = "project"
    owner: str = ""  # as in `files.owner_of`. Release 0.2.0 wrote neither this nor `folder`
    folder: str = ""  # of hooks
    checkout: str = ""  # the worktree that the call was for
    decision: str | None = None
    command: str | None = None
    paths: list[str] = field(default_factory=list)
    disabled: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    user: str | None = None
    remote: str | None = None
    tool_use_id: str | None = None
    unjudged: list[str] = field(default_factory=list)  # those of `disabled` that would have run


def _is_of_type(annotation: str, value: Any) -> bool:
    if annotation == "float":  # a moment, or a number of milliseconds
        return type(value) in (int, float) and 0 <= value <= LAST_MOMENT
    if annotation == "list[str]":
        return type(value) is list and all(type(item) is str for item in value)
    if annotation in ("list[LoggedScript]", "list[LoggedRule]"):
        return type(value) is list
    return type(value) is str or (value is None and annotation == "str | None")


def _fields_for(model: type, stored: dict[str, Any]) -> dict[str, Any]:
    """Leaves out the keys that the class lacks. A value of another type raises TypeError."""
    types = model.__annotations__
    fields = {name: value for name, value in stored.items() if name in types}
    if not all(_is_of_type(types[name], value) for name, value in fields.items()):
        raise TypeError(f"this is not a {model.__name__}")
    return {name: float(one) if types[name] == "float" else one for name, one in fields.items()}


def _script_from(stored: dict[str, Any]) -> LoggedScript:
    fields = _fields_for(LoggedScript, stored)
    rules = [LoggedRule(**_fields_for(LoggedRule, one)) for one in fields.pop("rules", ())]
    return LoggedScript(**fields, rules=rules)


class LogReader:
    """Each `read` gives the calls that were added since the last, oldest first."""

    def __init__(self, root: str | Path) -> None:
        self.path = Path(PersonalFiles(str(root)).log)
        self.damaged = 0
        self.too_new = 0  # lines in a later release's format
        self._read_to: dict[int, int] = {}  # by the file's number, which a rename keeps

    def read(self, *, is_following: bool = False) -> list[LoggedCall]:
        """A follower leaves a line with no end for its next look, since it may be half written."""
        lines: list[bytes] = []
        read_to: dict[int, int] = {}
        # The newer file first: if it is renamed meanwhile, it is met twice and not missed.
        for path in (self.path, Path(f"{self.path}{OLDER_LOG}")):
            with contextlib.suppress(FileNotFoundError, NotADirectoryError), path.open("rb") as log:
                status = os.fstat(log.fileno())
                start = read_to.get(status.st_ino, self._read_to.get(status.st_ino, 0))
                start = log.seek(start if start <= status.st_size else 0)
                data = log.read()
                data = data[: data.rfind(b"\n") + 1] if is_following else data
                read_to[status.st_ino] = start + len(data)
                # After a full disk, a whole line may follow half of one.
                lines[:0] = data.replace(_LINE_START, b"\n" + _LINE_START).splitlines()
        self._read_to = read_to
        calls = (self._parsed(line) for line in lines if line.strip(b"\xef\xbb\xbf \t"))
        return sorted(filter(None, calls), key=lambda call: call.time)

    def _parsed(self, line: bytes) -> LoggedCall | None:
        try:
            stored = json.loads(line)
            if stored["format"] <= LOG_FORMAT:
                fields = _fields_for(LoggedCall, stored)
                scripts = [_script_from(one) for one in fields.pop("scripts")]
                return LoggedCall(**fields, scripts=scripts)
            self.too_new += 1
        except READ_ERRORS:
            self.damaged += 1
        return None
