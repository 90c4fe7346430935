"""Prints the Markdown reference: a page for each event and each host, and their index."""

from hookgen.generation.annotations import Annotations
from hookgen.generation.rendering import render
from hookgen.schema.examples import example_payload
from hookgen.schema.model import Event, Schema
from hookgen.schema.support import support

REFERENCE = "reference"


def reference_files(schema: Schema, annotations: Annotations) -> dict[str, str]:
    pages = {
        "README.md": render("reference/index.md", schema=schema, shapes=annotations.shapes),
        "support.md": render("reference/support.md", schema=schema, support=support),
    }
    for event in schema.events.values():
        pages[f"events/{event.name}.md"] = _event_page(schema, event, annotations)
    for host in schema.hosts.values():
        pages[f"hosts/{host.name}.md"] = render("reference/host.md", host=host)
    return {f"{REFERENCE}/{name}": text for name, text in pages.items()}


def _event_page(schema: Schema, event: Event, annotations: Annotations) -> str:
    hosts = schema.hosts_with(event)
    senders = {
        name: [host.name for host in hosts if name in host.wires[event.name].fields]
        for name in event.inputs
    }
    return render(
        "reference/event.md",
        event=event,
        hosts=hosts,
        senders=senders,
        input_types=annotations.models[f"{event.name}Input"],
        output_types=annotations.models[f"{event.name}Output"],
        support=support,
        example_payload=example_payload,
    )
