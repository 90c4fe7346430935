"""`hookgen record`."""

from typing import Annotated

import typer

from hookgen.cli.options import Folder, ForUser
from hookgen.cli.printing import counted
from hookgen.errors import HookgenError, shown
from hookgen.project.location import find_project


def record(
    off: Annotated[
        bool, typer.Option("--off", help="Stop recording, and keep the recordings.")
    ] = False,
    clear: Annotated[
        bool, typer.Option("--clear", help="Stop recording, and delete the recordings.")
    ] = False,
    max_mb: Annotated[
        float,
        typer.Option(
            metavar="MB",
            help="Delete the oldest recordings when the total exceeds this size.",
            min=0.001,
            max=1e6,
        ),
    ] = 20,
    folder: Folder = None,
    user: ForUser = False,
) -> None:
    """Record real calls and their answers, for `replay`. Only you can read the recordings."""
    import shutil

    from hookgen.simulator.recordings import recorded_files, start_recording, switch

    project = find_project(folder, user=user)
    if not project.is_installed:
        raise HookgenError(
            f"No hooks are installed in {shown(project.folder)}. Run `hookgen new` first."
        )
    place = switch(project).parent
    if clear and place.exists():
        shutil.rmtree(place)
    if off or clear:
        switch(project).unlink(missing_ok=True)
        print(
            f"Recording is off. {shown(place)} holds "
            f"{counted(len(recorded_files(project)), 'call')}."
        )
    else:
        start_recording(project, max_mb)
        print(f"Recording to {shown(place)}, which git ignores. Stop with `hookgen record --off`.")
