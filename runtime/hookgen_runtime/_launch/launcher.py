"""The two ways to serve a host as a process: `launch` for the registered command, `run` alone."""

from __future__ import annotations

import atexit
import gc
import json
import os
import sys
from time import monotonic

from .._call.dispatch import Dispatch, denies_at_start
from .._call.handlers import collectors, handlers_of
from .._call.models import ToolInput, has_read_changed_files
from .._personal.files import DAMAGE, PersonalFiles
from .._personal.log import LOG_SECONDS, is_logging, log_call
from .._wire.dialect import event_of, to_bytes
from .arguments import Arguments
from .deadlines import EXIT_SECONDS, GRACE_SECONDS, Supervisor, is_alone
from .folder import MANIFEST, names_changed_files, read_folder, record_paths
from .scripts import SHORTEST_TURN, ScriptFile, Turns, allow_imports_from
from .stdio import Streams, read_payload, tell_the_tool, warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from types import ModuleType
    from typing import Any

    from .._call.handlers import Handler
    from .._call.models import Input
    from .._wire.dialect import Reply
    from .._wire.tables import Catalog
    from .deadlines import Steps
    from .folder import ScriptText

REFUSES = 2  # the one exit status that every host takes for a deny
RECORDING_SWITCH = ".recordings/on"
WHOLE_FOLDER = "."  # in an entry, in place of a script's name
FOR_ADOPTED = ":adopted"  # ends that word, if the event had adopted hooks
_NOT_ADOPTED_HERE = """Adopted hooks did not run, since this checkout lacks their records. Start a \
new session, or merge the branch that has them. If you deleted them, run `hookgen install`."""
_STDIN_SECONDS = 5
_START_SECONDS = 5  # for the shell and the interpreter, on a busy machine
_FINISH_SECONDS = 2 * (SHORTEST_TURN + GRACE_SECONDS) + 2 * EXIT_SECONDS


def longest_launch(script_seconds: Sequence[float]) -> float:
    """The most that a command can take with scripts that have these budgets."""
    turns = sum(seconds + 2 * (SHORTEST_TURN + GRACE_SECONDS) for seconds in script_seconds)
    return _START_SECONDS + _STDIN_SECONDS + turns + _FINISH_SECONDS


def _take_streams() -> Streams:
    if os.isatty(0):
        command = " ".join(["python3", *sys.argv])
        warn(f"a hook reads one JSON payload from stdin. Try: {command} < payload.json")
        raise SystemExit(2)
    return Streams()


def _answer(dispatch: Dispatch, streams: Streams, *, by_status_too: bool = False) -> Reply | None:
    reply = dispatch.finish()
    if reply and reply.refusal and by_status_too:
        reply.status, reply.stderr = REFUSES, reply.refusal
    if reply and reply.status:
        streams.answer_by_status(reply.status, reply.stderr)
    if reply and reply.body:
        streams.answer(to_bytes(reply.body))
    elif dispatch.needs_answer:
        streams.answer(b"{}")
    tell_the_tool("answered")
    return reply


def run(*handlers: Callable[..., Any]) -> None:
    """Serve one payload from stdin with these handlers, and write their answer to stdout."""
    if collectors:  # the launcher is importing this script, and will call its handlers
        return
    known = handlers_of(handlers)
    if not known:
        raise TypeError("run() needs at least one handler")
    streams = _take_streams()
    Supervisor(_run_steps(known, streams), streams).run()
    if streams.status:
        raise SystemExit(streams.status)


def _run_steps(handlers: list[Handler], streams: Streams) -> Steps:
    payload, error = yield read_payload, _STDIN_SECONDS
    event = None if error else event_of(handlers[0].input._catalog, payload)
    if event is None:  # in doubt, answer as the event that has most to lose
        gates = (one for one in handlers if one.input._event.get("denial", {}).get("by_default"))
        event = next(gates, handlers[0]).event
    chosen = [handler for handler in handlers if handler.event == event]
    if not chosen:
        warn(f"this script has no handler for {event}")
        return
    dispatch = Dispatch(chosen[0].input, error or payload)
    yield from dispatch.consult_all([] if dispatch.is_skipped else chosen)
    reply = _answer(dispatch, streams)
    if has_read_changed_files():
        yield from dispatch.take_file_baseline()
    if is_logging():
        cwd = dispatch.cwd
        yield (lambda: log_call(PersonalFiles(cwd, "script"), dispatch, reply)), LOG_SECONDS


def launch(models: ModuleType, catalog: Catalog, folder: str, words: Sequence[str]) -> None:
    """Serve an event. `words` are the arguments of an entry."""
    try:
        arguments = Arguments(words)
    except ValueError as error:
        warn(str(error))
        raise SystemExit(1) from None
    allow_imports_from(folder)
    entry, streams = _Entry(models, catalog, folder, arguments), _take_streams()
    steps = entry.worker_steps(streams) if arguments.is_worker else entry.steps(streams)
    loaded = set(sys.modules)
    gc.freeze()  # what is loaded so far lives to the end, so no collection need look at it
    gc.enable()
    Supervisor(steps, streams).run()
    if is_alone(streams) and not _needs_clean_up(sys.modules.keys() - loaded):
        streams.exit_now()  # Python's own exit would free each object, which is slow
    raise SystemExit(streams.status)


def _needs_clean_up(modules: set[str]) -> bool:
    """Whether scripts left an exit handler, an object such as a file, or C code that may buffer."""
    files = [getattr(sys.modules[name], "__file__", None) or "" for name in modules]
    return (
        atexit._ncallbacks() > 1  # one is the streams' own
        or not all(file.endswith(".py") for file in files)
        or any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects())))
    )


def _unlisted_model(catalog: Catalog, event: str) -> type[Input]:
    from .._call.unlisted import model_for

    return model_for(catalog, event)


def _read_manifest(folder: str) -> Any:
    try:
        with open(os.path.join(folder, MANIFEST), "rb", buffering=0) as file:
            return json.load(file)
    except DAMAGE:  # as in a merge conflict
        return None


def _names_event(config: bytes, event: str) -> bool:
    """In a command, or in a list of arguments. A bridge's own code names events too."""
    in_list = f'"{event}","'.encode()
    return f" {event} ".encode() in config or in_list in config.translate(None, b" \t\r\n")


class _Entry:
    """One start of a registered command."""

    def __init__(
        self, models: ModuleType, catalog: Catalog, folder: str, arguments: Arguments
    ) -> None:
        self._arguments, event = arguments, arguments.event
        self._words = [word for word in arguments.scripts if word]
        self._models = models
        self._model = getattr(models, f"{event}Input", None) or _unlisted_model(catalog, event)
        self._events = {f"on_{module}": name for name, module in models._MODULES.items()}
        self._folder = folder
        self._manifest: Any = None
        self._texts: list[ScriptText] = []
        self._hosts = arguments.hosts
        self._worker_arguments = [event, "--host", "+".join(arguments.hosts), "--worker"]
        self._policy = arguments.on_error
        self._is_whole_folder = not arguments.scripts
        self._end = monotonic() + arguments.timeout - _START_SECONDS - _FINISH_SECONDS

    def steps(self, streams: Streams) -> Steps:
        payload, error = yield read_payload, _STDIN_SECONDS
        dispatch = Dispatch(self._model, error or payload, self._hosts)
        if dispatch.is_skipped or self._has_a_twin(dispatch):
            streams.answer(b"{}" if dispatch.needs_answer else b"")
            tell_the_tool("answered")
            return
        # PowerShell changes a status, and no start-up file is read there.
        by_status_too = self._arguments.is_wrapped and os.environ.get("OS") != "Windows_NT"
        by_status_too &= dispatch.caller.host in self._hosts and dispatch.may_refuse_by_status
        if by_status_too:
            streams.hold_output()
        switch = os.path.join(self._folder, RECORDING_SWITCH)
        is_recording = error is None and os.path.exists(switch)
        self._manifest = _read_manifest(self._folder)
        files = self._obey_switch(dispatch)
        scripts = (
            self._found(dispatch) if self._is_whole_folder else self._listed(dispatch, self._words)
        )
        scripts = [script for script in scripts if script.name not in (dispatch.disabled or ())]
        turns = Turns(dispatch, scripts, self._end, streams)
        turns.may_change_payload = not is_recording
        while turns.has_next() and not dispatch.has_answer_to_lose:
            yield from turns.take_next()
        workers = None
        if turns.has_next():
            from .workers import Workers

            workers = Workers(turns, self._worker_arguments, streams)
            yield from workers.take_the_rest()
        reply = _answer(dispatch, streams, by_status_too=by_status_too)
        if files and is_logging():  # as a job, so that no error and no hung disk costs the answer
            yield (lambda: log_call(files, dispatch, reply)), LOG_SECONDS
        if any(names_changed_files(text.source) for text in self._texts):
            yield from dispatch.take_file_baseline()
        if is_recording:
            from .recording import record

            host = dispatch.caller.host
            yield (lambda: record(switch, dispatch.event, host, payload, reply)), SHORTEST_TURN
        if workers:
            yield from workers.wait()
        if workers and workers.have_cleaned_up:
            streams.exit_now()

    def worker_steps(self, streams: Streams) -> Steps:
        from .workers import read_orders, reporting

        orders, error = yield read_orders, _STDIN_SECONDS
        if error is None:
            dispatch = Dispatch(self._model, orders["payload"], self._hosts)
            dispatch.replay(orders["history"])
            end = monotonic() + orders["seconds"]
            scripts = self._listed(dispatch, orders["scripts"])
            turns = Turns(dispatch, scripts, end, streams)
            turns.position = orders["position"]
            yield from reporting(turns, streams.answer)

    def _has_a_twin(self, dispatch: Dispatch) -> bool:
        """Whether the caller borrowed this entry, and runs the same from its own config."""
        if not dispatch.caller.confirmed or dispatch.caller.host in self._hosts:
            return False
        from .borrowed import has_own_entry

        return has_own_entry(self._folder, dispatch.caller.host, sys.argv[3:])

    def _obey_switch(self, dispatch: Dispatch) -> PersonalFiles | None:
        """Mark the scripts that this person has disabled. Returns their files, for the log."""
        files = None
        try:
            files = PersonalFiles.for_call(self._folder, self._manifest, dispatch.cwd)
            if files.origin != "managed":
                names = list(files.read_switch())
                listed = [word.rsplit(":", 2)[0] for word in self._words]  # these may be missing
                ours = [*os.listdir(self._folder), *listed] if names else []
                records = map(os.path.basename, record_paths(self._folder) if names else ())
                ours += [record.rsplit(".", 3)[0] for record in records]
                dispatch.mark("disabled", [name for name in names if name in ours])
        except DAMAGE:
            dispatch.mark("disabled", [] if files else None)
            dispatch.note("The file of `hookgen disable` can't be read, so every hook is on.")
        for name in dispatch.disabled or ():
            dispatch.note(f"You have disabled {name}. `hookgen enable {name}` turns it on again.")
        return files

    def _listed(self, dispatch: Dispatch, words: Sequence[str]) -> list[ScriptFile]:
        scripts = [ScriptFile.listed(self._folder, w, dispatch.events, self._events) for w in words]
        self._texts = [script.text for script in scripts]
        if any(script.path.lower().endswith(".json") for script in scripts):
            # Only some projects get `adopted`, and the others' type checkers must not miss it.
            from .._adopted import hooks  # type: ignore[import-not-found, unused-ignore]

            scripts = hooks.with_adopted(scripts, dispatch)
        return scripts

    def _found(self, dispatch: Dispatch) -> list[ScriptFile]:
        """The folder's scripts that the call concerns. The user is told of any that can't run."""
        self._keep_house()
        tool = (
            dispatch.tool if issubclass(self._model, ToolInput) and dispatch.is_readable else None
        )
        scripts: list[ScriptFile] = []
        other_events: dict[str, str] = {}
        self._texts = read_folder(self._folder, self._events)
        for text in self._texts:
            if text.is_an_agents or text.is_for_an_sdk:
                continue
            script = ScriptFile(text, dispatch.events)
            if script.name in (dispatch.disabled or ()):
                continue
            if text.flaw:
                dispatch.note(f"{script.name} does not run as a hook, since {text.flaw}.")
            if self._policy != "deny" and denies_at_start(self._model._event, script.on_error):
                dispatch.note(
                    f"{script.name} would not deny if it could not start. Run `hookgen install`."
                )
            other_events |= dict.fromkeys(
                {one.event for one in text.declared} | text.mentioned, script.name
            )
            filters = [one.tools for one in text.declared if one.event in dispatch.events]
            is_called = any(
                not (tool and tools) or tool._is_one_of(frozenset(tools)) for tools in filters
            )
            if is_called or text.is_in_doubt or text.mentioned & {*dispatch.events}:
                scripts.append(script)
        records = record_paths(self._folder)
        # A session can outlive a checkout, and never read the entries that this branch still has.
        if self._arguments.has_adopted and f".{dispatch.event}." not in "".join(records):
            dispatch.note(_NOT_ADOPTED_HERE)
        if records:
            from .._adopted import hooks  # type: ignore[import-not-found, unused-ignore]

            scripts += hooks.adopted_hooks(self._folder, dispatch, other_events)
        other_events.pop(dispatch.event, None)
        if other_events:
            self._note_missing_entries(dispatch, other_events)
        return scripts

    def _note_missing_entries(self, dispatch: Dispatch, scripts: dict[str, str]) -> None:
        """`scripts` names one script for each event, which the caller's config must have."""
        host, manifest = dispatch.caller.host, self._manifest
        try:
            with open(os.path.join(self._folder, manifest["entry_files"][host]), "rb", 0) as file:
                text = file.read()
        except (OSError, ValueError, LookupError, TypeError):  # `hookgen check` reports these
            return
        advice = "Tell your administrator" if manifest.get("packed") else "Run `hookgen install`"
        for event, name in scripts.items():
            model = None if _names_event(text, event) else getattr(self._models, f"{event}Input")
            if model and host in model._event["wires"]:
                dispatch.note(f"{name} handles {event}, which has no entry. {advice}.")

    def _keep_house(self) -> None:
        """Make what must outlive a checkout of another branch, if it is not there yet."""
        host = self._model._catalog["hosts"].get(self._hosts[0])
        kept = host.get("kept_folder") if host else None
        start = kept and os.environ.get(kept["variable"])
        wanted = [] if sys.dont_write_bytecode else [os.path.join(self._folder, "__pycache__")]
        wanted += [os.path.join(start, kept["path"])] if kept and start else []
        missing = [path for path in wanted if not os.path.exists(os.path.join(path, ".gitignore"))]
        if missing and not os.environ.get("HOOKGEN_REHEARSAL"):
            from .ignored_folders import keep_house

            keep_house(self._folder, missing)
