"""`hookgen replay`."""

from pathlib import Path
from typing import Annotated

import typer

from hookgen.cli.options import AsJson, Folder, ForUser
from hookgen.cli.printing import counted, print_json, print_table
from hookgen.cli.verdicts import as_json_object
from hookgen.errors import HookgenError
from hookgen.project.location import find_project


def replay(
    files: Annotated[
        list[Path] | None, typer.Argument(help="Recordings. Default: all of them.")
    ] = None,
    folder: Folder = None,
    user: ForUser = False,
    as_json: AsJson = False,
) -> None:
    """Run recorded calls through today's scripts. Exits 1 if a decision changed."""
    from hookgen.simulator import recordings

    project = find_project(folder, user=user)
    paths = files or recordings.recorded_files(project)
    if not paths:
        raise HookgenError("Nothing is recorded. Run `hookgen record`, then use an agent.")
    replayed = list(recordings.replay(project, paths))
    changed = [one for one in replayed if one.changed]
    if as_json:
        rows = [
            {
                "file": str(c.path),
                "call": c.subject,
                "then": as_json_object(c.then),
                "now": as_json_object(c.now),
            }
            for c in changed
        ]
        print_json({"replayed": len(replayed), "changed": rows})
    else:
        table = [
            [c.now.host, c.now.event, c.subject[:60], c.then.summary, c.now.summary, c.now.reason]
            for c in changed
        ]
        if table:
            print_table([["HOST", "EVENT", "CALL", "THEN", "NOW", "WHY"], *table])
        print(f"{counted(len(changed), 'decision')} changed, of {len(replayed)}.")
    raise typer.Exit(1 if changed else 0)
