"""Reads `"$modes"` from one folder of hooks. No other folder's settings ever count."""

from __future__ import annotations

import json
import os

from .._call.modes import AS_WRITTEN, MODES, MODES_KEY, Modes
from .._location import SETTINGS
from .._personal.files import read_manifest
from .settings import read_settings, settings_files


def read_modes(folder: str) -> Modes:
    """It never raises. What can't be understood is in `mistakes`, and weakens nothing."""
    own_file, *source_files = settings_files(folder)
    modes = Modes({}, {})
    own = _modes_in(own_file, modes.mistakes)
    modes.own = own or {}
    for path in source_files:
        theirs = _modes_in(path, modes.mistakes) or {}
        if own is None:  # the broken file may have made these stricter
            theirs = {name: mode for name, mode in theirs.items() if mode == "deny"}
        copies = read_manifest(f"{path.removesuffix(SETTINGS)}json").get("files")
        if theirs and isinstance(copies, dict):
            modes.by_script |= dict.fromkeys(copies, theirs)
        elif theirs:
            cause = "the record of its source can't be read"
            modes.mistakes.append((path, f'"{MODES_KEY}" is ignored, since {cause}.'))
    return modes


def _modes_in(path: str, mistakes: list[tuple[str, str]]) -> dict[str, str] | None:
    """None if what the file meant to say can't be known."""
    try:
        values = read_settings(path)
    except (OSError, ValueError, RecursionError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        name = os.path.basename(path)
        mistakes.append((path, f'"{MODES_KEY}" is ignored, since {name} can\'t be read: {cause}.'))
        return None
    misspelt = [key for key in values if key != MODES_KEY and key.lower().startswith("$mode")]
    mistakes += [(path, f'"{key}" is ignored. Write "{MODES_KEY}".') for key in misspelt]
    given = values.get(MODES_KEY, {})
    if not isinstance(given, dict):
        example = '{"team/use-pnpm": "warn"}'
        mistakes.append((path, f'"{MODES_KEY}" is ignored. Write an object, such as {example}.'))
        return None
    modes = {}
    for name, mode in given.items():
        if name.startswith("//"):  # a comment
            continue
        modes[name] = mode if mode in MODES else AS_WRITTEN
        if mode not in MODES:
            problem = f'"{MODES_KEY}" sets "{name}" to {json.dumps(mode)[:60]}, which is ignored.'
            mistakes.append((path, f"{problem} Write off, warn, ask or deny."))
    return None if misspelt and not modes else modes
