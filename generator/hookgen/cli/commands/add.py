"""`hookgen add`."""

from typing import TYPE_CHECKING, Annotated

import typer

from hookgen.cli import choices
from hookgen.cli.locking import one_at_a_time
from hookgen.cli.options import Folder, ForUser
from hookgen.cli.plans import DryRun
from hookgen.cli.printing import warn
from hookgen.cli.sources import Only, Ref, SourceDir, finish, print_diff, print_notes
from hookgen.errors import HookgenError
from hookgen.project.location import find_project, require_own_root

if TYPE_CHECKING:
    from hookgen.sources.pins import Pin


def _already_here(pin: "Pin") -> HookgenError:
    return HookgenError(
        f"{pin.source} was already added. To change its --ref or --only, use `hookgen update "
        f"{pin.name}`."
    )


@one_at_a_time
def add(
    source: Annotated[
        str,
        typer.Argument(
            metavar="SOURCE", help="The git URL or folder of any project that uses hookgen."
        ),
    ],
    ref: Ref = None,
    only: Only = None,
    name: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="A name for the source. Default: the last part of its address."
        ),
    ] = None,
    source_dir: SourceDir = "",
    host: choices.AddHosts = None,
    folder: Folder = None,
    user: ForUser = False,
    python: choices.Python = None,
    dry_run: DryRun = False,
) -> None:
    """Copy hooks from another repository.

    They are pinned to a commit and registered with your hosts. This command doesn't run them.
    """
    from hookgen.sources.address import checked_name, typed_address
    from hookgen.sources.download import download
    from hookgen.sources.pins import Pin, is_same_place, pins_in
    from hookgen.sources.plan import plan_downloads

    project = find_project(folder, user=user)
    require_own_root(project)
    choices.choose_python(project, python)
    address = typed_address(project, source)
    wanted = Pin(
        address.likely_name if name is None else checked_name(name),
        address.stored,
        ref or "",
        source_dir=source_dir,
        only=only or [],
    )
    present = None
    for pin in pins_in(project.folder):
        if is_same_place(pin.source, wanted.source) and wanted.source_dir in ("", pin.source_dir):
            if (pin.name, pin.source, pin.ref) != (wanted.name, wanted.source, wanted.ref):
                raise _already_here(pin)
            present = pin
        elif pin.name == wanted.name:
            raise HookgenError(
                f"The name {pin.name} is already used for {pin.source}. Choose another name for "
                "this source with --name."
            )
    got = download(project, wanted, address)
    choices.choose_hosts(project, host or (None if project.is_installed else got.hosts))
    if present and present != got.pin:
        raise _already_here(present)
    plan = plan_downloads(project, [got], force=False)
    if present and not plan.install.changes:  # with changes left, a killed `add` is finished now
        raise _already_here(present)
    for change in plan.copies if dry_run else ():
        print_diff(change)
    finish(plan, dry_run=dry_run)
    print_notes([got])
    if lacking := [one for one in got.hosts if one not in project.manifest.hosts and not host]:
        warn(
            f"The source is also registered for {', '.join(lacking)}. To add a host, run `hookgen "
            "install --host NAME`."
        )
    if address.has_login:
        warn("The URL's login is not kept. `hookgen update` will use git's own credentials.")
    if not dry_run:
        at = f" at {got.pin.version}" if got.pin.commit else ""
        print(f"Added {got.pin.name}{at}. Its hooks run from the next call.")
        if not user:
            print("Commit all of these files. Teammates then do not need to install hookgen.")
