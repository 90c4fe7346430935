"""Checks that a repository still enforces the sources, on the hosts, that it is required to."""

from dataclasses import dataclass, field

from hookgen.check.diagnosis import Diagnosis
from hookgen.check.findings import Finding, merged
from hookgen.check.required.copies import compare_with_source, shadowing_files
from hookgen.check.required.entries import host_findings, unserved_scripts
from hookgen.check.required.overrides import Override, overridden_settings, weakened_rules
from hookgen.check.sources import source_findings
from hookgen.errors import HookgenError
from hookgen.project.location import Project
from hookgen.project.scanner import scan_leniently
from hookgen.project.scripts import Script
from hookgen.schema.model import Host
from hookgen.sources.address import typed_address
from hookgen.sources.lookup import is_at
from hookgen.sources.pins import Pin, pins_in


@dataclass
class RequiredSource:
    required: str  # as it was typed, without a login
    project: Project
    pin: Pin | None = None
    is_current: bool | None = None  # whether its ref is still at the pin. None if that is unknown
    scripts: list[Script] = field(default_factory=list)
    overrides: list[Override] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    @property
    def is_met(self) -> bool:
        return all(finding.is_note for finding in self.findings)


@dataclass
class Requirements:
    sources: list[RequiredSource]
    hosts: dict[str, bool]  # whether each has working entries


def check_requirements(
    projects: list[Project], words: list[str], hosts: list[Host], diagnosis: Diagnosis
) -> Requirements:
    """What is wrong is added to the diagnosis."""
    sources = [source for word in dict.fromkeys(words) for source in _sources(projects, word)]
    found = [finding for source in sources for finding in source.findings]
    working = {}
    for host in hosts:
        scripts = [(one.project, one.scripts) for one in sources if one.pin]
        faults = list(host_findings(host, projects[0], scripts, diagnosis))
        working[host.name] = not faults
        found += faults
    diagnosis.findings = merged([*diagnosis.findings, *found])
    return Requirements(sources, working)


def _sources(projects: list[Project], word: str) -> list[RequiredSource]:
    """A word with a slash or a colon is an address, so no other source can take it as a name."""
    typed = typed_address(projects[0], word)
    shown = word if typed.is_local else typed.stored
    pins: list[tuple[Project, Pin]] = []
    found: list[Finding] = []
    for project in projects:
        try:
            pins += [(project, pin) for pin in pins_in(project.folder)]
        except HookgenError:
            found += source_findings(project.folder)
    named = [(project, pin) for project, pin in pins if pin.name == word.lower()]
    if matching := named or [(project, pin) for project, pin in pins if is_at(project, pin, word)]:
        return [
            _examined(RequiredSource(shown, project, pin), pin, word) for project, pin in matching
        ]
    others = ", ".join(f"{pin.name} ({pin.source})" for _, pin in pins)
    problem = (
        f"The required source {shown} has not been added to this repository"
        + f". These are: {others}" * bool(others)
    )
    fix = "Add it with `hookgen add`, or restore its pin from git"
    found.append(Finding("missing-source", projects[0].folder, "", problem, fix))
    return [RequiredSource(shown, projects[0], findings=found)]


def _examined(source: RequiredSource, pin: Pin, word: str) -> RequiredSource:
    project = source.project
    everything = [script for script, _ in scan_leniently(project.schema, project.folder)]
    source.scripts = [script for script in everything if script.path.name in pin.files]
    source.is_current, source.findings = compare_with_source(project, pin, word)
    source.findings += shadowing_files(project, pin)
    source.findings += unserved_scripts(project, pin, source.scripts)
    source.findings += weakened_rules(project, pin, everything)
    source.overrides = overridden_settings(project, pin)
    return source
