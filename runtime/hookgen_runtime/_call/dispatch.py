"""Takes one call through its handlers, and merges what they say into one answer.

Everything that is said goes into `history`, which a worker process sends back and the log is
written from. `take_answer` is the one place where a handler's answer comes in.
"""

from __future__ import annotations

import json

from .._wire.json_rules import clone, merge
from .._wire.payloads import spelt_event
from .call import HookCall
from .jobs import Overdue
from .models import ToolInput, build_input, pending_notices

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence
    from typing import Any

    from .._wire.answers import Reply
    from .._wire.tables import EventTable, Json
    from .handlers import Handler
    from .jobs import Job, JobResult
    from .models import Input, Output
    from .modes import Modes


def notice_answer(event: EventTable, host: str, text: str) -> Json:
    """An answer that brings text to the user: by the model, if the host shows no message."""
    wire = event["wires"].get(host, {})
    shown = {write.get("field") for write in wire.get("writes", ())} - {*wire.get("inert", ())}
    if "system_message" in shown:
        return {"system_message": text}
    # At a stop, context would keep the agent going.
    is_safe = "additional_context" in shown and "unless" not in event.get("denial", {})
    return {"additional_context": f"Tell the user: {text}"} if is_safe else {}


class Dispatch(HookCall):
    """A call on its way through the handlers."""

    def __init__(
        self,
        model: type[Input],
        payload: Json | BaseException,
        named_hosts: Sequence[str] = (),
        only_host: str | None = None,
    ) -> None:
        super().__init__(model, payload, named_hosts, only_host)
        self.history: list[tuple[str, Any]] = []  # each item is a kind and a value
        self.answer: Json = {}  # the merged answer, after `reply`
        self.script = ""  # the name of the script whose turn it is
        self.disabled: list[str] | None = None  # None where hooks can't be disabled
        self.modes: Modes | None = None
        # Whether the user has lifted a rule's decision for this call. Only the launcher can tell.
        self.has_exception: Callable[[str, str], bool] = lambda rule, decision: False
        self.notices: list[str] = []
        self.repeats: list[list[str]] = []  # for each further round, the keys of its handlers
        self.rewrites: list[int] = []  # the answers that changed the input, by place in `history`
        self._values = self._as_sent  # the fields, after the rewrites so far
        self._has_consulted = False
        self._answers: list[Json] = []
        self._verbatim: Json = {}

    @property
    def has_answer_to_lose(self) -> bool:
        return self.is_readable and (any(self._answers) or bool(self._verbatim))

    def mode_of_whole(self, script: str) -> str:
        return self.modes.of_whole(script) if self.modes else ""

    def skips(self, script: str) -> bool:
        """Whether the user has disabled the script, or its mode is off."""
        return script in (self.disabled or ()) or self.mode_of_whole(script) == "off"

    def marked(self, wanted: str) -> list[tuple[str, Any]]:
        """The history's values of one kind, each after the name of the script that had its turn."""
        script, found = "", []
        for kind, value in self.history:
            script = value if kind == "script" else script
            found += [(script, value)] * (kind == wanted)
        return found

    def verdicts(self) -> list[tuple[str, Json]]:
        """Each script's name with a verdict of one of its rules, as `verdicts.py` describes it."""
        said = self.marked("verdict")
        return [one for place, one in enumerate(said) if one not in said[:place]]

    def consult(
        self, handler: Handler, key: str, seconds: float, *, last: bool = False
    ) -> Generator[Job, JobResult, BaseException | None]:
        """Run one handler, which `key` names in every round and every process. Returns its error.

        It gets a copy of the input, so that it can't hide the call from another handler. Only a
        handler that is both the first and the `last` needs no copy.
        """
        if self.read_error is not None:
            return self.read_error
        values, raw = self._values, self.payload
        tools = handler.tools if issubclass(self.model, ToolInput) else None
        if tools and not self.tool_in(values)._is_one_of(tools):
            return None
        if self._has_consulted or not last:
            values, raw = clone(values), clone(raw)
        if handler.event != self.event:
            values = {**values, "hook_event_name": handler.event}
        self.mark("handler", [key, handler.on_error])
        if seconds <= 0:
            return Overdue(0)
        event = build_input(handler.input, self.caller.host, values, raw)
        returned, error = yield (lambda: handler.function(event)), seconds
        while pending_notices:
            self.note(pending_notices.pop())
        if error is None and returned is not None:
            try:
                self.take_answer(handler, returned)
            except Exception as wrong:
                return wrong.with_traceback(None)
        return error

    def take_answer(self, handler: Handler, returned: Output) -> None:
        """Check what a handler returned, and add it to the call's answers."""
        if not isinstance(returned, handler.input._output):
            wanted = handler.input._output.__name__
            raise TypeError(f"it must return {wanted} or None, not {type(returned).__name__}")
        returned._check()
        # A snapshot in plain JSON. What can't be written fails here, and only this handler fails.
        answer = {
            name: value if type(value) is str else json.loads(json.dumps(value, allow_nan=False))
            for name, value in returned.to_dict().items()
        }
        if returned._is_verbatim:
            self.mark("verbatim", *answer.values())
        matches = getattr(returned, "_matches", ())
        fields = self.table["output"]
        answer = {name: answer[name] for name in answer if name in fields}
        decisions = [answer[name] for name in answer if "enum" in fields[name].get("rule", ())]
        if self.modes or any(decision != "allow" for decision in decisions):
            from .verdicts import Judge

            judge = Judge(fields, self.script, self.modes, self.has_exception)
            answer, verdicts = judge.judge(answer, matches)
            for verdict in verdicts:
                self.mark("verdict", verdict)
        elif decisions:
            for match in (one for one in matches if one.decision == "allow"):
                verdict = {"rule": match.rule, "decision": "allow", "would": None}
                self.mark("verdict", verdict | {"reason": match.reason})
        if answer or not (matches or decisions):  # otherwise all that it said is off, or was lifted
            self.mark("answer", answer)

    def plan_repeats(self) -> list[str]:
        """Start another round, if some handlers have not seen a rewrite. Returns their keys."""
        if not self.rewrites:
            return []
        from .reruns import handlers_to_repeat

        keys = handlers_to_repeat(self.table, self.history, self.rewrites)
        if keys:
            self.mark("again", keys)
        return keys

    def note(self, text: str) -> None:
        """Tell the user this, unless they were told in this session."""
        self.mark("notice", text)

    def replay(self, history: list[tuple[str, Any]]) -> None:
        for kind, value in history:
            self.mark(kind, value)

    def mark(self, kind: str, value: Any) -> None:
        """Add an item to the history, and bring the other attributes up to date."""
        self.history.append((kind, value))
        if kind == "answer":
            self.add_answer(value)
        elif kind == "verbatim":
            self._verbatim.update(value)
        elif kind == "notice":
            self.notices.append(value)
        elif kind == "script":
            self.script = value
        elif kind == "disabled":
            self.disabled = value
        elif kind == "modes":
            from .modes import Modes

            self.modes = Modes(*value)
        elif kind == "handler":
            self._has_consulted = True
        elif kind == "again":
            self.repeats.append(value)

    def add_answer(self, answer: Json) -> None:
        """Count an answer, and apply its rewrite. Alone, this leaves it out of the history."""
        before = self._values
        for name, value in answer.items():
            target = self.table["output"][name].get("replaces")
            if target == "tool_response":
                from .._wire.results import as_seen_later

                self._values = {
                    **self._values,
                    target: as_seen_later(value, self.tool_in(self._values)._result),
                }
            elif target:
                self._values = {**self._values, target: value}
        if self._values is not before and self._values != before:
            self.rewrites.append(len(self.history) - 1)
        self._answers.append(answer)

    def reply(self) -> Reply | None:
        """The merged answer in the caller's dialect, or None if no handler had an opinion."""
        if not self._answers:
            return None
        from .._wire.answers import encode_for, for_guest

        if self.rewrites:
            from .reruns import withdraw_outdated

            withdraw_outdated(self.table, self.history, self.rewrites)
        answer = self.answer = merge(self.table["output"], self._answers)
        catalog = self.model._catalog
        spelt = spelt_event(catalog, self.payload)
        reply = encode_for(catalog, self.table, self.caller, answer, self._as_sent, spelt)
        if isinstance(reply.body, dict):
            extra = for_guest(catalog["hosts"][self.caller.host], self.table, self.payload, answer)
            reply.body = {**self._verbatim, **reply.body, **extra}
        return reply
