"""Edits the list of hooks that one person has disabled in one project."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path

from .files import READ_ERRORS, SWITCH_FORMAT, PersonalFiles, prepare_folder
from .state import locked
from .times import local_time


class Disabled:
    """`until` has the end for each hook that is off, or None where there is no end.

    Its keys are those of `PersonalFiles.read_switch`.
    """

    def __init__(self, root: str | Path) -> None:
        self._files = PersonalFiles(str(root))
        self.path = Path(self._files.switch)
        self._read()

    def _read(self) -> None:
        self.until: dict[str, float | None] = {}
        self.damage = ""
        try:
            self.until = self._files.read_switch()
        except READ_ERRORS:
            self.damage = "is damaged or from a newer hookgen, so it disables nothing"

    def key_for(self, owner: str, name: str) -> str | None:
        """The key under which this hook is off, if it is."""
        return next((key for key in (f"{owner}/{name}", name) if key in self.until), None)

    @contextlib.contextmanager
    def edit(self) -> Iterator[dict[str, float | None]]:
        """A damaged file is moved aside, with `.damaged` after its name."""
        prepare_folder(str(self.path))
        with locked(str(self.path)):
            self._read()
            yield self.until
            if self.damage:
                self.path.replace(f"{self.path}.damaged")
            draft = self.path.with_suffix(".new")
            draft.touch(0o600)
            draft.write_text(json.dumps({"format": SWITCH_FORMAT, "disabled": self.until}) + "\n")
            draft.replace(self.path)


def off_text(until: float | None) -> str:
    return "off" if until is None else f"off until {local_time(until)}"
