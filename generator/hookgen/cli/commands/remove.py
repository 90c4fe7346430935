"""`hookgen remove`."""

from typing import Annotated

import typer

from hookgen.cli.locking import one_at_a_time
from hookgen.cli.options import Folder, ForUser
from hookgen.cli.plans import DryRun
from hookgen.cli.printing import warn
from hookgen.cli.sources import finish
from hookgen.errors import shown
from hookgen.project.location import find_projects
from hookgen.runtime import SETTINGS


@one_at_a_time
def remove(
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="A source's name or address.")],
    folder: Folder = None,
    user: ForUser = False,
    dry_run: DryRun = False,
    force: Annotated[
        bool,
        typer.Option(
            "--force",
            help="Also remove copies that you edited, and modules that are still imported.",
        ),
    ] = False,
) -> None:
    """Remove the hooks that `add` copied from a source.

    If no script is left, the entries and hookgen's own files are removed too.
    """
    from hookgen.check.settings import setting_findings
    from hookgen.sources.lookup import find_sources
    from hookgen.sources.plan import plan_removal

    ((project, (pin,)),) = find_sources(find_projects(folder, user=user), source)
    plan = plan_removal(project, pin, force=force)
    finish(plan, dry_run=dry_run)
    for path in plan.install.kept:
        warn(f"{shown(path)} was edited, so it stays.")
    if not dry_run and any(
        one.kind == "unread-setting" for one in setting_findings(project.folder)
    ):
        warn(
            f"{shown(project.folder / SETTINGS)} is kept, but has keys that no hook reads any more."
        )
