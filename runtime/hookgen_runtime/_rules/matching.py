"""Finds the rules of one file that match a call."""

from __future__ import annotations

from .conditions import holds_for
from .matches import RuleMatch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from .._shell import ShellCommand
    from .calls import JudgedCall
    from .reading import Rule


def matches_of(
    rules: Iterable[Rule],
    call: JudgedCall,
    prefix: str,
    is_excused: Callable[[ShellCommand], bool] = lambda command: False,
) -> list[RuleMatch]:
    """`prefix` is the first part of the rules' IDs. An excused command matches no rule."""
    held = []
    for rule in rules:
        call.current_rule = rule["name"]
        for actor in call.actors:
            if holds_for(rule, call, actor) and not (actor and is_excused(actor)):
                held.append(rule)
                break
    matched = [rule for rule in held if rule["decision"] != "allow"]
    if allowing := [rule for rule in held if rule["decision"] == "allow" and not rule["is_off"]]:
        from .approval import rules_that_approve

        matched += rules_that_approve(allowing, call)
    return [
        RuleMatch(f"{prefix}/{rule['name']}", rule["decision"], rule["reason"], rule["is_off"])
        for rule in matched
    ]
