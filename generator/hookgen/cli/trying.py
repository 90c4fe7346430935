"""`try`, `record` and `replay`."""

import json
import tempfile
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from hookgen.cli.common import (
    AsJson,
    EventName,
    Folder,
    ForUser,
    counted,
    host_option,
    pairs,
    print_json,
    print_table,
)
from hookgen.errors import HookgenError, UsageError
from hookgen.project.locating import find_project, project_of
from hookgen.reading import Json, read_json, shown

if TYPE_CHECKING:
    from hookgen.trying.verdicts import Verdict

commands = typer.Typer()

_LONGEST_CELL = 160


class Expected(str, Enum):
    deny = "deny"
    ask = "ask"
    allow = "allow"
    block = "block"
    stop = "stop"
    run = "run"
    context = "context"


def _text(help_text: str) -> Any:
    return typer.Option(help=help_text, show_default=False)


@commands.command("try")
def try_script(
    script: Annotated[Path, typer.Argument(help="A hookgen script, or any executable hook.")],
    shell: Annotated[
        str | None, _text("The agent wants to run this command. It is not run.")
    ] = None,
    write: Annotated[str | None, _text("The agent wants to write this file.")] = None,
    read: Annotated[str | None, _text("The agent wants to read this file.")] = None,
    prompt: Annotated[str | None, _text("The user submits this prompt.")] = None,
    result: Annotated[str | None, _text("The tool has returned this text.")] = None,
    payload: Annotated[Path | None, _text("A payload from any host, or - for stdin.")] = None,
    field: Annotated[list[str] | None, _text("NAME=VALUE for any other input field.")] = None,
    event: EventName = None,
    host: Annotated[
        list[str] | None, host_option("A host, or all. Default: the project's.")
    ] = None,
    spelling: Annotated[
        str | None, _text("camelCase, for the payloads of a host's other event names.")
    ] = None,
    timeout: Annotated[
        float, typer.Option(help="Seconds that a hook which is not hookgen's gets.", min=0.01)
    ] = 30,
    expect: Annotated[Expected | None, _text("Exit 1 unless every host would do this.")] = None,
    as_json: AsJson = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Show stdin, stdout and stderr.")
    ] = False,
) -> None:
    """Run a hook with no agent, and show what each host would do."""
    from hookgen.trying.calls import Call
    from hookgen.trying.trial import Trial

    subjects = {
        kind: text
        for kind, text in (("shell", shell), ("edit", write), ("read", read))
        if text is not None
    }
    if len(subjects) + (prompt is not None) + (payload is not None) > 1:
        raise UsageError("Give only one of --shell, --write, --read, --prompt and --payload.")
    project = project_of(script)
    fields: Json = {name: _value(text) for name, text in pairs(field, "--field").items()}
    fields |= {} if prompt is None else {"prompt": prompt}
    kind, subject = next(iter(subjects.items()), (None, ""))
    with tempfile.TemporaryDirectory() as state:
        trial = Trial(project, script, project.root, Path(state), timeout)
        if payload is None:
            verdicts = trial.run_all(
                Call(event, kind, subject, result, fields), host or [], spelling
            )
        else:
            verdicts = trial.run_sample(read_json(payload), shown(payload), event, host or [])
    if as_json:
        print_json([_as_json(verdict) for verdict in verdicts])
    else:
        print(f"{verdicts[0].event} in {shown(script)}\n")
        _print_verdicts(verdicts, verbose)
    wrong = [verdict.host for verdict in verdicts if expect and not verdict.meets(expect.value)]
    if expect and wrong:
        raise HookgenError(f"Expected {expect.value}, which {', '.join(wrong)} would not do.")


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text


def _as_json(verdict: "Verdict") -> Json:
    names = ("host", "event", "action", "reason", "effects", "ignored", "warnings", "payload")
    return {**{name: getattr(verdict, name) for name in names}, **vars(verdict.outcome)}


def _details(verdict: "Verdict") -> list[str]:
    effects = [
        f"{name}: {v if isinstance(v, str) else json.dumps(v)}"
        for name, v in verdict.effects.items()
    ]
    said = [
        text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}..."
        for text in (verdict.reason, *effects)
    ]
    told = [warning for warning in verdict.warnings if warning not in verdict.reason]
    details = [
        *filter(None, said),
        *(f"ignored: {cause}" for cause in verdict.ignored),
        *(f"warning: {w}" for w in told),
    ]
    return details or ["" if verdict.obeyed else "no opinion"]


def _print_verdicts(verdicts: list["Verdict"], verbose: bool) -> None:
    rows = [["HOST", "WOULD", "WHY"]]
    for verdict in verdicts:
        first, *rest = _details(verdict)
        rows += [[verdict.host, verdict.action, first], *(["", "", line] for line in rest)]
    print_table(rows)
    for verdict in verdicts if verbose else ():
        print(f"\n{verdict!r}")


@commands.command()
def record(
    off: Annotated[
        bool, typer.Option("--off", help="Stop recording, and keep what there is.")
    ] = False,
    clear: Annotated[
        bool, typer.Option("--clear", help="Stop recording, and delete it all.")
    ] = False,
    max_mb: Annotated[
        float, typer.Option(help="Past this size the oldest calls go.", min=0.001, max=1e6)
    ] = 20,
    folder: Folder = None,
    user: ForUser = False,
) -> None:
    """Keep real payloads and answers, for `replay`. Only you can read them."""
    import shutil

    from hookgen.trying.recordings import recorded_files, start_recording, switch

    project = find_project(folder, user=user)
    if not project.is_installed:
        raise HookgenError(
            f"No hooks are installed in {shown(project.folder)}. Run `hookgen new` first."
        )
    place = switch(project).parent
    if clear and place.exists():
        shutil.rmtree(place)
    if off or clear:
        switch(project).unlink(missing_ok=True)
        print(
            f"Recording is off. {shown(place)} holds "
            f"{counted(len(recorded_files(project)), 'call')}."
        )
    else:
        start_recording(project, max_mb)
        print(f"Recording to {shown(place)}, which git ignores. Stop with `hookgen record --off`.")


@commands.command()
def replay(
    files: Annotated[
        list[Path] | None, typer.Argument(help="Recordings. Default: all of them.")
    ] = None,
    folder: Folder = None,
    user: ForUser = False,
    as_json: AsJson = False,
) -> None:
    """Run recorded calls through today's scripts. Exits 1 if a decision changed."""
    from hookgen.trying import recordings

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
                "then": _as_json(c.then),
                "now": _as_json(c.now),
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
