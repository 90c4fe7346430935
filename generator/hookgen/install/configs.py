"""Finds the entries in a host's config."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hookgen.files.json_text import Json, Steps
from hookgen.project.registered import launcher_of

HOOKS = "hooks"


def entries_in(config: Any) -> Iterator[tuple[Steps, Json]]:
    """Every entry and its path, whether it stands in an event's list or in a group."""
    events = config.get(HOOKS) if isinstance(config, dict) else None
    for event, items in events.items() if isinstance(events, dict) else ():
        for index, item in enumerate(items) if isinstance(items, list) else ():
            if isinstance(item, dict) and isinstance(item.get(HOOKS), list):
                for position, entry in enumerate(item[HOOKS]):
                    if isinstance(entry, dict):
                        yield (HOOKS, event, index, HOOKS, position), entry
            elif isinstance(item, dict):
                yield (HOOKS, event, index), item


def entries_of(
    config: Any, root: Path, launchers: set[Path], subfolder: str = ""
) -> list[tuple[Steps, Json]]:
    """The entries that start one of these launchers. A subfolder's may name it from there."""
    return [
        (steps, entry)
        for steps, entry in entries_in(config)
        if (path := launcher_of(entry))
        and any(Path(os.path.normpath(root / base / path)) in launchers for base in ("", subfolder))
    ]
