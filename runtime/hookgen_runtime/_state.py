"""A small JSON store for each session, since every event is a new process."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

MAX_AGE_DAYS = 7
_LOCK = "lock"


def _folder() -> str:
    """Under the user's home: in a shared temporary folder, someone else could get there first."""
    base = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
    root = os.path.join(base or os.path.expanduser("~/.local/state"), "hookgen")
    return os.path.join(os.environ.get("HOOKGEN_STATE_DIR") or root, "sessions")


@contextlib.contextmanager
def _locked(path: str) -> Iterator[None]:
    """The system releases this lock when a process dies, so a kill leaves none behind."""
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_LOCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX)
        os.utime(path)  # a lock in use must not be swept away as old
        yield
    finally:
        os.close(descriptor)


def _remove_old(folder: str) -> None:
    oldest = time.time() - MAX_AGE_DAYS * 86_400
    for entry in os.scandir(folder):
        with contextlib.suppress(OSError):
            if entry.stat().st_mtime < oldest:
                os.unlink(entry.path)


class SessionState:
    """What the hooks of one session remember between events.

    with event.state.edit() as state:
        state["calls"] = state.get("calls", 0) + 1
    """

    def __init__(self, session_id: str) -> None:
        # A digest can't leave the folder, whatever the id holds. This package's own place is part
        # of it, so that the user's hooks and a project's do not clear each other's state.
        owner = f"{os.path.dirname(os.path.realpath(__file__))}\0{session_id}"
        digest = hashlib.sha256(owner.encode(errors="surrogatepass")).hexdigest()
        self._path = os.path.join(_folder(), f"{digest}.json")

    def read(self) -> dict[str, Any]:
        """The state as it is now. Changes to the returned dict are not kept."""
        try:
            with open(self._path, "rb") as file:
                state: dict[str, Any] = json.load(file)
        except FileNotFoundError:
            return {}
        return state

    @contextlib.contextmanager
    def edit(self) -> Iterator[dict[str, Any]]:
        """Change the state while other hooks wait. An exception keeps the old state."""
        folder = os.path.dirname(self._path)
        os.makedirs(os.path.dirname(folder), mode=0o700, exist_ok=True)
        os.makedirs(folder, mode=0o700, exist_ok=True)
        with _locked(f"{self._path}.{_LOCK}"):
            if not os.path.exists(self._path):
                _remove_old(folder)
            state = self.read()
            yield state
            data = json.dumps(state).encode()
            draft = f"{self._path}.new"
            with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
                file.write(data)
            os.replace(draft, self._path)

    def clear(self) -> None:
        """Forget everything. hookgen does this after SessionEnd."""
        for suffix in ("", ".new", f".{_LOCK}"):
            with contextlib.suppress(OSError):
                os.unlink(self._path + suffix)
