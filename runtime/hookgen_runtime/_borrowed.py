"""Decides whether an entry in another host's config may stand down.

Some hosts also run Claude Code's settings, and would call each hook twice. Running twice is better
than never, so the borrowed entry yields only to an entry that is there now, in the caller's own
config, for the same event and scripts.
"""

from __future__ import annotations

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MANIFEST = "hookgen.json"


def _load(path: str) -> Any:
    with open(path, encoding="utf-8") as file:
        return json.load(file)


def has_own_entry(folder: str, host: str, words: list[str]) -> bool:
    try:
        own_config = _load(os.path.join(folder, MANIFEST))["own_configs"][host]
        config = _load(os.path.join(folder, own_config))
        if config.get("disableAllHooks"):
            return False
        entries = [
            json.dumps(entry, ensure_ascii=False) for e in config["hooks"].values() for entry in e
        ]
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return False
    return any(all(f" {word}" in entry for word in words) for entry in entries)
