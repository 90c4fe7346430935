"""The two ways to serve a host as a process: `launch` for the registered command, `run` alone."""

from __future__ import annotations

import gc
import os
import sys
from time import monotonic

from ._call import Call, warn
from ._deadlines import EXIT_SECONDS, GRACE_SECONDS, Supervisor
from ._handlers import collectors, handlers_of
from ._recognise import event_of
from ._scripts import Script
from ._streams import Streams, read_payload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from types import ModuleType
    from typing import Any

    from ._call import Steps
    from ._encode import Reply
    from ._handlers import Handler
    from ._models import Input
    from ._tables import Catalog

RECORDING_SWITCH = ".recordings/on"
STDIN_SECONDS = 5
_SHORTEST_TURN = 0.5


def longest_launch(script_seconds: Sequence[float]) -> float:
    """The most that the launcher can take with scripts that have these budgets."""
    jobs = [*script_seconds, 0]  # the last is the recording
    return _longest_run([seconds + _SHORTEST_TURN + GRACE_SECONDS for seconds in jobs])


def _longest_run(budgets: Sequence[float]) -> float:
    """The most that a process can take whose jobs have these budgets."""
    return STDIN_SECONDS + sum(budgets) + GRACE_SECONDS + EXIT_SECONDS


def _serve(steps: Callable[[Streams], Steps], seconds: float) -> None:
    if os.isatty(0):
        command = " ".join(["python3", *sys.argv])
        warn(f"a hook reads one JSON payload from stdin. Try: {command} < payload.json")
        raise SystemExit(2)
    streams = Streams()
    Supervisor(steps(streams), seconds, streams).run()


def _answer(call: Call, streams: Streams) -> Reply | None:
    reply = call.finish()
    if reply and reply.body:
        from ._encode import to_bytes

        streams.answer(to_bytes(reply.body))
    elif call.needs_answer:
        streams.answer(b"{}")
    return reply


def run(*handlers: Callable[..., Any]) -> None:
    """Serve one payload from stdin with these handlers, and write their answer to stdout."""
    if collectors:  # the launcher is importing this script, and will call its handlers
        return
    known = handlers_of(handlers)
    if not known:
        raise TypeError("run() needs at least one handler")
    budgets = [handler.timeout + GRACE_SECONDS for handler in known]
    _serve(lambda streams: _run_steps(known, streams), _longest_run(budgets))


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
    call = Call(chosen[0].input, error or payload)
    for handler in chosen:
        yield from call.consult(handler, handler.timeout, last=handler is chosen[-1])
    streams.leave_if_told(_answer(call, streams))


def launch(models: ModuleType, catalog: Catalog, folder: str, arguments: Sequence[str]) -> None:
    """Serve all of an event's scripts. `arguments` are `--host NAME[+NAME] EVENT SCRIPT...`."""
    if len(arguments) < 3 or arguments[0] != "--host":
        warn("usage: --host NAME[+NAME] EVENT SCRIPT[:ON_ERROR:SECONDS]...")
        raise SystemExit(2)
    _, hosts, event, *words = arguments
    model = getattr(models, f"{event}Input", None)
    if model is None:
        from ._unlisted import model_for

        model = model_for(catalog, event)
    scripts = [Script(folder, word, model) for word in words]
    gc.freeze()  # what is loaded so far lives to the end, so no collection need look at it
    gc.enable()
    _serve(
        lambda streams: _launch_steps(model, hosts.split("+"), folder, scripts, streams),
        longest_launch([script.seconds for script in scripts]),
    )


def _launch_steps(
    model: type[Input], hosts: list[str], folder: str, scripts: list[Script], streams: Streams
) -> Steps:
    payload, error = yield read_payload, STDIN_SECONDS
    event = model._event["name"]
    call = Call(model, error or payload, hosts)
    if call.caller.confirmed and call.caller.host not in hosts:
        from ._borrowed import has_own_entry

        if has_own_entry(folder, call.caller.host, [event, *(script.word for script in scripts)]):
            streams.answer(b"{}" if call.needs_answer else b"")
            return
    is_recording = error is None and os.path.exists(os.path.join(folder, RECORDING_SWITCH))
    collected: list[Handler] = []
    collectors.append(collected)
    consulted: list[Handler] = []
    for position, script in enumerate(scripts, 1):
        due = monotonic() + script.seconds
        _, error = yield script.load, script.seconds
        handlers = [
            one
            for one in collected
            if one.event == event
            and one not in consulted
            and not any(later.defines(one) for later in scripts[position:])  # imported early
        ]
        if error is None and not any(map(script.defines, consulted)) and not handlers:
            error = LookupError(f"importing it makes no {event} handler; run `hookgen install`")
        if error is not None:
            call.fail(script.path, error, script.on_error)
        consulted += handlers
        for handler in handlers:
            handler.take_outer_decorators()
            seconds = min(handler.timeout, max(due - monotonic(), _SHORTEST_TURN))
            last = script is scripts[-1] and handler is handlers[-1]
            yield from call.consult(handler, seconds, last=last and not is_recording)
    reply = _answer(call, streams)
    if is_recording:
        from ._recording import record

        yield (lambda: record(folder, event, call.caller.host, payload, reply)), _SHORTEST_TURN
    streams.leave_if_told(reply)
