"""Serves handlers as the callbacks of an SDK session, inside the application's event loop."""

from __future__ import annotations

import asyncio
import contextvars
import inspect
import json
import threading
from collections.abc import Awaitable, Callable, Mapping
from typing import TYPE_CHECKING, Any

from ._call import Call, warn
from ._deadlines import Overdue
from ._decode import PayloadError
from ._encode import to_bytes
from ._handlers import Handler, handlers_of
from ._state import SessionState

if TYPE_CHECKING:
    from ._call import Outcome
    from ._models import Input
    from ._tables import Json


def copilot_hooks(*handlers: Callable[..., Any]) -> Any:
    """The `hooks=` value for a Copilot SDK session. Handlers run in the order given.

    A plain function runs in a thread, so a slow one does not stall the loop. An `async` one runs
    in the loop itself.
    """
    by_model: dict[type[Input], list[Handler]] = {}
    for handler in handlers_of(handlers):
        by_model.setdefault(handler.input, []).append(handler)
    if not by_model:
        raise TypeError("copilot_hooks() needs at least one handler")
    hooks: Json = dict.fromkeys(next(iter(by_model))._catalog["closing_callbacks"], _clear_state)
    for model, own in by_model.items():
        served = [
            (host, wire) for host, wire in model._event["wires"].items() if "callback" in wire
        ]
        if not served:
            raise ValueError(f"the Copilot SDK has no callback for {model._event['name']}")
        host, wire = served[0]
        hooks[wire["callback"]] = _callback(model, host, own)
    return hooks


def _clear_state(payload: Any, invocation: Any) -> None:
    SessionState(invocation["session_id"]).clear()


def _callback(
    model: type[Input], host: str, handlers: list[Handler]
) -> Callable[..., Awaitable[Any]]:
    async def callback(payload: Any, invocation: Any = None) -> Json | None:
        readable = (
            dict(payload) if isinstance(payload, Mapping) else PayloadError("it is not an object")
        )
        call = Call(model, readable, only_host=host)
        for handler in handlers:
            steps = call.consult(handler, handler.timeout)
            try:
                work, seconds = next(steps)
                steps.send(await _attempt(work, seconds))
            except StopIteration:
                continue
        reply = call.finish()
        return json.loads(to_bytes(reply.body)) if reply and reply.body else None

    return callback


async def _attempt(work: Callable[[], Any], seconds: float) -> Outcome:
    """`wait_for` would wait on for a handler that ignores being cancelled."""
    task = asyncio.ensure_future(_outcome(work))
    try:
        await asyncio.wait([task], timeout=seconds)
        is_done = task.done()
    finally:
        task.cancel()
    return task.result() if is_done else (None, Overdue(seconds))


async def _outcome(work: Callable[[], Any]) -> Outcome:
    """Catches everything, since `sys.exit` in a task would end the application."""
    value, error = await _in_thread(work)
    try:
        return (await value, None) if inspect.isawaitable(value) else (value, error)
    except BaseException as raised:
        return None, raised


def _in_thread(work: Callable[[], Any]) -> asyncio.Future[Outcome]:
    """A daemon thread: one that hangs must not use up a pool, or hold up the application's exit."""
    loop = asyncio.get_running_loop()
    future: asyncio.Future[Outcome] = loop.create_future()

    def settle(outcome: Outcome) -> None:
        if not future.done():
            future.set_result(outcome)

    def attempt() -> None:
        outcome: Outcome
        try:
            outcome = work(), None
        except BaseException as error:
            outcome = None, error
        try:
            loop.call_soon_threadsafe(settle, outcome)
        except RuntimeError:
            warn("a handler ended after its event loop had closed")

    threading.Thread(target=contextvars.copy_context().run, args=[attempt], daemon=True).start()
    return future
