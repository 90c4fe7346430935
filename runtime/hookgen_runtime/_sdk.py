"""Serves handlers as the callbacks of an SDK session, inside the application's event loop.

A plain function runs in a thread, so a slow one does not stall the loop. An `async` one runs in the
loop itself.
"""

from __future__ import annotations

import asyncio
import contextlib
import contextvars
import inspect
import json
import sys
import threading
import warnings
from collections.abc import Awaitable, Callable, Mapping, Sequence
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from ._call.dispatch import Dispatch
from ._call.handlers import Handler, handlers_of
from ._call.jobs import Overdue
from ._call.models import has_read_changed_files
from ._launch.stdio import warn
from ._launch.steps import finish, run_handlers, take_file_baseline
from ._personal.files import PersonalFiles
from ._personal.log import LOG_SECONDS, is_logging, log_call
from ._personal.state import forget_session
from ._wire.answers import to_bytes
from ._wire.payloads import PayloadError

if TYPE_CHECKING:
    from ._call.jobs import JobResult, Steps
    from ._call.models import Input
    from ._wire.tables import Catalog, Json, SdkTable


_SPARE_SECONDS = 10  # so that each handler's own limit comes before the SDK's


def copilot_hooks(*handlers: Callable[..., Any]) -> Any:
    """The `hooks=` value for a Copilot SDK session. Handlers run in the order given."""
    return _hooks("copilot_hooks", handlers)


def claude_hooks(*handlers: Callable[..., Any]) -> Any:
    """The `hooks=` value for `ClaudeAgentOptions`. Handlers run in the order given."""
    return _hooks("claude_hooks", handlers)


def _hooks(adapter: str, functions: Sequence[Callable[..., Any]]) -> Json:
    by_model: dict[type[Input], list[Handler]] = {}
    for handler in handlers_of(functions):
        by_model.setdefault(handler.input, []).append(handler)
    if not by_model:
        raise TypeError(f"{adapter}() needs at least one handler")
    host, sdk = _sdk_of(next(iter(by_model))._catalog, adapter)
    hooks: Json = dict.fromkeys(sdk.get("closing", ()), _clear_state)
    for model, own in by_model.items():
        key = model._event["wires"].get(host, {}).get("callback")
        lack = f"the {sdk.get('title', host)} has no callback for {model._event['name']}"
        if key and sdk.get("matchers"):
            # The SDK reads only these attributes of its `HookMatcher`, so it need not be imported.
            seconds = sum(handler.timeout for handler in own) + _SPARE_SECONDS
            callbacks = [_callback(model, host, own, sdk)]
            hooks[key] = [SimpleNamespace(matcher=None, hooks=callbacks, timeout=seconds)]
        elif key:
            hooks[key] = _callback(model, host, own, sdk)
        elif sdk.get("warns"):
            warnings.warn(f"{lack}, so its handlers never run. Use a file hook.", stacklevel=3)
        else:
            raise ValueError(lack)
    return hooks


def _sdk_of(catalog: Catalog, adapter: str) -> tuple[str, SdkTable]:
    for host, table in catalog["hosts"].items():
        if "sdk" in table and table["sdk"].get("adapter") == adapter:
            return host, table["sdk"]
    raise ValueError(f"the schema of these models has no SDK for {adapter}()")


def _clear_state(payload: Any, invocation: Any) -> None:
    forget_session(invocation["session_id"])


def _callback(
    model: type[Input], host: str, handlers: list[Handler], sdk: SdkTable
) -> Callable[..., Awaitable[Any]]:
    async def callback(payload: Any, *_: Any) -> Json | None:
        readable = (
            dict(payload) if isinstance(payload, Mapping) else PayloadError("it is not an object")
        )
        dispatch = Dispatch(model, readable, only_host=host)
        await _carry_out(run_handlers(dispatch, handlers))
        reply = finish(dispatch)
        if has_read_changed_files():
            await _carry_out(take_file_baseline(dispatch))
        if is_logging() and "pytest" not in sys.modules:  # a test calls it in its own process
            await _attempt(
                lambda: log_call(PersonalFiles(dispatch.cwd, "sdk"), dispatch, reply), LOG_SECONDS
            )
        silence: Json | None = {} if sdk.get("always") else None
        return json.loads(to_bytes(reply.body)) if reply and reply.body else silence

    return callback


async def _carry_out(steps: Steps) -> None:
    with contextlib.suppress(StopIteration):
        job = next(steps)
        while True:
            job = steps.send(await _attempt(*job))


async def _attempt(work: Callable[[], Any], seconds: float) -> JobResult:
    """Run a job under its limit. `wait_for` would hang on a handler that ignores cancellation."""
    task = asyncio.ensure_future(_result_of(work))
    try:
        await asyncio.wait([task], timeout=seconds)
        is_done = task.done()
    finally:
        task.cancel()
    return task.result() if is_done else (None, Overdue(seconds))


async def _result_of(work: Callable[[], Any]) -> JobResult:
    """Catches everything, since `sys.exit` in a task would end the application."""
    value, error = await _in_thread(work)
    try:
        return (await value, None) if inspect.isawaitable(value) else (value, error)
    except BaseException as raised:
        return None, raised


def _in_thread(work: Callable[[], Any]) -> asyncio.Future[JobResult]:
    """Use a daemon thread, so that a hung handler neither fills a pool nor delays the exit."""
    loop = asyncio.get_running_loop()
    future: asyncio.Future[JobResult] = loop.create_future()

    def settle(result: JobResult) -> None:
        if not future.done():
            future.set_result(result)

    def attempt() -> None:
        result: JobResult
        try:
            result = work(), None
        except BaseException as error:
            result = None, error
        try:
            loop.call_soon_threadsafe(settle, result)
        except RuntimeError:
            warn("a handler ended after its event loop had closed")

    threading.Thread(target=contextvars.copy_context().run, args=[attempt], daemon=True).start()
    return future
