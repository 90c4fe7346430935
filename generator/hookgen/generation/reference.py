"""Prints the reference: a page for each event and each host, the support table, and an index."""

import json

from hookgen.generation.annotations import Annotations
from hookgen.generation.rendering import render
from hookgen.reading import Json
from hookgen.schema.examples import example_of, example_payload
from hookgen.schema.model import Event, Schema, Wire
from hookgen.schema.support import UNSUPPORTED, answers, support

REFERENCE = "reference"


def reference_files(
    schema: Schema, annotations: Annotations, *, tabs: bool = False
) -> dict[str, str]:
    """With `tabs`, the pages are for the site, where each host has a tab."""
    pages = {
        "README.md": render("reference/index.md", schema=schema, shapes=annotations.shapes),
        "support.md": render("reference/support.md", schema=schema, answers=answers),
    }
    for event in schema.events.values():
        pages[f"events/{event.name}.md"] = _event_page(schema, event, annotations, tabs)
    for host in schema.hosts.values():
        pages[f"hosts/{host.name}.md"] = render("reference/host.md", host=host)
    return {f"{REFERENCE}/{name}": text for name, text in pages.items()}


def _event_page(schema: Schema, event: Event, annotations: Annotations, tabs: bool) -> str:
    hosts = schema.hosts_with(event)
    senders = {
        name: [host.name for host in hosts if name in host.wires[event.name].fields]
        for name in event.inputs
    }
    verb = next((verb for verb in event.verbs.values() if verb.reason), None)
    answer = _example_answer(schema, event)
    return render(
        "reference/event.md",
        event=event,
        hosts=hosts,
        tabs=tabs,
        senders=senders,
        sent=[name for name in event.inputs if senders[name] or name not in schema.mapped_fields],
        common=[name for name, field in event.inputs.items() if schema.is_common(field)],
        verb=verb,
        answer=answer,
        wire_answers={host.name: _wire_answer(host.wires[event.name], answer) for host in hosts},
        input_types=annotations.models[f"{event.name}Input"],
        output_types=annotations.models[f"{event.name}Output"],
        answers=answers,
        example_payload=example_payload,
    )


def _example_answer(schema: Schema, event: Event) -> Json:
    """What the first verb with a reason gives, or else the field that most hosts honour."""
    for verb in event.verbs.values():
        if verb.reason:
            return {**verb.sets, verb.reason: example_of(event.outputs[verb.reason].schema)}
    hosts = schema.hosts_with(event)
    names = [name for name, field in event.outputs.items() if "x-explains" not in field.schema]
    best = max(
        reversed(names),
        key=lambda name: sum(support(h, event, name).level != UNSUPPORTED for h in hosts),
        default=None,
    )
    return {} if best is None else {best: example_of(event.outputs[best].schema)}


def _wire_answer(wire: Wire, answer: Json) -> Json | None:
    """None where it takes more than renaming. Generating can't ask the runtime; a test does."""
    is_rewritten = any(_may_apply(rule, answer) for rule in wire.equivalents)
    keys = [key for key in wire.answer.keys if key.written]
    if is_rewritten or wire.channel or not any(key.field in answer for key in keys):
        return None
    body: Json = {}
    for key in sorted(keys, key=lambda key: key.field is None):
        if key.field in answer:
            key.put(body, key.own_word(answer[str(key.field)]))
        elif key.field is None and "const" in key.schema and key.path[0] in body:
            key.put(body, key.schema["const"])
    return body


def _may_apply(rule: Json, answer: Json) -> bool:
    """A rule that only drops a decision, beside its reason, changes no key."""
    wanted = {name: value for name, value in rule["when"].items() if value is not None}
    is_met = all(
        name in answer and (value == {} or json.dumps(value) == json.dumps(answer[name]))
        for name, value in wanted.items()
    )
    return is_met and "note" in rule
