"""Starts each of our registered commands as its host would, and checks the answer."""

import json
import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hookgen.check.entries import scripts_served
from hookgen.check.findings import Finding
from hookgen.configs.entries import entries_of
from hookgen.errors import HookgenError, shown
from hookgen.files.json_text import Json
from hookgen.files.text import read_text
from hookgen.install.formats import open_config
from hookgen.install.plan import Plan
from hookgen.install.wanted import WantedConfig
from hookgen.project.location import Project
from hookgen.runtime import (
    LAUNCHER,
    MANIFEST,
    WRAPPER,
    denies_at_start,
    fill,
    in_windows_shell,
    read_modes,
    windows_shell,
)
from hookgen.schema.model import Event, Host
from hookgen.schema.support import UNVERIFIED, WORKS, support
from hookgen.schema.tables import event_table
from hookgen.simulator.calls import Call, payload_for
from hookgen.simulator.interpreter import chosen_python, hosts_path, if_it_starts, working_python
from hookgen.simulator.process import rehearsal_environment, run_process
from hookgen.simulator.verdicts import Verdict, judge

_SYSTEMS = {"win32": "windows", "darwin": "macos"}
# The programs that an entry looks for on the PATH, and what shows that it does.
_PROGRAMS = {"git": re.compile(r"^\(?git "), "sh": re.compile(r"""^(?!\(?git ).* sh ["$]""")}


def rehearse(plan: Plan, target: WantedConfig) -> Iterator[tuple[str, list[Finding]]]:
    """For each command that was run: the host's name, and what was wrong."""
    project = plan.project
    try:
        config = open_config(target.path, read_text(target.path), target.hosts).value
    except HookgenError:  # reported with the file's other faults
        return
    for steps, entry in entries_of(
        config, project.root, {project.folder / LAUNCHER}, target.subfolder
    ):
        for host in target.hosts:
            names = (event for event, wire in host.wires.items() if wire.name == steps[1])
            if name := next(names, None):
                event, place = project.schema.events[name], str(steps[1])
                if missing := list(_missing_programs(target.path, host, entry)):
                    yield host.name, missing
                    continue
                verdict = run_entry(project, host, event, entry, target.subfolder)
                findings = list(_findings(project, target.path, place, verdict))
                if not findings and _must_deny(plan, target, host, event):
                    # Every guard denies a payload that it can't read, whatever its own rules are.
                    verdict = run_entry(project, host, event, entry, target.subfolder, garbled=True)
                    findings += _lost_deny(target.path, place, event, verdict)
                yield host.name, findings


def skipped_python(project: Project) -> Iterator[Finding]:
    """The hooks run, but on another Python. That is a fault if the project chose one."""
    chosen, other = chosen_python(project), working_python(project)
    if other and not if_it_starts(chosen, project):
        problem = (
            f"{shlex.join(chosen)} does not start, or is older than 3.9. "
            f"The hooks run on {other[0]} instead, which may lack what they import"
        )
        fix = "Repair it, or choose another with `hookgen install --python`"
        path, is_note = project.folder / MANIFEST, not project.manifest.python
        yield Finding("missing-interpreter", path, "", problem, fix, is_note=is_note)


def _missing_programs(config: Path, host: Host, entry: Json) -> Iterator[Finding]:
    line = _line_of(host, entry, sys.platform)
    for program, sign in _PROGRAMS.items():
        if sign.search(line) and not shutil.which(program, path=hosts_path()):
            problem = f"hookgen's entry starts {program}, which is not on the PATH"
            fix = f"Install {program}, or run `hookgen install --no-shell`"
            yield Finding("missing-program", config, "", problem, fix, (host.name,))


def _must_deny(plan: Plan, target: WantedConfig, host: Host, event: Event) -> bool:
    """Whether the entry runs a script that denies when it fails, and the host obeys that."""
    table = event_table(plan.project.schema, event)
    modes = read_modes(str(plan.project.folder))
    scripts = [
        script
        for script in scripts_served(plan, target, event)
        if modes.of_whole(script.path.name) not in ("off", "warn")
    ]
    policies = {handler.on_error for script in scripts for handler in script.handlers_of(event)}
    if not any(denies_at_start(table, policy) for policy in policies):
        return False
    # A host that obeys only in part, or gets an equivalent, may rightly let the sample through.
    obeyed = (WORKS, *UNVERIFIED.values())
    return any(
        support(host, event, name, event.denial["answer"][name]).level in obeyed
        for name in _refusing_fields(event)
    )


def _refusing_fields(event: Event) -> set[str]:
    return event.denial.get("answer", {}).keys() - event.reasons.keys()


def _lost_deny(config: Path, place: str, event: Event, verdict: Verdict) -> Iterator[Finding]:
    if verdict.action == "run" and _refusing_fields(event).isdisjoint(verdict.obeyed):
        why = "".join(f" {sentence}" for sentence in verdict.ignored[:1])
        problem = f"A guard's deny does not reach the host through this entry.{why}"
        fix = (
            "If the entry was edited, run `hookgen install --force`. If a wrapper script starts "
            "Python, make sure that the script passes on the output and the exit status"
        )
        yield Finding("lost-deny", config, place, problem, fix, (verdict.host,))


def _line_of(host: Host, entry: Json, system: str) -> str:
    wanted, forms = _SYSTEMS.get(system), host.config.commands
    keys = [key for key, form in forms.items() if form.os == wanted and not form.for_others]
    keys += [] if wanted == "windows" else host.loading.command_keys
    return str(next((entry[key] for key in (*keys, next(iter(forms))) if key in entry), ""))


def command_of(
    host: Host, entry: Json, start: Path, payload_file: Path, system: str = sys.platform
) -> list[str]:
    """The process that the host starts for an entry: its own key, in its own shell."""
    usual = next(iter(host.config.commands))
    no_shell = host.config.no_shell
    if no_shell and no_shell.arguments in entry:
        words = [entry[usual], *entry[no_shell.arguments]]
        return [word.replace(no_shell.root or "\0", str(start)) for word in words]
    line = _line_of(host, entry, system)
    if system != "win32":
        return [host.loading.shell, "-c", line]
    file = "'" + str(payload_file).replace("'", "''") + "'"
    wrapped = fill(host.loading.windows_wrapper, {"command": line, "payload_file": file})
    return in_windows_shell(windows_shell(host.loading.windows_shells), line, wrapped)


def _bridged_command(project: Project, entry: Json) -> list[str]:
    """The process that a bridge starts. Its own code is checked by its digest."""
    launcher, *arguments = map(str, entry.get("arguments", [""]))
    python = working_python(project) or chosen_python(project)
    return [*python, str(project.root / launcher), *arguments]


def run_entry(
    project: Project,
    host: Host,
    event: Event,
    entry: Json,
    subfolder: str,
    *,
    garbled: bool = False,
) -> Verdict:
    schema, form = project.schema, host.wires[event.name].forms[0]
    start = Path.cwd() if project.manifest.user else project.root / subfolder
    cwd = project.folder if host.loading.follows_cd else start / (entry.get("cwd") or "")
    payload = payload_for(schema, host, event, form, Call(), start)
    sent: Any = [payload] if garbled else payload
    timeout = host.config.timeout
    limit = entry.get(timeout.key)
    seconds = limit / timeout.per_second if isinstance(limit, int | float) and limit else 30
    with tempfile.TemporaryDirectory() as state:
        payload_file = Path(state, "payload.json")
        payload_file.write_text(json.dumps(sent))
        environment = rehearsal_environment(schema, host, start, Path(state)) | entry.get("env", {})
        command = (
            _bridged_command(project, entry)
            if host.config.bridge
            else command_of(host, entry, start, payload_file)
        )
        outcome = run_process(command, sent, cwd, environment, seconds)
    return judge(schema, host, event, form, payload, outcome)


def _findings(project: Project, config: Path, place: str, verdict: Verdict) -> Iterator[Finding]:
    hosts, outcome = (verdict.host,), verdict.outcome
    for failure in outcome.failures:
        name, is_import = failure.script, failure.kind == "import"
        script = shlex.quote(shown(project.folder / name))
        fix = "Install it for this interpreter, or choose another with `hookgen install --python`"
        yield Finding(
            "missing-import" if is_import else "hook-failed",
            project.folder / name,
            f"line {failure.line}" if failure.line else "",
            f"On a sample {verdict.event} it {failure.what_happened}",
            fix if is_import else f"For the details, run `hookgen try {script} -v`",
            hosts,
        )
    # An entry that only watches hides its failure from the host, so the launcher's word is needed.
    said = outcome.stderr.strip().rpartition("\n")[2]
    is_older = not (project.folder / WRAPPER).exists()  # the launcher of 0.1.0 reports nothing
    if outcome.status is None:
        yield Finding(
            "no-answer", config, place, "The command timed out", "Run `hookgen install`", hosts
        )
    elif not outcome.has_answered and (outcome.status or not is_older):
        fix = "Install Python 3.9 or later, or choose one with `hookgen install --python`"
        kind, fix = (
            ("no-answer", "Run `hookgen install`")
            if working_python(project)
            else ("missing-interpreter", fix)
        )
        problem = f"The command does not start: {said}" if said else "The command gave no answer"
        yield Finding(kind, config, place, problem, fix, hosts)
    elif verdict.is_malformed:
        problem = f"The host would ignore the answer: {verdict.ignored[0]}"
        fix = "If a wrapper script starts Python, make sure that the script prints nothing"
        yield Finding("no-answer", config, place, problem, fix, hosts)
