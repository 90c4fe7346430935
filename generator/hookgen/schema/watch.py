"""Repeats a job whenever a schema or one of its host files is saved."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

from hookgen.errors import HookgenError
from hookgen.schema.document import Document

_POLL_SECONDS = 0.2


def watch(schema: Path, job: Callable[[], object]) -> None:
    files = {schema}
    seen: dict[Path, int | None] = {}
    while True:
        if (now := _stamps(files)) != seen:
            try:
                files |= set(Document.read(schema).files)
                now = _stamps(files)
                job()
            except HookgenError as error:
                print(f"error: {error}", file=sys.stderr)
            seen = now
            print("Watching for changes. Stop with Ctrl+C.", flush=True)
        time.sleep(_POLL_SECONDS)


def _stamps(files: set[Path]) -> dict[Path, int | None]:
    """Their neighbours count too, since a host file that was missing may appear."""
    stamps: dict[Path, int | None] = {}
    for path in {*files, *(other for file in files for other in file.parent.glob("*.json"))}:
        try:
            stamps[path] = path.stat().st_mtime_ns
        except FileNotFoundError:
            stamps[path] = None
    return stamps
