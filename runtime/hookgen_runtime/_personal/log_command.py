"""`log`."""

from __future__ import annotations

import contextlib
import json
import re
import sys
import time
from argparse import Namespace
from dataclasses import asdict

from .known_hooks import older_release_warning
from .log import is_logging
from .log_queries import EXCEPTED, FAILED, NO_DECISION, REFUSALS, WARNED, Query, stats_of
from .log_reader import LoggedCall, LogReader
from .log_view import as_data, print_calls, print_stats
from .place import CommandPlace
from .terminal import CommandError, counted, say, suggestion, warn
from .times import seconds_in

LATEST = 30
DECISION_HELP = (
    "deny (any refusal), ask, allow, block, stop, rewrite, warn, excepted, failed or none."
)
_POLL_SECONDS = 0.2


def log(place: CommandPlace, options: Namespace) -> None:
    if options.follow and options.stats:
        raise CommandError("Choose one of --follow and --stats.")
    if options.limit is not None and not options.limit.isdecimal():
        raise CommandError("--limit takes a whole number from 0 up.")
    reader = LogReader(place.root)
    logged = reader.read(is_following=options.follow)
    query = Query(
        [_session(one, logged) for one in options.session],
        [name for one in options.script for name in place.known_hooks().named(one)],
        [_decision(one, logged) for one in options.decision],
        [_host(one, logged, place.hosts) for one in options.host],
        0 if options.since is None else time.time() - seconds_in(options.since, "--since"),
    )
    chosen = list(filter(query.takes, logged))
    most = int(options.limit or (len(chosen) if options.json or options.stats else LATEST))
    calls = chosen[max(0, len(chosen) - most) :]
    _warn_of_skipped(reader)
    if options.follow:
        _follow(reader, query, calls, as_json=options.json)
    elif options.json:
        stats = options.stats
        rows = map(asdict, stats_of(calls, query.scripts)) if stats else map(as_data, calls)
        print(json.dumps(list(rows), indent=2))
    elif options.stats and calls:
        print_stats(stats_of(calls, query.scripts))
    elif chosen:
        print_calls(calls)
        if len(calls) < len(chosen):
            print(f"\nThe latest {len(calls)} of {len(chosen)} calls. Use -n for more.")
    elif logged:
        say(f"None of the {counted(len(logged), 'logged call')} matches.")
    else:
        say(f"No call is logged for this project. {_why_empty(place)}")


def _session(typed: str, logged: list[LoggedCall]) -> str:
    latest = next((call.session_id for call in reversed(logged) if call.session_id), typed)
    return latest if typed == "last" else typed


def _decision(typed: str, logged: list[LoggedCall]) -> str:
    seen = {script.decision for call in logged for script in call.scripts if script.decision}
    seen |= {WARNED, EXCEPTED}
    known = sorted({*REFUSALS, "ask", "allow", "accept", "rewrite", FAILED, NO_DECISION, *seen})
    if typed not in known and typed.lower() not in known:
        hint = suggestion(typed, known) or f" Use {DECISION_HELP}"
        raise CommandError(f"No decision is called {typed!r}.{hint}")
    return typed if typed in known else typed.lower()


def _host(typed: str, logged: list[LoggedCall], titles: dict[str, str]) -> str:
    def letters(text: str) -> str:
        return re.sub(r"[\W_]", "", text.lower())

    for name, title in ({call.host: call.host for call in logged} | titles).items():
        if letters(typed) in (letters(name), letters(title)):
            return name
    raise CommandError(f"There is no host named {typed!r}. The hosts are {', '.join(titles)}.")


def _warn_of_skipped(reader: LogReader) -> None:
    if reader.damaged:
        warn(f"Skipped {counted(reader.damaged, 'damaged line')} in {reader.path}.")
    if reader.too_new:
        warn(f"Skipped {counted(reader.too_new, 'line')} from a newer hookgen.")
    reader.damaged = reader.too_new = 0


def _why_empty(place: CommandPlace) -> str:
    if older := next(filter(None, map(older_release_warning, place.folders)), ""):
        return older
    if not is_logging():
        return "HOOKGEN_LOG turns the log off here."
    return "Only a host's calls are logged, and a host may first ask you to trust the hooks."


def _follow(reader: LogReader, query: Query, calls: list[LoggedCall], *, as_json: bool) -> None:
    with contextlib.suppress(KeyboardInterrupt):
        while True:
            for call in calls if as_json else ():
                print(json.dumps(as_data(call)))
            print_calls([] if as_json else calls)
            sys.stdout.flush()
            time.sleep(_POLL_SECONDS)
            calls = list(filter(query.takes, reader.read(is_following=True)))
            _warn_of_skipped(reader)
