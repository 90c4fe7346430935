"""Takes one event through its handlers, under the failure policy, to one answer.

Nothing here reads input or waits. Whatever runs people's code is yielded as a job, and its result
is sent back in. So the same steps serve a process, which can abandon a stuck thread, and an event
loop.
"""

from __future__ import annotations

import json
import os
import sys
from time import monotonic

from .._launch.deadlines import Overdue
from .._launch.stdio import warn
from .._wire.dialect import PayloadError, decode, encode_for, for_guest, recognise, spelt_event
from .._wire.json_rules import clone, fill, holds, merge
from .._wire.tool import Tool
from .models import ToolInput, build_input, pending_notices

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from .._launch.deadlines import Steps
    from .._wire.dialect import Reply
    from .._wire.tables import Denial, EventTable, Json
    from .failures import Failure
    from .handlers import Handler
    from .models import Input

_BASELINE_SECONDS = 20


def denies_at_start(event: EventTable, policy: str | None) -> bool:
    """Whether a script with this policy needs an entry that denies when the launcher can't start.

    Such an entry can't see that it is looping, so it never keeps an agent going.
    """
    denial = event.get("denial", {})
    return _denies(denial, policy) and "unless" not in denial


def _denies(denial: Denial, policy: str | None) -> bool:
    is_wanted = policy == "deny" or (policy is None and denial.get("by_default", False))
    return is_wanted and "answer" in denial


def notice_answer(event: EventTable, host: str, text: str) -> Json:
    """An answer that brings text to the user: by the model, if the host shows no message."""
    wire = event["wires"].get(host, {})
    shown = {write.get("field") for write in wire.get("writes", ())} - {*wire.get("inert", ())}
    if "system_message" in shown:
        return {"system_message": text}
    # At a stop, context would keep the agent going.
    is_safe = "additional_context" in shown and "unless" not in event.get("denial", {})
    return {"additional_context": f"Tell the user: {text}"} if is_safe else {}


class Dispatch:
    """One event on its way through the handlers.

    `payload` is what the host sent, or the error that came of reading it.
    """

    def __init__(
        self,
        model: type[Input],
        payload: Json | BaseException,
        named_hosts: Sequence[str] = (),
        only_host: str | None = None,
    ) -> None:
        self.model = model
        self._event = model._event
        self.event = self._event["name"]
        self.events = [self.event, *self._event.get("also_calls", ())]  # whose handlers it calls
        self.history: list[tuple[str, Any]] = []  # all that was said, for a worker to pass back
        self.payload = payload if isinstance(payload, dict) else {}
        self.answer: Json = {}  # the merged one, after `finish`
        self.script = ""  # the name of the one whose turn it is
        self.disabled: list[str] | None = None  # None where `hookgen disable` has no say
        self.repeats: list[list[str]] = []  # for each further round, the keys of its handlers
        self._rewrites: list[int] = []  # the answers that changed the input, by place in `history`
        self._has_consulted = False
        self._unreadable = None if isinstance(payload, dict) else payload
        self._answers: list[Json] = []
        self._verbatim: Json = {}
        self._notices: list[str] = []
        self._values: Json = {}
        candidates = [only_host] if only_host else self._event["wires"]
        self.caller = recognise(model._catalog, candidates, self.payload, named_hosts)
        skipped = self._event["wires"].get(self.caller.host, {}).get("skipped", ())
        self.is_skipped = any(holds(conditions, self.payload) for conditions in skipped)
        if self._unreadable is None:
            try:
                self._values = self._read()
            except PayloadError as error:
                self._unreadable = error
        self._as_sent = self._values

    def _read(self) -> Json:
        values = decode(self.model._catalog, self._event, self.caller.host, self.payload)
        # If a host renames the key, a guard would find no command and let everything pass.
        if "tool_input" not in values and self._tool(values).kind in ("shell", "edit", "read"):
            raise PayloadError("tool_input is missing")
        return values

    def _tool(self, values: Json) -> Tool:
        return Tool(self.model._catalog, self.caller.host, values)

    @property
    def models(self) -> list[type[Input]]:
        """The input of each of `events`."""
        package = sys.modules.get(self.model.__module__.rpartition(".")[0])
        return [self.model, *(getattr(package, f"{name}Input") for name in self.events[1:])]

    @property
    def tool(self) -> Tool:
        """The call as the host sent it."""
        return self._tool(self._as_sent)

    @property
    def cwd(self) -> str:
        return self._as_sent.get("cwd") or "."

    @property
    def is_readable(self) -> bool:
        return self._unreadable is None

    @property
    def has_answer_to_lose(self) -> bool:
        return self.is_readable and (any(self._answers) or bool(self._verbatim))

    def consult_all(self, handlers: Sequence[Handler]) -> Steps:
        """Run these handlers in order, and again after a rewrite, within their timeouts' sum."""
        end = monotonic() + sum(handler.timeout for handler in handlers)
        keys = list(map(str, range(len(handlers))))
        while keys:
            for key in keys:
                handler, start = handlers[int(key)], monotonic()
                seconds = min(handler.timeout, end - start) if self.repeats else handler.timeout
                self.mark("script", handler.script)
                yield from self.consult(handler, key, seconds)
                self.mark("seconds", monotonic() - start)
            keys = self.plan_repeats()

    def plan_repeats(self) -> list[str]:
        """Start another round, if some handlers have not seen a rewrite. Returns their keys."""
        if not self._rewrites:
            return []
        from .reruns import handlers_to_repeat

        keys = handlers_to_repeat(self._event, self.history, self._rewrites)
        if keys:
            self._take("again", keys)
        return keys

    def consult(self, handler: Handler, key: str, seconds: float, *, last: bool = False) -> Steps:
        """Run one handler, which `key` names in every round and every process.

        It gets a copy of the input, so that it can't hide the call from another handler. Only one
        that is both the first and the `last` needs none.
        """
        if self._unreadable is not None:
            self.fail(handler.function, self._unreadable, handler.on_error)
            return
        filtered = handler.tools and issubclass(self.model, ToolInput)
        if filtered and not self._tool(self._values)._is_one_of(handler.tools or frozenset()):
            return
        values, raw = self._values, self.payload
        if self._has_consulted or not last:
            values, raw = clone(values), clone(raw)
        if handler.event != self.event:
            values = {**values, "hook_event_name": handler.event}
        self._take("handler", [key, handler.on_error])
        if seconds <= 0:
            self.fail(handler.function, Overdue(0), handler.on_error)
            return
        event = build_input(handler.input, self.caller.host, values, raw)
        returned, error = yield (lambda: handler.function(event)), seconds
        while pending_notices:
            self.note(pending_notices.pop())
        if error is None and returned is not None:
            try:
                answer = _checked(handler, returned)
                if returned._is_verbatim:
                    self._take("verbatim", *answer.values())
                known = self._event["output"]  # none for a verbatim answer
                self._take("answer", {name: answer[name] for name in answer if name in known})
            except Exception as wrong:
                error = wrong.with_traceback(None)
        if error is not None:
            self.fail(handler.function, error, handler.on_error)

    def note(self, text: str) -> None:
        """Tell the user this, unless they were told in this session."""
        self._take("notice", text)

    def mark(self, kind: str, value: Any) -> None:
        """Record a "script" whose turn begins, the "seconds" that it took, or the "disabled"."""
        self._take(kind, value)

    def replay(self, history: list[tuple[str, Any]]) -> None:
        for kind, value in history:
            self._take(kind, value)

    def _take(self, kind: str, value: Any) -> None:
        self.history.append((kind, value))
        if kind == "answer":
            self._accept(value)
        elif kind == "verbatim":
            self._verbatim.update(value)
        elif kind == "notice":
            self._notices.append(value)
        elif kind == "script":
            self.script = value
        elif kind == "disabled":
            self.disabled = value
        elif kind == "handler":
            self._has_consulted = True
        elif kind == "again":
            self.repeats.append(value)

    def _accept(self, answer: Json) -> None:
        before = self._values
        for name, value in answer.items():
            target = self._event["output"][name].get("replaces")
            if target == "tool_response":
                from .._wire.results import as_seen_later

                self._values = {
                    **self._values,
                    target: as_seen_later(value, self._tool(self._values)._result),
                }
            elif target:
                self._values = {**self._values, target: value}
        if self._values is not before and self._values != before:
            self._rewrites.append(len(self.history) - 1)
        self._answers.append(answer)

    def fail(
        self,
        source: Callable[..., Any] | str,
        error: BaseException,
        policy: str | None,
        *,
        at_import: bool = False,
    ) -> None:
        """Apply the failure policy for a handler, or for the path of a script."""
        from .failures import definition, report, way_out
        from .mending import files_to_mend, how_to_mend

        failure = report(source, error, unreadable=error is self._unreadable)
        answer = self._stand_in(policy, failure)
        reasons = [name for name in answer if "explains" in self._event["output"][name]]
        advice = "" if self.disabled is None else way_out(self.script)
        if reasons and self.is_readable and issubclass(self.model, ToolInput):
            path = definition(source)[0]
            advice = advice and how_to_mend(path, self.cwd) + advice
            files = files_to_mend(path, error, at_import=at_import)
        else:
            files = []
        answer |= {name: answer[name] + advice for name in reasons}
        if files and self.lets_mend(files, answer):
            answer = self._stand_in("warn", failure)
        self._take("failure", failure.sentence)
        self._take("answer", answer)

    def lets_mend(self, files: list[str], refusal: Json) -> bool:
        """Whether the call only reads or edits the files of a broken hook.

        If a later rewrite makes it do anything else, `refusal` is sent after all.
        """
        from .mending import is_mending

        is_let_through = is_mending(self._tool(self._values), files)
        if is_let_through:
            self._take("mending", [files, refusal])
        return is_let_through

    def _stand_in(self, policy: str | None, failure: Failure) -> Json:
        """The answer for a handler that failed: a deny, a message, or under "ignore" nothing."""
        denial = self._event.get("denial", {})
        if policy == "ignore":
            return {}
        # A Stop hook that stays broken must not keep the agent going for ever.
        may_loop = "unless" in denial and (self._unreadable or self._values.get(denial["unless"]))
        if _denies(denial, policy) and not may_loop:
            words = {"place": failure.place, "failure": failure.sentence}
            return {name: fill(value, words) for name, value in denial.get("answer", {}).items()}
        return (
            {"system_message": failure.sentence}
            if "system_message" in self._event["output"]
            else {}
        )

    @property
    def may_refuse_by_status(self) -> bool:
        return "status_too" in self._event["wires"].get(self.caller.host, {})

    @property
    def needs_answer(self) -> bool:
        """Whether the caller must get `{}` where others take silence."""
        return self.model._catalog["hosts"][self.caller.host].get("always_answer", False)

    def finish(self) -> Reply | None:
        """The answer in the caller's dialect, or None if no handler had an opinion."""
        if self._notices:
            self._tell_notices()
        if self._event.get("ends_session") and self._values.get("session_id"):
            from .._personal.state import forget_session

            forget_session(self._values["session_id"])
        if not self._answers:
            return None
        if self._rewrites:
            self._settle_rewrites()
        answer = self.answer = merge(self._event["output"], self._answers)
        catalog = self.model._catalog
        spelt = spelt_event(catalog, self.payload)
        reply = encode_for(catalog, self._event, self.caller, answer, self._as_sent, spelt)
        if isinstance(reply.body, dict):
            extra = for_guest(catalog["hosts"][self.caller.host], self._event, self.payload, answer)
            reply.body = {**self._verbatim, **reply.body, **extra}
        for warning in reply.warnings:
            warn(warning)
        return reply

    def take_file_baseline(self) -> Steps:
        """After `finish`: make `changed_files` count from now, if a session or a turn starts."""
        moment, values = self._event.get("file_baseline"), self._as_sent
        is_real = os.environ.get("HOOKGEN_REHEARSAL", "test") in ("", "test")
        # Some hosts raise a subagent's stop as a Stop, in the middle of the turn.
        goes_on = values.get("agent_id") or (
            self.answer.get("decision") == "block" and self.answer.get("continue") is not False
        )
        if moment and is_real and self.is_readable and not goes_on:
            from .._files.changed_files import take_baseline

            session, replaces = values.get("session_id", ""), moment == "next"
            cwd = values.get("cwd", "")
            yield (lambda: take_baseline(session, cwd, replaces=replaces)), _BASELINE_SECONDS

    def _settle_rewrites(self) -> None:
        from .reruns import withdraw_outdated

        withdraw_outdated(self._event, self.history, self._rewrites)
        for files, refusal in [value for kind, value in self.history if kind == "mending"]:
            if not self.lets_mend(files, refusal):
                self._accept(refusal)

    def _tell_notices(self) -> None:
        from .._personal.state import not_yet_told

        for text in self._notices:
            warn(text)
        if notice_answer(self._event, self.caller.host, ""):
            for text in not_yet_told(self._values.get("session_id", ""), self._notices):
                self._accept(notice_answer(self._event, self.caller.host, f"hookgen: {text}"))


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
