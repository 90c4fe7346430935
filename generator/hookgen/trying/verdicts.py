"""What a host does with a hook's exit status and output, by its host file."""

import json
import re
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from hookgen.payloads.answers import read_answer
from hookgen.reading import BOM, Json
from hookgen.schema.model import Event, Form, Host, Schema
from hookgen.trying.running import Outcome

Action = Literal["deny", "ask", "allow", "block", "stop", "run"]
"""`run` is the host's usual course: the hook had no opinion, or its answer was ignored."""

_WARNING = "hookgen: "
_DECISIONS = ("permission_decision", "decision", "continue")
_REASONS = ("permission_decision_reason", "reason", "stop_reason")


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

    @property
    def action(self) -> Action:
        for decision in (self.obeyed.get("permission_decision"), self.obeyed.get("decision")):
            if decision in ("deny", "ask", "allow", "block"):
                return decision  # type: ignore[no-any-return]
        return "stop" if self.obeyed.get("continue") is False else "run"

    @property
    def reason(self) -> str:
        return next((str(self.obeyed[name]) for name in _REASONS if name in self.obeyed), "")

    @property
    def context(self) -> str:
        """What the model is told besides."""
        return str(self.obeyed.get("additional_context", ""))

    @property
    def effects(self) -> Json:
        """All that is obeyed besides the action and its reason."""
        effects = {k: v for k, v in self.obeyed.items() if k not in (*_DECISIONS, *_REASONS)}
        return effects | (
            {"continue": False}
            if self.obeyed.get("continue") is False and self.action != "stop"
            else {}
        )

    @property
    def warnings(self) -> list[str]:
        """What hookgen's runtime said on stderr: failures, and what this host can't do."""
        lines = self.outcome.stderr.splitlines()
        return [line.removeprefix(_WARNING) for line in lines if line.startswith(_WARNING)]

    @property
    def summary(self) -> str:
        return " + ".join([self.action, *self.effects])

    @property
    def has_failed(self) -> bool:
        """Whether the hook broke, as against giving an answer."""
        return any(warning.startswith("The hook ") for warning in self.warnings)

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
                f"but:\n{self!r}"
            )

    def __repr__(self) -> str:
        parts = {
            "reason": self.reason,
            "ignored": " ".join(self.ignored),
            "stdin": json.dumps(self.payload),
            "stdout": self.outcome.stdout.strip() or "(nothing)",
            "stderr": self.outcome.stderr.strip(),
        }
        rows = [f"  {name}: {text}" for name, text in parts.items() if text]
        return "\n".join([f"{self.event} on {self.host}: {self.action}", *rows])


def judge(
    schema: Schema, host: Host, event: Event, form: Form, payload: Json, outcome: Outcome
) -> Verdict:
    verdict = Verdict(host.name, event.name, payload=payload, outcome=outcome)
    wire, status = host.wires[event.name], outcome.status
    rules = wire.process
    if status is None:
        return replace(
            verdict, ignored=["The hook timed out, so even an answer that it printed is lost."]
        )
    text = (
        outcome.stdout
        if outcome.stdout.strip() or not rules.get("reads_stderr")
        else outcome.stderr
    )
    if "skipped_lines" in rules:
        text = "\n".join(t for t in text.split("\n") if not re.match(rules["skipped_lines"], t))
    if "text" in wire.channel and status == 0:
        return replace(verdict, obeyed={wire.channel["text"]: text.strip()} if text.strip() else {})
    body = _parsed(text if rules.get("bom") == "void" else text.lstrip(BOM))
    reading = read_answer(schema, host, event, body, form) if isinstance(body, dict) else None
    json_wins = rules.get("json_first") and body is not None
    complaint = (text if rules.get("reads_stderr") else outcome.stderr).strip()
    if status and not json_wins:
        refusal = _refusal(event, complaint)
        if refusal and _is_among(status, rules.get("blocking_exits", [])):
            if complaint or not rules.get("needs_text"):
                stated = (
                    {k: v for k, v in reading.obeyed.items() if k in _REASONS} if reading else {}
                )
                return replace(verdict, obeyed=refusal | stated)
            return replace(
                verdict, ignored=[f"Exit status {status} blocks only with a reason on stderr."]
            )
        if reading is None or not _is_among(status, rules.get("json_exits", [])):
            return replace(
                verdict,
                ignored=[f"Exit status {status} does not block here. Answer in JSON, and exit 0."],
            )
    if reading:
        obeyed = _refusal(event, "") if reading.fails_the_call else reading.obeyed
        causes = list(map(str, [*reading.findings, *reading.notes]))
        return replace(verdict, obeyed=obeyed, ignored=causes, is_malformed=bool(reading.findings))
    return _judge_noise(verdict, event, rules, text)


def _judge_noise(verdict: Verdict, event: Event, rules: Json, text: str) -> Verdict:
    if text.strip() in ("", "null"):
        return verdict
    if rules.get("noise") == "context" and not text.lstrip().startswith(("{", "[")):
        lost = (
            ["Text stands before the JSON, so all of it is only context."] if "\n{" in text else []
        )
        context = {"additional_context": text.strip()}
        return replace(verdict, obeyed=context, ignored=lost, is_malformed=bool(lost))
    cause = "starts with a BOM" if text.startswith(BOM) else "is not one JSON object"
    refusal = _refusal(event, "") if rules.get("noise") == "blocks" else {}
    return replace(
        verdict,
        obeyed=refusal,
        ignored=[f"Its output {cause}. Log to stderr, not beside the answer."],
        is_malformed=True,
    )


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _is_among(status: int, statuses: list[int] | str) -> bool:
    if isinstance(statuses, str):
        return statuses == "all" or status != 1
    return status in statuses


def _refusal(event: Event, reason: str) -> Json:
    """What a blocking exit status means on this event."""
    verb = event.verbs.get("deny") or event.verbs.get("block")
    return (
        {}
        if verb is None
        else verb.sets | ({verb.reason: reason} if verb.reason and reason else {})
    )
