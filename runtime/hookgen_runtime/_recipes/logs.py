"""Keeps a recipe's files in the project, where git ignores them and only their owner reads them."""

from __future__ import annotations

import json
import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._call.models import Input


class SessionLog:
    """This session's file in a folder of the project, such as ".agents/logs/audit".

    Under `try`, `check` and `replay` nothing is written.
    """

    def __init__(self, event: Input, folder: str) -> None:
        self._event = event
        name = re.sub(r"[^\w-]", "_", event.session_id[:80]) or "unknown"
        self._stem = os.path.join(event.project_dir, folder, name)

    def append(self, details: dict[str, Any], *, longest_text: int = 2000) -> None:
        """Add a JSON line with the time, the host, the event's name and these details.

        Secrets and words that look generated are masked in the details, and each text is cut to
        `longest_text` characters.
        """
        import time

        event, now = self._event, time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        record = {"time": now, "host": event.host, "event": event.hook_event_name}
        safe = {name: self._masked(value, longest_text) for name, value in details.items()}
        self._write(".jsonl", {**record, **safe}, os.O_APPEND)

    def save(self, report: dict[str, Any]) -> None:
        """Replace the session's one JSON report. Nothing in it is masked."""
        self._write(".json", report, os.O_TRUNC)

    def saved(self) -> dict[str, Any]:
        """The report that was last saved, or `{}`."""
        try:
            with open(f"{self._stem}.json", "rb") as file:
                report = json.load(file)
        except (FileNotFoundError, ValueError):
            return {}
        return report if isinstance(report, dict) else {}

    def _masked(self, value: object, length: int) -> object:
        """As one JSON text, since it is often a value's key that tells it is a secret."""
        from .._secrets import hide_secrets

        if value and value == getattr(self._event, "tool_name", None):  # it may look generated
            return value
        longer = _cut(value, length * 2)  # a secret on the cut is still seen whole
        text = json.dumps(longer, ensure_ascii=False)
        return _cut(json.loads(hide_secrets(text, for_log=True, cwd=self._event.cwd)), length)

    def _write(self, suffix: str, value: object, mode: int) -> None:
        if self._event.rehearsal not in ("try", "check", "replay"):
            write_ignored(self._stem + suffix, f"{json.dumps(value)}\n".encode(), mode)


def write_ignored(path: str, content: bytes, mode: int = os.O_TRUNC) -> None:
    """One write, so that in append mode the lines of parallel hooks never mix."""
    folder = os.path.dirname(path)
    os.makedirs(folder, mode=0o700, exist_ok=True)
    if not os.path.lexists(ignore_file := os.path.join(folder, ".gitignore")):
        _write_once(ignore_file, b"*\n", 0)  # a parallel hook writes the same bytes
    _write_once(path, content, mode)


def _write_once(path: str, content: bytes, mode: int) -> None:
    flags = os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0) | mode
    with open(os.open(path, flags, 0o600), "wb") as file:
        file.write(content)


def _cut(value: object, length: int) -> object:
    if isinstance(value, dict):
        return {key: _cut(item, length) for key, item in value.items()}
    if isinstance(value, list):
        return [_cut(item, length) for item in value]
    return value[:length] if isinstance(value, str) else value
