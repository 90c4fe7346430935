"""Runs every check on a project."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from hookgen.check import installation
from hookgen.check.adopted import adopted_findings
from hookgen.check.checkouts import (
    unread_from_here,
    unread_in_a_worktree,
    worktrees_without_wrapper,
)
from hookgen.check.configs import ConfigFile, config_files_of, misplaced, switches
from hookgen.check.findings import Finding, merged, place_of
from hookgen.check.host_steps import hazards
from hookgen.check.node import without_echoes_of_a_missing_node
from hookgen.check.own_files import altered_by_git, cache_findings
from hookgen.check.packages import package_findings
from hookgen.check.personal import disabled_hooks, last_real_calls
from hookgen.check.rehearsal import rehearse, skipped_python
from hookgen.check.rule_files import rule_findings
from hookgen.check.settings import setting_findings, value_findings
from hookgen.check.sources import source_findings
from hookgen.check.windows import unfit_for_cmd
from hookgen.errors import FileError, HookgenError
from hookgen.install.plan import Plan, plan_install
from hookgen.install.wanted import WantedConfig, config_path
from hookgen.project.location import Project
from hookgen.project.scanner import scan
from hookgen.project.scripts import Script
from hookgen.schema.model import Host


@dataclass
class Diagnosis:
    findings: list[Finding] = field(default_factory=list)
    started: Counter[str] = field(default_factory=Counter)  # commands that answered well, by host
    trust: dict[str, str] = field(default_factory=dict)
    last_ran: dict[str, float | None] = field(default_factory=dict)  # for real, by host
    found_hooks: bool = False

    @property
    def has_faults(self) -> bool:
        return any(not finding.is_note for finding in self.findings)


def diagnose(projects: list[Project], only: list[Host]) -> Diagnosis:
    """`projects` are the folders of hooks under one root. `only` narrows it to some hosts."""
    project = projects[0]
    hosts = only or list(project.schema.hosts.values())
    names = {host.name for host in hosts}
    diagnosis = Diagnosis()
    findings: list[Finding] = []
    registered: list[WantedConfig] = []
    scripts: list[Script] = []
    for one in projects:
        found, configs, plan = _findings_on_our_files(one)
        in_rules = list(rule_findings(one.folder))
        # `install` refuses a rule file's first mistake, which need not be said twice.
        mistakes = {(f.file, f.place) for f in in_rules if f.kind == "bad-rule" and not f.is_note}
        found = [*in_rules, *(f for f in found if (f.file, f.place) not in mistakes)]
        scripts += plan.scripts
        findings += [*found, *setting_findings(one.folder), *source_findings(one.folder)]
        findings += value_findings(one)
        registered += configs
        for target in configs:
            chosen = replace(target, hosts=[host for host in target.hosts if host.name in names])
            for name, faults in rehearse(plan, chosen) if chosen.hosts else ():
                findings += faults
                diagnosis.started[name] += not faults
    readers: dict[Path, list[Host]] = {
        t.path: [h for h in hosts if h.name in {own.name for own in t.hosts}]
        for t in registered
        if t.path.exists()
    }
    for host in hosts:
        files = [] if project.manifest.user else config_files_of(project, host)
        for path in files:
            readers[path] = [h for h in hosts if h is host or h in readers.get(path, [])]
        mine = [path for path, those in readers.items() if host in those]
        findings += switches(project, host, mine) if mine else ()
        findings += () if project.manifest.user else misplaced(project, host)
        diagnosis.found_hooks |= bool(mine)
        if mine and host.config.trust:
            diagnosis.trust[host.name] = host.config.trust
    for path, those in readers.items():
        findings += ConfigFile(project, path, those).findings() if those else ()
    findings += disabled_hooks(projects)
    served = {host.name for target in registered if target.entries for host in target.hosts}
    diagnosis.last_ran = last_real_calls(project, (h.name for h in hosts if h.name in served))
    # An import that a sample call has failed on need not be foretold as well.
    seen = {(f.file, f.place) for f in findings if f.kind == "missing-import" and f.hosts}
    findings = [
        f
        for f in without_echoes_of_a_missing_node(findings, scripts)
        if f.hosts or f.kind != "missing-import" or (f.file, f.place) not in seen
    ]
    diagnosis.findings = merged(f for f in findings if not f.hosts or names & set(f.hosts))
    return diagnosis


def _findings_on_our_files(
    project: Project,
) -> tuple[list[Finding], list[WantedConfig], Plan]:
    """What is wrong with our files, the configs that should hold our entries, and the plan."""
    try:
        if not project.is_installed and not scan(project.schema, project.folder):
            return [], [], Plan(project)
        plan = plan_install(project)
    except HookgenError as error:
        usual = [
            WantedConfig(path, [h for h in project.hosts if config_path(project, h) == path])
            for path in _configs(project)
        ]
        return [_refusal(project, error)], usual, Plan(project)
    present = [one for one in plan.configs if one.path.exists()]
    return list(_planned_findings(plan)), present, plan


def _configs(project: Project) -> list[Path]:
    return sorted(
        {path for host in project.hosts if (path := config_path(project, host)) and path.exists()}
    )


def _refusal(project: Project, error: HookgenError) -> Finding:
    path, place, cause = (
        (error.path.absolute(), place_of(error), error.cause)
        if isinstance(error, FileError) and error.position
        else (project.folder, "", str(error))
    )
    return Finding(
        "cannot-install",
        path,
        place,
        f"`hookgen install` would refuse: {cause}",
        "Correct that, then run `hookgen install`",
    )


def _planned_findings(plan: Plan) -> Iterator[Finding]:
    yield from installation.staleness(plan)
    yield from installation.ignored_by_git(plan)
    yield from altered_by_git(plan)
    yield from cache_findings(plan)
    yield from installation.script_findings(plan)
    yield from hazards(plan)
    yield from skipped_python(plan.project)
    yield from package_findings(plan.project, plan.scripts)
    yield from adopted_findings(plan.project)
    yield from unread_in_a_worktree(plan)
    yield from worktrees_without_wrapper(plan)
    yield from unread_from_here(plan.project)
    yield from unfit_for_cmd(plan)
