"""Starts a child, with files for its standard streams, or pipes if the disk has no room.

Unlike a pipe, a file lets a background process that the child leaves behind outlive the call.
"""

from __future__ import annotations

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

_LONGEST_OUTPUT = 128 << 20
_SECONDS_FOR_LATE_OUTPUT = 0.5
_ROOM_FOR_AN_ANSWER = 16 << 20
_CHUNK = 1 << 16


def has_room_for_files() -> bool:
    """A child that can't write its answer would lose a deny, so a nearly full disk has none."""
    try:
        return shutil.disk_usage(tempfile.gettempdir()).free > _ROOM_FOR_AN_ANSWER
    except OSError:  # no temporary folder can be written
        return False


def child_streams(given: bytes) -> _Files | _Pipes:
    """`given` is all of the child's stdin."""
    with contextlib.suppress(OSError):
        if has_room_for_files():
            return _Files(given)
    return _Pipes(given)


def start_child(
    command: list[str],
    streams: _Files | _Pipes,
    environment: dict[str, str] | None,
    cwd: str | None = None,
) -> subprocess.Popen[bytes]:
    """In a process group of its own, so that `kill_child` also ends what it starts."""
    return subprocess.Popen(
        command,
        stdin=streams.stdin,
        stdout=streams.stdout,
        stderr=streams.stderr,
        cwd=cwd,
        env=environment,
        start_new_session=True,
    )


def kill_child(child: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        os.killpg(child.pid, signal.SIGKILL)
    child.kill()


class _Pipes(contextlib.ExitStack):
    def __init__(self, given: bytes) -> None:
        super().__init__()
        self.stdin, feeder = self._pipe()
        (out, self.stdout), (err, self.stderr) = self._pipe(), self._pipe()
        for end in (self.stdin, self.stdout, self.stderr):
            self.enter_context(end)
        self._received = bytearray(), bytearray()
        self._readers = [
            threading.Thread(target=_collect, args=pair, daemon=True)
            for pair in zip((out, err), self._received)
        ]
        threading.Thread(target=_feed, args=(feeder, given), daemon=True).start()
        for reader in self._readers:
            reader.start()

    @staticmethod
    def _pipe() -> tuple[IO[bytes], IO[bytes]]:
        reading, writing = os.pipe()
        return open(reading, "rb", 0), open(writing, "wb")

    def texts(self) -> list[str]:
        """Stdout and stderr, once the child has ended."""
        self.close()
        deadline = time.monotonic() + _SECONDS_FOR_LATE_OUTPUT
        for reader in self._readers:
            reader.join(max(deadline - time.monotonic(), 0))
        return [bytes(data).decode(errors="replace") for data in self._received]


def _feed(pipe: IO[bytes], given: bytes) -> None:
    with contextlib.suppress(OSError), pipe:  # the child need not read it all
        pipe.write(given)


def _collect(pipe: IO[bytes], received: bytearray) -> None:
    with pipe:
        while chunk := pipe.read(_CHUNK):
            received += chunk[: _LONGEST_OUTPUT - len(received)]


class _Files(contextlib.ExitStack):
    def __init__(self, given: bytes) -> None:
        super().__init__()
        self.stdin = self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        self.stdin.write(given)
        self.stdin.seek(0)
        (self.stdout, out), (self.stderr, err) = self._output(), self._output()
        self._readers = out, err

    def _output(self) -> tuple[IO[bytes], IO[bytes]]:
        """One file's ends, to write and to read. It is locked while any process has the first."""
        if sys.platform == "win32":
            file = self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            return file, file
        with tempfile.NamedTemporaryFile() as named:
            writer, reader = (self.enter_context(open(named.name, how)) for how in ("ab", "rb"))  # noqa: SIM115
        _lock(writer)
        return writer, reader

    def texts(self) -> list[str]:
        """Stdout and stderr, once the child has ended. A `tee` that it started may still write."""
        deadline = time.monotonic() + _SECONDS_FOR_LATE_OUTPUT
        for writer, reader in zip((self.stdout, self.stderr), self._readers):
            if writer is not reader:
                writer.close()
            while not _lock(reader) and time.monotonic() < deadline:
                time.sleep(0.002)
            reader.seek(0)
        return [reader.read(_LONGEST_OUTPUT).decode(errors="replace") for reader in self._readers]


def _lock(file: IO[bytes]) -> bool:
    """False while another has the lock."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:  # some file systems have no locks
            return not isinstance(error, BlockingIOError)
    return True
