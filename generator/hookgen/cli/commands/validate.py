"""`hookgen validate`."""

import typer

from hookgen.cli.options import AsJson, EventName, SchemaFile
from hookgen.cli.payloads import AsKind, File, FromHost, identified
from hookgen.cli.printing import print_json
from hookgen.errors import shown
from hookgen.project.location import current_schema


def validate(
    file: File,
    event: EventName = None,
    host: FromHost = None,
    kind: AsKind = None,
    as_json: AsJson = False,
    schema_file: SchemaFile = None,
) -> None:
    """Check a hook's JSON input or output against the schema. Exits 1 if it finds a problem."""
    from hookgen.simulator.validate import validate as check

    schema = current_schema(schema_file)
    body, identity = identified(schema, file, event, host, kind)
    validation = check(schema, identity, body)
    if as_json:
        found = {
            name: [{"path": one.path, "expected": one.expected, "fix": one.fix} for one in findings]
            for name, findings in (("findings", validation.violations), ("notes", validation.notes))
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
            else "in hookgen's own format (use --host to check a host's format)"
        )
        print(
            f"{shown(file)}: {'invalid' if validation.violations else 'valid'} "
            f"{identity.event.name} {identity.direction} {whose}"
        )
        for line in [
            *map(str, validation.violations),
            *(f"note: {note}" for note in validation.notes),
        ]:
            print(f"  {line}")
    raise typer.Exit(1 if validation.violations else 0)
