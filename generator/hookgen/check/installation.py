"""Checks hookgen's own files and scripts, without running them."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from hookgen.check.checkouts import unread_in_a_worktree, worktrees_without_wrapper
from hookgen.check.configs import shape_faults, switches
from hookgen.check.entries import disabled_entries, edited_entries
from hookgen.check.findings import Finding, merged
from hookgen.check.host_steps import entries_by_event, new_hazards, new_steps
from hookgen.check.inputs import input_findings
from hookgen.check.node import node_findings
from hookgen.check.own_files import altered_by_git
from hookgen.check.recipes import recipe_findings
from hookgen.check.results import acts_before_the_call, uncovered_results
from hookgen.check.sources import source_findings
from hookgen.check.windows import unfit_for_cmd
from hookgen.errors import FileError, did_you_mean
from hookgen.files.text import read_text
from hookgen.install.formats import open_config
from hookgen.install.plan import Plan
from hookgen.install.wanted import WantedConfig
from hookgen.own_files.committed import own_paths
from hookgen.project.gaps import gaps_in, loses_a_decision
from hookgen.project.git import ask_git
from hookgen.project.location import Project
from hookgen.project.manifest import ALL_SCRIPTS
from hookgen.project.passed_over import passed_over
from hookgen.project.scanner import flawed_files
from hookgen.project.scripts import DeclaredHandler, OutputUse, Script
from hookgen.runtime import ARCHIVE, MANIFEST, ToolKind
from hookgen.schema.model import Host
from hookgen.schema.tables import catalog_table
from hookgen.sources.pins import pins_in

_PRE_COMMITS_LIMIT = 500 << 10
_INSTALL = "Run `hookgen install`"
_KINDS = get_args(ToolKind)


def staleness(plan: Plan) -> Iterator[Finding]:
    if stale := plan.own_changes:
        more = f", as are {len(stale) - 1} more" if stale[1:] else ""
        problem = f"This file of hookgen's is missing or out of date{more}"
        yield Finding("stale-copy", stale[0].path, "", problem, _INSTALL)
    yield from recipe_findings(plan)
    for skill in plan.skills:
        yield Finding("stale-copy", skill.path, "", "The skill is stale", _INSTALL, is_note=True)
    upgraded = {path for recipe in plan.recipes for path in recipe.texts}
    upgraded |= {skill.path for skill in plan.skills}
    for change in (one for one in plan.changes if one.path not in upgraded):
        target = next((target for target in plan.configs if target.path == change.path), None)
        names = tuple(host.name for host in target.hosts) if target else ()
        absent = _unregistered(plan, target, change.old) if target else []
        for script in absent:
            place = f"line {script.handlers[0].line}"
            yield Finding(
                "unregistered", script.path, place, "A handler is not registered", _INSTALL, names
            )
        if not absent and change not in plan.own_changes:
            yield Finding(
                "stale-entry",
                change.path,
                "",
                "hookgen's entries in this file are out of date",
                _INSTALL,
                names,
            )


def _unregistered(plan: Plan, wanted: WantedConfig, text: str | None) -> list[Script]:
    """The scripts that handle an event for which this config has no entry."""
    project = plan.project
    lacking = wanted.entries.keys() - entries_by_event(project, wanted, text).keys()
    events = {project.schema.wire_names().get(key, key) for key in lacking}
    names = {name for name, event in wanted.serves if event in events}
    served = (script for script in plan.scripts if script.path.name in names)
    return [one for one in served if any(handler.event.name in events for handler in one.handlers)]


def dropped_configs(plan: Plan) -> Iterator[Finding]:
    """Configs that hold our entries in vain, because of something else in them."""
    for target in plan.configs:
        if target.entries and target.path.exists():
            editor = open_config(target.path, read_text(target.path), target.hosts)
            for host in target.hosts:
                for steps, fault in shape_faults(host, host.config.file, editor.value):
                    if fault.drops == "file":
                        effect = "the host ignores the whole file, including hookgen's entries"
                        problem = f"{fault.cause}, so {effect}"
                        yield Finding(
                            "dropped-file",
                            target.path,
                            f"line {editor.line(steps)}",
                            problem,
                            fault.fix,
                            (host.name,),
                        )


def too_large_for_pre_commit(plan: Plan) -> Iterator[Finding]:
    """Its usual check of added files would refuse the first commit, and not say why."""
    config, archive = plan.project.root / ".pre-commit-config.yaml", plan.project.folder / ARCHIVE
    text = config.read_bytes() if config.is_file() and archive.is_file() else b""
    is_checked = b"check-added-large-files" in text and not re.search(rb"maxkb|\.pyz", text)
    if is_checked and archive.stat().st_size > _PRE_COMMITS_LIMIT:
        problem = f"check-added-large-files refuses a new file over 500 KB, such as {ARCHIVE}"
        fix = "In pre-commit's config, give that hook `exclude: hookgen\\.pyz$`"
        yield Finding("pre-commit", config, "", problem, fix, is_note=True)


def ignored_by_git(plan: Plan) -> Iterator[Finding]:
    project = plan.project
    if project.manifest.user:
        return
    paths = [t.path for t in plan.configs if t.entries] + [script.path for script in plan.scripts]
    paths += [project.folder / MANIFEST, *own_paths(project.folder)]
    with contextlib.suppress(FileError):  # a damaged pin has a finding of its own
        for pin in pins_in(project.folder):
            paths += [project.folder / name for name in (pin.record, *pin.files)]
    names = [project.relative(path) for path in dict.fromkeys(paths) if path.resolve() == path]
    given = "\0".join(names).encode()
    rules = ask_git(project.root, "check-ignore", "--stdin", "-z", "--verbose", given=given)
    parts = rules.decode(errors="replace").split("\0")
    by_rule: dict[tuple[str, ...], list[str]] = {}
    for start in range(0, len(parts) - 3, 4):
        by_rule.setdefault(tuple(parts[start : start + 3]), []).append(parts[start + 3])
    for (source, line, pattern), ignored in by_rule.items():
        if not pattern.startswith("!"):
            more = f" and {len(ignored) - 1} more" if ignored[1:] else ""
            problem = (
                f"{pattern} makes git ignore {ignored[0]}{more}, so the hooks won't work in a clone"
            )
            yield Finding(
                "git-ignored",
                project.root / Path(source),
                f"line {line}",
                problem,
                "Narrow the pattern, or `git add --force` them",
            )


def script_findings(plan: Plan) -> Iterator[Finding]:
    project = plan.project
    for script in plan.scripts:
        yield from _in_script(project, script)
    yield from node_findings(plan.scripts)
    yield from passed_over_findings(plan)
    for path, flaw in flawed_files(project.schema, project.folder).items():
        problem = f"This file does not run as a hook, because {flaw}"
        yield Finding("unregistered", path, "", problem, "Fix it, or move it out of this folder")
    yield from edited_entries(plan)
    yield from disabled_entries(plan)
    present = {ALL_SCRIPTS, *(script.path.name for script in plan.scripts)}
    for agent, names in project.manifest.agents.items():
        for name in sorted(set(names) - present):
            problem = (
                f"This agent's script {name} is missing. If it was renamed, it is no longer tied "
                "to this agent"
            )
            fix = "Run `hookgen uninstall --agent` on this file, then `install --agent --script`"
            yield Finding("stale-entry", project.root / agent, "", problem, fix, is_note=True)


def passed_over_findings(plan: Plan) -> Iterator[Finding]:
    for file in passed_over(plan.project.schema, plan.project.folder, plan.scripts):
        effect = "never runs" if file.is_lost else "is not registered"
        problem, place = f"This file's handler {effect}, because {file.reason}", f"line {file.line}"
        yield Finding("unregistered", file.path, place, problem, file.fix, is_note=not file.is_lost)


def lost_guards(plan: Plan) -> list[Finding]:
    """What fails `install --check` although `install` has nothing to change for it."""
    findings = [*passed_over_findings(plan), *edited_entries(plan), *disabled_entries(plan)]
    findings += source_findings(plan.project.folder)
    return merged(finding for finding in findings if not finding.is_note)


def _in_script(project: Project, script: Script) -> Iterator[Finding]:
    for name, line in script.not_given_to_run.items():
        problem = f"{name} is not passed to run(). Hosts still call it, because it is decorated"
        fix = "Pass it to run(), or remove its decorator"
        yield Finding("left-out", script.path, f"line {line}", problem, fix, is_note=True)
    for handler in script.handlers:
        yield from _handler_findings(project, script, handler)
    yield from input_findings(project, script)
    yield from uncovered_results(project, script)
    is_covered = acts_before_the_call(script)
    # Such a script has its own way on for a host that can't take its changes.
    for use in (use for use in script.uses if not (is_covered and _replaces_something(use))):
        for host in project.hosts:
            if use.event.name in host.wires:
                yield from _unhonoured(project, script, use, host)


def _replaces_something(use: OutputUse) -> bool:
    return any("replaces" in use.event.outputs[name].behaviour for name in use.values)


def _handler_findings(
    project: Project, script: Script, handler: DeclaredHandler
) -> Iterator[Finding]:
    place, event = f"line {handler.line}", handler.event
    lacking = tuple(
        h.name for h in project.hosts if event.name not in h.wires and h.name not in handler.hosts
    )
    if lacking:
        is_dead = len(lacking) == len(project.hosts)
        fix = "Add a host that has this event, with `hookgen install --host`" if is_dead else ""
        yield Finding(
            "no-event",
            script.path,
            place,
            f"The host has no {event.name} event",
            fix,
            lacking,
            not is_dead,
        )
    catalog = catalog_table(project.schema)
    known = [*_KINDS, *(name for host in catalog["hosts"].values() for name in host["tools"])]
    for name in handler.tools:
        if name not in known and (hint := did_you_mean(name, known, cutoff=0.8)):
            problem = f"No known tool or kind is called {name!r}.{hint}"
            yield Finding(
                "unknown-tool",
                script.path,
                place,
                problem,
                f"The kinds are {', '.join(_KINDS)}",
                is_note=True,
            )


def _unhonoured(project: Project, script: Script, use: OutputUse, host: Host) -> Iterator[Finding]:
    is_lost = loses_a_decision(host, use)
    fix = (
        "Guard against this in another way, or remove the host with `hookgen install --drop-host`"
        if is_lost
        else ""
    )
    for warning in gaps_in(project.schema, host, use):
        yield Finding(
            "unhonoured", script.path, f"line {use.line}", warning, fix, (host.name,), not is_lost
        )


def after_install(plan: Plan) -> list[Finding]:
    """What would keep the hooks that were just registered from doing their job."""
    project = plan.project
    findings = [*dropped_configs(plan), *ignored_by_git(plan), *unread_in_a_worktree(plan)]
    findings += too_large_for_pre_commit(plan)
    findings += altered_by_git(plan)
    for target in plan.configs:
        findings += (
            f
            for host in target.hosts
            if target.entries
            for f in switches(project, host, [target.path])
        )
    findings += [*unfit_for_cmd(plan), *script_findings(plan), *source_findings(project.folder)]
    findings += [*worktrees_without_wrapper(plan), *new_hazards(plan), *new_steps(plan)]
    for option in ("cwd", "env"):
        lacking = tuple(host.name for host in project.hosts if option not in host.config.options)
        if lacking and getattr(project.manifest, option):
            findings.append(
                Finding(
                    "unhonoured",
                    project.folder / MANIFEST,
                    option,
                    f"This host's config has no key for --{option}, so the option has no effect "
                    "there",
                    "",
                    lacking,
                )
            )
    return merged(findings)
