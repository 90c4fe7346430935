"""Lengths of time as people type them, and moments as they read them."""

from __future__ import annotations

import re
from datetime import datetime, timezone

from .terminal import CommandError

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}
_MOST_DAYS = 3650


def seconds_in(text: str, option: str) -> float:
    found = re.fullmatch(r"([0-9]*\.?[0-9]+) ?([smhd])", text.strip().lower())
    seconds = float(found[1]) * _UNITS[found[2]] if found else 0
    if not 0 < seconds <= _MOST_DAYS * _UNITS["d"]:
        raise CommandError(
            f"{option} takes a number above 0 and one of s, m, h or d, such as 30m, "
            f"up to {_MOST_DAYS}d; not {text!r}."
        )
    return seconds


def local_time(moment: float) -> str:
    return datetime.fromtimestamp(moment).strftime("%Y-%m-%d %H:%M:%S")


def iso_time(moment: float) -> str:
    """In UTC, so that the texts sort as the moments do."""
    return datetime.fromtimestamp(moment, timezone.utc).isoformat(timespec="milliseconds")
