"""`hookgen update`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from hookgen.cli.locking import one_at_a_time
from hookgen.cli.options import Folder, ForUser
from hookgen.cli.plans import DryRun
from hookgen.cli.sources import Only, Ref, SourceDir, finish, print_diff, print_notes
from hookgen.errors import UsageError, shown
from hookgen.project.location import Project, find_projects

if TYPE_CHECKING:
    from hookgen.sources.pins import Pin


@one_at_a_time
def update(
    source: Annotated[
        str | None,
        typer.Argument(metavar="SOURCE", help="A source's name or address. Default: all of them."),
    ] = None,
    ref: Ref = None,
    only: Only = None,
    source_dir: SourceDir = "",
    folder: Folder = None,
    user: ForUser = False,
    dry_run: DryRun = False,
    check: Annotated[
        bool,
        typer.Option(
            "--check",
            help="Write nothing. Exit 1 if a source has newer commits or a copy was edited.",
        ),
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Overwrite copies that you edited.")
    ] = False,
) -> None:
    """Update added hooks to their source's newest commit. It shows what changes."""
    from hookgen.sources.download import download
    from hookgen.sources.lookup import address_of, find_sources
    from hookgen.sources.plan import plan_downloads

    found = find_sources(find_projects(folder, user=user), source)
    if (ref is not None or only or source_dir) and sum(len(pins) for _, pins in found) != 1:
        raise UsageError(
            "--ref, --only and --source-dir apply to one source. Give that source's name."
        )
    if not found:
        print("No source was added here. `hookgen add SOURCE` adds one.")
    is_stale, plans = False, []
    for project, pins in found:
        downloads = []
        for pin in pins:
            wanted = replace(
                pin,
                ref=pin.ref if ref is None else ref,
                only=only or pin.only,
                source_dir=source_dir or pin.source_dir,
            )
            got = download(project, wanted, address_of(project, pin, source))
            is_stale |= _report(project, pin, got.pin, with_files=check)
            downloads.append(got)
        print_notes(downloads)
        plans += [] if check else [plan_downloads(project, downloads, force=force)]
    for plan in plans:
        for change in plan.copies:
            print_diff(change)
        finish(plan, dry_run=dry_run)
    if check and is_stale:
        print("Run `hookgen update`.")
        raise typer.Exit(1)


def _report(project: Project, old: "Pin", new: "Pin", *, with_files: bool) -> bool:
    """Say where the source stands. True if there is something to do."""
    states = dict.fromkeys(old.edited_in(project.folder), "was edited here")
    states |= dict.fromkeys(old.missing_in(project.folder), "is missing here")
    if old == new:
        print(f"{old.name}: up to date, at {old.version}")
    else:
        move = f"{old.version} -> {new.version}" if new.commit else "its files have changed"
        print(f"{old.name}: {move}{', with the same files' * (old.files == new.files)}")
    for name in sorted(old.files | new.files) if with_files else ():
        if name in states:
            print(f"  {shown(project.folder / name)} {states[name]}")
        if old.files.get(name) != new.files.get(name):
            state = (
                "is gone"
                if name not in new.files
                else "has changed"
                if name in old.files
                else "is new"
            )
            print(f"  {name} {state} in the source")
    return old != new or bool(states)
