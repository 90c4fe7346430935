"""Applies modes and exceptions to one handler's answer, and records each rule's verdict.

A verdict has the `rule`, its `reason`, and its `decision`. Under `warn`, or with an exception, the
decision is None and `would` has it. A script that names no rule counts as one rule itself.
"""

from __future__ import annotations

from .._location import name_without_suffix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from .._wire.tables import FieldTable, Json
    from .dispatch import Dispatch

_REFUSALS = ("deny", "block", "decline", "cancel")
_STRICTEST_FIRST = (*_REFUSALS, "ask", "allow")


def _decision_field(fields: dict[str, FieldTable]) -> tuple[str, Sequence[Any]]:
    """The name and the possible values of the field with which the event is refused."""
    for name, field in fields.items():
        choices = field.get("rule", {}).get("enum", ())
        if any(word in choices for word in _REFUSALS):
            return name, choices
    return "", ()


def judged(dispatch: Dispatch, answer: Json, matches: Sequence[Any]) -> Json:
    """The answer to count. `matches` are the `RuleMatch` objects behind it, if it has any."""
    fields = dispatch.table["output"]
    field, choices = _decision_field(fields)
    reason_field = next((name for name in fields if fields[name].get("explains") == field), "")
    refusal = next((word for word in _REFUSALS if word in choices), "")
    given = answer.get(field)

    def in_events_words(decision: str) -> str:
        return decision if decision in choices else refusal

    as_written = [in_events_words(match.decision) for match in matches if not match.is_off]
    if given == min(as_written, key=_STRICTEST_FIRST.index, default=None):
        said = [(m.rule, in_events_words(m.decision), m.reason, m.is_off) for m in matches]
    elif given in _STRICTEST_FIRST:  # no rule is named, or the handler overruled them
        said = [(name_without_suffix(dispatch.script), given, answer.get(reason_field, ""), False)]
    else:
        return answer

    verdicts: list[Json] = []
    may_allow = True
    for rule, decision, reason, is_off in said:
        mode = _mode_of(dispatch, rule, is_off_by_default=is_off)
        if mode == "off":
            may_allow &= is_off or decision != "allow"  # a line may need all the rules that allow
            continue
        if decision != "allow" and mode in ("ask", "deny") and mode in choices:
            decision = mode
        verdict = {"rule": rule, "decision": decision, "would": None, "reason": reason}
        if decision != "allow" and mode == "warn":
            verdict |= {"decision": None, "would": decision}
        elif decision != "allow" and dispatch.has_exception(rule, decision):
            verdict |= {"decision": None, "would": decision, "is_excepted": True}
        verdicts.append(verdict)

    verdicts = [one for one in verdicts if may_allow or one["decision"] != "allow"]
    decisions = (one["decision"] for one in verdicts if one["decision"])
    decision = min(decisions, key=_STRICTEST_FIRST.index, default=None)
    for verdict in verdicts:
        dispatch.mark("verdict", verdict)
    reasons = [one["reason"] for one in verdicts if decision and one["decision"] == decision]
    reasons_before = [text for _, word, text, is_off in said if word == given and not is_off]
    if (decision, reasons) == (given, reasons_before):  # the handler may have reworded the reason
        return answer
    changed = {field: decision, reason_field: "\n".join(dict.fromkeys(reasons))}
    rest = {name: value for name, value in answer.items() if name not in changed}
    return rest | {name: value for name, value in changed.items() if name and value}


def _mode_of(dispatch: Dispatch, rule: str, *, is_off_by_default: bool) -> str:
    """Only its own ID switches on a rule that is off by default."""
    modes, script = dispatch.modes, dispatch.script
    mode = modes.of(script, rule) if modes else ""
    is_named = modes and mode and modes.name_for(script, rule) == rule
    return "off" if is_off_by_default and not is_named else mode
