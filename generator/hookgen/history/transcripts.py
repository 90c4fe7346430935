"""Reads this project's tool calls from a transcript, by the spellings in the host's file."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from hookgen.files.json_text import Json
from hookgen.history.lines import Unread, records_in
from hookgen.history.locations import ProjectFolders, cwd_beside
from hookgen.history.scripts import calls_in_script
from hookgen.schema.model import CallRecord, Host, RecordedTool, Transcripts

_AS_RECORDED = RecordedTool()


@dataclass(frozen=True)
class Found:
    """A call, as the neutral fields of its event, or else something that can't be read."""

    content: Json | Unread
    place: str  # the file and the line
    identity: str  # the same wherever a transcript repeats the call
    time: float


class TranscriptReader:
    def __init__(self, host: Host, layout: Transcripts, project: ProjectFolders) -> None:
        self._layout, self._project = layout, project
        self._without_events = host.tools.without_events

    def read(self, path: Path) -> Iterator[Found]:
        try:
            yield from self._read(path)
        except OSError:
            yield Found(Unread.NO_ACCESS, str(path), str(path), datetime.now().timestamp())

    def _read(self, path: Path) -> Iterator[Found]:
        layout, time = self._layout, path.stat().st_mtime  # until a line tells the time
        cwd = cwd_beside(path, layout) or self._first_cwd(path)
        session: Json = {"transcript_path": str(path), "cwd": cwd}
        parent = re.search(layout.parent_session, path.as_posix())
        from_path = {"session_id": parent[1]} if parent and parent.lastindex else {}
        is_ours, is_settled = cwd in self._project, layout.project == "first cwd"
        if cwd and is_settled and not is_ours:
            return
        for number, record in records_in(path):
            place, found = f"{path}:{number}", list[tuple[str, Json | Unread]]()
            if isinstance(record, Unread):
                found = [(place, record)]
            else:
                session |= self._session_fields(record) | from_path
                is_ours = is_ours if is_settled else session["cwd"] in self._project
                if is_ours or not cwd:
                    time = _moment(_at(record, layout.time)) or time
                    found = list(self._calls(record, session, place))
            if found and not cwd:
                yield Found(Unread.NO_PROJECT, str(path), str(path), time)
                return
            for identity, content in found if is_ours else ():
                yield Found(content, place, identity, time)

    def _first_cwd(self, path: Path) -> str:
        """Lines before the one that names the project belong to that project too."""
        records = (record for _, record in records_in(path) if not isinstance(record, Unread))
        return next(filter(None, (self._session_fields(one).get("cwd") for one in records)), "")

    def _session_fields(self, record: Json) -> dict[str, str]:
        return {
            name: value
            for kind in self._layout.session
            if _fits(record, kind.where)
            for name, place in kind.fields.items()
            if isinstance(value := _at(record, place), str) and value
        }

    def _calls(
        self, record: Json, session: Json, place: str
    ) -> Iterator[tuple[str, Json | Unread]]:
        """Each call of one line, after its identity."""
        for kind in self._layout.calls:
            items = _at(record, kind.each) if kind.each else [None]
            for position, item in enumerate(items if isinstance(items, list) else ()):
                view = {**record, "call": item}
                if _fits(view, kind.where):
                    marks = [_at(view, one) for one in kind.identity]
                    identity = marks if any(marks) else [place, position]
                    for index, call in enumerate(self._in_record(view, kind, session)):
                        yield json.dumps([identity, index]), call

    def _in_record(self, view: Json, kind: CallRecord, session: Json) -> Iterator[Json | Unread]:
        given = {name: _at(view, place) for name, place in kind.fields.items()}
        name, arguments = given.pop("tool_name", None), given.pop("tool_input", None)
        if kind.input_is_json_text:
            try:
                arguments = json.loads(arguments)
            except (ValueError, TypeError, RecursionError):
                arguments = None
        if not (name and isinstance(name, str) and isinstance(arguments, dict | str)):
            yield Unread.UNKNOWN_SPELLING
            return
        if kind.namespace and isinstance(namespace := _at(view, kind.namespace), str):
            spellings = self._layout.namespaces.items()
            spelling = next((s for key, s in spellings if fnmatchcase(namespace, key)), "{name}")
            name = spelling.replace("{namespace}", namespace).replace("{name}", name)
        fields = session | {key: value for key, value in given.items() if isinstance(value, str)}
        if tools_object := self._layout.tools.get(name, _AS_RECORDED).script_object:
            if not isinstance(arguments, str):
                yield Unread.UNKNOWN_SPELLING
                return
            for call in calls_in_script(arguments, tools_object):
                yield from self._as_hooks_see(*call, fields) if call else [Unread.NOT_LITERAL]
        else:
            yield from self._as_hooks_see(name, arguments, fields)

    def _as_hooks_see(self, name: str, arguments: Any, fields: Json) -> list[Json | Unread]:
        """Nothing for a tool that reaches no hook."""
        if name in self._without_events:
            return []
        tool = self._layout.tools.get(name, _AS_RECORDED)
        renamed = {key: _at(arguments, place) for key, place in tool.input.items()}
        if tool.is_unread or not all(isinstance(value, str) for value in renamed.values()):
            return [Unread.UNKNOWN_SPELLING]
        call = fields | {"tool_name": tool.name or name, "tool_input": renamed or arguments}
        if tool.cwd and isinstance(inner := _at(arguments, tool.cwd), str):
            call["cwd"] = os.path.normpath(os.path.join(fields["cwd"], inner))
        return [call]


def _at(value: Any, place: str) -> Any:
    """`place` is keys joined by dots. An empty one means the whole value."""
    for key in place.split(".") if place else ():
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _fits(record: Json, where: dict[str, str]) -> bool:
    return all(_at(record, place) == wanted for place, wanted in where.items())


def _moment(text: Any) -> float | None:
    try:
        return datetime.fromisoformat(text.replace("Z", "+00:00")).timestamp()
    except (AttributeError, ValueError, OverflowError, OSError):
        return None
