"""Turns recording on and off, and runs what was recorded through today's scripts."""

import json
import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from hookgen.errors import HookgenError, shown
from hookgen.files.json_text import Json, read_json
from hookgen.install.entries import launcher_arguments
from hookgen.install.wanted import general_scripts
from hookgen.project.location import Project
from hookgen.project.scanner import scan
from hookgen.runtime import RECORDING_SWITCH, WARNING_PREFIX, spelt_event
from hookgen.schema.model import Event, Host
from hookgen.schema.tables import catalog_table
from hookgen.simulator.calls import decoded
from hookgen.simulator.process import Outcome, rehearsal_environment, run_process
from hookgen.simulator.recording_format import checked_recording
from hookgen.simulator.trial import launcher_command
from hookgen.simulator.verdicts import Verdict, judge

_NOTICE = re.compile(f"(Tell the user: )?{WARNING_PREFIX}")
_LONGEST_REPLAY = 86_400  # the launcher keeps its own deadline


def switch(project: Project) -> Path:
    return project.folder / RECORDING_SWITCH


def recorded_files(project: Project) -> list[Path]:
    return sorted(switch(project).parent.glob("*.json"))


def start_recording(project: Project, megabytes: float) -> None:
    folder = switch(project).parent
    folder.mkdir(mode=0o700, exist_ok=True)
    folder.chmod(0o700)
    (folder / ".gitignore").write_text("*\n")
    switch(project).write_text(json.dumps({"max_bytes": int(megabytes * (1 << 20))}))


@dataclass(frozen=True)
class Replayed:
    path: Path
    subject: str  # the command, the paths or the prompt
    then: Verdict
    now: Verdict

    @property
    def changed(self) -> bool:
        """Reasons and context often hold a time or a line number, so their wording is no change."""
        return _decision(self.then) != _decision(self.now)


def _decision(verdict: Verdict) -> tuple[str, Json]:
    worded = ("additional_context", "system_message")
    return verdict.action, {
        name: name in worded or value
        for name, value in verdict.effects.items()
        if not (name in worded and _is_only_notices(str(value)))
    }


def _is_only_notices(text: str) -> bool:
    """The launcher gives each notice once a session, so a replay may give it at another call."""
    return all(_NOTICE.match(line) for line in text.splitlines() if line.strip())


def replay(project: Project, paths: list[Path]) -> Iterator[Replayed]:
    """In the order of recording, with session state of its own."""
    schema = project.schema
    scripts = general_scripts(project, scan(schema, project.folder))
    with tempfile.TemporaryDirectory() as state:
        for path in paths:
            call = checked_recording(read_json(path), shown(path))
            host, event = schema.hosts.get(call["host"]), schema.events.get(call["event"])
            if host is None or event is None or event.name not in host.wires:
                continue  # an event that the schema lacks has no decision to compare
            answer = call.get("answer") or ""
            stdout = answer if isinstance(answer, str) else json.dumps(answer)
            then = Outcome(call.get("status", 0), stdout, call.get("stderr", ""))
            own = [script for script in scripts if script.handlers_of(event)]
            command = [
                *launcher_command(project, project.folder),
                *launcher_arguments([host.name], event, own),
            ]
            environment = rehearsal_environment(schema, host, project.root, Path(state), "replay")
            now = run_process(command, call["payload"], project.root, environment, _LONGEST_REPLAY)
            subject = _subject(project, host, event, call["payload"])
            yield Replayed(
                path,
                subject,
                *(_judged(project, host, event, call["payload"], o) for o in (then, now)),
            )


def _subject(project: Project, host: Host, event: Event, payload: Json) -> str:
    try:
        values, tool = decoded(project.schema, host, event, payload)
    except HookgenError:
        return ""
    return tool.command or " ".join(tool.paths) or tool.name or str(values.get("prompt", ""))


def _judged(project: Project, host: Host, event: Event, payload: Json, outcome: Outcome) -> Verdict:
    spelt = spelt_event(catalog_table(project.schema), payload)
    form = host.wires[event.name].form_named(spelt)
    return judge(project.schema, host, event, form, payload, outcome)
