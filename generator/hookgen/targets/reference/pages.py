"""Prints the reference: a page for each event and each host, the support table, and an index."""

from functools import partial
from typing import Any

from hookgen.runtime import Catalog
from hookgen.schema.examples import example_payload
from hookgen.schema.model import Event, Schema
from hookgen.schema.tables import catalog_table, event_table
from hookgen.schema.unchangeable import unchangeable_results
from hookgen.targets.python.classes import Classes
from hookgen.targets.reference.api import API_PAGES, public_entries
from hookgen.targets.reference.built_in_rules import built_in_rules
from hookgen.targets.reference.examples import example_answer, honoured_fields, wire_examples
from hookgen.targets.reference.rule_keys import rule_page_facts
from hookgen.targets.reference.support_cells import cell_rows, host_anchor
from hookgen.targets.target import Target
from hookgen.targets.wire_schemas import file_name

REFERENCE = Target("reference", comments={".md": "<!-- {} -->"})


def reference_files(schema: Schema, classes: Classes, *, for_site: bool = False) -> dict[str, str]:
    """The site's pages have a tab for each host, and downloads."""
    rows = {name: cell_rows(schema, event) for name, event in schema.events.items()}
    render = partial(REFERENCE.render, schema=schema, for_site=for_site, host_anchor=host_anchor)
    pages = {
        "README.md": render("reference/index.md", shapes=classes.shapes),
        "support.md": render("reference/support.md", rows=rows),
        "hiding-results.md": render(
            "reference/hiding_results.md",
            results={name: unchangeable_results(host) for name, host in schema.hosts.items()},
        ),
        "rule-files.md": render("reference/rule_files.md", **rule_page_facts()),
        "built-in-rules.md": render("reference/built_in_rules.md", families=built_in_rules()),
    }
    for page, module in API_PAGES.items():
        entries = public_entries(module)
        pages[f"{page}.md"] = render(f"reference/{page}.md", module=module, entries=entries)
    catalog = catalog_table(schema)
    for name, event in schema.events.items():
        pages[f"events/{name}.md"] = render(
            "reference/event.md",
            rows=rows[name],
            **_event_facts(schema, catalog, event, classes),
        )
    for host in schema.hosts.values():
        pages[f"hosts/{host.name}.md"] = render("reference/host.md", host=host)
    return REFERENCE.placed(pages)


def _event_facts(
    schema: Schema, catalog: Catalog, event: Event, classes: Classes
) -> dict[str, Any]:
    hosts = schema.hosts_with(event)
    senders = {
        name: [host.name for host in hosts if name in host.wires[event.name].fields]
        for name in event.inputs
    }
    verb = next((verb for verb in event.verbs.values() if verb.reason), None)
    answer, table = example_answer(schema, event), event_table(schema, event)
    return {
        "event": event,
        "hosts": hosts,
        "senders": senders,
        "sent": [name for name in event.inputs if senders[name] or schema.is_unmapped(event, name)],
        "common": [name for name, field in event.inputs.items() if schema.is_common(field)],
        "verb": verb,
        "answer": answer,
        "wire_examples": {
            host.name: wire_examples(catalog, table, host, event, answer) for host in hosts
        },
        "input_types": classes.by_name[event.input.name].types,
        "output_types": classes.by_name[event.output.name].types,
        "honoured_fields": honoured_fields,
        "example_payload": example_payload,
        "schema_file": file_name,
    }
