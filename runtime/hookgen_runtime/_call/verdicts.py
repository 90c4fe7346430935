"""Applies modes and exceptions to one handler's answer, and records each rule's verdict.

A verdict has the `rule`, its `reason`, and its `decision`. Under `warn`, or with an exception, the
decision is None and `would` has it. A script that names no rule counts as one rule itself.
"""

from __future__ import annotations

from .._location import name_without_suffix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from .._wire.tables import FieldTable, Json
    from .modes import Modes

_REFUSALS = ("deny", "block", "decline", "cancel")
_STRICTEST_FIRST = (*_REFUSALS, "ask", "allow")


def _decision_field(fields: dict[str, FieldTable]) -> tuple[str, Sequence[Any]]:
    """The name and the possible values of the field with which the event is refused."""
    for name, field in fields.items():
        choices = field.get("rule", {}).get("enum", ())
        if any(word in choices for word in _REFUSALS):
            return name, choices
    return "", ()


class Judge:
    """Judges the answers of one script. `fields` are those of the event's output."""

    def __init__(
        self,
        fields: dict[str, FieldTable],
        script: str,
        modes: Modes | None,
        has_exception: Callable[[str, str], bool],
    ) -> None:
        self._script, self._modes, self._has_exception = script, modes, has_exception
        self._field, self._choices = _decision_field(fields)
        reasons = (name for name in fields if fields[name].get("explains") == self._field)
        self._reason_field = next(reasons, "")

    def judge(self, answer: Json, matches: Sequence[Any]) -> tuple[Json, list[Json]]:
        """The answer to count, and the verdicts. `matches` are its `RuleMatch` objects, if any."""
        given = answer.get(self._field)
        said = [(m.rule, self._in_events_words(m.decision), m.reason, m.is_off) for m in matches]
        if given != _strictest([word for _, word, _, is_off in said if not is_off]):
            if given not in _STRICTEST_FIRST:
                return answer, []
            # No rule is named, or the handler overruled its rules.
            reason = answer.get(self._reason_field, "")
            said = [(name_without_suffix(self._script), given, reason, False)]

        judged = [(word, self._verdict(rule, word, text, off)) for rule, word, text, off in said]
        # A line may need each of the rules that allow it, so one that is off withdraws them all.
        may_allow = all(verdict for word, verdict in judged if word == "allow")
        verdicts = [one for word, one in judged if one and (may_allow or word != "allow")]
        decision = _strictest([one["decision"] for one in verdicts if one["decision"]])
        reasons = [one["reason"] for one in verdicts if decision and one["decision"] == decision]
        reasons_before = [text for _, word, text, is_off in said if word == given and not is_off]
        if (decision, reasons) == (given, reasons_before):  # the handler may have reworded them
            return answer, verdicts
        changed = {self._field: decision, self._reason_field: "\n".join(dict.fromkeys(reasons))}
        rest = {name: value for name, value in answer.items() if name not in changed}
        return rest | {name: value for name, value in changed.items() if name and value}, verdicts

    def _in_events_words(self, decision: str) -> str:
        """A rule's `deny` is a `block` at some events."""
        return next((word for word in (decision, *_REFUSALS) if word in self._choices), decision)

    def _verdict(
        self, rule: str, decision: str, reason: str, is_off_by_default: bool
    ) -> Json | None:
        """None for a rule that is off. Only its own ID switches on one that is off by default."""
        modes, script = self._modes, self._script
        mode = modes.of(script, rule) if modes else ""
        is_named = modes and mode and modes.name_for(script, rule) == rule
        if mode == "off" or (is_off_by_default and not is_named):
            return None
        verdict: Json = {"rule": rule, "decision": decision, "would": None, "reason": reason}
        if decision == "allow":
            return verdict
        if mode == "warn":
            return verdict | {"decision": None, "would": decision}
        decision = mode if mode in self._choices else decision
        if self._has_exception(rule, decision):
            return verdict | {"decision": None, "would": decision, "is_excepted": True}
        return verdict | {"decision": decision}


def _strictest(decisions: list[str]) -> str | None:
    return min(decisions, key=_STRICTEST_FIRST.index, default=None)
