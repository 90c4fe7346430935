"""Starts each of our registered commands as its host would, and checks the answer."""

import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from hookgen.checks.findings import Finding
from hookgen.errors import HookgenError
from hookgen.project.locating import LAUNCHER, Project
from hookgen.reading import Json, read_text
from hookgen.registration.configs import open_config
from hookgen.registration.entries import Target
from hookgen.registration.syncing import entries_of
from hookgen.schema.model import Event, Host
from hookgen.trying.calls import Call, payload_for
from hookgen.trying.running import rehearsal_environment, run_process
from hookgen.trying.verdicts import Verdict, judge

_FAILURE = re.compile(r"The hook (.+?)(?:, (line \d+),)? (failed: .*|could not read .*)")


def rehearse(project: Project, target: Target) -> Iterator[tuple[str, list[Finding]]]:
    """For each command that was run: the host's name, and what was wrong."""
    try:
        config = open_config(target.path, read_text(target.path), target.hosts).value
    except HookgenError:  # reported with the file's other faults
        return
    for steps, entry in entries_of(config, project.root, {project.folder / LAUNCHER}):
        for host in target.hosts:
            names = (event for event, wire in host.wires.items() if wire.name == steps[1])
            if name := next(names, None):
                verdict = run_entry(project, host, project.schema.events[name], entry)
                yield host.name, list(_findings(project, target.path, str(steps[1]), verdict))


def command_of(host: Host, entry: Json, root: Path) -> list[str]:
    """The process that the host starts for an entry, on this machine."""
    usual = next(iter(host.config["commands"]))
    no_shell = host.config.get("no_shell", {})
    if no_shell.get("arguments") in entry:
        words = [entry[usual], *entry[no_shell["arguments"]]]
        return [word.replace(no_shell.get("root", "\0"), str(root)) for word in words]
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform)
    forms = host.config["commands"].items()
    key = next(
        (key for key, form in forms if key in entry and system and form.get("os") == system),
        usual,
    )
    if system == "windows" and (key != usual or shutil.which("bash") is None):
        return ["powershell", "-NoProfile", "-Command", entry[key]]
    return [
        "bash" if system == "windows" else host.loading.get("shell", "/bin/sh"),
        "-c",
        entry[key],
    ]


def run_entry(project: Project, host: Host, event: Event, entry: Json) -> Verdict:
    schema, form = project.schema, host.wires[event.name].forms[0]
    root = Path.cwd() if project.manifest.user else project.root
    cwd = project.folder if host.loading.get("follows_cd") else root / entry.get("cwd", "")
    payload = payload_for(schema, host, event, form, Call(), root)
    timeout = host.config["timeout"]
    seconds = entry.get(timeout["key"], 0) / timeout["per_second"] or 30
    with tempfile.TemporaryDirectory() as state:
        environment = rehearsal_environment(schema, host, root, Path(state)) | entry.get("env", {})
        outcome = run_process(command_of(host, entry, root), payload, cwd, environment, seconds)
    return judge(schema, host, event, form, payload, outcome)


def _findings(project: Project, config: Path, place: str, verdict: Verdict) -> Iterator[Finding]:
    hosts, outcome = (verdict.host,), verdict.outcome
    for failure in filter(None, map(_FAILURE.fullmatch, verdict.warnings)):
        name, line, cause = failure.groups()
        is_import = "ModuleNotFoundError" in cause or "ImportError" in cause
        fix = "Install it for this interpreter, or choose another with `hookgen install --python`"
        yield Finding(
            "missing-import" if is_import else "hook-failed",
            project.folder / name,
            line or "",
            f"On a sample {verdict.event} it {cause}",
            fix if is_import else f"See it with `hookgen try {name} -v`",
            hosts,
        )
    said = outcome.stderr.strip().rpartition("\n")[2]
    if outcome.status is None:
        yield Finding(
            "no-answer", config, place, "The command timed out", "Run `hookgen install`", hosts
        )
    elif (
        outcome.status
        and "exit" not in project.schema.hosts[verdict.host].wires[verdict.event].channel
    ):
        no_python = re.search("not found|No such file", said) and LAUNCHER not in said
        fix = "Install Python 3.9 or later, or choose one with `hookgen install --python`"
        kind, fix = (
            ("missing-interpreter", fix) if no_python else ("no-answer", "Run `hookgen install`")
        )
        yield Finding(kind, config, place, f"The command does not start: {said}", fix, hosts)
    elif verdict.is_malformed:
        problem = f"The host would ignore the answer: {verdict.ignored[0]}"
        fix = "See that the interpreter's wrapper prints nothing"
        yield Finding("no-answer", config, place, problem, fix, hosts)
