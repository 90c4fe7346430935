"""`hookgen events`."""

from typing import Annotated

import typer

from hookgen.cli.options import AsJson, SchemaFile, complete_event, host_option
from hookgen.cli.printing import print_json, print_table
from hookgen.files.json_text import Json
from hookgen.project.location import current_schema
from hookgen.schema.model import Event, Host, Schema
from hookgen.schema.support import support, support_rows


def events(
    event: Annotated[
        str | None,
        typer.Argument(
            metavar="EVENT", help="Show this event in full.", autocompletion=complete_event
        ),
    ] = None,
    host: Annotated[list[str] | None, host_option("Only this host. Can be repeated.")] = None,
    as_json: AsJson = False,
    schema_file: SchemaFile = None,
) -> None:
    """List the events, or show an event's fields and answers by host."""
    schema = current_schema(schema_file)
    hosts = [schema.host(name) for name in host] if host else list(schema.hosts.values())
    listed = [
        one for one in schema.events.values() if not host or any(one.name in h.wires for h in hosts)
    ]
    if as_json:
        print_json(
            _facts(schema.event(event), hosts) if event else [_facts(one, hosts) for one in listed]
        )
    elif event:
        _print_event(schema, schema.event(event), hosts)
    else:
        rows = [
            [e.name, *("yes" if e.name in h.wires else "-" for h in hosts), e.description]
            for e in listed
        ]
        print_table([["EVENT", *(h.name for h in hosts), "FIRES WHEN"], *rows])


def _type(schema: Json) -> str:
    if "enum" in schema:
        return " | ".join(map(str, schema["enum"]))
    kinds = schema.get("type") or dict.fromkeys(map(_type, schema.get("anyOf", []))) or "any"
    return kinds if isinstance(kinds, str) else " | ".join(kinds)


def _facts(event: Event, hosts: list[Host]) -> Json:
    hosts = [host for host in hosts if event.name in host.wires]
    fields = {
        side: {
            name: {"attribute": f.attribute, "type": _type(f.schema), "description": f.description}
            for name, f in own.items()
        }
        for side, own in (("input", event.inputs), ("output", event.outputs))
    }
    return {
        "name": event.name,
        "description": event.description,
        "decorator": event.decorator,
        **fields,
        "verbs": {verb.name: verb.description for verb in event.verbs.values()},
        "hosts": {
            host.name: {
                "version": host.version,
                "names": [form.name for form in host.wires[event.name].forms],
                "sends": [name for name in event.inputs if name in host.wires[event.name].fields],
                "answers": {name: vars(support(host, event, name)) for name in event.outputs},
                "verbs": {
                    one.verb: vars(one.on(host, event)) for one in support_rows(event) if one.verb
                },
                "notes": host.wires[event.name].notes,
                "limits": [vars(limit) for limit in host.limits_on(event.name)],
            }
            for host in hosts
        },
    }


def _print_event(schema: Schema, event: Event, all_hosts: list[Host]) -> None:
    hosts = [host for host in all_hosts if event.name in host.wires]
    names = [host.name for host in hosts]
    print(f"{event.name}: {event.description}\n")
    rows = []
    for name, field in event.inputs.items():
        unsent = "if sent" if schema.is_unmapped(event, name) else "-"  # it is read by its name
        cells = ["yes" if name in host.wires[event.name].fields else unsent for host in hosts]
        if set(cells) != {"-"}:
            rows.append([field.attribute, *cells, _type(field.schema)])
    print_table([["INPUT", *names, "TYPE"], *rows])
    print()
    rows = [[one.label, *(one.on(h, event).level for h in hosts)] for one in support_rows(event)]
    print_table([["ANSWER", *names], *rows])
    for verb in event.verbs.values():
        print(
            f"\n{event.name}Output.{verb.call}: {verb.description}",
            end="",
        )
    print()
    for host in hosts:
        by_answer = {one.label: one.on(host, event).note for one in support_rows(event)}
        notes = host.wires[event.name].notes + [
            f"{label}: {note}" for label, note in by_answer.items() if note
        ]
        notes += [limit.sentence for limit in host.limits_on(event.name)]
        print(f"\n{host.title}, {host.version}, calls it {host.wires[event.name].name}.")
        for note in notes:
            print(f"  {note}")
    if lacking := [host.name for host in all_hosts if host not in hosts]:
        print(f"\nNo such event on: {', '.join(lacking)}.")
