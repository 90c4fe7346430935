"""Counts judgements by rule, and keeps a few examples of each."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from hookgen.history.store import Judgement

MOST_EXAMPLES = 3
_MOST_NOTICES = 10


@dataclass
class RuleCount:
    decisions: Counter[str] = field(default_factory=Counter)
    examples: dict[str, Judgement] = field(default_factory=dict)  # the latest, and all different

    def add(self, decision: str, call: Judgement) -> None:
        self.decisions[decision] += 1
        self.examples.pop(call.subject, None)
        self.examples[call.subject] = call
        if len(self.examples) > MOST_EXAMPLES:
            del self.examples[next(iter(self.examples))]


@dataclass
class Summary:
    decisions: Counter[str | None] = field(default_factory=Counter)
    rules: defaultdict[str, RuleCount] = field(default_factory=lambda: defaultdict(RuleCount))
    failures: Counter[str] = field(default_factory=Counter)  # by script
    first_failures: dict[str, str] = field(default_factory=dict)
    not_run: set[str] = field(default_factory=set)
    notices: set[str] = field(default_factory=set)

    def add(self, call: Judgement) -> None:
        self.decisions[call.decision] += 1
        for rule, decision in call.stops.items():
            self.rules[rule].add(decision, call)
        for script, failure in call.failures.items():
            self.failures[script] += 1
            self.first_failures.setdefault(script, failure)
        self.not_run.update(call.not_run)
        if len(self.notices) < _MOST_NOTICES:
            self.notices.update(call.notices)
