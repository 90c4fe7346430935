"""Learns a payload's new keys, and what is new in the values of the keys that are known.

A key is added to the one form that it was recorded in, since that is all that was observed. The
field behind it belongs to the event, and its type holds what every host sent.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from hookgen.diff.differences import differing_keys
from hookgen.diff.wording import type_words
from hookgen.files.json_text import Steps
from hookgen.learn.calls import RecordedCall
from hookgen.learn.draft import Draft
from hookgen.learn.names import is_top_level_name
from hookgen.learn.privacy import MOST_KEYS, Privacy
from hookgen.learn.report import Report
from hookgen.learn.shapes import Shaper, declared_types, has_type_of, type_keyword, types_of
from hookgen.runtime import CONVERTERS, camel, spellings
from hookgen.schema import load_schema
from hookgen.schema.document import Document
from hookgen.schema.model import Event, Field, Schema, WireKey
from hookgen.schema.naming import attribute, letters, snake
from hookgen.schema.tables import event_table

_MODELS_OWN = {"changed_files"}  # a field of this name would hide the model's own property


@dataclass
class RecordedKey:
    """One key of one form, with each value that was recorded under it."""

    call: RecordedCall  # the first that has it
    name: str
    values: list[Any] = field(default_factory=list)
    neighbours: set[str] = field(default_factory=set)  # the keys that it came with
    field_name: str | None = None

    @property
    def known(self) -> WireKey | None:
        return next((key for key in self.call.form.payload.keys if key.path[0] == self.name), None)

    @property
    def place(self) -> str:
        return _place(self.call)


def learn_fields(
    schema: Schema, calls: list[RecordedCall], privacy: Privacy, draft: Draft, report: Report
) -> None:
    keys = _recorded_keys(calls, report)
    root = Document(Path(), schema.document, {}).root
    by_definition: dict[Steps, list[RecordedKey]] = defaultdict(list)  # events share some fields
    for event in schema.events.values():
        own = [key for key in keys if key.call.event is event]
        if not own:
            continue
        _choose_fields(schema, event, own)
        model = root.child("$defs").child(f"{event.name}Input")
        defined = model.properties()
        for key in own:
            if name := key.field_name:
                steps = (
                    defined[name].steps if name in defined else (*model.steps, "properties", name)
                )
                by_definition[steps].append(key)
    for steps, senders in by_definition.items():
        if existing := senders[0].call.event.inputs.get(str(steps[-1])):
            _grow_field(steps, existing, senders, privacy, draft, report)
        else:
            _add_field(steps, senders, privacy, draft, report)
    totals = Counter(map(_place, calls))
    for key in keys:
        _write_key(key, totals[key.place], privacy, draft, report)


def _place(call: RecordedCall) -> str:
    return f"{call.form.name} on {call.host.name}"


def _recorded_keys(calls: list[RecordedCall], report: Report) -> list[RecordedKey]:
    """In an order that does not depend on the recordings' order."""
    found: dict[tuple[str, str], RecordedKey] = {}
    for call in calls:
        for name, value in call.payload.items():
            key = found.setdefault((_place(call), name), RecordedKey(call, name))
            key.values.append(value)
            if len(call.payload) <= 2 * MOST_KEYS:
                key.neighbours.update(call.payload)
    keys = []
    added: Counter[str] = Counter()
    for _, key in sorted(found.items()):
        if key.known:
            keys.append(key)
        elif added[key.place] >= MOST_KEYS:
            report.warn(f"{key.place}: new keys past the limit of {MOST_KEYS} were left out.")
        elif is_top_level_name(key.name):
            keys.append(key)
            added[key.place] += 1
        else:
            report.warn(f"{key.place}: a key that may be private data was left out.")
    return keys


def _choose_fields(schema: Schema, event: Event, keys: list[RecordedKey]) -> None:
    """A hook reads one host's spelling on every host, so a key must never get a second field."""
    table = event_table(schema, event)
    names = {letters(one.attribute): one.name for one in event.inputs.values()}
    chosen: dict[str, str] = {}
    for key in sorted(keys, key=lambda key: key.name != snake(key.name)):
        read_as = spellings(table, key.call.host.name) | chosen
        if known := key.known:
            key.field_name = known.field if len(known.path) == 1 else None
            continue
        if key.name not in read_as:
            taken = {read_as[other] for other in key.neighbours if other in read_as}
            name = _free_name(snake(key.name), names, taken | _MODELS_OWN)
            names[letters(attribute(name))] = name
            chosen |= {one: name for one in (key.name, name, camel(name)) if one not in read_as}
        key.field_name = (read_as | chosen)[key.name]


def _free_name(wanted: str, names: dict[str, str], taken: set[str]) -> str:
    """Keys that differ only in spelling share a field, unless one payload has both."""
    candidates = (wanted if number == 1 else f"{wanted}_{number}" for number in count(1))
    existing = (names.get(letters(attribute(name)), name) for name in candidates)
    return next(name for name in existing if name not in taken)


def _add_field(
    steps: Steps, senders: list[RecordedKey], privacy: Privacy, draft: Draft, report: Report
) -> None:
    name, shaper = str(steps[-1]), Shaper(privacy)
    # A hook gets None for null, as it does for any field that was not sent.
    values = [value for key in senders for value in key.values if value is not None]
    typing = shaper.inferred(name, values)
    titles = ", ".join(sorted({key.call.host.title for key in senders}))
    draft.add(steps, {**typing, "description": f"Seen in recordings of {titles}."})
    subject = f"{senders[0].call.event.name}.{attribute(name)}"
    report.add(f"field {subject}: {type_words(typing)}")
    if not values:
        report.warn(f"{subject} was always null, so it has no type.")
    _report_omissions(subject, shaper, report)


def _grow_field(
    steps: Steps,
    existing: Field,
    senders: list[RecordedKey],
    privacy: Privacy,
    draft: Draft,
    report: Report,
) -> None:
    event = senders[0].call.event
    stock = load_schema().document["$defs"].get(steps[1], {})
    is_own = existing.name not in stock.get("properties", {})
    shaper = Shaper(privacy)
    before = _without_names(existing.schema)
    values = [value for key in senders for value in _as_read(existing, key)]
    after = shaper.grown(before, existing.name, values)
    subject = f"{event.name}.{existing.attribute}"
    if after != before:
        if is_own:
            draft.put(steps, after)
        else:  # the rest of the field goes on following the stock schema
            for keyword in differing_keys(before, after):
                draft.put((*steps, keyword), after[keyword])
        gained = [value for value in after.get("enum", []) if value not in before["enum"]]
        report.add(
            f"values of {subject}: {', '.join(gained)}"
            if gained
            else f"more in field {subject}: {type_words(after)}"
        )
    _report_omissions(subject, shaper, report)
    for key in senders:
        if not key.known and not all(has_type_of(after, one) for one in _as_read(existing, key)):
            key.field_name = None


def _as_read(existing: Field, key: RecordedKey) -> list[Any]:
    """The key's values as a hook gets them."""
    values = [value for value in key.values if value is not None]
    if converter := existing.behaviour.get("convert"):
        return list(map(CONVERTERS[converter], values))
    return values


def _without_names(schema: Any) -> Any:
    """Resolving leaves `x-name` in place of a `$ref`, but a schema's text can't have it."""
    if isinstance(schema, list):
        return list(map(_without_names, schema))
    if not isinstance(schema, dict):
        return schema
    kept = (item for item in schema.items() if item[0] != "x-name" or isinstance(item[1], dict))
    return {key: _without_names(value) for key, value in kept}


def _report_omissions(subject: str, shaper: Shaper, report: Report) -> None:
    if shaper.withheld_keys:
        report.warn(f"{subject}: keys that may be private data were left out of its type.")
    if shaper.withheld_values:
        report.warn(f"{subject}: a new value that may be private text was left out of its enum.")
    if shaper.misfits:
        report.warn(
            f"{subject} was sent with a type that the schema does not give it "
            f"({', '.join(sorted(shaper.misfits))}). Its type was kept, since a wider one can "
            "break hooks. A hook finds such a value in event.raw."
        )


def _write_key(
    key: RecordedKey, total: int, privacy: Privacy, draft: Draft, report: Report
) -> None:
    call, known = key.call, key.known
    wire = ("x-hosts", call.host.name, "events", call.event.name)
    steps = (*wire, "forms", call.form.name, "input", "properties", key.name)
    seen = f"in {len(key.values)} of {total} recorded"
    types = types_of(key.values)
    if known is None:
        mapping = {"x-field": key.field_name} if key.field_name else {}
        draft.put(steps, {**type_keyword(types), **mapping, "x-evidence": "observed"})
        report.add(f"key {key.name} of {key.place}, {seen}")
    elif len(known.path) == 1:
        before = _without_names(known.schema)
        after = dict(before)
        if "type" in before and not all(has_type_of(before, value) for value in key.values):
            after |= type_keyword([*declared_types(before), *types])
        if "enum" in before:
            shaper = Shaper(privacy)
            after |= shaper.grown({"enum": before["enum"]}, key.name, key.values)
            _report_omissions(f"{key.name} of {key.place}", shaper, report)
        if after != before:
            draft.put(steps, after)
            report.add(f"more in key {key.name} of {key.place}: {type_words(after)}")
