"""The scripts that one person has disabled in one project. The runtime reads the same file."""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path

from hookgen.personal.times import local
from hookgen.runtime import DAMAGE, SWITCH_FORMAT, PersonalFiles, locked, prepare_folder


class Disabled:
    """`until` has the end for each script that is off, or None where there is no end."""

    def __init__(self, root: Path) -> None:
        self._files = PersonalFiles(str(root))
        self.path = Path(self._files.switch)
        self._read()

    def _read(self) -> None:
        self.until: dict[str, float | None] = {}
        self.damage = ""
        try:
            self.until = self._files.read_switch()
        except DAMAGE:
            self.damage = "is damaged or from a newer hookgen, so it disables nothing"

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
    return "off" if until is None else f"off until {local(until)}"
