"""Serves one call of a registered command: reads it, runs the hooks, answers, and keeps records."""

from __future__ import annotations

import os
import sys

from .._call.dispatch import Dispatch
from .._personal.log import LOG_SECONDS, is_logging, log_call
from .deadlines import Supervisor
from .folder import names_changed_files, read_folder
from .ignored_folders import create_ignored_folders
from .kinds import PythonScript
from .personal_choices import CallExceptions, mark_disabled
from .python_modules import allow_imports_from
from .selection import listed_scripts, scripts_in_folder
from .stdio import STDIN_SECONDS, Streams, read_payload
from .steps import finish, load_modes, take_file_baseline
from .turns import SHORTEST_TURN, Turns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.jobs import Steps
    from .entry import Entry

REFUSES = 2  # the one exit status that every host takes for a deny
RECORDING_SWITCH = ".recordings/on"


def launch(entry: Entry) -> int:
    """Returns the exit status."""
    allow_imports_from(entry.folder)
    streams = Streams()
    if entry.arguments.is_worker:
        from .workers import worker_steps

        steps = worker_steps(entry, streams)
    elif entry.arguments.is_batch:
        from .batch import batch_steps

        steps = batch_steps(entry, streams)
    else:
        steps = _steps(entry, streams)
    Supervisor(steps, streams, is_host_waiting=not entry.arguments.is_batch).run()
    return streams.status


def _steps(entry: Entry, streams: Streams) -> Steps:
    payload, error = yield read_payload, STDIN_SECONDS
    dispatch = Dispatch(entry.model, error or payload, entry.arguments.hosts)
    if dispatch.is_skipped or _host_runs_own_entry(entry, dispatch):
        streams.send(None, needs_answer=dispatch.needs_answer)
        return
    may_refuse_by_status = _may_refuse_by_status(entry, dispatch)
    if may_refuse_by_status:
        streams.hold_output()
    recording_switch = os.path.join(entry.folder, RECORDING_SWITCH)
    is_recording = error is None and os.path.exists(recording_switch)
    if entry.arguments.skipped_python:
        dispatch.note(
            f"{entry.arguments.skipped_python} did not start, or is older than Python 3.9, so the "
            f"hooks run on {sys.executable}. They may lack packages that the first one has."
        )
    personal_files = mark_disabled(entry, dispatch)
    load_modes(dispatch, entry.folder)
    if entry.arguments.scripts:
        scripts = listed_scripts(entry, dispatch, entry.arguments.scripts)
        texts = [script.text for script in scripts]
    else:
        create_ignored_folders(entry)
        texts = read_folder(entry.folder, entry.decorators)
        scripts = scripts_in_folder(entry, dispatch, texts)

    exceptions = CallExceptions(entry, dispatch)
    turns = Turns(dispatch, scripts, entry.end, streams)
    turns.may_change_payload = not is_recording
    while turns.has_next() and not (dispatch.has_answer_to_lose or _is_python_under_warn(turns)):
        yield from turns.take_next()
    workers = None
    if turns.has_next():
        from .workers import Workers

        workers = Workers(entry, turns)
        yield from workers.take_the_rest()

    yield from exceptions.settle()
    reply = finish(dispatch)
    if reply and reply.refusal and may_refuse_by_status:
        reply.status, reply.stderr = REFUSES, reply.refusal
    streams.send(reply, needs_answer=dispatch.needs_answer)

    # These are jobs, so that no error and no hung disk costs the answer.
    yield from exceptions.record_denial()
    if personal_files and is_logging():
        yield (lambda: log_call(personal_files, dispatch, reply)), LOG_SECONDS
    if any(names_changed_files(text.source) for text in texts):
        yield from take_file_baseline(dispatch)
    if is_recording:
        from .recording import record

        event, host = dispatch.event, dispatch.caller.host
        yield (lambda: record(recording_switch, event, host, payload, reply)), SHORTEST_TURN
    if workers:
        yield from workers.wait()


def _is_python_under_warn(turns: Turns) -> bool:
    """If Python died under a script that only warns, the entry would deny. So a worker runs it."""
    script = turns.script
    return isinstance(script, PythonScript) and turns.dispatch.mode_of_whole(script.name) == "warn"


def _host_runs_own_entry(entry: Entry, dispatch: Dispatch) -> bool:
    """Whether the caller borrowed this entry, and runs the same from its own config."""
    if not dispatch.caller.confirmed or dispatch.caller.host in entry.arguments.hosts:
        return False
    from .borrowed import has_own_entry

    return has_own_entry(entry.folder, dispatch.caller.host, entry.arguments)


def _may_refuse_by_status(entry: Entry, dispatch: Dispatch) -> bool:
    """Not on Windows: PowerShell changes a status, and no start-up file is read there."""
    keeps_status = entry.arguments.is_wrapped and os.environ.get("OS") != "Windows_NT"
    is_own_entry = dispatch.caller.host in entry.arguments.hosts
    # A Python that failed to start has written to stderr, where the host would read the refusal.
    is_stderr_clean = not entry.arguments.skipped_python
    return keeps_status and is_own_entry and is_stderr_clean and "status_too" in dispatch.wire
