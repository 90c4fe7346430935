"""`install`, `uninstall` and `check`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hookgen.cli import choices
from hookgen.cli.common import (
    AsJson,
    Folder,
    ForUser,
    SchemaFile,
    counted,
    host_option,
    print_json,
    warn,
)
from hookgen.errors import HookgenError, UsageError
from hookgen.project.locating import find_project, require_own_root
from hookgen.reading import shown

if TYPE_CHECKING:
    from hookgen.registration.plan import Plan

commands = typer.Typer()

DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the diff, and write nothing.")]


@commands.command()
def install(
    host: choices.AddHosts = None,
    drop_host: Annotated[
        list[str] | None, typer.Option(help="A host to take the entries out of.")
    ] = None,
    folder: Folder = None,
    user: ForUser = False,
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
        bool, typer.Option("--check", help="Write nothing, and exit 1 if anything is stale.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace edited or newer copies.")] = False,
) -> None:
    """Make the hosts' configs and the copies match the scripts. Options are remembered."""
    from hookgen.registration.plan import plan_install

    project = find_project(folder, user=user)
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
    if check and plan.changes:
        print("Run `hookgen install`.")
        raise typer.Exit(1)
    if not (dry_run or check):
        print_registration(plan)


def carry_out(plan: "Plan", *, dry_run: bool = False, write: bool = True) -> None:
    if write:
        plan.carry_out()
    tense = "{}d" if write else "would {}"
    for change in plan.changes:
        if change not in plan.copies:
            print(tense.format(change.verb), shown(change.path))
            if dry_run:
                print(change.diff())
    if plan.copies:
        verbs = {change.verb for change in plan.copies}
        verb = tense.format(verbs.pop() if len(verbs) == 1 else "update")
        print(
            f"{verb} hookgen's copies in {shown(plan.project.folder)} "
            f"({counted(len(plan.copies), 'file')})"
        )
    if not plan.changes:
        print("Nothing to change.")


def print_registration(plan: "Plan", *, about: Path | None = None) -> None:
    """Notes on scripts other than `about` are only counted, so that they don't bury its own."""
    from hookgen.checks.own import after_install

    for script in plan.scripts:
        for event in {handler.event.name: None for handler in script.handlers}:
            places = [
                shown(target.path)
                if target.is_agent
                else ", ".join(target.serves[script.path.name, event])
                for target in plan.targets
                if (script.path.name, event) in target.serves
            ]
            print(f"{script.path.name}: {event} on {', '.join(places) or 'no host'}")
    others = {script.path for script in plan.scripts if about and script.path != about}
    findings = after_install(plan)
    unsaid = [finding for finding in findings if finding.is_note and finding.file in others]
    for finding in findings:
        if finding not in unsaid:
            warn(str(finding).removeprefix("note: "))
    if unsaid:
        warn(f"Other scripts have {counted(len(unsaid), 'note')}, which `hookgen check` shows.")


@commands.command()
def uninstall(
    host: Annotated[
        list[str] | None, host_option("Only this host's entries. Can be repeated.")
    ] = None,
    folder: Folder = None,
    user: ForUser = False,
    agent: Annotated[
        Path | None, typer.Option(help="Only the entries in this custom agent.")
    ] = None,
    dry_run: DryRun = False,
) -> None:
    """Remove hookgen's entries and copies. Your scripts and other settings stay."""
    from hookgen.registration.plan import plan_install, plan_uninstall

    project = find_project(folder, user=user)
    manifest = project.manifest
    if agent is not None and manifest.agents.pop(project.relative(agent), None) is None:
        raise HookgenError(f"No hook of {shown(project.folder)} is registered in {shown(agent)}.")
    left = {one.name for one in project.hosts} - {
        project.schema.host(name).name for name in host or ()
    }
    is_partial = (
        project.is_installed
        and (host or agent)
        and left
        and (manifest.agents or not manifest.agents_only)
    )
    if is_partial:
        choices.choose_hosts(project, None, host)
    plan = plan_install(project) if is_partial else plan_uninstall(project)
    carry_out(plan, dry_run=dry_run, write=not dry_run)
    if is_partial and not dry_run:
        print_registration(plan)
    for path in plan.kept:
        warn(f"{shown(path)} was edited, so it stays.")


@commands.command()
def check(
    host: Annotated[list[str] | None, host_option("Only this host. Can be repeated.")] = None,
    folder: Folder = None,
    user: ForUser = False,
    as_json: AsJson = False,
) -> None:
    """Find out why a hook doesn't fire. This RUNS your hookgen hooks, with sample payloads.

    Other entries are only read. Exits 1 on a finding that is not a note.
    """
    from hookgen.checks.report import check as run_checks

    project = find_project(folder, user=user)
    report = run_checks(project, [project.schema.host(name) for name in host or ()])
    if as_json:
        findings = [{**vars(one), "file": project.relative(one.file)} for one in report.findings]
        print_json(
            {
                "ok": not report.has_faults,
                "findings": findings,
                "started": report.started,
                "trust": report.trust,
            }
        )
    else:
        for finding in report.findings:
            print(f"{finding}\n")
        for name, count in report.started.items():
            print(f"{name}: {counted(count, 'command')} started and answered.")
        if report.trust:
            print(
                "\nBefore a host runs any hook:",
                *(f"  {k}: {v}" for k, v in report.trust.items()),
                sep="\n",
            )
        faults = sum(not finding.is_note for finding in report.findings)
        print(
            f"\n{counted(faults, 'fault')}."
            if report.trust or faults
            else "No hooks were found here."
        )
    raise typer.Exit(1 if report.has_faults else 0)
