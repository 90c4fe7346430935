"""Reads the changes that a call would make: from its arguments, a patch or a unified diff."""

from __future__ import annotations

import re

from .json_rules import select, strings
from .paths import PATCH_HEADER, absolute, patches, touched

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .tables import ToolTable


class Edit(dict[str, str]):
    """One change to one file. It is also a dict of its three members, ready to be logged."""

    def __init__(self, path: str, old_text: str = "", new_text: str = "") -> None:
        super().__init__(path=path, old_text=old_text, new_text=new_text)

    @property
    def path(self) -> str:
        """The file, as an absolute path."""
        return self["path"]

    @property
    def old_text(self) -> str:
        """The text that is replaced. Empty if the call doesn't say, as for a whole file."""
        return self["old_text"]

    @property
    def new_text(self) -> str:
        """The text that is written. Empty for a removal."""
        return self["new_text"]


def edits_in(tools: list[ToolTable], arguments: Any, cwd: str) -> list[Edit]:
    """By the first of `tools` that finds any text. A file that gets none has an empty edit."""
    paths = touched(tools[0], arguments, cwd)
    readings = (list(_edits(tool, arguments, next(iter(paths), ""), cwd)) for tool in tools)
    found = next(filter(None, readings), [])
    if "path_prefix" in tools[0]:  # either reading of the path may get the text
        found = [Edit(path, edit.old_text, edit.new_text) for path in paths for edit in found]
    changed = {edit.path for edit in found}
    return found + [Edit(path) for path in paths if path not in changed]


def _edits(tool: ToolTable, arguments: Any, path: str, cwd: str) -> Iterator[Edit]:
    for places in tool.get("edits", ()):
        for item in select(arguments, places["each"]) if "each" in places else [arguments]:
            own, old, new = (
                "\n".join(strings(item, place)) if place else ""
                for place in (places.get("path"), places.get("old"), places["new"])
            )
            if old or new:
                yield Edit(absolute(own, cwd) if own else path, old, new)
    for diff in strings(arguments, *tool.get("diff", ())):
        yield from _runs(path, f"\n{diff}".partition("\n@@")[2])
    for patch in patches(tool, arguments):
        _, *parts = re.split(PATCH_HEADER, patch)
        for name, lines in zip(parts[::2], parts[1::2]):
            yield from _runs(absolute(name.strip(), cwd), lines)


def _runs(path: str, hunks: str) -> Iterator[Edit]:
    """An edit for each run of `-` and `+` lines. The lines around them don't change."""
    for run in re.findall(r"(?m)(?:^[-+\\].*\n?)+", hunks):
        lines = run.split("\n")
        old, new = ("".join(f"{one[1:]}\n" for one in lines if one[:1] == sign) for sign in "-+")
        if old or new:
            yield Edit(path, old, new)
