"""`hookgen schema`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from hookgen.cli.options import Folder, ForUser, SchemaFile, complete_event, host_option
from hookgen.cli.payloads import Kind
from hookgen.cli.printing import counted, print_json, warn
from hookgen.errors import HookgenError, UsageError, shown
from hookgen.project.location import current_schema, find_project


def print_schema(
    recordings: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="RECORDING",
            help="With --learn: recordings, or their folders. Default: the project's.",
        ),
    ] = None,
    schema_file: SchemaFile = None,
    host: Annotated[
        str | None,
        host_option("With --event: describe this host's JSON. Default: hookgen's own format."),
    ] = None,
    event: Annotated[
        str | None,
        typer.Option(
            metavar="EVENT",
            help="Print a plain JSON Schema of this event.",
            autocompletion=complete_event,
        ),
    ] = None,
    side: Annotated[
        Kind | None,
        typer.Option(
            "--as", help="With --event: print the schema of the hook's input or of its output."
        ),
    ] = None,
    learn: Annotated[
        bool,
        typer.Option(
            "--learn",
            help="Print an overlay that adds what the recordings have and the schema lacks.",
        ),
    ] = False,
    folder: Folder = None,
    user: ForUser = False,
) -> None:
    """Print the schema of all events and hosts.

    With --event, print a plain JSON Schema of one event's input or output. With --learn, print
    an overlay that is based on recorded calls.
    """
    if learn:
        if host or event or side:
            raise UsageError("--learn reads every recording. Leave out --host, --event and --as.")
        _print_learned(schema_file, recordings or [], folder, user=user)
        return
    if recordings or folder or user:
        raise UsageError("Recordings, --dir and --user need --learn. Name a schema with --schema.")
    schema = current_schema(schema_file)
    if host is None and event is None and side is None:
        print_json(schema.document)
        return
    if event is None or side is None:
        raise UsageError("To print a plain JSON Schema, give both --event and --as input|output.")

    from hookgen.simulator.identify import identify
    from hookgen.targets.wire_schemas import wire_schema

    found = identify(schema, {}, "", event, host, "output")
    print_json(wire_schema(found.event, side.value, found.host, found.form))


def _print_learned(
    schema_file: Path | None, named: list[Path], folder: Path | None, *, user: bool
) -> None:
    """Only the overlay goes to stdout. With nothing new, that is the project's overlay as it is."""
    from hookgen.learn import learn
    from hookgen.simulator.recordings import recorded_files

    project = find_project(folder, user=user)
    source = schema_file or (
        project.root / project.manifest.schema if project.manifest.schema else None
    )
    if source and source.is_file() and not source.stat().st_size:
        raise HookgenError(
            f"{shown(source)} is empty. A shell empties the file after > before hookgen starts. "
            "Restore it, and send the output to another file."
        )
    paths = _files_in(named) if named else recorded_files(project)
    if not paths:
        raise HookgenError(
            "Nothing is recorded. Run `hookgen record`, then use an agent. "
            "Only events that have a hook are recorded."
        )
    learned = learn(source, paths)
    print_json(learned.document)
    for line in learned.report.additions:
        print(f"new: {line}", file=sys.stderr)
    for line in learned.report.warnings:
        warn(line)
    compared = counted(learned.compared, "recording")
    if not learned.report.additions:
        summary = f"Nothing new was learned from {compared}."
    else:
        kind = "overlay" if "x-extends" in learned.document else "whole schema"
        summary = (
            f"Learned from {compared}. Save this {kind} as a new file, review it, "
            "and run `hookgen generate --schema FILE`."
        )
    print(summary, file=sys.stderr)


def _files_in(named: list[Path]) -> list[Path]:
    for path in named:
        if not path.exists():
            raise UsageError(f"{shown(path)} does not exist.")
    found = (sorted(path.glob("*.json")) if path.is_dir() else [path] for path in named)
    return list(dict.fromkeys(file for files in found for file in files))
