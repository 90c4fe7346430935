"""Reads an answer as a host would: what it obeys, what it ignores, and what voids it all."""

from dataclasses import dataclass, field, replace
from typing import Any

from hookgen.errors import nearest
from hookgen.payloads.findings import Finding, Steps, json_path, value_findings
from hookgen.reading import Json
from hookgen.schema.model import INERT, Event, Form, Host, Schema, WireKey
from hookgen.schema.naming import letters
from hookgen_runtime._rules import holds


@dataclass
class Reading:
    """`stated` is all that the answer says in neutral terms; `obeyed` is what has an effect."""

    stated: Json = field(default_factory=dict)
    inert: set[str] = field(default_factory=set)
    findings: list[Finding] = field(default_factory=list)
    notes: list[Finding] = field(default_factory=list)  # on what is allowed, but does less
    voided_by: Finding | None = None
    fails_the_call: bool = False

    @property
    def obeyed(self) -> Json:
        return (
            {} if self.voided_by else {k: v for k, v in self.stated.items() if k not in self.inert}
        )


def read_answer(
    schema: Schema, host: Host, event: Event, body: Json, form: Form | None = None
) -> Reading:
    return _Reader(schema, host, event, form or host.wires[event.name].forms[0]).read(body)


class _Reader:
    def __init__(self, schema: Schema, host: Host, event: Event, form: Form) -> None:
        self._schema, self._host, self._event = schema, host, event
        self._wire = host.wires[event.name]
        # Where two keys carry one field, the later in this list wins.
        own = sorted(self._wire.answer.keys, key=lambda key: key.written)
        self._keys = {
            key.path: key for key in [*own, *(form.also_obeys.keys if form.also_obeys else [])]
        }
        self._values: dict[Steps, Any] = {}
        self._reading = Reading()

    def read(self, body: Json) -> Reading:
        self._read_object((), body)
        reading = self._reading
        for path, key in self._keys.items():
            if key.field and path in self._values:
                value = self._values[path]
                reading.stated[key.field] = next(
                    (n for n, own in key.values if own == value), value
                )
                if key.evidence == INERT:
                    reading.inert.add(key.field)
                    cause = f"no effect was observed on {self._host.title}"
                    reading.notes.append(Finding(path, cause, "It can stay"))
        for rule in self._wire.process.get("discards", []):
            if holds(rule["when"], reading.stated):
                self._discard(rule)
        self._add_implied_decisions()
        return reading

    def _discard(self, rule: Json) -> None:
        title, fix = self._host.title, rule.get("fix", "Send that too")
        if "only" in rule:
            self._reading.inert.update(rule["only"])
            self._reading.notes.append(Finding((), f"on {title}, {rule['because']}", fix))
        else:
            self._find(Finding((), f"{title} discards it: {rule['because']}", fix), True)

    def _add_implied_decisions(self) -> None:
        """A host with no key for a decision takes its reason alone to mean it."""
        carried = {key.field for key in self._keys.values()}
        for verb in self._event.verbs.values():
            if verb.reason in self._reading.stated and carried.isdisjoint(verb.sets):
                self._reading.stated |= verb.sets

    def _find(self, finding: Finding, voids: bool) -> None:
        if voids:
            finding = Finding(
                finding.steps, f"{finding.expected}, which voids the whole answer", finding.fix
            )
            self._reading.voided_by = self._reading.voided_by or finding
        self._reading.findings.append(finding)

    def _read_object(self, path: tuple[str, ...], body: Json) -> None:
        is_fussy = self._wire.process.get("wrong_values") == "void"
        for key in self._keys.values():
            if path and key.path[:-1] == path and key.required and key.path[-1] not in body:
                fix = f'Add "{key.path[-1]}": "{key.schema.get("const", "...")}"'
                self._find(Finding(key.path, "expected this key, which is missing", fix), is_fussy)
        for name, value in body.items():
            steps = (*path, name)
            if steps in self._keys:
                self._read_value(self._keys[steps], value, is_fussy)
            elif not any(known[: len(steps)] == steps for known in self._keys):
                self._read_unknown(steps, value)
            elif isinstance(value, dict):
                self._read_object(steps, value)
            else:
                self._find(
                    Finding(steps, "expected an object", "Give one, or leave the key out"), is_fussy
                )
        for key in self._keys.values():
            is_stamp = key.path[:-1] == path and key.field is None and "const" in key.schema
            if path and is_stamp and key.path[-1] in body and key.path not in self._values:
                self._values = {k: v for k, v in self._values.items() if k[: len(path)] != path}

    def _read_value(self, key: WireKey, value: Any, is_fussy: bool) -> None:
        if key.field is None and "const" in key.schema and value == self._wire.arrives_as:
            value = key.schema["const"]
        findings = list(value_findings(key.schema, value, key.path))
        if value is None and key.schema.keys().isdisjoint(("type", "enum", "const")):
            findings = [Finding(key.path, "expected a value, found null", "Leave the key out")]
        voids = self._host.answers["nulls"] == "void" if value is None else is_fussy
        process = self._wire.process
        is_fatal = (
            key.dotted in process.get("fatal_nulls", [])
            if value is None
            else process.get("wrong_values") == "blocks"
        )
        for finding in findings:
            self._reading.fails_the_call |= is_fatal
            effect = ", which fails the call" if is_fatal else ""
            self._find(replace(finding, expected=finding.expected + effect), voids)
        if not findings and value is not None:
            self._values[key.path] = value

    def _read_unknown(self, steps: tuple[str, ...], value: Any) -> None:
        voids = self._host.answers["unknown_keys"] == "void" or steps[-1] in self._wire.process.get(
            "void_keys", []
        )
        inner = [(*steps, name) for name in value] if isinstance(value, dict) else []
        misplaced = [place for place in inner if self._rightful(place[-1])]
        for place in misplaced if misplaced and not self._rightful(steps[-1]) else [steps]:
            self._find(
                Finding(place, f"{self._host.title} does not read this key here", self._fix(place)),
                voids,
            )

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
