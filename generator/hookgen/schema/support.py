"""Says what becomes of each answer on each host, and how that is known."""

from dataclasses import dataclass, replace
from typing import Any

from hookgen.runtime import rewrite
from hookgen.schema.examples import example_of
from hookgen.schema.model import INERT, Caveat, Equivalent, Event, Evidence, Host, Wire, WireKey
from hookgen.schema.model.events import CONTINUE
from hookgen.schema.unchangeable import replaces_the_result, unchangeable_results

WORKS = "works"
UNVERIFIED = {
    "source": "from source",
    "docs": "from docs",
    "reported": "as reported",
    "inherited": "as inherited",
}
PARTLY = "partly"
EQUIVALENT = "equivalent"
UNSUPPORTED = "not supported"

NO_EFFECT = "It is sent, but no effect was observed."

# The converters that drop some values, and when they do not.
_CONDITIONS = {"result_if_mcp": "Only an MCP tool's result can be changed."}


@dataclass(frozen=True)
class Support:
    """`evidence` is for what is sent, or else for the host's lack. A schema may not give that."""

    level: str
    key: str = ""  # where the field goes in the host's answer
    note: str = ""
    evidence: Evidence | None = None
    becomes: str = ""  # the verb that the host gets in its place


@dataclass(frozen=True)
class SupportRow:
    """A row of a support table: a field, or one value of a field whose values are verbs."""

    label: str
    field: str
    value: Any = None
    verb: str | None = None

    @property
    def name(self) -> str:
        return self.verb or self.field

    def on(self, host: Host, event: Event) -> Support:
        return support(host, event, self.field, self.value)


def support_rows(event: Event) -> list[SupportRow]:
    """The verbs first. A reason goes with its decision, so it has no row."""
    by_verb = [
        SupportRow(verb.call, *next(iter(verb.sets.items())), verb=verb.name)
        for verb in event.verbs.values()
    ]
    spoken_for = {row.field for row in by_verb}
    others = [
        SupportRow(field.attribute, name)
        for name, field in reversed(event.outputs.items())
        if name not in spoken_for and "explains" not in field.behaviour
    ]
    return by_verb + others


def support(host: Host, event: Event, field: str, value: Any = None) -> Support:
    """With no `value`, it speaks of the field as a whole."""
    wire = host.wires.get(event.name)
    if wire is None:
        return Support(UNSUPPORTED, note=f"{host.title} has no {event.name} event.")
    decision = event.outputs[field].behaviour.get("explains")
    if decision and (_stands_in(wire, decision) or not _as_it_is(wire, field)):
        found = support(host, event, decision)
        note = found.note if _stands_in(wire, decision) else "It is not sent."
        return replace(found, key="", note=note)
    found = _outcome(wire, event, field, value)
    if replaces_the_result(event.outputs[field]):
        found = _less_unchangeable_results(found, host)
    caveat = _caveat(wire, event, field, value)
    general = "" if caveat.note and found.note == NO_EFFECT else found.note
    return replace(
        found,
        note=f"{general} {caveat.note}".strip(),
        evidence=found.evidence or caveat.evidence or host.answers.evidence,
    )


def _outcome(wire: Wire, event: Event, field: str, value: Any) -> Support:
    """It follows the answer through the rules that a hook applies. A lack has no evidence yet."""
    example = False if field == CONTINUE else example_of(event.outputs[field].schema)
    answer, _ = rewrite(event.output.rules, {field: example if value is None else value})
    for_every_input = [one.rule for one in wire.equivalents if "input" not in one.rule]
    sent, applied = rewrite(for_every_input, answer)
    carried = {name: how for name in sent if (how := _as_it_is(wire, name))}
    is_changed = sent.get(field) != answer.get(field)
    changers = [one for one in wire.equivalents if one.rule in applied and is_changed]
    instead = (
        verb.name
        for verb in event.verbs.values()
        if all(name in carried and sent[name] == own for name, own in verb.sets.items())
        and (is_changed or field not in verb.sets)
    )
    becomes = next(instead, "")

    if stand_in := _stands_in(wire, field) or (value is not None and next(iter(changers), None)):
        note = stand_in.rule.get("note", "")
        if stand_in.is_gap or not (stand_in.stands_for or field in sent):
            return Support(UNSUPPORTED, note=note, becomes=becomes)
        if field in carried and not is_changed:  # the rule only warns
            return replace(carried[field], level=PARTLY, note=note)
        if carried and not note:  # the host only spells it in another way
            return next(iter(carried.values()))
        known = (how.evidence for name, how in carried.items() if name not in event.reasons)
        return Support(EQUIVALENT, note=note, evidence=next(known, None), becomes=becomes)

    found = _as_it_is(wire, field)
    if found is None:
        if key := _key_of(wire, field):
            is_own = key.evidence == "no effect observed"
            evidence: Evidence = "observed" if is_own else "inherited"
            return Support(UNSUPPORTED, key.dotted, NO_EFFECT, evidence, becomes)
        return Support(UNSUPPORTED, becomes=becomes)
    if changers and field not in event.decisions:  # it counts only beside another field
        return replace(found, level=PARTLY, note=changers[0].rule.get("note", ""), becomes=becomes)
    if value is not None and field not in answer:
        return replace(found, key="", note="Nothing is sent, so the host carries on as usual.")
    return found


def _less_unchangeable_results(found: Support, host: Host) -> Support:
    """A host that keeps a whole kind of results from its hooks changes results only partly."""
    results = unchangeable_results(host)
    if not results or found.level == UNSUPPORTED:
        return found
    limit = f"No hook can change {', or '.join(one.what for one in results)}."
    if found.level == PARTLY:  # its own note gives the general limit
        others = [one.what for one in results if one.is_of_one_tool]
        limit = f"Nor can {', or '.join(others)}." if others else ""
    is_partial = not all(one.is_of_one_tool for one in results)
    level = PARTLY if is_partial else found.level
    return replace(found, level=level, note=f"{found.note} {limit}".strip())


def _stands_in(wire: Wire, field: str) -> Equivalent | None:
    return next((one for one in wire.equivalents if one.stands_for == field), None)


def _key_of(wire: Wire, field: str) -> WireKey | None:
    return next((key for key in wire.answer.keys if key.field == field and key.written), None)


def _as_it_is(wire: Wire, field: str) -> Support | None:
    """How the host takes this field, if it does."""
    if how := _channel_of(wire, field):
        evidence = wire.channel_evidence
        return Support(UNVERIFIED.get(str(evidence), WORKS), how, evidence=evidence)
    key = _key_of(wire, field)
    if key is None or key.evidence in INERT:
        return None
    condition = _CONDITIONS.get(key.convert or "", "")
    level = PARTLY if condition else UNVERIFIED.get(key.evidence, WORKS)
    return Support(level, key.dotted, condition, key.evidence)


def _channel_of(wire: Wire, field: str) -> str | None:
    """How a field travels, if not as JSON."""
    by_status = wire.channel.get("exit")
    if by_status and field in (by_status["stderr"], *by_status["when"]):
        return f"exit status {by_status['status']}"
    return "bare text" if field == wire.channel.get("text") else None


def _caveat(wire: Wire, event: Event, field: str, value: Any) -> Caveat:
    rows = [row for row in support_rows(event) if row.field == field and value in (None, row.value)]
    return wire.caveats.get(rows[0].name, Caveat()) if len(rows) == 1 else Caveat()
