"""Says what becomes of each answer on each host."""

from dataclasses import dataclass
from typing import Any

from hookgen.reading import Json
from hookgen.schema.model import INERT, Event, Host

WORKS = "works"
EQUIVALENT = "equivalent"
UNVERIFIED = {"source": "from source", "docs": "from docs"}
UNSUPPORTED = "not supported"


@dataclass(frozen=True)
class Support:
    level: str
    key: str = ""  # where the field goes in the host's answer
    note: str = ""


@dataclass(frozen=True)
class Answer:
    """A row of a support table: a field, or one value of a field whose values are verbs."""

    label: str
    field: str
    value: Any = None

    def on(self, host: Host, event: Event) -> Support:
        return support(host, event, self.field, self.value)


def answers(event: Event) -> list[Answer]:
    """The verbs first. A reason goes with its decision, so it has no row."""
    by_verb = [Answer(verb.call, *next(iter(verb.sets.items()))) for verb in event.verbs.values()]
    spoken_for = {answer.field for answer in by_verb}
    others = [
        Answer(field.attribute, name)
        for name, field in reversed(event.outputs.items())
        if name not in spoken_for and "x-explains" not in field.schema
    ]
    return by_verb + others


def support(host: Host, event: Event, field: str, value: Any = None) -> Support:
    wire = host.wires.get(event.name)
    if wire is None:
        return Support(UNSUPPORTED, note=f"{host.title} has no {event.name} event.")
    key = next((key for key in wire.answer.keys if key.field == field and key.written), None)
    explained = event.outputs[field].schema.get("x-explains")
    for rule in wire.equivalents:
        if rule.get("for") in filter(None, (field, explained)):
            return _through(host, rule, is_gap=rule.get("gap", False))
        if value is not None and rule["when"].get(field) == value and _is_about(rule, field):
            return _through(host, rule, is_gap=rule["set"][field] is None)
    by_status = wire.channel.get("exit", {})
    if field in (wire.channel.get("text"), by_status.get("stderr"), *by_status.get("when", ())):
        how = f"exit status {by_status['status']}" if by_status else "bare text"
        return Support(UNVERIFIED.get(wire.channel["evidence"], WORKS), how)
    if key is None and explained:
        return Support(support(host, event, explained).level, note="It is not sent.")
    if key is None:
        return Support(UNSUPPORTED)
    if key.evidence == INERT:
        return Support(UNSUPPORTED, key.dotted, "It is sent, but no effect was observed.")
    return Support(UNVERIFIED.get(key.evidence, WORKS), key.dotted)


def _is_about(rule: Json, field: str) -> bool:
    """Whether a rule changes this field when nothing else is set."""
    others = (wanted for name, wanted in rule["when"].items() if name != field)
    return field in rule.get("set", {}) and all(wanted is None for wanted in others)


def _through(host: Host, rule: Json, *, is_gap: bool) -> Support:
    level = UNSUPPORTED if is_gap else EQUIVALENT if host.was_run else UNVERIFIED["docs"]
    return Support(level, note=rule.get("note", ""))
