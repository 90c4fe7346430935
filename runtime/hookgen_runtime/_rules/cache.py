"""Keeps parsed rules in the user's cache, so that a warm call parses no TOML.

The cache is used only by a runtime that was itself unpacked there. Whoever can write the one can
already write the other. A managed pack runs from elsewhere, so it trusts no file of the user's.

An entry has three parts: a checksum of the rest, the source that it was made from, and JSON. An
entry that is damaged, or made from another source, is made again.
"""

from __future__ import annotations

import json
import os
from zlib import crc32

from .._location import PACKAGE, cache_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    _Value = TypeVar("_Value")

MOST_ENTRIES = 200


def cached(source: bytes, make: Callable[[], _Value]) -> _Value:
    """What `make` gives for this source. It must be JSON data."""
    runtimes, digest = os.path.split(os.path.dirname(PACKAGE))
    if os.path.normpath(runtimes) != os.path.abspath(os.path.join(cache_folder(), "runtime")):
        return make()
    path = os.path.join(os.path.dirname(runtimes), "rules", f"{digest}-{crc32(source):08x}")
    head = b"%d\n%b" % (len(source), source)
    try:
        with open(path, "rb", buffering=0) as file:
            checksum, _, body = file.read().partition(b"\n")
        if checksum == b"%d" % crc32(body) and body.startswith(head):
            kept: _Value = json.loads(body[len(head) :].decode())
            return kept
    except OSError:
        pass
    value = make()
    body = head + json.dumps(value, separators=(",", ":")).encode()
    try:
        _store(path, b"%d\n%b" % (crc32(body), body))
    except OSError:  # the next call parses the file again
        pass
    return value


def _store(path: str, entry: bytes) -> None:
    """A reader that finds half an entry sees a wrong checksum, so no rename is needed."""
    folder = os.path.dirname(path)
    os.makedirs(folder, 0o700, exist_ok=True)
    with open(path, "wb") as file:
        file.write(entry)
    for old in sorted(os.scandir(folder), key=lambda one: one.stat().st_mtime)[:-MOST_ENTRIES]:
        os.remove(old.path)
