"""The steps of a call that the launcher, a script run alone and an SDK's callback all take."""

from __future__ import annotations

import os
import sys
from time import monotonic

from .._call.dispatch import notice_answer
from .._location import SETTINGS, SOURCES, hooks_folder
from .stdio import warn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .._call.dispatch import Dispatch
    from .._call.handlers import Handler
    from .._call.jobs import Steps
    from .._wire.answers import Reply

_BASELINE_SECONDS = 20


def load_modes(dispatch: Dispatch, folder: str) -> None:
    """Give the call the modes of this folder of hooks. Most have none, and load no module."""
    sources = os.path.join(folder, SOURCES)
    names = os.listdir(sources) if os.path.isdir(sources) else []
    paths = [os.path.join(sources, name) for name in names if name.endswith(SETTINGS)]
    if any(map(_may_set_modes, [os.path.join(folder, SETTINGS), *paths])):
        from .._files.modes import read_modes

        modes = read_modes(folder)
        dispatch.mark("modes", [modes.own, modes.by_script])
        for path, mistake in modes.mistakes:
            dispatch.note(f"{os.path.basename(path)}: {mistake}")
    else:
        dispatch.modes = None


def _may_set_modes(path: str) -> bool:
    try:
        with open(path, "rb", buffering=0) as file:
            text = file.read().lower().replace(b"\0", b"")  # UTF-16 has zeros between the letters
    except OSError:
        return os.path.lexists(path)
    return b"$mode" in text or b"\\u0024mode" in text


def _folder_of(handler: Handler) -> str:
    """Whose modes hold for a handler that the launcher did not load."""
    path = getattr(sys.modules.get(handler.module), "__file__", None)
    folder = os.path.dirname(os.path.abspath(path)) if path else hooks_folder()
    is_inside = os.path.realpath(folder).startswith(os.path.join(hooks_folder(), ""))
    return hooks_folder() if is_inside else folder


def run_handler(
    dispatch: Dispatch, handler: Handler, key: str, seconds: float, *, last: bool = False
) -> Steps:
    """Consult one handler, and apply its `on_error` if it fails."""
    error = yield from dispatch.consult(handler, key, seconds, last=last)
    if error is not None:
        from .failed_hooks import fail

        fail(dispatch, handler.function, error, handler.on_error)


def run_handlers(dispatch: Dispatch, handlers: Sequence[Handler]) -> Steps:
    """Run these handlers in order, and again after a rewrite, within their timeouts' sum."""
    end = monotonic() + sum(handler.timeout for handler in handlers)
    keys = list(map(str, range(len(handlers))))
    while keys:
        for key in keys:
            handler, start = handlers[int(key)], monotonic()
            seconds = min(handler.timeout, end - start) if dispatch.repeats else handler.timeout
            load_modes(dispatch, _folder_of(handler))
            if dispatch.skips(handler.script):
                continue
            dispatch.mark("script", handler.script)
            yield from run_handler(dispatch, handler, key, seconds)
            dispatch.mark("seconds", monotonic() - start)
        keys = dispatch.plan_repeats()


def finish(dispatch: Dispatch) -> Reply | None:
    """The reply for the host, once every handler has run. None if no handler had an opinion."""
    if dispatch.notices:
        _tell_notices(dispatch)
    _tell_of_warnings(dispatch)
    if dispatch.table.get("ends_session") and dispatch.session_id:
        from .._personal.state import forget_session

        forget_session(dispatch.session_id)
    mendings = [value for kind, value in dispatch.history if kind == "mending"]
    for files, refusal in mendings if dispatch.rewrites else ():
        from .failed_hooks import lets_mend

        if not lets_mend(dispatch, files, refusal):
            dispatch.add_answer(refusal)
    reply = dispatch.reply()
    for warning in reply.warnings if reply else ():
        warn(warning)
    return reply


def _tell_of_warnings(dispatch: Dispatch) -> None:
    """Say what each rule under `warn` would have done. Unlike a notice, this is said every time."""
    for _, verdict in dispatch.verdicts():
        if verdict["would"] and not verdict.get("is_excepted"):
            text = f"{verdict['rule']} only warns for now. It would {verdict['would']}"
            text += f": {verdict['reason']}" if verdict["reason"] else "."
            if answer := notice_answer(dispatch.table, dispatch.caller.host, text):
                dispatch.add_answer(answer)
            else:
                warn(text)


def _tell_notices(dispatch: Dispatch) -> None:
    from .._personal.state import not_yet_told

    for text in dispatch.notices:
        warn(text)
    event, host = dispatch.table, dispatch.caller.host
    if notice_answer(event, host, ""):
        for text in not_yet_told(dispatch.session_id, dispatch.notices):
            dispatch.add_answer(notice_answer(event, host, f"hookgen: {text}"))


def take_file_baseline(dispatch: Dispatch) -> Steps:
    """After `finish`: make `changed_files` count from now, if a session or a turn starts."""
    moment, values, answer = dispatch.table.get("file_baseline"), dispatch._as_sent, dispatch.answer
    is_real = os.environ.get("HOOKGEN_REHEARSAL", "test") in ("", "test")
    is_blocked = answer.get("decision") == "block" and answer.get("continue") is not False
    # Some hosts raise a subagent's stop as a Stop, in the middle of the turn.
    if moment and is_real and dispatch.is_readable and not (is_blocked or values.get("agent_id")):
        from .._files.changed_files import take_baseline

        session, cwd, replaces = dispatch.session_id, values.get("cwd", ""), moment == "next"
        yield (lambda: take_baseline(session, cwd, replaces=replaces)), _BASELINE_SECONDS
