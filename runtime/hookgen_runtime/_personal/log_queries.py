"""Chooses among logged calls, and sums them up."""

from __future__ import annotations

import statistics
from collections import defaultdict
from dataclasses import dataclass, field

from .._location import name_without_suffix
from .log_reader import LoggedCall, LoggedRule, LoggedScript

# Events have their own words for a refusal. `deny` stands for all of them.
REFUSALS = ("deny", "block", "decline", "cancel", "stop")
NO_DECISION, FAILED = "none", "failed"
WARNED, EXCEPTED = "warn", "excepted"


@dataclass(frozen=True)
class Query:
    """An empty list asks for all. A session may be given by the start of its id."""

    sessions: list[str] = field(default_factory=list)
    scripts: list[str] = field(default_factory=list)
    decisions: list[str] = field(default_factory=list)
    hosts: list[str] = field(default_factory=list)
    since: float = 0

    def takes(self, call: LoggedCall) -> bool:
        is_bare = not (call.scripts or self.scripts) and NO_DECISION in self.decisions
        return (
            call.time >= self.since
            and (not self.hosts or call.host in self.hosts)
            and (not self.sessions or call.session_id.startswith(tuple(self.sessions)))
            and (is_bare or not (self.scripts or self.decisions) or self._takes_a_script(call))
        )

    def _takes_a_script(self, call: LoggedCall) -> bool:
        scripts = [one for one in call.scripts if not self.scripts or one.name in self.scripts]
        words = {word for script in scripts for word in _words_for(script)}
        if not any(script.decision for script in scripts) and scripts:
            words.add(NO_DECISION)
        return bool(words.intersection(self.decisions) if self.decisions else scripts)


def _words_for(script: LoggedScript) -> list[str]:
    words = [script.decision, script.decision in REFUSALS and "deny", script.failure and FAILED]
    words += [EXCEPTED if one.allowed else WARNED for one in script.rules if one.would]
    return [word for word in words if word]


@dataclass(frozen=True)
class RuleStats:
    rule: str
    denies: int
    asks: int
    would_deny: int
    would_ask: int
    exceptions: int


def _rules_of(script: LoggedScript) -> list[LoggedRule]:
    """A line from an earlier release lists no rules, so its script counts as one."""
    if script.rules or script.failure or script.decision not in (*REFUSALS, "ask"):
        return script.rules
    return [LoggedRule(script.rule or name_without_suffix(script.name), script.decision)]


def _rule_stats(scripts: list[LoggedScript]) -> list[RuleStats]:
    verdicts: dict[str, list[LoggedRule]] = defaultdict(list)
    for verdict in (one for script in scripts for one in dict.fromkeys(_rules_of(script))):
        if verdict.decision != "allow":
            verdicts[verdict.rule].append(verdict)
    return [
        RuleStats(
            rule,
            sum(one.decision in REFUSALS for one in own),
            sum(one.decision == "ask" for one in own),
            sum(one.would in REFUSALS and not one.allowed for one in own),
            sum(one.would == "ask" and not one.allowed for one in own),
            sum(bool(one.allowed) for one in own),
        )
        for rule, own in sorted(verdicts.items())
    ]


@dataclass(frozen=True)
class ScriptStats:
    name: str
    calls: int
    denies: int
    failures: int
    median_ms: float
    worst_ms: float
    rules: list[RuleStats]


def stats_of(calls: list[LoggedCall], only: list[str]) -> list[ScriptStats]:
    turns: dict[str, list[LoggedScript]] = defaultdict(list)
    for script in (script for call in calls for script in call.scripts):
        turns[script.name].append(script)
    return [
        ScriptStats(
            name,
            len(own),
            sum(one.decision in REFUSALS for one in own),
            sum(bool(one.failure) for one in own),
            round(statistics.median(one.ms for one in own), 1),
            max(one.ms for one in own),
            _rule_stats(own),
        )
        for name, own in sorted(turns.items())
        if not only or name in only
    ]
