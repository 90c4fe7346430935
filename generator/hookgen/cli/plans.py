"""Carries out a plan of `new`, `install` or `uninstall`, and says what it did."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hookgen.cli.printing import counted, warn
from hookgen.errors import shown

if TYPE_CHECKING:
    from hookgen.install.plan import Plan


DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the diff, and write nothing.")]


def carry_out(plan: "Plan", *, dry_run: bool = False, write: bool = True) -> None:
    if write:
        plan.carry_out()
    print_changes(plan, is_done=write, with_diffs=dry_run)


def print_changes(plan: "Plan", *, is_done: bool, with_diffs: bool = False) -> None:
    tense = "{}d" if is_done else "would {}"
    old_copies = [
        change
        for change in plan.own_changes
        if change.new is None and plan.is_upgrade and change.path.parent != plan.project.folder
    ]
    for change in plan.changes:
        if change not in old_copies:
            print(tense.format(change.verb), shown(change.path))
            if with_diffs and change not in plan.own_changes:
                print(change.diff())
    if old_copies:
        print(
            f"{tense.format('remove')} the old copies of the runtime in "
            f"{shown(plan.project.folder)} ({counted(len(old_copies), 'file')})"
        )
    for name, config in {(one.record.name, one.record.config): None for one in plan.returned}:
        print(f"{'gave' if is_done else 'would give'} {name} back to {config}")
    if not plan.changes:
        print("Nothing to change.")
    print_upgrades(plan, is_done=is_done)


def print_upgrades(plan: "Plan", *, is_done: bool) -> None:
    if plan.is_upgrade and is_done:
        print("hookgen.pyz now holds the runtime. To finish the upgrade:")
        print("  Restart the agent sessions that are open.")
        if not plan.project.manifest.user:
            print("  Commit this change, and merge it into each worktree.")
        for host in (host for host in plan.project.hosts if host.config.approval):
            print(f"  Have each user of {host.title} approve the new entries.")
    for upgrade in plan.recipes:
        about = f"{shown(upgrade.script)}: {upgrade.summary}."
        difference = f"See the difference with `{upgrade.diff_command}`."
        if upgrade.obstacle:
            warn(f"{about} {difference}")
        elif upgrade.script in upgrade.texts:
            print(about)
        if upgrade.edited_test:
            warn(f"{shown(upgrade.edited_test)} was edited, so it stays as it is. {difference}")


def print_registration(plan: "Plan", *, about: Path | None = None) -> None:
    """Notes on scripts other than `about` are only counted, so that they don't bury its own."""
    from hookgen.check.installation import after_install

    for script in plan.scripts:
        for event in {handler.event.name: None for handler in script.handlers}:
            places = [
                shown(target.path)
                if target.is_agent
                else ", ".join(target.serves[script.path.name, event])
                for target in plan.configs
                if (script.path.name, event) in target.serves
            ]
            print(f"{script.path.name}: {event} on {', '.join(places) or 'no host'}")
    others = {script.path for script in plan.scripts if about and script.path != about}
    findings = after_install(plan)
    unsaid = [finding for finding in findings if finding.is_note and finding.file in others]
    for finding in findings:
        if finding not in unsaid:
            warn(finding.text)
    if unsaid:
        warn(f"Other scripts have {counted(len(unsaid), 'note')}, which `hookgen check` shows.")
