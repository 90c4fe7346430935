"""Reads the rest of a payload that did not come in one piece.

A host may leave the pipe open, so its end can't be awaited, and parsing after every piece would
take quadratic time. A thread reads, and the text is parsed at the end or when the pipe goes quiet.
"""

from __future__ import annotations

import _thread
import json
import os

from .._wire.payloads import PayloadError, parse
from .threads import start_thread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_MEGABYTES = 128
_MAX_BYTES = MAX_MEGABYTES << 20
_CHUNK = 1 << 16
_QUIET_SECONDS = 0.02
_DISCARD_SECONDS = 1


def _receive(received: bytearray, reading: _thread.LockType) -> None:
    try:
        while chunk := os.read(0, _CHUNK):
            if len(received) <= _MAX_BYTES:
                received += chunk
    finally:
        reading.release()


def read_rest(received: bytearray) -> Any:
    reading = _thread.allocate_lock()
    reading.acquire()
    tried = seen = len(received)
    start_thread(lambda: _receive(received, reading))
    while not reading.acquire(timeout=_QUIET_SECONDS):
        size = len(received)
        if size > _MAX_BYTES:
            # A host that can't finish writing may not read our answer.
            reading.acquire(timeout=_DISCARD_SECONDS)
            break
        if size == seen != tried and received[-_CHUNK:].rstrip().endswith(b"}"):
            tried = size
            try:
                return parse(received.decode(errors="replace"))
            except json.JSONDecodeError:
                pass
        seen = size
    if len(received) > _MAX_BYTES:
        raise PayloadError(f"it is larger than {MAX_MEGABYTES} MB")
    text = received.decode(errors="replace")
    received.clear()  # before parsing makes a third copy
    try:
        return parse(text)
    except json.JSONDecodeError as error:
        empty = not text.strip("\ufeff \t\r\n")
        raise PayloadError("stdin is empty" if empty else f"stdin is not JSON: {error}") from None
