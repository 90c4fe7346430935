"""Prints the reference: a page for each event and each host, the support table, and an index."""

from hookgen.generation.annotations import Annotations
from hookgen.generation.rendering import render
from hookgen.generation.wire_examples import example_answer, honoured_fields, wire_example
from hookgen.schema.examples import example_payload
from hookgen.schema.model import Event, Schema
from hookgen.schema.support import answers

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
    answer = example_answer(schema, event)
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
        wire_examples={host.name: wire_example(host, event, answer) for host in hosts},
        input_types=annotations.models[f"{event.name}Input"],
        output_types=annotations.models[f"{event.name}Output"],
        answers=answers,
        honoured_fields=honoured_fields,
        example_payload=example_payload,
    )
