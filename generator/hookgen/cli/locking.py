"""Makes the commands that change a project wait for each other."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec, TypeVar

from hookgen.cli.printing import warn
from hookgen.project.location import find_root

_Options = ParamSpec("_Options")
_Result = TypeVar("_Result")


def one_at_a_time(command: Callable[_Options, _Result]) -> Callable[_Options, _Result]:
    """The lock is taken before the command reads anything, so its plan is never out of date."""

    @functools.wraps(command)
    def locked(*arguments: _Options.args, **options: _Options.kwargs) -> _Result:
        from hookgen.files.lock import project_lock

        root = Path.home() if options.get("user") else find_root()
        with project_lock(root, lambda: warn(f"Waiting for another hookgen command in {root}.")):
            return command(*arguments, **options)

    return locked
