"""`hookgen log`."""

import contextlib
import json
import sys
import time
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from hookgen.cli.options import AsJson, host_option
from hookgen.cli.printing import counted, print_json, print_table, warn
from hookgen.errors import UsageError, did_you_mean, shown
from hookgen.project.location import DEFAULT_FOLDER, current_schema, find_root

if TYPE_CHECKING:
    from pathlib import Path

    from hookgen.personal.calls import LoggedCall, LogReader
    from hookgen.personal.queries import Query

_LATEST = 30
_POLL_SECONDS = 0.2
_DECISION_HELP = "deny (any refusal), ask, allow, block, stop, rewrite, failed or none."


def log(
    session: Annotated[
        list[str] | None, typer.Option(help="A session's id, the start of one, or `last`.")
    ] = None,
    script: Annotated[list[str] | None, typer.Option(help="Calls that this script saw.")] = None,
    decision: Annotated[list[str] | None, typer.Option(help=_DECISION_HELP)] = None,
    host: Annotated[list[str] | None, host_option("Calls from this host.")] = None,
    since: Annotated[str | None, typer.Option(help="No older than 90s, 30m, 1h or 2d.")] = None,
    limit: Annotated[
        int | None,
        typer.Option(
            "--limit", "-n", min=0, help=f"The latest N. Default: {_LATEST}, unless --json."
        ),
    ] = None,
    follow: Annotated[
        bool, typer.Option("--follow", "-f", help="Keep printing. JSON is then a call a line.")
    ] = False,
    stats: Annotated[bool, typer.Option("--stats", help="Sum up each script.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show what the hooks decided in this project, oldest first. A filter can be repeated."""
    from hookgen.cli.log_view import as_data, print_calls
    from hookgen.personal.calls import LogReader
    from hookgen.personal.names import KnownScripts
    from hookgen.personal.queries import Query
    from hookgen.personal.times import seconds_in

    if follow and stats:
        raise UsageError("Choose one of --follow and --stats.")
    root = find_root()
    reader = LogReader(root)
    logged = reader.read(is_following=follow)
    query = Query(
        [_session(one, logged) for one in session or ()],
        [name for one in script or () for name in KnownScripts(root).named(one)],
        [_decision(one, logged) for one in decision or ()],
        [_host(one, logged) for one in host or ()],
        0 if since is None else time.time() - seconds_in(since, "--since"),
    )
    chosen = list(filter(query.takes, logged))
    most = limit if limit is not None else len(chosen) if as_json or stats else _LATEST
    calls = chosen[max(0, len(chosen) - most) :]
    _warn_of_skipped(reader)
    if follow:
        _follow(reader, query, calls, as_json=as_json)
    elif stats and (calls or as_json):
        _print_stats(calls, query, as_json=as_json)
    elif as_json:
        print_json([as_data(call) for call in calls])
    elif chosen:
        print_calls(calls)
        if len(calls) < len(chosen):
            print(f"\nThe latest {len(calls)} of {len(chosen)} calls. Use -n for more.")
    else:
        print(
            f"None of the {counted(len(logged), 'logged call')} matches."
            if logged
            else _why_empty(root)
        )


def _session(typed: str, logged: "list[LoggedCall]") -> str:
    latest = next((call.session_id for call in reversed(logged) if call.session_id), typed)
    return latest if typed == "last" else typed


def _decision(typed: str, logged: "list[LoggedCall]") -> str:
    from hookgen.personal.queries import FAILED, NO_DECISION, REFUSALS

    seen = {script.decision for call in logged for script in call.scripts if script.decision}
    known = sorted({*REFUSALS, "ask", "allow", "accept", "rewrite", FAILED, NO_DECISION, *seen})
    if typed not in known and typed.lower() not in known:
        hint = did_you_mean(typed, known) or f" Use {_DECISION_HELP}"
        raise UsageError(f"No decision is called {typed!r}.{hint}")
    return typed if typed in known else typed.lower()


def _host(typed: str, logged: "list[LoggedCall]") -> str:
    is_seen = any(call.host == typed for call in logged)
    return typed if is_seen else current_schema(None).host(typed).name


def _warn_of_skipped(reader: "LogReader") -> None:
    if reader.damaged:
        warn(f"Skipped {counted(reader.damaged, 'damaged line')} in {reader.path}.")
    if reader.too_new:
        warn(f"Skipped {counted(reader.too_new, 'line')} from a newer hookgen. Upgrade hookgen.")
    reader.damaged = reader.too_new = 0


def _why_empty(root: "Path") -> str:
    from hookgen.personal.names import has_older_copies
    from hookgen.project.location import registered_folders
    from hookgen.runtime import is_logging

    older = list(filter(has_older_copies, [root / DEFAULT_FOLDER, *registered_folders(root)]))
    if older:
        hint = f"The copies in {shown(older[0])} are older than the log. Run `hookgen install`."
    elif not is_logging():
        hint = "HOOKGEN_LOG turns the log off here."
    else:
        hint = "`try` and `check` add none. If a host should have run a hook, see `hookgen check`."
    return f"No call is logged for this project. {hint}"


def _print_stats(calls: "list[LoggedCall]", query: "Query", *, as_json: bool) -> None:
    from hookgen.personal.queries import stats_of

    stats = [asdict(one) for one in stats_of(calls, query.scripts)]
    if as_json:
        print_json(stats)
    else:
        head = ["script", "calls", "denies", "failures", "median ms", "worst ms"]
        print_table([head, *([str(value) for value in one.values()] for one in stats)])


def _follow(
    reader: "LogReader", query: "Query", calls: "list[LoggedCall]", *, as_json: bool
) -> None:
    from hookgen.cli.log_view import as_data, print_calls

    with contextlib.suppress(KeyboardInterrupt):
        while True:
            for call in calls if as_json else ():
                print(json.dumps(as_data(call)))
            print_calls([] if as_json else calls)
            sys.stdout.flush()
            time.sleep(_POLL_SECONDS)
            calls = list(filter(query.takes, reader.read(is_following=True)))
            _warn_of_skipped(reader)
