"""`hookgen try`."""

import json
import tempfile
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hookgen.cli.options import (
    AsJson,
    EventName,
    host_option,
    pairs,
)
from hookgen.cli.printing import print_json, print_table, warn
from hookgen.cli.verdicts import as_json_object
from hookgen.errors import HookgenError, UsageError, shown
from hookgen.files.json_text import Json, read_json
from hookgen.project.location import project_of

if TYPE_CHECKING:
    from hookgen.simulator.verdicts import Verdict


_LONGEST_CELL = 160


class Expected(str, Enum):
    deny = "deny"
    ask = "ask"
    allow = "allow"
    block = "block"
    stop = "stop"
    run = "run"
    context = "context"


def _option(metavar: str | None, help_text: str) -> Any:
    return typer.Option(metavar=metavar, help=help_text, show_default=False)


def try_script(
    script: Annotated[
        Path, typer.Argument(metavar="SCRIPT", help="A hookgen script, or any executable hook.")
    ],
    shell: Annotated[
        str | None, _option("COMMAND", "Simulate this shell command. It is not run.")
    ] = None,
    write: Annotated[str | None, _option("PATH", "Simulate writing this file.")] = None,
    text: Annotated[str | None, _option("TEXT", "With --write: the text to write.")] = None,
    replacing: Annotated[
        str | None, _option("TEXT", "With --write: simulate an edit that replaces this text.")
    ] = None,
    fetch: Annotated[
        str | None, _option("URL", "Simulate fetching this URL. It is not fetched.")
    ] = None,
    read: Annotated[str | None, _option("PATH", "Simulate reading this file.")] = None,
    prompt: Annotated[
        str | None, _option("TEXT", "Simulate the user submitting this prompt.")
    ] = None,
    result: Annotated[
        str | None, _option("TEXT", "Simulate a finished call with this result.")
    ] = None,
    exit_code: Annotated[
        int | None, _option("N", "With --shell: the command's exit status.")
    ] = None,
    payload: Annotated[
        Path | None, _option("FILE", "A file with a payload or a recording, or - for stdin.")
    ] = None,
    field: Annotated[
        list[str] | None, _option("NAME=VALUE", "Set any other input field, as NAME=VALUE.")
    ] = None,
    event: EventName = None,
    host: Annotated[
        list[str] | None, host_option("A host to simulate, or `all`. Default: the project's hosts.")
    ] = None,
    spelling: Annotated[
        str | None,
        _option("camelCase", "For a hook that is registered under a name such as preToolUse."),
    ] = None,
    timeout: Annotated[
        float,
        typer.Option(
            metavar="SECONDS",
            help="The time limit in seconds, for a hook that was not written with hookgen.",
            min=0.01,
        ),
    ] = 30,
    expect: Annotated[
        Expected | None, _option(None, "Exit 1 unless this is the verdict on every host.")
    ] = None,
    as_json: AsJson = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Show stdin, stdout and stderr.")
    ] = False,
) -> None:
    """Run a hook with no agent, and show what each host would do."""
    from hookgen.simulator.calls import SOME_TEXT, Call
    from hookgen.simulator.cautions import with_cautions
    from hookgen.simulator.trial import Trial

    given = {"shell": shell, "edit": write, "read": read, "web": fetch}
    subjects = {kind: subject for kind, subject in given.items() if subject is not None}
    if len(subjects) + (prompt is not None) + (payload is not None) > 1:
        raise UsageError(
            "Give only one of --shell, --write, --read, --fetch, --prompt and --payload."
        )
    if write is None and (text is not None or replacing is not None):
        raise UsageError("--text and --replacing need --write PATH.")
    if shell is None and exit_code is not None:
        raise UsageError("--exit-code needs --shell COMMAND.")
    if payload is not None and (field or result is not None):
        warn("--field and --result can't be used with --payload. Edit the file instead.")
    project = project_of(script)
    fields: Json = {name: _value(text) for name, text in pairs(field, "--field").items()}
    fields |= {} if prompt is None else {"prompt": prompt}
    kind, subject = next(iter(subjects.items()), (None, ""))
    with tempfile.TemporaryDirectory() as state:
        trial = Trial(project, script, project.root, Path(state), timeout)
        if payload is None:
            new_text = SOME_TEXT if text is None else text
            result = result if exit_code is None else result or ""
            call = Call(event, kind, subject, result, fields, new_text, replacing, exit_code)
            verdicts = trial.run_all(call, host or [], spelling)
        else:
            verdicts = trial.run_sample(read_json(payload), shown(payload), event, host or [])
    verdicts = with_cautions(project.schema, script, verdicts)
    if as_json:
        print_json([as_json_object(verdict) for verdict in verdicts])
    else:
        events = " and ".join(sorted({verdict.event for verdict in verdicts}))
        print(f"{events} in {shown(script)}\n")
        _print_verdicts(verdicts, verbose)
    wrong = [verdict.host for verdict in verdicts if expect and not verdict.meets(expect.value)]
    if expect and wrong:
        raise HookgenError(f"Expected {expect.value}, which {', '.join(wrong)} would not do.")
    broken = [verdict.host for verdict in verdicts if verdict.has_failed]
    if expect and broken:
        warn(
            f"The hook failed on {', '.join(broken)}, so `{expect.value}` is the result of the "
            "failure, not the hook's answer."
        )


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text


def _details(verdict: "Verdict") -> list[str]:
    effects = [
        f"{name}: {v if isinstance(v, str) else json.dumps(v)}"
        for name, v in verdict.effects.items()
    ]
    said = [
        text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}..."
        for text in (verdict.reason, *effects)
    ]
    told = [w for w in verdict.warnings if w not in verdict.reason and w not in verdict.doubts]
    details = [
        *filter(None, said),
        *(f"ignored: {cause}" for cause in verdict.ignored),
        *(f"warning: {w}" for w in told),
    ]
    notes = [f"note: {note}" for note in verdict.notes]
    return (details or ["" if verdict.obeyed else "no opinion"]) + notes


def _print_verdicts(verdicts: list["Verdict"], verbose: bool) -> None:
    rows = [["HOST", "WOULD", "WHY"]]
    for verdict in verdicts:
        first, *rest = _details(verdict)
        rows += [[verdict.host, verdict.action, first], *(["", "", line] for line in rest)]
    print_table(rows)
    for doubt in dict.fromkeys(text for verdict in verdicts for text in verdict.doubts):
        print(f"\nwarning: {doubt}")
    for verdict in verdicts if verbose else ():
        print(f"\n{verdict!r}")
