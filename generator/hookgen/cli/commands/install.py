"""`hookgen install`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from hookgen.cli import choices
from hookgen.cli.locking import one_at_a_time
from hookgen.cli.options import (
    Folder,
    ForUser,
    SchemaFile,
)
from hookgen.cli.plans import DryRun, carry_out, print_registration
from hookgen.errors import HookgenError, UsageError, shown
from hookgen.project.location import find_project, find_projects, require_own_root
from hookgen.runtime import ARCHIVE


@one_at_a_time
def install(
    host: choices.AddHosts = None,
    drop_host: Annotated[
        list[str] | None, typer.Option(help="A host to take the entries out of.")
    ] = None,
    folder: Folder = None,
    user: ForUser = False,
    subfolder: Annotated[
        list[Path] | None,
        typer.Option(help="Also register for sessions that start here. Can be repeated."),
    ] = None,
    drop_subfolder: Annotated[
        list[Path] | None, typer.Option(help="A subfolder to take the entries out of.")
    ] = None,
    agent: choices.Agent = None,
    script: Annotated[
        list[str] | None, typer.Option(help="With --agent: a script that is this agent's alone.")
    ] = None,
    config_dir: Annotated[
        Path | None, typer.Option(help="Write hookgen.json here, not in .github/hooks.")
    ] = None,
    python: choices.Python = None,
    cwd: Annotated[
        Path | None, typer.Option(help="Where hooks start, on hosts that can say.")
    ] = None,
    env: Annotated[
        list[str] | None,
        typer.Option(help="NAME=VALUE for hooks, on hosts that can say. NAME= unsets."),
    ] = None,
    no_shell: Annotated[
        bool | None,
        typer.Option("--no-shell/--shell", help="Write commands that need no POSIX shell."),
    ] = None,
    schema_file: SchemaFile = None,
    dry_run: DryRun = False,
    check: Annotated[
        bool,
        typer.Option(
            "--check",
            help="Write nothing. Exit 1 if anything is stale, a guard never runs, "
            "or an entry or an added hook was edited.",
        ),
    ] = False,
    force: Annotated[
        bool,
        typer.Option(
            "--force", help="Replace edited entries, and hookgen's edited or newer files."
        ),
    ] = False,
) -> None:
    """Make the hosts' configs and hookgen's own files match the scripts. Options are remembered."""
    from hookgen.check.installation import lost_guards
    from hookgen.install.plan import plan_install

    projects = find_projects(folder, user=user) if check else [find_project(folder, user=user)]
    is_stale = False
    for project in projects:
        require_own_root(project)
        names = [Path(name).name for name in script or ()]
        for name in names:
            if agent is None or not (project.folder / name).is_file():
                raise UsageError(
                    f"--script goes with --agent, and names a file in {shown(project.folder)}."
                )
        choices.choose_schema(project, schema_file)
        choices.choose_hosts(project, host, drop_host)
        choices.choose_python(project, python)
        choices.choose_entry_options(project, cwd, env)
        choices.choose_subfolders(project, subfolder, drop_subfolder)
        choices.choose_agent(project, agent, names)
        if config_dir is not None:
            project.manifest.config_dir = project.inside(config_dir, "--config-dir")
        if no_shell is not None:
            project.manifest.no_shell = no_shell
        plan = plan_install(project, force=force)
        if not plan.scripts and not project.is_installed:
            raise HookgenError(
                f"There is no hook in {shown(project.folder)}. Start one with `hookgen new EVENT`."
            )
        carry_out(plan, dry_run=dry_run, write=not (dry_run or check))
        if check and plan.archive:
            path = project.folder / ARCHIVE
            is_right = all(change.path != path for change in plan.own_changes)
            verb = "has" if is_right else "should have"
            print(f"{shown(path)} {verb} the digest {plan.archive.digest}")
        if check and plan.changes:
            where = f" --dir {shlex.quote(shown(project.folder))}" if projects[1:] else ""
            print(f"Run `hookgen install{where}`.")
            is_stale = True
        for finding in lost_guards(plan) if check else ():
            print(finding)
            is_stale = True
        if not (dry_run or check):
            print_registration(plan)
    raise typer.Exit(is_stale)
