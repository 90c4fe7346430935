"""Reads the record of an adopted hook: the entry as its config had it, and where that was.

Each hook has a file of its own, so that two branches' adoptions merge cleanly. The file is named
after the hook and its event, so a damaged one still says what it guarded.
"""

from __future__ import annotations

import os
import re

from .._call.handlers import MAX_TIMEOUT
from .._emulation.matchers import selects
from .._wire.json_rules import fault
from .._wire.payloads import parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._emulation.tables import FormTable, HostProfile
    from .._wire.tables import Json

FORMAT = 1
MAX_RECORD_BYTES = 1 << 20

_TEXT = {"type": "string", "minLength": 1}
_SHAPE = {
    "type": "object",
    "required": ["format", "hosts", "config", "event", "entry"],
    "properties": {
        "format": {"enum": [FORMAT]},
        "hosts": {"type": "array", "items": _TEXT},
        "config": {**_TEXT, "pattern": r"^(?![/~]|(.*/)?\.\./)[^\\:\x00]+$"},
        "event": _TEXT,
        "group": {"type": "object"},
        "entry": {"type": "object"},
        "copy": {"type": "integer", "minimum": 1},
        "place": {"type": "array", "items": {"type": "integer", "minimum": 0}},
        "cuts": {"type": "object"},
    },
    "additionalProperties": False,
}


def name_and_event(path: str) -> tuple[str, str]:
    """What a record's file name says. A file that was renamed may not say its event."""
    name, event, *_ = os.path.basename(path).rsplit(".", 3)
    return name, event


class Record:
    """`hosts` read the config that held the entry. Other hosts emulate the first of them."""

    def __init__(self, path: str, stored: Json) -> None:
        found = fault(_SHAPE, stored) or ("" if stored["hosts"] else "names no host")
        if found:
            raise ValueError(f"it {found}")
        self.path = path
        self.name = name_and_event(path)[0]
        self.stored = stored
        self.hosts: list[str] = stored["hosts"]
        self.config: str = stored["config"]
        self.event: str = stored["event"]  # as the config spells it
        self.group: Json | None = stored.get("group")  # its keys other than `hooks`
        self.entry: Json = stored["entry"]
        self.place: list[int] = stored.get("place", [])

    @classmethod
    def read(cls, path: str) -> Record:
        """Raises `ValueError` for a damaged record."""
        with open(path, "rb") as file:
            data = file.read(MAX_RECORD_BYTES + 1)
        if len(data) > MAX_RECORD_BYTES:
            raise ValueError(f"it is larger than {MAX_RECORD_BYTES >> 20} MB")
        if b"\n=======" in data:
            raise ValueError("it holds a merge conflict")
        try:
            stored = parse(data.decode())
        except UnicodeDecodeError:
            raise ValueError("it is not saved as UTF-8") from None
        except ValueError as error:
            raise ValueError(f"it is not valid JSON: {error}") from None
        return cls(path, stored)

    @property
    def matcher(self) -> str:
        return str((self.entry if self.group is None else self.group).get("matcher") or "")

    def form_in(self, profile: HostProfile) -> FormTable:
        """Raises `ValueError` if the host would run nothing for this record."""
        if self.event not in profile["forms"]:
            raise ValueError(f"its host has no event {self.event} that can be adopted")
        keys = [key for keys in profile["starting"]["command_keys"].values() for key in keys]
        if not any(isinstance(self.entry.get(key), str) for key in keys):
            raise ValueError("its entry has no command")
        form = profile["forms"][self.event]
        try:
            selects(form["matcher"], self.matcher if form["matcher"] else "", "")
        except re.error as error:
            raise ValueError(f"its matcher is no regular expression: {error.msg}") from None
        return form

    def seconds_in(self, profile: HostProfile) -> float:
        starting = profile["starting"]
        for limit in map(self.entry.get, starting["timeout_keys"]):
            if isinstance(limit, (int, float)) and limit > 0:
                per_second = 1 if limit < starting["seconds_below"] else starting["per_second"]
                return min(limit, MAX_TIMEOUT * per_second) / per_second
        return self.form_in(profile)["seconds"]
