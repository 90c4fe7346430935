"""Puts into words what a host makes of an answer, and how to mend it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from hookgen.errors import nearest
from hookgen.files.json_text import Json
from hookgen.runtime import Flaw, ParsedAnswer
from hookgen.schema.emulation_tables import answer_keys, answer_table
from hookgen.schema.model import Event, Form, Host, Schema, WireKey
from hookgen.schema.naming import letters
from hookgen.simulator.violations import Violation, json_path, value_violations


@dataclass
class AnswerReport:
    """`stated` is all that the answer says in neutral terms."""

    stated: Json
    violations: list[Violation] = field(default_factory=list)
    notes: list[Violation] = field(default_factory=list)  # on what is allowed, but does less


def read_answer(
    schema: Schema, host: Host, event: Event, body: Json, form: Form | None = None
) -> AnswerReport:
    form = form or host.wires[event.name].forms[0]
    return in_words(schema, host, event, form, ParsedAnswer(answer_table(host, event, form), body))


def in_words(
    schema: Schema, host: Host, event: Event, form: Form, read: ParsedAnswer
) -> AnswerReport:
    wording, report = _Wording(schema, host, event, form), AnswerReport(read.stated)
    for flaw in read.flaws:
        effect = ", which fails the call" * flaw.fails_the_call
        effect += ", so the host ignores the whole answer" * flaw.voids
        is_allowed = flaw.kind in ("inert", "discarded") and not flaw.voids
        (report.notes if is_allowed else report.violations).extend(
            replace(one, expected=one.expected + effect) for one in wording.of(flaw)
        )
    return report


class _Wording:
    def __init__(self, schema: Schema, host: Host, event: Event, form: Form) -> None:
        self._schema, self._host, self._event = schema, host, event
        self._wire = host.wires[event.name]
        self._keys = {key.path: key for key in answer_keys(host, event, form)}

    def of(self, flaw: Flaw) -> Iterator[Violation]:
        path, title = flaw.path, self._host.title
        if flaw.kind == "inert":
            yield Violation(path, f"no effect was observed on {title}", "It can stay")
        elif flaw.kind == "discarded":
            opening = f"{title} discards it:" if flaw.voids else f"on {title},"
            yield Violation((), f"{opening} {flaw.value['because']}", flaw.value["fix"])
        elif flaw.kind == "missing":
            fix = f'Add "{path[-1]}": "{self._keys[path].schema.get("const", "...")}"'
            yield Violation(path, "expected this key, which is missing", fix)
        elif flaw.kind == "alone":
            yield Violation(path, "alone, it has no effect", f"Add {json.dumps(flaw.value)[1:-1]}")
        elif flaw.kind == "no object":
            yield Violation(path, "expected an object", "Give one, or leave the key out")
        elif flaw.kind == "unknown":
            yield from self._unknown(flaw)
        elif flaw.value is None and self._keys[path].schema.keys().isdisjoint(
            ("type", "enum", "const")
        ):
            yield Violation(path, "expected a value, found null", "Leave the key out")
        else:
            yield from value_violations(self._keys[path].schema, flaw.value, path)

    def _unknown(self, flaw: Flaw) -> Iterator[Violation]:
        path = flaw.path
        inner = [(*path, name) for name in flaw.value] if isinstance(flaw.value, dict) else []
        misplaced = [place for place in inner if self._rightful(place[-1])]
        for place in misplaced if misplaced and not self._rightful(path[-1]) else [path]:
            cause = f"{self._host.title} does not read this key here"
            yield Violation(place, cause, self._fix(place))

    def _rightful(self, name: str) -> WireKey | None:
        """The key that does here what a key of this name does anywhere."""
        everywhere = (
            k
            for h in self._schema.hosts_with(self._event)
            for k in h.wires[self._event.name].answer.keys
        )
        meant = [
            key.field for key in everywhere if key.field and letters(key.path[-1]) == letters(name)
        ]
        meant += [output for output in self._event.outputs if letters(output) == letters(name)]
        return next(
            (k for f in meant for k in self._wire.answer.keys if k.field == f and k.written), None
        )

    def _fix(self, steps: tuple[str, ...]) -> str:
        known = [
            *(key.path[-1] for key in self._keys.values()),
            *(key.path[0] for key in self._keys.values()),
        ]
        close = nearest(steps[-1], known, cutoff=0.8)
        if key := self._rightful(steps[-1]):
            return f"Write it as {json_path(key.path)}"
        return f"Did you mean {close[0]}? Otherwise remove it" if close else "Remove it"
