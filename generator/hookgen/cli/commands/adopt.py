"""`hookgen adopt`."""

import typer

from hookgen.cli import choices
from hookgen.cli.locking import one_at_a_time
from hookgen.cli.options import Folder
from hookgen.cli.plans import DryRun, carry_out
from hookgen.cli.printing import counted, printable, warn
from hookgen.errors import HookgenError, shown
from hookgen.project.location import find_project, require_own_root


@one_at_a_time
def adopt(
    host: choices.AddHosts = None,
    folder: Folder = None,
    python: choices.Python = None,
    dry_run: DryRun = False,
) -> None:
    """Make your existing hooks work on all your hosts. The scripts are not changed or run.

    Their entries move from the hosts' configs to the hooks folder. `uninstall` moves them back.
    """
    from hookgen.adopt.portability import describe_gains
    from hookgen.adopt.survey import survey
    from hookgen.check.installation import after_install
    from hookgen.install.plan import plan_install
    from hookgen.listing.entries import read_host_configs
    from hookgen.listing.unread import unread_configs
    from hookgen.project.scanner import possible_hooks

    project = find_project(folder)
    require_own_root(project)
    if project.manifest.agents_only:
        raise HookgenError(
            f"The hooks in {shown(project.folder)} are for custom agents only. "
            "Adopt into another folder, with --dir."
        )
    configs, unreadable = read_host_configs(project, only_editable=True)
    script_names = possible_hooks(project.schema, project.folder)
    found = survey(project.schema, configs, project.adoptions.hooks, script_names)
    choices.choose_hosts(project, host)
    choices.choose_python(project, python)
    # Its own host must start the launcher, or the hook would stop running there.
    choices.choose_hosts(project, [name for hook in found.hooks for name in hook.record.hosts])
    if found.hooks or project.adoptions.hooks:
        plan = plan_install(project, adopting=found.hooks)
        carry_out(plan, dry_run=dry_run, write=not dry_run)
        for finding in [] if dry_run else after_install(plan):
            warn(finding.text)
    lines = []
    for hook in found.hooks:
        lines += ["", *describe_gains(project.schema, hook, project.hosts)]
    for left in found.left:
        lines += ["", f"{shown(left.config)}:{left.line}: {left.event} {left.name}".rstrip()]
        lines += [f"  stays where it is: {left.reason}"]
    done = f"{'Would adopt' if dry_run else 'Adopted'} {counted(len(found.hooks), 'hook')}."
    lines += ["", done if found.hooks else "There is no hook to adopt."]
    if found.hooks and not dry_run:
        lines += ["Restart open sessions, because the entries have changed."]
    print("\n".join(map(printable, lines)).lstrip("\n" * (not found.hooks)))
    for sentence in unread_configs(project):
        warn(printable(sentence))
    for error in unreadable:
        warn(printable(f"{error} It is left alone."))
    raise typer.Exit(bool(unreadable))
