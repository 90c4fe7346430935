"""What every kind of hook has: a name, a failure policy, a time limit and a way to be loaded."""

from __future__ import annotations

import os

from .._call.failure_policy import strictest
from .._call.handlers import DEFAULT_TIMEOUT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.handlers import Handler
    from .._call.models import Input
    from .folder import ScriptText

IMPORT_SECONDS = 2


class ScriptFile:
    """A hook that one call concerns. `kinds.py` chooses the subclass.

    `on_error` and `seconds` hold until it is imported. "warn" never denies, and None is the
    event's default. `is_listed` means that the entry names it, with those two options.
    """

    def __init__(self, text: ScriptText, events: list[str]) -> None:
        own = [one for one in text.declared if one.event in events]
        self.text = text
        self.path = text.path
        self.name = os.path.basename(text.path)
        self.declares_event = bool(own)
        self.on_error = strictest([one.on_error for one in own])
        self.seconds = (sum(one.seconds for one in own) or DEFAULT_TIMEOUT) + IMPORT_SECONDS
        self.is_listed = False

    def load(self, models: list[type[Input]]) -> None:
        """Make the script's handlers for these events. Each must join `handlers.collectors`."""
        raise NotImplementedError

    def defines(self, handler: Handler) -> bool:
        """Whether this script made the handler, perhaps while another script imported it."""
        return False
