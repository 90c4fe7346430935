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


def _mentions(path: str, text: str) -> bool:
    if not os.path.exists(path):
        return False
    with open(path, "rb") as file:
        return text.encode() in file.read()


def has_own_entry(folder: str, host: str, words: list[str]) -> bool:
    """Any change that might keep the host from running that entry counts against it."""
    try:
        own = _load(os.path.join(folder, MANIFEST))["own_configs"][host]
        config = _load(os.path.join(folder, own["file"]))
        lists = config.pop("hooks").values()
        if config != own["root_keys"] or not all(isinstance(entries, list) for entries in lists):
            return False
        if any(_mentions(os.path.join(folder, path), key) for path, key in own["switches"]):
            return False
        commands = [
            entry["command"] for entries in lists for entry in entries if "matcher" not in entry
        ]
        return any(_holds_all(command, words) for command in commands)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return False


def _holds_all(command: str, words: list[str]) -> bool:
    if "'" in command or '"' in command:
        import shlex

        return set(words) <= set(shlex.split(command))
    return set(words) <= set(command.split())
