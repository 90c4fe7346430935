"""Finds the entries in a host's config."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hookgen.configs.registered import launcher_of
from hookgen.files.json_text import Json, Steps
from hookgen.schema.model import Host

HOOKS = "hooks"
SCRIPT_NAME = re.compile(r".+\.(sh|bash|py|[cm]?[jt]s|rb|pl|php|ps1|go)")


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


def matcher_at(config: Any, steps: Steps) -> Any:
    """The matcher of an entry, or of the group that holds it."""
    return config[HOOKS][steps[1]][steps[2]].get("matcher")


def event_named(host: Host, spelt: str) -> str | None:
    name = host.loading.event_aliases.get(spelt, spelt)
    return next(
        (event for event, wire in host.wires.items() if any(f.name == name for f in wire.forms)),
        None,
    )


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
