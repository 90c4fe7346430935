"""Checks that each required host starts the required hooks, in every session."""

from collections.abc import Iterator

from hookgen.check.diagnosis import Diagnosis
from hookgen.check.findings import Finding
from hookgen.install.wanted import config_path, general_scripts
from hookgen.project.location import Project
from hookgen.project.scripts import Script
from hookgen.runtime import MANIFEST
from hookgen.schema.model import Host
from hookgen.sources.pins import Pin

# Faults that keep every host from the hooks, although they name none.
_OF_EVERY_HOST = ("cannot-install", "stale-copy", "git-ignored", "git-attributes")
# Faults of a host that can belong to someone else's entry in the same config.
_OF_OTHER_ENTRIES = ("matcher", "skipped-event", "wrong-place")


def unserved_scripts(project: Project, pin: Pin, scripts: list[Script]) -> Iterator[Finding]:
    """Those that run for one custom agent only, and the options that change how all of them run."""
    manifest, general = project.folder / MANIFEST, general_scripts(project, scripts)
    for script in (script for script in scripts if script not in general):
        problem = f"This hook of {pin.name} is registered only for a custom agent"
        fix = "Undo that with `hookgen uninstall --agent`, then run `hookgen install`"
        yield Finding("agent-only", script.path, "", problem, fix)
    for option in ("python", "env", "schema"):
        if getattr(project.manifest, option):
            problem = f"The hooks of {pin.name} run with this repository's own --{option}"
            yield Finding("own-option", manifest, option, problem, "", is_note=True)


def host_findings(
    host: Host, project: Project, required: list[tuple[Project, list[Script]]], diagnosis: Diagnosis
) -> Iterator[Finding]:
    """`required` has the scripts of each source. With none, any entry of hookgen's will do."""

    def fault(place: Project, problem: str, fix: str) -> Finding:
        path = config_path(place, host) or place.folder
        return Finding("missing-host", path, "", problem, fix, (host.name,))

    install = f"Run `hookgen install --host {host.name}`"
    lacking = [one for one, _ in required if host.name not in {h.name for h in one.hosts}]
    for one in lacking or ([] if host.name in diagnosis.started else [project]):
        yield fault(one, "This host is required, but has no entry for the hooks", install)
    for one, scripts in required:
        events = {handler.event.name for script in scripts for handler in script.handlers}
        if events and events.isdisjoint(host.wires):
            yield fault(one, "This host is required, but has none of the source's events", "")
    for finding in diagnosis.findings:
        is_its_own = host.name in finding.hosts and finding.kind not in _OF_OTHER_ENTRIES
        if not finding.is_note and (is_its_own or finding.kind in _OF_EVERY_HOST):
            yield finding
