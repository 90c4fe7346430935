"""`events`, `schema`, `validate` and `convert`."""

from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hookgen.cli.common import (
    AsJson,
    EventName,
    SchemaFile,
    complete_event,
    complete_host,
    host_option,
    print_json,
    print_table,
    warn,
)
from hookgen.project.locating import current_schema
from hookgen.reading import Json, read_json, shown
from hookgen.schema.model import Event, Host, Schema
from hookgen.schema.support import answers, support

if TYPE_CHECKING:
    from hookgen.payloads.identifying import Identity

commands = typer.Typer()


class Kind(str, Enum):
    input = "input"
    output = "output"


File = Annotated[
    Path, typer.Argument(help="A JSON input or output, or - for stdin.", readable=False)
]
FromHost = Annotated[
    str | None, host_option("The host whose dialect it is in, where it does not tell.")
]
AsKind = Annotated[
    Kind | None, typer.Option("--as", help="Which of the two it is, where its keys mislead.")
]


@commands.command()
def events(
    event: Annotated[
        str | None, typer.Argument(help="One event to show in full.", autocompletion=complete_event)
    ] = None,
    host: Annotated[list[str] | None, host_option("Only this host. Can be repeated.")] = None,
    as_json: AsJson = False,
    schema_file: SchemaFile = None,
) -> None:
    """List the events, or one's fields and answers by host."""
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
        _print_event(schema.event(event), hosts)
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
                    one.label.partition("(")[0]: vars(one.on(host, event))
                    for one in answers(event)
                    if one.value is not None
                },
                "notes": host.wires[event.name].notes,
            }
            for host in hosts
        },
    }


def _print_event(event: Event, all_hosts: list[Host]) -> None:
    hosts = [host for host in all_hosts if event.name in host.wires]
    names = [host.name for host in hosts]
    print(f"{event.name}: {event.description}\n")
    rows = [
        [
            f.attribute,
            *("yes" if name in h.wires[event.name].fields else "-" for h in hosts),
            _type(f.schema),
        ]
        for name, f in event.inputs.items()
    ]
    print_table([["INPUT", *names, "TYPE"], *(row for row in rows if "yes" in row or not hosts)])
    print()
    rows = [[one.label, *(one.on(h, event).level for h in hosts)] for one in answers(event)]
    print_table([["ANSWER", *names], *rows])
    for verb in event.verbs.values():
        print(
            f"\n{event.name}Output.{verb.call}: {verb.description}",
            end="",
        )
    print()
    for host in hosts:
        by_answer = {one.label: one.on(host, event).note for one in answers(event)}
        notes = host.wires[event.name].notes + [
            f"{k}: {note}" for k, note in by_answer.items() if note
        ]
        print(f"\n{host.title}, {host.version}, calls it {host.wires[event.name].name}.")
        for note in notes:
            print(f"  {note}")
    if lacking := [host.name for host in all_hosts if host not in hosts]:
        print(f"\nNo such event on: {', '.join(lacking)}.")


@commands.command("schema")
def print_schema(schema_file: SchemaFile = None) -> None:
    """Print the whole schema as one self-contained document."""
    print_json(current_schema(schema_file).document)


def _identified(
    schema: Schema, file: Path, event: str | None, host: str | None, kind: Kind | None
) -> tuple[Json, "Identity"]:
    from hookgen.payloads.identifying import identify

    body = read_json(file)
    return body, identify(schema, body, shown(file), event, host, kind.value if kind else None)


@commands.command()
def validate(
    file: File,
    event: EventName = None,
    host: FromHost = None,
    kind: AsKind = None,
    as_json: AsJson = False,
    schema_file: SchemaFile = None,
) -> None:
    """Check a hook's input or output. Exits 1 on a finding."""
    from hookgen.payloads.validating import validate as check

    schema = current_schema(schema_file)
    body, identity = _identified(schema, file, event, host, kind)
    report = check(schema, identity, body)
    if as_json:
        found = {
            name: [{"path": one.path, "expected": one.expected, "fix": one.fix} for one in findings]
            for name, findings in vars(report).items()
        }
        print_json(
            {
                "kind": identity.direction,
                "event": identity.event.name,
                "host": identity.host and identity.host.name,
                **found,
            }
        )
    else:
        whose = (
            f"on {identity.host.name}"
            if identity.host
            else "in neutral terms (--host checks a host's)"
        )
        print(
            f"{shown(file)}: {'invalid' if report.findings else 'valid'} "
            f"{identity.event.name} {identity.direction} {whose}"
        )
        for line in [*map(str, report.findings), *(f"note: {note}" for note in report.notes)]:
            print(f"  {line}")
    raise typer.Exit(1 if report.findings else 0)


@commands.command()
def convert(
    file: File,
    to: Annotated[str, typer.Option(help="snake, camel or a host.", autocompletion=complete_host)],
    event: EventName = None,
    host: FromHost = None,
    kind: AsKind = None,
    schema_file: SchemaFile = None,
) -> None:
    """Translate an input or an output. Tools' names, arguments and results stay as they are.

    Exits 1 if an output is faulty, or if the host can't take its deny or block.
    """
    from hookgen.payloads.converting import convert as translate

    schema = current_schema(schema_file)
    body, identity = _identified(schema, file, event, host, kind)
    translation = translate(schema, identity, body, to)
    for warning in translation.warnings:
        warn(warning)
    if isinstance(translation.body, str):
        print(translation.body)
    else:
        print_json(translation.body)
    raise typer.Exit(0 if translation.is_faithful else 1)
