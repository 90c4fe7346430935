"""Decides whether an entry in another host's config may stand down.

Some hosts also run Claude Code's settings, and would call each hook twice. Running twice is better
than never, so the borrowed entry yields only to an entry that is there now, in the caller's own
config, for the same event and scripts.
"""

from __future__ import annotations

import binascii
import json
import os

from .._location import MANIFEST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._wire.tables import OwnConfig
    from .arguments import Arguments


def _load(path: str) -> Any:
    with open(path, encoding="utf-8") as file:
        return json.load(file)


def _mentions(path: str, text: str) -> bool:
    if not os.path.exists(path):
        return False
    with open(path, "rb") as file:
        return text.encode() in file.read()


def digest(event: str, entry: Any) -> int:
    """A checksum of an entry and its event. It detects edits, and is no defence against forgery."""
    return binascii.crc32(json.dumps([event, entry], sort_keys=True).encode())


def has_own_entry(folder: str, host: str, arguments: Arguments) -> bool:
    """Whether `host` surely runs an entry of its own like this one. In doubt, it does not."""
    try:
        manifest = _load(os.path.join(folder, MANIFEST))
        own: OwnConfig = manifest["own_configs"][host]
        root = os.path.join(folder, os.path.relpath(".", manifest["folder"]))
        # A host that was started in a subfolder may not have read the root's config.
        if not manifest.get("user") and not os.path.samefile(root, "."):
            return False
        config = _load(os.path.join(folder, own["file"]))
        events = config.pop("hooks")
        if config != own["root_keys"] or not all(isinstance(v, list) for v in events.values()):
            return False
        if events.keys() - own.get("only_events", events):
            return False
        if any(_mentions(os.path.join(folder, path), key) for path, key in own["switches"]):
            return False
        return any(
            digest(event, entry) in own["digests"] and _runs_the_same(entry["command"], arguments)
            for event, entries in events.items()
            for entry in entries
        )
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return False


def _runs_the_same(command: str, borrowed: Arguments) -> bool:
    """Whether the command has the borrowed entry's arguments, but for the host's name."""
    options = " --on-error deny" * (borrowed.on_error == "deny")
    options += f" --timeout {borrowed.timeout:.0f}" + " --adopted" * borrowed.has_adopted
    after_host = command.partition(f" {borrowed.event} --host ")[2].partition(" ")[2]
    return not borrowed.scripts and f" {after_host}".startswith(options)
