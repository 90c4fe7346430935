"""A small JSON store for each session, since every event is a new process."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import sys
import time

from .._location import hooks_folder
from .files import prepare_folder, state_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

MAX_AGE_DAYS = 7
_LOCK = "lock"
_POLL_SECONDS = 0.01


@contextlib.contextmanager
def locked(file: str) -> Iterator[None]:
    """The system releases this lock when a process dies, so a kill leaves none behind."""
    path = f"{file}.{_LOCK}"
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        if sys.platform == "win32":
            import msvcrt

            while True:  # LK_LOCK would wait a second for each collision, and give up after ten
                with contextlib.suppress(OSError):  # Wine sets no error number for a collision
                    msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
                    break
                time.sleep(_POLL_SECONDS)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX)
        os.utime(path)  # a lock in use must not be swept away as old
        yield
    finally:
        os.close(descriptor)


def save_whole(path: str, data: bytes) -> None:
    """A reader, or a kill, finds the old bytes or the new. The caller holds the file's lock."""
    draft = f"{path}.new"
    with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
        file.write(data)
    for _ in range(100 if sys.platform == "win32" else 0):  # which refuses while another reads
        with contextlib.suppress(PermissionError):
            return os.replace(draft, path)
        time.sleep(_POLL_SECONDS)
    os.replace(draft, path)


class SessionState:
    """What the hooks of one session remember between events. A handler gets it as `event.state`.

    If the state can't be saved, as on a full disk, `tell` is called with a message for the user and
    the handler goes on. Without `tell`, the error is raised.
    """

    def __init__(self, session_id: str, tell: Callable[[str], None] | None = None) -> None:
        self._tell = tell
        # The file is named by a digest, so an id such as "../x" can't escape the folder. The
        # folder of hooks goes in too, so that a user's hooks and a project's have separate state.
        # Stored state is found only under this exact spelling.
        owner = f"{os.path.join(hooks_folder(), 'hookgen_runtime')}\0{session_id}"
        digest = hashlib.sha256(owner.encode(errors="surrogatepass")).hexdigest()
        self._path = os.path.join(state_folder(), "sessions", f"{digest}.json")

    def read(self) -> dict[str, Any]:
        """A copy of the current state, or `{}` if its file is damaged."""
        try:
            with open(self._path, "rb") as file:
                state = json.load(file)
        except (FileNotFoundError, NotADirectoryError, ValueError):
            return {}
        return state if isinstance(state, dict) else {}

    @contextlib.contextmanager
    def edit(self) -> Iterator[dict[str, Any]]:
        """Change the state while other hooks wait. If the block raises, nothing is saved."""
        with contextlib.ExitStack() as lock:
            is_locked = False
            with self._telling_of_errors():
                if not os.path.exists(self._path):
                    prepare_folder(self._path, MAX_AGE_DAYS)
                lock.enter_context(locked(self._path))
                is_locked = True
            state = self.read()
            yield state
            data = json.dumps(state).encode()
            if is_locked:
                with self._telling_of_errors():
                    save_whole(self._path, data)

    @contextlib.contextmanager
    def _telling_of_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if self._tell is None:
                raise
            self._tell(
                f"Hooks can't remember anything between calls, since {state_folder()} can't be "
                f"written: {error.strerror}. Free some space, or set HOOKGEN_STATE_DIR."
            )

    def clear(self) -> None:
        """Forget everything. hookgen does this after SessionEnd."""
        for suffix in ("", ".new", f".{_LOCK}"):
            with contextlib.suppress(OSError):
                os.unlink(self._path + suffix)


def file_baselines(session_id: str) -> SessionState:
    """What `changed_files` compares with, by the root of each checkout, the latest last."""
    return SessionState(f"{session_id}\0files")


def forget_session(session_id: str) -> None:
    SessionState(session_id).clear()
    file_baselines(session_id).clear()


def not_yet_told(session_id: str, notices: list[str]) -> list[str]:
    """The notices that are new to this session. Where nothing can be kept, all of them are."""
    try:
        with SessionState(f"{session_id}\0notices").edit() as told:
            new = [text for text in dict.fromkeys(notices) if not session_id or text not in told]
            told.update(dict.fromkeys(new))
    except OSError:
        return notices
    return new
