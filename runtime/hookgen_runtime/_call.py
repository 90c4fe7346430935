"""Takes one event through its handlers, under the failure policy, to one answer.

Nothing here reads, writes or waits. Whatever runs people's code is yielded as a job, a function
and its time limit, and the outcome is sent back in. So the same steps serve a process, which can
abandon a stuck thread, and an event loop.
"""

from __future__ import annotations

import json
import sys

from ._decode import PayloadError, decode
from ._models import ToolInput, build_input, clone
from ._recognise import recognise, spelt_event
from ._rules import merge
from ._tool import Tool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence
    from typing import Any, Optional

    from ._encode import Reply
    from ._handlers import Handler
    from ._models import Input
    from ._tables import Json

    Job = tuple[Callable[[], Any], float]
    Outcome = tuple[Any, Optional[BaseException]]
    Steps = Generator[Job, Outcome, None]


def warn(text: str) -> None:
    try:
        sys.stderr.write(f"hookgen: {text}\n")
    except (OSError, ValueError, AttributeError):  # a handler closed it, which must not cost a deny
        pass


class Call:
    """One event. `payload` is what the host sent, or the error that came of reading it."""

    def __init__(
        self,
        model: type[Input],
        payload: Json | BaseException,
        named_hosts: Sequence[str] = (),
        only_host: str | None = None,
    ) -> None:
        self._model = model
        self._event = model._event
        self._payload = payload if isinstance(payload, dict) else {}
        self._unreadable = None if isinstance(payload, dict) else payload
        self._answers: list[Json] = []
        self._verbatim: Json = {}
        self._values: Json = {}
        candidates = [only_host] if only_host else self._event["wires"]
        self.caller = recognise(model._catalog, candidates, self._payload, named_hosts)
        if self._unreadable is None:
            try:
                self._values = self._read()
            except PayloadError as error:
                self._unreadable = error
        self._as_sent = self._values

    def _read(self) -> Json:
        values = decode(self._event, self.caller.host, self._payload)
        # If a host renames the key, a guard would find no command and let everything pass.
        if "tool_input" not in values and self._tool(values).kind in ("shell", "edit", "read"):
            raise PayloadError("tool_input is missing")
        return values

    def _tool(self, values: Json) -> Tool:
        return Tool(self._model._catalog, self.caller.host, values)

    def consult(self, handler: Handler, seconds: float, *, last: bool = False) -> Steps:
        """Run one handler. All but the `last` get a copy, so none hides the call from another."""
        if self._unreadable is not None:
            self.fail(handler.function, self._unreadable, handler.on_error)
            return
        filtered = handler.tools and issubclass(self._model, ToolInput)
        if filtered and not self._tool(self._values)._is_one_of(handler.tools or frozenset()):
            return
        values, raw = self._values, self._payload
        if not last:
            values, raw = clone(values), clone(raw)
        event = build_input(handler.input, self.caller.host, values, raw)
        returned, error = yield (lambda: handler.function(event)), seconds
        if error is None and returned is not None:
            try:
                answer = _checked(handler, returned)
                if returned._is_verbatim:
                    self._verbatim.update(*answer.values())
                self._accept({} if returned._is_verbatim else answer)
            except Exception as wrong:
                error = wrong.with_traceback(None)
        if error is not None:
            self.fail(handler.function, error, handler.on_error)

    def _accept(self, answer: Json) -> None:
        for name, value in answer.items():
            target = self._event["output"][name].get("replaces")
            if target == "tool_response":
                from ._results import as_seen_later

                self._values = {
                    **self._values,
                    target: as_seen_later(value, self._tool(self._values)),
                }
            elif target:
                self._values = {**self._values, target: value}
        self._answers.append(answer)

    def fail(
        self, source: Callable[..., Any] | str, error: BaseException, policy: str | None
    ) -> None:
        """Apply the failure policy for a handler, or for the path of a script."""
        from ._failures import report, stand_in

        place, failure = report(source, error, unreadable=error is self._unreadable)
        known = None if self._unreadable else self._values
        self._accept(stand_in(self._event, policy, known, place, failure))

    @property
    def needs_answer(self) -> bool:
        """Whether the caller must get `{}` where others take silence."""
        return self._model._catalog["hosts"][self.caller.host].get("always_answer", False)

    def finish(self) -> Reply | None:
        """The answer in the caller's dialect, or None if no handler had an opinion."""
        if self._event.get("ends_session") and self._values.get("session_id"):
            from ._state import SessionState

            SessionState(self._values["session_id"]).clear()
        if not self._answers:
            return None
        from ._encode import encode_for

        answer = merge(self._event["output"], self._answers)
        catalog, spelt = self._model._catalog, spelt_event(self._payload)
        reply = encode_for(catalog, self._event, self.caller, answer, self._as_sent, spelt)
        if isinstance(reply.body, dict):
            reply.body = {**self._verbatim, **reply.body}
        for warning in reply.warnings:
            warn(warning)
        return reply


def _checked(handler: Handler, returned: object) -> Json:
    if not isinstance(returned, handler.input._output):
        wanted = handler.input._output.__name__
        raise TypeError(f"it must return {wanted} or None, not {type(returned).__name__}")
    returned._check()
    # A snapshot in plain JSON: what can't be written fails here, as this handler's failure alone.
    return {
        name: value if type(value) is str else json.loads(json.dumps(value, allow_nan=False))
        for name, value in returned.to_dict().items()
    }
