"""Reads the log that the runtime's `_log` writes."""

import contextlib
import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import msgspec

from hookgen.runtime import LAST_MOMENT, LOG_FORMAT, OLDER_LOG, PersonalFiles

_LINE_START = b'{"format":'  # never inside a line, since JSON escapes the quotes of a text


@dataclass(frozen=True)
class LoggedScript:
    """What one script did in one call. `outputs` names the fields of its answer."""

    name: str
    decision: str | None = None
    reason: str | None = None
    ms: Annotated[float, msgspec.Meta(ge=0, le=1e12)] = 0
    outputs: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    failure: str | None = None


@dataclass(frozen=True)
class LoggedCall:
    time: Annotated[float, msgspec.Meta(ge=0, le=LAST_MOMENT)]
    host: str
    event: str
    scripts: list[LoggedScript]
    session_id: str = ""
    tool_name: str | None = None
    origin: str = "project"
    checkout: str = ""  # the worktree that the call was for
    decision: str | None = None
    command: str | None = None
    paths: list[str] = field(default_factory=list)
    disabled: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class LogReader:
    """Each `read` gives the calls that were added since the last, oldest first."""

    def __init__(self, root: Path) -> None:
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
            with (
                contextlib.suppress(FileNotFoundError, NotADirectoryError),
                path.open("rb") as file,
            ):
                status = os.fstat(file.fileno())
                start = read_to.get(status.st_ino, self._read_to.get(status.st_ino, 0))
                start = file.seek(start if start <= status.st_size else 0)
                data = file.read()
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
                return msgspec.convert(stored, LoggedCall)
            self.too_new += 1
        except (ValueError, LookupError, TypeError, RecursionError, msgspec.ValidationError):
            self.damaged += 1
        return None
