"""Keeps the calls and their judgements in a temporary database, so that memory stays flat."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from hookgen.files.json_text import Json
from hookgen.history.lines import Unread
from hookgen.history.transcripts import Found

_TABLES = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE found (host, identity, time, unread, place, fields, UNIQUE (host, identity));
CREATE TABLE judged (time, judgement);
"""
# A forked session may give its copy of a call a new time, so the earliest one counts.
_ADD = """
INSERT INTO found VALUES (?, ?, ?, ?, ?, ?)
ON CONFLICT (host, identity) DO UPDATE
SET time = excluded.time, place = excluded.place, fields = excluded.fields, unread = excluded.unread
WHERE excluded.time < time
"""


@dataclass(frozen=True)
class Judgement:
    """What today's hooks say to one past call. Its texts are masked."""

    time: float
    host: str
    tool_name: str
    command: str | None = None
    subject: str = ""  # the command, the paths or the addresses
    decision: str | None = None  # also `warn`, and `unknown` after a crash of the whole process
    rule: str | None = None
    stops: dict[str, str] = field(default_factory=dict)  # what each rule that objects would do
    failures: dict[str, str] = field(default_factory=dict)  # by script
    not_run: list[str] = field(default_factory=list)  # adopted hooks
    notices: list[str] = field(default_factory=list)


class Store:
    def __init__(self, folder: Path) -> None:
        self._database = sqlite3.connect(folder / "history.sqlite")
        self._database.executescript(_TABLES)

    def close(self) -> None:
        self._database.close()

    def add(self, host: str, finds: Iterable[Found]) -> None:
        """A call that is there already is not added again."""
        for one in finds:
            unread = one.content.name if isinstance(one.content, Unread) else None
            fields = None if unread else json.dumps(one.content)
            row = host, ascii(one.identity), one.time, unread, json.dumps(one.place), fields
            self._database.execute(_ADD, row)

    def forget_before(self, time: float) -> None:
        self._database.execute("DELETE FROM found WHERE time < ?", [time])

    def calls_by_host(self) -> dict[str, int]:
        query = "SELECT host, count(*) FROM found WHERE unread IS NULL GROUP BY host"
        return dict(self._database.execute(query))

    def calls_of(self, host: str) -> Iterator[tuple[float, Json]]:
        """The time and the neutral fields of each call, the oldest first."""
        query = "SELECT time, fields FROM found WHERE host = ? AND unread IS NULL"
        for time, fields in self._database.execute(f"{query} ORDER BY time, rowid", [host]):
            yield time, json.loads(fields)

    def unread(self) -> Iterator[tuple[Unread, int, str]]:
        """Each cause, how often it arose, and the first place where it did."""
        query = "SELECT unread, count(*), place, min(rowid) FROM found WHERE unread IS NOT NULL"
        for name, count, place, _ in self._database.execute(f"{query} GROUP BY unread"):
            yield Unread[name], count, json.loads(place)

    def add_judgement(self, judgement: Judgement) -> None:
        row = judgement.time, json.dumps(vars(judgement))
        self._database.execute("INSERT INTO judged VALUES (?, ?)", row)

    def judgements(self) -> Iterator[Judgement]:
        """The oldest first."""
        for (text,) in self._database.execute("SELECT judgement FROM judged ORDER BY time, rowid"):
            yield Judgement(**json.loads(text))
