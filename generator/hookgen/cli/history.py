"""Runs `hookgen replay --history`, and prints its progress and its report."""

import json
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from hookgen.cli.printing import counted, print_table, printable, warn
from hookgen.errors import HookgenError, shown
from hookgen.history.judging import judge_calls
from hookgen.history.locations import ProjectFolders, transcript_files, transcripts_folder
from hookgen.history.store import Judgement, Store
from hookgen.history.summary import Summary
from hookgen.history.transcripts import TranscriptReader
from hookgen.project.location import Project
from hookgen.runtime import TOOL_EVENT, iso_time, local_time
from hookgen.schema.model import Host, Transcripts

_LONGEST_EXAMPLE = 100


def replay_history(project: Project, seconds: float | None, *, user: bool, as_json: bool) -> None:
    """`seconds` is how far back to go. A user's own hooks get the calls of every project."""
    if not project.folder.is_dir():
        raise HookgenError(f"There are no hooks in {shown(project.folder)}. Run `hookgen new`.")
    folders = ProjectFolders() if user else ProjectFolders.around(project.root)
    with tempfile.TemporaryDirectory() as scratch, closing(Store(Path(scratch))) as store:
        with _progress_bar() as progress:
            for host, layout in _hosts_with_transcripts(project):
                reader = TranscriptReader(host, layout, folders)
                task = progress.add_task(f"Reading transcripts of {host.title}", total=None)
                for path in transcript_files(layout):
                    store.add(host.name, reader.read(path))
                    progress.advance(task)
                progress.remove_task(task)
            if seconds:
                store.forget_before(time.time() - seconds)
            counts = store.calls_by_host()
            task = progress.add_task("Judging calls", total=sum(counts.values()))
            for name in counts:
                for one in judge_calls(project, project.schema.hosts[name], store, Path(scratch)):
                    store.add_judgement(one)
                    progress.advance(task)
        summary = Summary()
        for one in store.judgements():
            summary.add(one)
        if as_json:
            _print_json_list(store.judgements())
        elif counts:
            _print_rules(summary)
            _print_totals(project, summary, counts)
        if not counts:
            _say_where_it_looked(project, is_limited=bool(seconds))
        _warn_of_gaps(summary, store)


def _hosts_with_transcripts(project: Project) -> list[tuple[Host, Transcripts]]:
    hosts = project.schema.hosts.values()
    return [(one, one.transcripts) for one in hosts if one.transcripts and TOOL_EVENT in one.wires]


def _progress_bar() -> Progress:
    """It is shown on a terminal only. The tool's own stderr would spell out its control codes."""
    console = Console(file=getattr(sys.stderr, "unfiltered", sys.stderr))
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=console, transient=True, disable=not sys.stderr.isatty())


def _print_json_list(calls: Iterator[Judgement]) -> None:
    """An item at a time, since the list may be long."""
    print("[", end="")
    for index, call in enumerate(calls):
        item = {"time": iso_time(call.time), "host": call.host, "tool_name": call.tool_name}
        verdict = {"command": call.command, "decision": call.decision, "rule": call.rule}
        print("," * bool(index), "\n  ", json.dumps(item | verdict), sep="", end="")
    print("\n]")


def _print_rules(summary: Summary) -> None:
    """The rule that stops the most comes first."""
    for rule, count in sorted(summary.rules.items(), key=lambda one: -one[1].decisions.total()):
        kinds = ", ".join(f"{word}: {number}" for word, number in count.decisions.most_common())
        total = counted(count.decisions.total(), "call")
        print(f"{printable(rule)} would have stopped {total} ({kinds})")
        examples = reversed(count.examples.values())
        print_table([["", local_time(one.time), one.host, _example(one)] for one in examples])
        print()


def _example(call: Judgement) -> str:
    text = printable(call.command or f"{call.tool_name} {call.subject}")
    return text if len(text) <= _LONGEST_EXAMPLE else f"{text[:_LONGEST_EXAMPLE]}..."


def _print_totals(project: Project, summary: Summary, counts: dict[str, int]) -> None:
    hosts = ", ".join(f"{project.schema.hosts[name].title}: {n}" for name, n in counts.items())
    decided = summary.decisions
    print(
        f"Of {counted(decided.total(), 'call')} ({hosts}), today's hooks would deny "
        f"{decided['deny'] + decided['stop']}, ask about {decided['ask']} and warn about "
        f"{decided['warn']}."
    )
    print("The hooks saw the checkout as it is now, not as it was at the time of each call.")


def _say_where_it_looked(project: Project, *, is_limited: bool) -> None:
    layouts = _hosts_with_transcripts(project)
    places = ", ".join(
        f"{host.title} in {transcripts_folder(one) / one.files[0].partition('*')[0]}"
        for host, one in layouts
    )
    when = " in that time" * is_limited
    warn(
        f"No past call was found for this project{when}. These hosts' transcripts were searched: "
        f"{places}."
    )


def _warn_of_gaps(summary: Summary, store: Store) -> None:
    for cause, count, place in store.unread():
        noun, words = cause.value
        warn(f"Not read: {counted(count, noun)} {words}. The first is {printable(place)}.")
    for script, count in summary.failures.most_common():
        first = printable(summary.first_failures[script])
        warn(f"{printable(script)} failed on {counted(count, 'call')}. The first time: {first}")
    if summary.not_run:
        names = printable(", ".join(sorted(summary.not_run)))
        warn(f"Adopted hooks can't tell a replay from a real call, so these were not run: {names}.")
    for notice in sorted(summary.notices):
        warn(printable(notice))
