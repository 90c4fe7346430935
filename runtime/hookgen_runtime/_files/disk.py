"""Reads files and folders for a guard, within limits, and without ever raising."""

from __future__ import annotations

import os
from collections import deque

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

MOST_BYTES_READ = 8 << 20  # of one file
MOST_ENTRIES_WALKED = 200_000
# These hold other people's code, whose sample keys are nobody's secrets.
DEPENDENCIES = frozenset((".git", "node_modules", "site-packages", "__pycache__"))


def text_in(path: str) -> str:
    """The start of a regular file, or an empty string. A pipe or a device would never end."""
    try:
        if not os.path.isfile(path):
            return ""
        with open(path, "rb") as file:
            return file.read(MOST_BYTES_READ).decode("utf-8-sig", errors="replace")
    except OSError:
        return ""


def files_under(folder: str, enters: Callable[[str], bool] | None = None) -> Iterator[str]:
    """The files below a folder, the nearest first. `enters` chooses among its subfolders."""
    waiting, left = deque([folder]), MOST_ENTRIES_WALKED
    while waiting and left > 0:
        try:
            entries = list(os.scandir(waiting.popleft()))
        except OSError:
            continue
        left -= len(entries)
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                yield entry.path
            elif entry.name not in DEPENDENCIES and (enters is None or enters(entry.path)):
                waiting.append(entry.path)
