"""`hookgen uninstall`."""

from pathlib import Path
from typing import Annotated

import typer

from hookgen.cli import choices
from hookgen.cli.locking import one_at_a_time
from hookgen.cli.options import (
    Folder,
    ForUser,
    host_option,
)
from hookgen.cli.plans import DryRun, carry_out, print_registration
from hookgen.cli.printing import warn
from hookgen.errors import HookgenError, shown
from hookgen.project.location import find_project


@one_at_a_time
def uninstall(
    host: Annotated[
        list[str] | None, host_option("Remove only this host's entries. Can be repeated.")
    ] = None,
    folder: Folder = None,
    user: ForUser = False,
    agent: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Remove only the entries in this custom agent."),
    ] = None,
    dry_run: DryRun = False,
    force: Annotated[bool, typer.Option("--force", help="Remove edited entries too.")] = False,
) -> None:
    """Unregister the hooks, and remove hookgen's own files.

    Your scripts and the hosts' other settings are kept.
    """
    from hookgen.files.changes import changes_to
    from hookgen.install.plan import plan_install, plan_uninstall
    from hookgen.project.agents import scripts_by_agent, without_mark
    from hookgen.project.scanner import scan

    project = find_project(folder, user=user)
    manifest = project.manifest
    unmarked: dict[Path, str] = {}
    has_agents = False
    if agent or host:
        by_agent = scripts_by_agent(project, scan(project.schema, project.folder))
        file = project.relative(agent) if agent else ""
        if agent and file not in by_agent:
            raise HookgenError(
                f"No hook of {shown(project.folder)} is registered in {shown(agent)}."
            )
        manifest.agents.pop(file, None)
        unmarked = {script.path: without_mark(script, file) for script in by_agent.pop(file, [])}
        has_agents = bool(by_agent)
    left = {one.name for one in project.hosts} - {
        project.schema.host(name).name for name in host or ()
    }
    is_partial = (
        project.is_installed
        and (host or agent)
        and left
        and (has_agents or not manifest.agents_only)
    )
    if is_partial:
        choices.choose_hosts(project, None, host)
    plan = (
        plan_install(project, unmarked, force=force)
        if is_partial
        else plan_uninstall(project, force=force)
    )
    plan.changes += [] if is_partial else changes_to({**unmarked})
    carry_out(plan, dry_run=dry_run, write=not dry_run)
    if is_partial and not dry_run:
        print_registration(plan)
    for path in plan.kept:
        warn(f"{shown(path)} was edited, so it stays.")
