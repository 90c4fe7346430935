"""A rule that matched a call, and the one answer that several such rules give."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, Literal

    from .._call.models import Input

    RuleDecision = Literal["deny", "ask", "allow"]

DECISIONS: tuple[RuleDecision, ...] = ("deny", "ask", "allow")  # the strictest first


class RuleMatch:
    """A rule that matched a call, with its decision. Pass a list of these to `answer_for`."""

    __slots__ = ("decision", "is_off", "reason", "rule")

    rule: str
    """The rule's full ID, such as `team/use-pnpm`."""
    decision: RuleDecision
    """One of "deny", "ask" or "allow"."""
    reason: str
    """The explanation that goes with the decision."""
    is_off: bool
    """True for a rule that is off by default. It decides nothing until `$modes` turns it on."""

    def __init__(
        self, rule: str, decision: RuleDecision, reason: str, is_off: bool = False
    ) -> None:
        if decision not in DECISIONS:
            raise ValueError(f"decision must be 'deny', 'ask' or 'allow', not {decision!r}")
        self.rule, self.decision, self.reason, self.is_off = rule, decision, reason, is_off

    def __repr__(self) -> str:
        off = ", is_off=True" if self.is_off else ""
        return f"RuleMatch({self.rule!r}, {self.decision!r}, {self.reason!r}{off})"


def deciding(matches: Iterable[RuleMatch]) -> list[RuleMatch]:
    """The matches with the strictest decision, of those that are on."""
    active = [match for match in matches if not match.is_off]
    strictest = min((match.decision for match in active), key=DECISIONS.index, default=None)
    return [match for match in active if match.decision == strictest]


def answer_for(event: Input, matches: Iterable[RuleMatch]) -> Any:
    """Turn matches into the event's output, with the strictest decision. None if no rule matched.

    Deny beats ask, and ask beats allow. The log names the rule that decided. If every rule that
    matched is off, the output has no decision.
    """
    matches = list(matches)
    if not matches:
        return None
    model: Any = event._output
    winners = deciding(matches)
    reason = "\n".join(dict.fromkeys(match.reason for match in winners))
    if not winners:
        output = model()
    elif "permission_decision" in model._fields:
        output = model(permission_decision=winners[0].decision, permission_decision_reason=reason)
    elif winners[0].decision == "deny" and hasattr(model, "block"):
        output = model.block(reason)
    else:
        raise TypeError(f"a rule can't {winners[0].decision} at {event.hook_event_name}")
    output._matches = matches
    return output
