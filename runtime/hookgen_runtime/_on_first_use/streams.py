"""A child's stdin, stdout and stderr, as files.

Unlike a pipe, a file lets a background process that the child leaves behind outlive the call.
"""

from __future__ import annotations

import contextlib
import sys
import tempfile
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

_LONGEST_OUTPUT = 128 << 20
_SECONDS_FOR_LATE_OUTPUT = 0.5


class ChildStreams(contextlib.ExitStack):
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
