"""Chooses the adopted hooks that a call runs, and presents each as a script of the folder."""

from __future__ import annotations

import importlib
import json
import os
import time

from .._call.handlers import Handler, collectors
from .._emulation.commands import command_words, normalized_command
from .._files.git import between_checkouts
from .._launch.advice import install_advice
from .._launch.folder import ADOPTED, RECENT_SECONDS, ScriptText, record_paths
from .._launch.scripts import IMPORT_SECONDS, ScriptFile
from .records import Record, name_and_event
from .runner import Runner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.dispatch import Dispatch
    from .._call.models import Input
    from .._emulation.tables import HostProfile
    from .._launch.entry import Entry

SPARE_SECONDS = 1  # so that the hook's own timeout ends it before the launcher's does
_SECONDS_FOR_MANY_FILES = 300
_NOT_ADOPTED_HERE = """Adopted hooks did not run, since this checkout lacks their records. Start a \
new session, or merge the branch that has them. Or did you delete them?"""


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
            self.runner = Runner(dispatch, record, host, _profile_of(host))
            self.event = self.runner.form["event"]
        except (OSError, ValueError) as error:
            cause = f"it can't be read: {error.strerror}" if isinstance(error, OSError) else error
            self.damage = f"{ADOPTED}/{os.path.basename(path)} is damaged, since {cause}."
        self.declares_event = self.event == dispatch.event

    @property
    def _words(self) -> list[str]:
        return command_words(self.runner.profile["starting"], self.runner.record.entry)

    @property
    def _command(self) -> str:
        """The same for two hosts' entries that run the same thing."""
        options = map(self.runner.record.entry.get, ("cwd", "env"))
        return json.dumps(
            [normalized_command(self._words), *(x for x in options if x and x != ".")]
        )

    def is_duplicate_of(self, other: AdoptedHook) -> bool:
        """A script listed under two events of one config is no duplicate: it gets two payloads."""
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
        seconds = runner.record.seconds_in(runner.profile)
        count = len(runner.wanted_calls()) if self._dispatch.is_readable else 1
        seconds = max(seconds, min(seconds * count, _SECONDS_FOR_MANY_FILES)) + SPARE_SECONDS
        self.seconds = seconds + IMPORT_SECONDS
        collectors[-1].append(Handler(runner, models[0], None, seconds, None))

    def defines(self, handler: Handler) -> bool:
        return not self.damage and handler.function is self.runner


def _profile_of(host: str) -> HostProfile:
    try:
        profile: HostProfile = importlib.import_module(f"{__package__}.profile_{host}").PROFILE
    except ImportError:
        raise ValueError(f"hookgen.pyz knows no host named {host}") from None
    return profile


def adopted_hooks(entry: Entry, dispatch: Dispatch, events: dict[str, str]) -> list[ScriptFile]:
    """The hooks that their original hosts would have run for this call.

    `events` is given a hook's name for each event that has one, to see that each has an entry.
    """
    records = record_paths(entry.folder)
    # A session can outlive a checkout, and never read the entries that this branch still has.
    if entry.arguments.has_adopted and f".{dispatch.event}." not in "".join(records):
        dispatch.note(f"{_NOT_ADOPTED_HERE} {install_advice()}")
    hooks = _read(entry.folder, dispatch) if records else []
    for hook in hooks:
        if hook.declares_event and hook.name in (dispatch.disabled or ()):
            dispatch.mark("unjudged", hook.name)
    hooks = [hook for hook in hooks if not dispatch.skips(hook.name)]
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
        duplicates = [one for one in chosen if one.is_duplicate_of(hook)]
        if _sees_more_calls(hook, duplicates) if dispatch.is_readable else not duplicates:
            chosen.append(hook)
    return [*chosen, *(hook for hook in hooks if hook.damage)]


def _sees_more_calls(hook: AdoptedHook, duplicates: list[AdoptedHook]) -> bool:
    """One script may stand under two matchers, which select different files of a patch."""
    if any(one.runner.sees_whole_call for one in duplicates):
        return False
    return bool(
        hook.runner.wanted_calls().difference(*(t.runner.wanted_calls() for t in duplicates))
    )


def _read(folder: str, dispatch: Dispatch) -> list[AdoptedHook]:
    def look() -> list[AdoptedHook]:
        return [AdoptedHook(path, dispatch) for path in record_paths(folder)]

    records = os.path.join(folder, ADOPTED)
    stamp, hooks = os.stat(records).st_mtime_ns, look()
    is_recent = abs(time.time() - os.stat(records).st_mtime) < RECENT_SECONDS
    return between_checkouts(records, look, hooks, stamp) if is_recent else hooks
