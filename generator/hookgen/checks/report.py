"""Runs every check on a project."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from hookgen.checks import own
from hookgen.checks.findings import Finding, merged
from hookgen.checks.loading import ConfigFile, misplaced, own_files, switches
from hookgen.checks.rehearsal import rehearse
from hookgen.errors import HookgenError
from hookgen.project.locating import Project
from hookgen.project.scanning import scan
from hookgen.registration.entries import Target, config_path, targets
from hookgen.registration.plan import Plan, plan_install
from hookgen.schema.model import Host


@dataclass
class Report:
    findings: list[Finding] = field(default_factory=list)
    started: Counter[str] = field(default_factory=Counter)  # commands that answered well, by host
    trust: dict[str, str] = field(default_factory=dict)

    @property
    def has_faults(self) -> bool:
        return any(not finding.is_note for finding in self.findings)


def check(project: Project, only: list[Host]) -> Report:
    """`only` narrows it to some hosts."""
    hosts = only or list(project.schema.hosts.values())
    report = Report()
    findings, registered = _own_findings(project)
    for target in registered:
        chosen = Target(
            target.path, [host for host in target.hosts if host in hosts], target.is_agent
        )
        for name, faults in rehearse(project, chosen) if chosen.hosts else ():
            findings += faults
            report.started[name] += not faults
    readers: dict[Path, list[Host]] = {
        t.path: [h for h in t.hosts if h in hosts] for t in registered if t.path.exists()
    }
    for host in hosts:
        files = [] if project.manifest.user else own_files(project, host)
        for path in files:
            readers[path] = [h for h in hosts if h is host or h in readers.get(path, [])]
        mine = [path for path, those in readers.items() if host in those]
        findings += switches(project, host, mine) if mine else ()
        findings += () if project.manifest.user else misplaced(project, host)
        if mine and "trust" in host.config:
            report.trust[host.name] = host.config["trust"]
    for path, those in readers.items():
        findings += ConfigFile(project, path, those).findings() if those else ()
    names = {host.name for host in hosts}
    report.findings = merged(f for f in findings if not f.hosts or names & set(f.hosts))
    return report


def _own_findings(project: Project) -> tuple[list[Finding], list[Target]]:
    """What is wrong with our files, and the configs that should hold our entries."""
    try:
        if not project.is_installed and not scan(project.schema, project.folder):
            return [], []
        plan = plan_install(project)
    except HookgenError as error:
        usual = [
            Target(path, [h for h in project.hosts if config_path(project, h) == path])
            for path in _configs(project)
        ]
        return [_refusal(project, error)], usual
    return list(_planned_findings(plan)), [
        t for t in targets(project, plan.scripts) if t.path.exists()
    ]


def _configs(project: Project) -> list[Path]:
    return sorted(
        {path for host in project.hosts if (path := config_path(project, host)) and path.exists()}
    )


def _refusal(project: Project, error: HookgenError) -> Finding:
    placed = re.fullmatch(r"(.+?):(\d+(?::\d+)?): (.*)", str(error), re.DOTALL)
    path, place, cause = (
        (Path(placed[1]).absolute(), f"line {placed[2]}", placed[3])
        if placed
        else (project.folder, "", str(error))
    )
    return Finding(
        "cannot-install",
        path,
        place,
        f"`hookgen install` would refuse: {cause}",
        "Correct that, then run it",
    )


def _planned_findings(plan: Plan) -> Iterator[Finding]:
    yield from own.staleness(plan)
    yield from own.ignored_by_git(plan)
    yield from own.script_findings(plan)
