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
    "text first": "Text stands before the JSON, so all of it is only context.",
    "bom": "Its output starts with a BOM. Log to stderr, not beside the answer.",
    "noise": "Its output is not one JSON object. Log to stderr, not beside the answer.",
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
    """What one host would do. `obeyed` is the part of the answer that has an effect, by field."""

    host: str
    event: str
    obeyed: Json = field(default_factory=dict)
    ignored: list[str] = field(default_factory=list)  # why the host ignores the rest
    payload: Json = field(default_factory=dict)
    outcome: Outcome = field(default_factory=lambda: Outcome(0))
    is_malformed: bool = False  # the output is not what the host can read
    cautions: list[str] = field(default_factory=list)  # warnings of the tool, not of the hook
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # why this trial proves little
    _words: Vocabulary = field(default_factory=_stock_vocabulary, kw_only=True, compare=False)

    @property
    def _decided(self) -> list[tuple[Action, Json]]:
        return [one for one in self._words.actions if one[1].items() <= self.obeyed.items()]

    @property
    def action(self) -> Action:
        if decided := self._decided:
            return decided[0][0]
        return "stop" if self.obeyed.get(CONTINUE) is False else "run"

    @property
    def reason(self) -> str:
        given = (str(self.obeyed[name]) for name in self._words.reasons if name in self.obeyed)
        return next(given, "")

    @property
    def context(self) -> str:
        """What the model is told besides."""
        return str(self.obeyed.get("additional_context", ""))

    @property
    def effects(self) -> Json:
        """All that is obeyed besides the action and its reason."""
        told = {CONTINUE, *self._words.reasons, *(k for _, sets in self._decided for k in sets)}
        effects = {name: value for name, value in self.obeyed.items() if name not in told}
        also_stops = self.obeyed.get(CONTINUE) is False and self.action != "stop"
        return effects | ({CONTINUE: False} if also_stops else {})

    @property
    def warnings(self) -> list[str]:
        """What hookgen's runtime said on stderr: failures, and what this host can't do."""
        lines = self.outcome.stderr.splitlines()
        said = (line for line in lines if line.startswith(WARNING_PREFIX))
        return [line.removeprefix(WARNING_PREFIX) for line in said] + self.cautions + self.doubts

    @property
    def summary(self) -> str:
        return " + ".join([self.action, *self.effects])

    @property
    def has_failed(self) -> bool:
        """Whether the hook broke, as against giving an answer."""
        return bool(self.outcome.failures)

    def meets(self, expected: str) -> bool:
        return bool(self.context) if expected == "context" else self.action == expected

    def expect(self, action: Action, *, reason: str = "", context: str = "") -> None:
        """Fail unless the host would do this, with this text in the reason and in the context.

        A hook that broke fails too, although a guard then denies, unless `reason` is given.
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
