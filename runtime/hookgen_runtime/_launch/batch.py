"""Judges many past calls in one process, for `hookgen replay --history`.

Stdin is a file with one payload on each line. For each, stdout gets lines of `[KIND, VALUE]`: a
"call", a "script" before each turn, and a "result". If the process dies, the tool can therefore
tell which script did it, and where to go on. Nothing is logged, and no exception applies.
"""

from __future__ import annotations

import _thread
import json
import os
import sys

from .._call.dispatch import Dispatch
from .._call.handlers import collectors
from .._call.jobs import OwnSeconds
from .._location import name_without_suffix
from .folder import read_folder
from .selection import scripts_in_folder
from .stdio import STDIN_SECONDS
from .steps import finish, load_modes
from .turns import Turns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.jobs import Steps
    from .._wire.tables import Json
    from .entry import Entry
    from .stdio import Streams


def batch_steps(entry: Entry, streams: Streams) -> Steps:
    def say(kind: str, value: object) -> None:
        streams.write(b"\n%b\n" % json.dumps([kind, value]).encode())

    if not os.environ.get("HOOKGEN_REHEARSAL"):  # managed hooks drop it, and would use real state
        raise SystemExit("hookgen: these hooks can't be told of a rehearsal.")
    texts, host = read_folder(entry.folder, entry.decorators), entry.arguments.hosts[0]
    process, main_thread = _ProcessState(entry.folder), _thread.get_ident()
    with open(os.dup(0), "rb") as payloads, open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
        # On another thread, the main one is stuck in a script, and the tool starts a new process.
        while _thread.get_ident() == main_thread:
            line, _ = yield payloads.readline, OwnSeconds(STDIN_SECONDS)
            if not line:
                return
            dispatch = Dispatch(entry.model, json.loads(line), only_host=host)
            say("call", {**_described(dispatch), "next": payloads.tell()})
            load_modes(dispatch, entry.folder)
            scripts = scripts_in_folder(entry, dispatch, texts)
            # An adopted hook can't know of a rehearsal. It might commit, or call out.
            adopted = [one for one in scripts if one.path.lower().endswith(".json")]
            own = [one for one in scripts if one not in adopted]
            turns = Turns(dispatch, own, entry.end, streams)
            while turns.has_next():
                say("script", turns.script.name)
                yield from turns.take_next()
            say("result", {**_result(dispatch), "not_run": [one.name for one in adopted]})
            process.restore()


def _described(dispatch: Dispatch) -> Json:
    tool = dispatch.tool
    targets = [] if tool.command else [*tool.paths, *tool.urls]
    return {"tool_name": tool.name, "command": tool.command, "targets": targets}


def _result(dispatch: Dispatch) -> Json:
    """`stops` has every rule that objects, also where another rule decides the call."""
    notices, dispatch.notices = dispatch.notices, []
    said = [(one["rule"], one["decision"] or "warn") for _, one in dispatch.verdicts()]
    with_rules = {(script, one["decision"]) for script, one in dispatch.verdicts()}
    for script, answer in dispatch.marked("answer"):  # such as the deny of a script that failed
        decision = _decision(answer)
        if decision and (script, decision) not in with_rules:
            said.append((name_without_suffix(script), decision))
    finish(dispatch)
    stops = {rule: decision for rule, decision in said if decision != "allow"}
    decision = _decision(dispatch.answer)
    if decision in (None, "allow") and "warn" in stops.values():
        decision = "warn"
    return {
        "decision": decision,
        "rule": next((rule for rule, word in said if word == decision), None),
        "stops": stops,
        "failures": dict(dispatch.marked("failure")),
        "notices": notices,
    }


def _decision(answer: Json) -> str | None:
    decision = "stop" if answer.get("continue") is False else answer.get("permission_decision")
    return decision if decision in ("stop", "deny", "ask", "allow") else None


class _ProcessState:
    """What a real call starts afresh with, and a script may change."""

    def __init__(self, folder: str) -> None:
        self._folder = os.path.join(folder, "")
        self._cwd, self._path, self._environment = os.getcwd(), list(sys.path), dict(os.environ)
        self._kept_modules = set(sys.modules)

    def restore(self) -> None:
        """Python's own modules and installed packages stay loaded. The folder's do not."""
        collectors.clear()
        for name in sys.modules.keys() - self._kept_modules:
            path = getattr(sys.modules[name], "__file__", None) or ""
            is_own = name.startswith(("hookgen_runtime", "hookgen_events"))
            if path.startswith(self._folder) and "site-packages" not in path and not is_own:
                del sys.modules[name]
            else:
                self._kept_modules.add(name)
        os.chdir(self._cwd)
        sys.path[:] = self._path
        if dict(os.environ) != self._environment:
            os.environ.clear()
            os.environ.update(self._environment)
