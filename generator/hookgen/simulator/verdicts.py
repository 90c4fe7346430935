"""What a host does with a hook's exit status and output, by its host file."""

import json
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

from hookgen.files.json_text import Json
from hookgen.files.text import safe_for_a_terminal
from hookgen.runtime import WARNING_PREFIX, interpret_output
from hookgen.schema import load_schema
from hookgen.schema.emulation_tables import answer_table
from hookgen.schema.model import Event, Form, Host, Schema
from hookgen.schema.model.events import CONTINUE
from hookgen.simulator.answers import in_words
from hookgen.simulator.process import Outcome

Action = Literal["deny", "ask", "allow", "block", "stop", "run"]
"""`run` is the host's usual course: the hook had no opinion, or its answer was ignored."""

_DECIDING: tuple[Action, ...] = ("deny", "ask", "allow", "block")
_PROBLEMS = {
    "timeout": "The hook timed out, so even an answer that it printed is lost.",
    "no reason": "Exit status {status} blocks only with a reason on stderr.",
    "status": "Exit status {status} does not block here. Answer in JSON, and exit 0.",
    "text first": "There is text before the JSON, so the host treats the whole output as context.",
    "bom": "Its output starts with a BOM. Print only the answer, and log to stderr.",
    "noise": "Its output is not one JSON object. Print only the answer, and log to stderr.",
}


@dataclass(frozen=True)
class Vocabulary:
    """How an event's outputs say what is decided, and why."""

    actions: list[tuple[Action, Json]]  # with the values that mean each
    reasons: list[str]  # the reason for ending the session comes last

    @classmethod
    def of(cls, *events: Event) -> "Vocabulary":
        actions: list[tuple[Action, Json]] = []
        for action in _DECIDING:
            for event in events:
                if action in event.verbs:
                    actions.append((action, event.verbs[action].sets))
                actions += [(action, {name: action}) for name in event.decisions]
        reasons = {name: of for event in events for name, of in event.reasons.items()}
        return cls(actions, sorted(reasons, key=lambda name: reasons[name] == CONTINUE))


@cache
def _stock_vocabulary() -> Vocabulary:
    return Vocabulary.of(*load_schema().events.values())


@dataclass(frozen=True, repr=False)
class Verdict:
    """What one host would do with a hook's answer."""

    host: str
    """The host's name."""
    event: str
    """The event's name."""
    obeyed: Json = field(default_factory=dict)
    """The fields of the answer that have an effect on this host."""
    ignored: list[str] = field(default_factory=list)
    """For each part of the answer that the host would ignore, the reason."""
    payload: Json = field(default_factory=dict)
    """The JSON that the hook was given."""
    outcome: Outcome = field(default_factory=lambda: Outcome(0))
    """How the hook's process ended, with its `stdout` and `stderr`."""
    is_malformed: bool = False
    """True if the host can't read the hook's output."""
    cautions: list[str] = field(default_factory=list)
    """Warnings from the simulator, not from the hook. They are also in `warnings`."""
    notes: list[str] = field(default_factory=list)
    """Remarks on how this host handles the call. They are not faults."""
    doubts: list[str] = field(default_factory=list)
    """Reasons why this run may not really test the hook. They are also in `warnings`."""
    _words: Vocabulary = field(default_factory=_stock_vocabulary, kw_only=True, compare=False)

    @property
    def _decided(self) -> list[tuple[Action, Json]]:
        return [one for one in self._words.actions if one[1].items() <= self.obeyed.items()]

    @property
    def action(self) -> Action:
        """One of deny, ask, allow, block, stop, or run if the host carries on as usual."""
        if decided := self._decided:
            return decided[0][0]
        return "stop" if self.obeyed.get(CONTINUE) is False else "run"

    @property
    def reason(self) -> str:
        """The reason given for the action, or an empty string."""
        given = (str(self.obeyed[name]) for name in self._words.reasons if name in self.obeyed)
        return next(given, "")

    @property
    def context(self) -> str:
        """The additional context that the model gets, or an empty string."""
        return str(self.obeyed.get("additional_context", ""))

    @property
    def effects(self) -> Json:
        """The other fields that have an effect, besides the action and its reason."""
        told = {CONTINUE, *self._words.reasons, *(k for _, sets in self._decided for k in sets)}
        effects = {name: value for name, value in self.obeyed.items() if name not in told}
        also_stops = self.obeyed.get(CONTINUE) is False and self.action != "stop"
        return effects | ({CONTINUE: False} if also_stops else {})

    @property
    def warnings(self) -> list[str]:
        """The hook's failures, what this host can't do, and the simulator's own warnings."""
        lines = self.outcome.stderr.splitlines()
        said = (line for line in lines if line.startswith(WARNING_PREFIX))
        return [line.removeprefix(WARNING_PREFIX) for line in said] + self.cautions + self.doubts

    @property
    def summary(self) -> str:
        """The action and the names of the other effects, on one line."""
        return " + ".join([self.action, *self.effects])

    @property
    def has_failed(self) -> bool:
        """Whether the hook crashed or timed out instead of answering."""
        return bool(self.outcome.failures)

    def meets(self, expected: str) -> bool:
        """Whether the action is `expected`. "context" asks whether the model gets any context."""
        return bool(self.context) if expected == "context" else self.action == expected

    def expect(self, action: Action, *, reason: str = "", context: str = "") -> None:
        """Fail unless the host takes this action, and its reason and context contain these texts.

        A guard that crashes also denies. That fails the test too, unless `reason` is given.
        """
        __tracebackhide__ = True
        is_met = self.action == action and reason in self.reason and context in self.context
        if not is_met or (self.has_failed and not reason):
            wanted = [
                action,
                reason and f"a reason with {reason!r}",
                context and f"context with {context!r}",
            ]
            raise AssertionError(
                f"Expected {' and '.join(filter(None, wanted))} from a hook that works, "
                f"but:\n{safe_for_a_terminal(repr(self))}"
            )

    def __repr__(self) -> str:
        parts = {
            "reason": self.reason,
            "ignored": " ".join(self.ignored),
            "doubts": " ".join(self.doubts),
            "stdin": json.dumps(self.payload),
            "stdout": self.outcome.stdout.strip() or "(nothing)",
            "stderr": self.outcome.stderr.strip(),
        }
        rows = [f"  {name}: {text}" for name, text in parts.items() if text]
        return "\n".join([f"{self.event} on {self.host}: {self.action}", *rows])


def judge(
    schema: Schema, host: Host, event: Event, form: Form, payload: Json, outcome: Outcome
) -> Verdict:
    verdict = Verdict(
        host.name, event.name, payload=payload, outcome=outcome, _words=Vocabulary.of(event)
    )
    table = answer_table(host, event, form)
    result = interpret_output(table, outcome.status, outcome.stdout, outcome.stderr)
    ignored = [_PROBLEMS[result.problem].format(status=outcome.status)] if result.problem else []
    is_malformed = result.problem in ("text first", "bom", "noise")
    if result.parsed:
        report = in_words(schema, host, event, form, result.parsed)
        ignored = list(map(str, [*report.violations, *report.notes]))
        is_malformed = bool(report.violations)
    return replace(verdict, obeyed=result.obeyed, ignored=ignored, is_malformed=is_malformed)
