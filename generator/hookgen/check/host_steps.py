"""What people must do or know before a host runs their hooks as they were meant."""

from collections.abc import Iterator
from pathlib import Path

from hookgen.check.findings import Finding
from hookgen.configs.entries import entries_of
from hookgen.errors import HookgenError
from hookgen.files.json_text import Json
from hookgen.install.formats import open_config
from hookgen.install.plan import Plan
from hookgen.install.wanted import WantedConfig
from hookgen.project.git import ask_git
from hookgen.project.location import Project
from hookgen.project.scripts import OutputUse
from hookgen.runtime import LAUNCHER
from hookgen.schema.model import Host


def entries_by_event(project: Project, target: WantedConfig, text: str | None) -> dict[str, Json]:
    """The project's entries in one text of a config."""
    try:
        config = open_config(target.path, text, target.hosts).value if text else {}
    except HookgenError:  # a file with nothing in it yet
        config = {}
    ours = entries_of(config, project.root, {project.folder / LAUNCHER}, target.subfolder)
    return {str(steps[1]): entry for steps, entry in ours}


def _new_entries(plan: Plan) -> Iterator[tuple[WantedConfig, bool]]:
    """Each config in which the plan adds or changes an entry, and whether it had none before."""
    changes = {change.path: change for change in plan.changes}
    for target in plan.configs:
        if change := changes.get(target.path):
            old, new = (entries_by_event(plan.project, target, t) for t in (change.old, change.new))
            if any(old.get(event) != entry for event, entry in new.items()):
                yield target, not old


def new_steps(plan: Plan) -> Iterator[Finding]:
    """The steps that this plan makes necessary. A person's own hooks need no trust in a project."""
    for target, is_first in _new_entries(plan):
        for host in target.hosts:
            needs_trust = (
                is_first and host.config.skips_untrusted and not plan.project.manifest.user
            )
            if step := host.config.trust if needs_trust else host.config.approval:
                problem = f"{host.title} needs a step before it runs these hooks. {step}"
                yield Finding("host-step", target.path, "", problem, "", (host.name,), is_note=True)


def hazards(plan: Plan) -> Iterator[Finding]:
    """The answers that a host obeys, but with a side effect such as a hang."""
    for script in plan.scripts:
        for use in script.uses:
            for host in plan.project.hosts:
                for note in _hazards_of(use, host):
                    place, hosts = f"line {use.line}", (host.name,)
                    yield Finding("hazard", script.path, place, note, "", hosts, is_note=True)


def _hazards_of(use: OutputUse, host: Host) -> Iterator[str]:
    wire = host.wires.get(use.event.name)
    for name, caveat in wire.caveats.items() if wire else ():
        verb = use.event.verbs.get(name)
        is_given = verb.sets.items() <= use.values.items() if verb else name in use.values
        if caveat.is_hazard and is_given:
            yield caveat.note


def new_hazards(plan: Plan) -> Iterator[Finding]:
    """Those on a host that was just added, or in a script that is not yet committed as it is."""
    added = {h.name for target, is_first in _new_entries(plan) if is_first for h in target.hosts}
    for finding in hazards(plan):
        if added.intersection(finding.hosts) or not _is_committed(finding.file):
            yield finding


def _is_committed(path: Path) -> bool:
    committed = ask_git(path.parent, "rev-parse", "--verify", "--quiet", f"HEAD:./{path.name}")
    return bool(committed) and committed == ask_git(path.parent, "hash-object", "--", path.name)
