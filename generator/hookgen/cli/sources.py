"""What `add`, `update` and `remove` share."""

from typing import TYPE_CHECKING, Annotated

import typer

from hookgen.cli.plans import print_changes, print_registration
from hookgen.cli.printing import warn

if TYPE_CHECKING:
    from hookgen.files.changes import Change
    from hookgen.sources.download import Download
    from hookgen.sources.plan import SourcePlan

Ref = Annotated[
    str | None,
    typer.Option(
        metavar="REF", help="The branch, tag or commit to follow. HEAD is the default branch."
    ),
]
Only = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME", help="Copy only this script and the files that it uses. Can be repeated."
    ),
]
SourceDir = Annotated[
    str,
    typer.Option(
        metavar="DIR", help="Which of the source's hooks folders to copy, if it has several."
    ),
]


def print_diff(change: "Change") -> None:
    """Another project wrote it, so no character of it may steer the terminal or hide a line."""
    print("".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in change.diff()))


def print_notes(downloads: list["Download"]) -> None:
    for note in dict.fromkeys(note for one in downloads for note in one.notes):
        warn(note)


def finish(plan: "SourcePlan", *, dry_run: bool) -> None:
    if not dry_run:
        plan.carry_out()
    print_changes(plan.install, is_done=not dry_run)
    if not dry_run and plan.install.scripts and plan.install.changes:
        print_registration(plan.install)
