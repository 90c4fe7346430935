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
        list[str] | None, typer.Option(metavar="HOST", help="Unregister the hooks from this host.")
    ] = None,
    folder: Folder = None,
    user: ForUser = False,
    subfolder: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="DIR",
            help="Also register the hooks for sessions that start in this subfolder. Can be "
            "repeated.",
        ),
    ] = None,
    drop_subfolder: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="Unregister the hooks from this subfolder."),
    ] = None,
    agent: choices.Agent = None,
    script: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="With --agent: a script that runs only for that agent."),
    ] = None,
    config_dir: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Write hookgen.json in this folder instead of .github/hooks."
        ),
    ] = None,
    python: choices.Python = None,
    cwd: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="The hooks' working directory, on hosts whose config supports it."
        ),
    ] = None,
    env: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUE",
            help="An environment variable for the hooks, as NAME=VALUE, on hosts whose config "
            "supports it. NAME= removes the variable.",
        ),
    ] = None,
    no_shell: Annotated[
        bool | None,
        typer.Option(
            "--no-shell/--shell",
            help="With --no-shell, the entries need no POSIX shell, as on Windows without Git.",
        ),
    ] = None,
    schema_file: SchemaFile = None,
    dry_run: DryRun = False,
    check: Annotated[
        bool,
        typer.Option(
            "--check",
            help="Write nothing. Exit 1 if a file is out of date, a guard never runs, or an "
            "entry or an added hook was edited.",
        ),
    ] = False,
    force: Annotated[
        bool,
        typer.Option(
            "--force",
            help="Overwrite entries and hookgen's own files, even if they were edited or come "
            "from a newer hookgen.",
        ),
    ] = False,
) -> None:
    """Register your hooks with the hosts, and update hookgen's files.

    This writes an entry for each event in each host's config. Your options are remembered.
    """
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
                    f"--script needs --agent, and must name a file in {shown(project.folder)}."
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
