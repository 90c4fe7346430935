"""Owns the process's standard streams, so that nothing but the answer reaches the host's stdout.

Descriptors 1 and 2 both become a pipe, which a thread copies to the real stderr. Handing stderr
itself to child processes is not enough: Copilot waits until every holder has closed it, and runs
the tool if one outlives the timeout, even when a deny was written.
"""

from __future__ import annotations

import _thread
import atexit
import os
import sys

from ._decode import PayloadError, parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._encode import Reply
    from ._tables import Json

CHUNK = 1 << 16
_DRAIN_SECONDS = 0.1


def _write_all(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(descriptor, rest) :]


class Streams:
    def __init__(self) -> None:
        self._stdout, self.stderr = os.dup(1), os.dup(2)
        self._relay, into_relay = os.pipe()
        os.dup2(into_relay, 1)
        os.dup2(into_relay, 2)
        os.close(into_relay)
        sys.stdout = sys.stderr  # which escapes what the locale can't spell, and never raises
        self._relaying = _thread.allocate_lock()
        atexit.register(self._drain)  # registered before any script's, so it runs last
        # `os._exit(0)` in one handler would read as "no opinion" from all of them.
        self._exit, os._exit = os._exit, sys.exit  # type: ignore[assignment]
        self._owner = True
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=self._disown)
        else:  # where `_drain` could not read without blocking
            self.start_relay()

    def start_relay(self) -> None:
        """Most hooks end before the pipe could fill, and are spared this thread."""
        if self._relaying.acquire(blocking=False):
            _thread.start_new_thread(self._copy_to_stderr, ())

    def answer(self, data: bytes) -> None:
        _write_all(self._stdout, data)

    def leave_if_told(self, reply: Reply | None) -> None:
        """For an answer by exit status: at once, from any thread, so nothing can change it."""
        if reply and reply.status:
            self._drain()
            _write_all(self.stderr, reply.stderr.encode(errors="replace"))
            self._exit(reply.status)

    def _copy_to_stderr(self) -> None:
        try:
            while chunk := os.read(self._relay, CHUNK):
                try:
                    _write_all(self.stderr, chunk)
                except OSError:  # nobody listens; keep reading, or a print would block
                    continue
        except BlockingIOError:  # at exit, with a child still holding the pipe
            pass
        self._relaying.release()

    def _drain(self) -> None:
        if not self._owner:
            return
        os.dup2(self.stderr, 1)
        os.dup2(self.stderr, 2)
        if sys.platform != "win32" and self._relaying.acquire(blocking=False):
            os.set_blocking(self._relay, False)
            self._copy_to_stderr()
        else:
            self._relaying.acquire(timeout=_DRAIN_SECONDS)

    def _disown(self) -> None:
        if self._owner:
            self._owner = False
            os._exit = self._exit
            for descriptor in (self._stdout, self.stderr, self._relay):
                os.close(descriptor)


def read_payload() -> Json:
    """Read one JSON object from stdin, without waiting for the pipe to close."""
    received = bytearray(os.read(0, CHUNK))
    try:
        payload = parse(received.decode(errors="replace"))
    except PayloadError:
        raise
    except ValueError:
        from ._long_input import read_rest

        payload = read_rest(received)
    if not isinstance(payload, dict):
        raise PayloadError("stdin must hold a JSON object")
    return payload
