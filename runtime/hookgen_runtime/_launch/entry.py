"""What one start of a registered command knows before it reads the payload."""

from __future__ import annotations

import os
from time import monotonic

from .._location import MANIFEST
from .._personal.files import read_manifest
from .deadlines import EXIT_SECONDS, GRACE_SECONDS
from .stdio import STDIN_SECONDS
from .turns import SHORTEST_TURN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import ModuleType

    from .._call.models import Input
    from .._wire.tables import Catalog
    from .arguments import Arguments

_START_SECONDS = 5  # for the shell and the interpreter, on a busy machine
_FINISH_SECONDS = 2 * (SHORTEST_TURN + GRACE_SECONDS) + 2 * EXIT_SECONDS


def longest_launch(script_seconds: Sequence[float]) -> float:
    """The most that a command can take with scripts that have these budgets."""
    turns = sum(seconds + 2 * (SHORTEST_TURN + GRACE_SECONDS) for seconds in script_seconds)
    return _START_SECONDS + STDIN_SECONDS + turns + _FINISH_SECONDS


class Entry:
    """`models` is the package `hookgen_events`, and `folder` the folder of hooks."""

    def __init__(
        self, models: ModuleType, catalog: Catalog, folder: str, arguments: Arguments
    ) -> None:
        self.arguments = arguments
        self.folder = folder
        self.manifest = read_manifest(os.path.join(folder, MANIFEST))
        self.models = models
        self.model = _input_class(models, catalog, arguments.event)
        self.decorators = decorators_of(models)
        # Every script must be done by then, or the host would give up and run the tool.
        self.end = monotonic() + arguments.timeout - _START_SECONDS - _FINISH_SECONDS


def decorators_of(models: ModuleType) -> dict[str, str]:
    """The event of each decorator, by the decorator's name."""
    return {f"on_{module}": event for event, module in models._MODULES.items()}


def _input_class(models: ModuleType, catalog: Catalog, event: str) -> type[Input]:
    if f"{event}Input" in models.__all__:  # if its module is damaged, the launcher must hear of it
        model: type[Input] = getattr(models, f"{event}Input")
        return model
    from .._call.unlisted import model_for

    return model_for(catalog, event)
