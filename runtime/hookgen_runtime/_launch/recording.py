"""Keeps each payload and its answer while `hookgen record` is on. It runs after the answer."""

from __future__ import annotations

import json
import os
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._wire.answers import Reply
    from .._wire.tables import Json

FORMAT = 1


def record(switch: str, event: str, host: str, payload: Json, reply: Reply | None) -> None:
    """`switch` is the file that turns recording on. Recordings go beside it."""
    if os.environ.get("HOOKGEN_REHEARSAL"):  # `try`, `check`, `replay` and tests are not real calls
        return
    with open(switch, "rb") as file:
        most_bytes = json.load(file)["max_bytes"]
    call = {"format": FORMAT, "event": event, "host": host, "payload": payload}
    answer = {"answer": reply.body, "status": reply.status, "stderr": reply.stderr} if reply else {}
    data = json.dumps({**call, **answer}).encode()
    if len(data) > most_bytes:
        return
    _make_room(os.path.dirname(switch), most_bytes - len(data))
    path = os.path.join(os.path.dirname(switch), f"{time.time_ns()}-{os.getpid()}-{event}")
    with open(os.open(f"{path}.part", os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as draft:
        draft.write(data)
    os.replace(f"{path}.part", f"{path}.json")


def _make_room(folder: str, room: int) -> None:
    """Remove the oldest recordings."""
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name, reverse=True):
        if entry.name[0].isdigit():
            try:
                room -= entry.stat().st_size
                if room < 0:
                    os.unlink(entry.path)
            except FileNotFoundError:  # a parallel hook removed it
                continue
