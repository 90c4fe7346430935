"""`hookgen replay`."""

from pathlib import Path
from typing import Annotated

import typer

from hookgen.cli.options import AsJson, Folder, ForUser
from hookgen.cli.printing import counted, print_json, print_table
from hookgen.cli.verdicts import as_json_object
from hookgen.errors import HookgenError, UsageError
from hookgen.project.location import Project, find_project
from hookgen.runtime import CommandError, seconds_in


def replay(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="RECORDING", help="The recordings to replay. Default: all of them."),
    ] = None,
    history: Annotated[
        bool,
        typer.Option(
            "--history", help="Replay this project's past tool calls from the hosts' transcripts."
        ),
    ] = False,
    since: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="With --history: go back only this far, such as 30d."),
    ] = None,
    folder: Folder = None,
    user: ForUser = False,
    as_json: AsJson = False,
) -> None:
    """Run recorded calls through the current hooks. Exits 1 if a decision changed.

    With --history, count how many past calls each rule would have stopped.
    """
    if history and files:
        raise UsageError("--history finds the transcripts itself, so it takes no files.")
    if since is not None and not history:
        raise UsageError("--since needs --history.")
    try:
        seconds = None if since is None else seconds_in(since, "--since")
    except CommandError as error:
        raise UsageError(str(error)) from None
    project = find_project(folder, user=user)
    if history:
        from hookgen.cli.history import replay_history

        replay_history(project, seconds, user=user, as_json=as_json)
    else:
        _replay_recordings(project, files, as_json=as_json)


def _replay_recordings(project: Project, files: list[Path] | None, *, as_json: bool) -> None:
    from hookgen.simulator import recordings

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
