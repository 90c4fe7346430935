"""Prints logged calls: a row for each, and under it what each script had to say."""

from collections.abc import Iterator
from dataclasses import asdict

from hookgen.cli.printing import printable
from hookgen.files.json_text import Json
from hookgen.personal.calls import LoggedCall, LoggedScript
from hookgen.personal.times import iso, local

_SESSION_CHARACTERS = 8


def as_data(call: LoggedCall) -> Json:
    return {**asdict(call), "time": iso(call.time)}


def print_calls(calls: list[LoggedCall]) -> None:
    for call in calls:
        print(printable(_row(call)))
        for line in _details(call):
            print(f"    {printable(line)}")


def _row(call: LoggedCall) -> str:
    """The columns have fixed widths, so that `--follow` keeps them."""
    what = " ".join(filter(None, [call.event, call.tool_name]))
    quiet = [script.name for script in call.scripts if not any(_said(script))]
    outcome = call.decision or ("failed" if any(one.failure for one in call.scripts) else "-")
    subject = call.command or ", ".join(call.paths) or (f"({', '.join(quiet)})" if quiet else "")
    session = call.session_id[:_SESSION_CHARACTERS] or "-"
    return (
        f"{local(call.time)}  {call.host:8} {session:8}  {what:24} {outcome:6} {subject}".rstrip()
    )


def _details(call: LoggedCall) -> Iterator[str]:
    whose = "" if call.origin == "project" else f" ({call.origin})"
    for script in call.scripts:
        yield from (f"{script.name}{whose}: {text}" for text in _said(script))


def _said(script: LoggedScript) -> Iterator[str]:
    if script.failure:
        yield ": ".join(filter(None, [script.decision, script.failure]))
    elif script.decision:
        yield ": ".join(filter(None, [script.decision, script.reason]))
    elif script.outputs:
        yield f"gave {', '.join(script.outputs)}"
    yield from (f"warning: {warning}" for warning in script.warnings)
