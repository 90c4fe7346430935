"""`run`, with which one script serves a payload without the launcher."""

from __future__ import annotations

from .._call.dispatch import Dispatch
from .._call.handlers import collectors, handlers_of
from .._call.models import has_read_changed_files
from .._personal.files import PersonalFiles
from .._personal.log import LOG_SECONDS, is_logging, log_call
from .._wire.payloads import event_of
from .deadlines import Supervisor
from .stdio import STDIN_SECONDS, Streams, read_payload, warn
from .steps import finish, run_handlers, take_file_baseline

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .._call.handlers import Handler
    from .._call.jobs import Steps


def run(*handlers: Callable[..., Any]) -> None:
    """Read one payload from stdin, call these handlers, and print their answer.

    Only a script that is run by itself needs this. Installed hooks are called without it.
    """
    if collectors:  # the launcher is importing this script, and will call its handlers
        return
    known = handlers_of(handlers)
    if not known:
        raise TypeError("run() needs at least one handler")
    streams = Streams()
    Supervisor(_run_steps(known, streams), streams).run()
    if streams.status:
        raise SystemExit(streams.status)


def _run_steps(handlers: list[Handler], streams: Streams) -> Steps:
    payload, error = yield read_payload, STDIN_SECONDS
    event = None if error else event_of(handlers[0].input._catalog, payload)
    if event is None:  # in doubt, answer as the event that has most to lose
        gates = (one for one in handlers if one.input._event.get("denial", {}).get("by_default"))
        event = next(gates, handlers[0]).event
    chosen = [handler for handler in handlers if handler.event == event]
    if not chosen:
        warn(f"this script has no handler for {event}")
        return
    dispatch = Dispatch(chosen[0].input, error or payload)
    yield from run_handlers(dispatch, [] if dispatch.is_skipped else chosen)
    reply = finish(dispatch)
    streams.send(reply, needs_answer=dispatch.needs_answer)
    if has_read_changed_files():
        yield from take_file_baseline(dispatch)
    if is_logging():
        cwd = dispatch.cwd
        yield (lambda: log_call(PersonalFiles(cwd, "script"), dispatch, reply)), LOG_SECONDS
