"""Prints logged calls: a row for each, and under it what each script had to say."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, astuple
from typing import Any

from .log_queries import ScriptStats
from .log_reader import LoggedCall, LoggedScript
from .terminal import printable, say
from .times import iso_time, local_time

_SESSION_CHARACTERS = 8


def as_data(call: LoggedCall) -> dict[str, Any]:
    return {**asdict(call), "time": iso_time(call.time)}


def print_calls(calls: list[LoggedCall]) -> None:
    for call in calls:
        say(_row(call))
        for line in _details(call):
            say(f"    {line}")


def print_stats(stats: list[ScriptStats]) -> None:
    titles = ["script", "calls", "denies", "failures", "median ms", "worst ms"]
    _print_table(titles, [astuple(one)[: len(titles)] for one in stats])
    if rules := [astuple(rule) for one in stats for rule in one.rules]:
        print()
        _print_table(["rule", "denies", "asks", "would deny", "would ask", "exceptions"], rules)


def _print_table(titles: list[str], values: list[tuple[Any, ...]]) -> None:
    rows = [titles, *([printable(str(value)) for value in row] for row in values)]
    widths = [max(map(len, column)) for column in zip(*rows)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def _row(call: LoggedCall) -> str:
    """The columns have fixed widths, so that `--follow` keeps them."""
    what = " ".join(filter(None, [call.event, call.tool_name]))
    quiet = [script.name for script in call.scripts if not any(_said(script))]
    outcome = call.decision or ("failed" if any(one.failure for one in call.scripts) else "-")
    if outcome == "-" and any(one.would and not one.allowed for one in call.scripts):
        outcome = "warn"
    subject = call.command or ", ".join(call.paths) or (f"({', '.join(quiet)})" if quiet else "")
    session = call.session_id[:_SESSION_CHARACTERS] or "-"
    start = f"{local_time(call.time)}  {call.host:8} {session:8}"
    return f"{start}  {what:24} {outcome:6} {subject}".rstrip()


def _details(call: LoggedCall) -> Iterator[str]:
    whose = "" if call.origin == "project" else f" ({call.origin})"
    for script in call.scripts:
        yield from (f"{script.name}{whose}: {text}" for text in _said(script))
    yield from (f"{name}{whose}: disabled, so it did not judge this call" for name in call.unjudged)


def _said(script: LoggedScript) -> Iterator[str]:
    if script.failure:
        yield ": ".join(filter(None, [script.decision, script.failure]))
    elif script.decision:
        by_rule = f" by {script.rule}" if "/" in (script.rule or "") and not script.would else ""
        reason = None if script.would else script.reason
        yield ": ".join(filter(None, [script.decision + by_rule, reason]))
    elif script.outputs:
        yield f"gave {', '.join(script.outputs)}"
    for one in script.rules:
        if one.allowed:
            yield f"{one.rule} was lifted once: {one.allowed}"
        elif one.would:
            reason = script.reason if one.rule == script.rule else None
            yield ": ".join(filter(None, [f"would {one.would} by {one.rule}", reason]))
    yield from (f"warning: {warning}" for warning in script.warnings)
