"""Gives each adopted hook that a call concerns a turn, as one more script of the folder."""

from __future__ import annotations

import importlib
import json
import os
import time

from .._call.handlers import Handler, collectors
from .._files.git import between_checkouts
from .._launch.folder import ADOPTED, RECENT_SECONDS, ScriptText, record_paths
from .._launch.scripts import IMPORT_SECONDS, ScriptFile
from .records import Record, name_and_event
from .runner import Runner
from .starting import same_anywhere, words_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.dispatch import Dispatch
    from .._call.models import Input
    from .tables import Home

SPARE_SECONDS = 1  # so that a hook's own timeout, which means what it did at home, comes first
_SECONDS_FOR_MANY_FILES = 300


class DamagedRecord(Exception):
    """An adopted hook can't be run, since its record can't be read."""

    __module__ = "builtins"  # people read this name in a reason, and need no module before it


class AdoptedHook(ScriptFile):
    """One record. If it is damaged, that counts as a script that no longer imports."""

    def __init__(self, path: str, dispatch: Dispatch) -> None:
        super().__init__(ScriptText(path, b"", {}), [dispatch.event])
        self.name, self.event = name_and_event(path)
        self.on_error = None
        self.damage = ""
        self._dispatch = dispatch
        try:
            record, caller = Record.read(path), dispatch.caller.host
            host = caller if caller in record.hosts else record.hosts[0]
            self.runner = Runner(dispatch, record, host, _home(host))
            self.event = self.runner.form["event"]
        except (OSError, ValueError) as error:
            cause = f"it can't be read: {error.strerror}" if isinstance(error, OSError) else error
            self.damage = f"{ADOPTED}/{os.path.basename(path)} is damaged, since {cause}."
        self.declares_event = self.event == dispatch.event

    @property
    def _words(self) -> list[str]:
        return words_of(self.runner.home["starting"], self.runner.record.entry)

    @property
    def _command(self) -> str:
        """The same for two hosts' entries that run the same thing."""
        options = map(self.runner.record.entry.get, ("cwd", "env"))
        return json.dumps([same_anywhere(self._words), *(x for x in options if x and x != ".")])

    def is_twin_of(self, other: AdoptedHook) -> bool:
        """Under two of one config's events a script gets two payloads, and may judge only one."""
        own, theirs = self.runner.record, other.runner.record
        is_other_event = own.config == theirs.config and own.event != theirs.event
        return self._command == other._command and not is_other_event

    def load(self, models: list[type[Input]]) -> None:
        if self.damage:
            raise DamagedRecord(f"{self.damage} Restore it from git.")
        # `check` runs only hooks that can know of a rehearsal. This one might commit, or call out.
        if os.environ.get("HOOKGEN_REHEARSAL") == "check":
            return
        if not self._words:
            self._dispatch.note(f"{self.name} does not run, since it has no command for this OS.")
            return
        runner = self.runner
        seconds = runner.record.seconds_in(runner.home)
        count = len(runner.wanted_calls()) if self._dispatch.is_readable else 1
        seconds = max(seconds, min(seconds * count, _SECONDS_FOR_MANY_FILES)) + SPARE_SECONDS
        self.seconds = seconds + IMPORT_SECONDS
        collectors[-1].append(Handler(runner, models[0], None, seconds, None))

    def defines(self, handler: Handler) -> bool:
        return not self.damage and handler.function is self.runner


def _home(host: str) -> Home:
    try:
        home: Home = importlib.import_module(f"{__package__}.home_{host}").HOME
    except ImportError:
        raise ValueError(f"the copies know no host {host}; `hookgen install` may help") from None
    return home


def with_adopted(scripts: list[ScriptFile], dispatch: Dispatch) -> list[ScriptFile]:
    """For a worker and for `try`, which name each record by its path."""
    return [AdoptedHook(s.path, dispatch) if s.path[-5:].lower() == ".json" else s for s in scripts]


def adopted_hooks(folder: str, dispatch: Dispatch, events: dict[str, str]) -> list[ScriptFile]:
    """The hooks that this call would have run at their homes.

    `events` is given a hook's name for each event that has one, to see that each has an entry.
    """
    hooks = [hook for hook in _read(folder, dispatch) if hook.name not in (dispatch.disabled or ())]
    events |= {hook.event: hook.name for hook in hooks if not hook.damage}
    for hook in hooks:
        if hook.damage and not hook.declares_event:
            dispatch.note(hook.damage)
    hooks = [hook for hook in hooks if hook.declares_event]

    def order(hook: AdoptedHook) -> tuple[bool, str, list[int]]:
        record = hook.runner.record
        return hook.runner.host != dispatch.caller.host, record.config, record.place

    # Teams list one script in several hosts' configs. It runs once, and as its caller's if it can.
    chosen: list[AdoptedHook] = []
    for hook in sorted((hook for hook in hooks if not hook.damage), key=order):
        twins = [one for one in chosen if one.is_twin_of(hook)]
        if _has_more_to_judge(hook, twins) if dispatch.is_readable else not twins:
            chosen.append(hook)
    return [*chosen, *(hook for hook in hooks if hook.damage)]


def _has_more_to_judge(hook: AdoptedHook, twins: list[AdoptedHook]) -> bool:
    """One script may stand under two matchers, which select different files of a patch."""
    if any(twin.runner.sees_whole_call for twin in twins):
        return False
    return bool(hook.runner.wanted_calls().difference(*(t.runner.wanted_calls() for t in twins)))


def _read(folder: str, dispatch: Dispatch) -> list[AdoptedHook]:
    def look() -> list[AdoptedHook]:
        return [AdoptedHook(path, dispatch) for path in record_paths(folder)]

    records = os.path.join(folder, ADOPTED)
    stamp, hooks = os.stat(records).st_mtime_ns, look()
    is_recent = abs(time.time() - os.stat(records).st_mtime) < RECENT_SECONDS
    return between_checkouts(records, look, hooks, stamp) if is_recent else hooks
