"""The log's lines that no collector has confirmed, and the record of how far each file has gone.

A log file is known by a digest of its first line. Its name changes when it is full, and the
system gives its inode to a later file. Both files keep an offset, since a parallel call may still
add a line to the one that was just renamed.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections import namedtuple

from .._personal.files import LAST_MOMENT, READ_ERRORS, USUAL_FOLDER, prepare_folder
from .._personal.log import OLDER_LOG
from .._personal.state import save_whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

PROGRESS_FORMAT = 1
# After a full disk, a whole line may follow half of one. JSON escapes the quotes of a text.
_LINE = re.compile(rb'\{"format":(?:(?!\{"format":)[^\n])*\n')


class Line(namedtuple("Line", "file end text call")):
    """`end` is the offset after it."""

    @property
    def uid(self) -> str:
        return f"{self.file}-{self.end}"


class Progress:
    """Of one folder of hooks in one repository, whichever worktree or collector is in use.

    It is never removed for its age, since the log may outlive it and would then be sent again.
    """

    def __init__(self, log: str, owner: str) -> None:
        name = _digest(f"{os.path.basename(log)}\0{owner}".encode(errors="surrogatepass"))
        self.path = os.path.join(os.path.dirname(os.path.dirname(log)), "exports", f"{name}.json")
        self.sent: dict[str, int] = {}  # an offset, by log file
        self.sent_ahead: list[str] = []  # the lines past those offsets that are confirmed too
        self.collector = ""  # the digest of the one that the following are about
        self.failures = 0  # in a row
        self.retry_at = 0.0
        self.refused_sessions: list[str] = []
        self.problem = ""
        try:
            with open(self.path, "rb") as file:
                stored = json.load(file)
            self.sent = {name: int(offset) for name, offset in stored["sent"].items()}
            self.sent_ahead = list(map(str, stored.get("sent_ahead", ())))
            for key in ("collector", "failures", "retry_at", "refused_sessions", "problem"):
                setattr(self, key, type(getattr(self, key))(stored[key]))
        except (FileNotFoundError, NotADirectoryError, *READ_ERRORS[1:]):
            pass  # with a damaged record, a line is rather sent twice than lost

    def forget_failures(self) -> None:
        self.failures, self.retry_at, self.refused_sessions = 0, 0.0, []

    def save(self) -> None:
        prepare_folder(self.path)
        values = {key: value for key, value in vars(self).items() if key != "path"}
        save_whole(self.path, json.dumps({"format": PROGRESS_FORMAT, **values}).encode())


def read_log(log: str) -> dict[str, bytes]:
    """The bytes of each file by its digest, the older first."""
    files = []
    # The newer file first: if it is renamed meanwhile, it is met twice and not missed.
    for path in (log, log + OLDER_LOG):
        try:
            with open(path, "rb") as file:
                files.append(file.read())
        except FileNotFoundError:
            continue
    return {_digest(data[: data.find(b"\n")]): data for data in reversed(files) if b"\n" in data}


def unsent_lines(files: dict[str, bytes], sent: dict[str, int], owner: str) -> Iterator[Line]:
    """Only those of `owner`. A damaged line is skipped, and a half-written one left for later."""
    for name, data in files.items():
        for match in _LINE.finditer(data, sent.get(name, 0)):
            try:
                text = match[0].decode().strip()
                call = json.loads(text)
                # Release 0.2.0 logged the origin, but not the owner.
                usual = f"project:{USUAL_FOLDER}" if call["origin"] == "project" else call["origin"]
                is_wanted = call.get("owner", usual) == owner and 0 <= call["time"] <= LAST_MOMENT
            except READ_ERRORS:
                continue
            if is_wanted:
                yield Line(name, match.end(), text, call)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]
