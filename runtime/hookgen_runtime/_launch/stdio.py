"""Owns the process's standard streams, so that nothing but the answer reaches the host's stdout.

Descriptors 1 and 2 both become a pipe, which a thread copies to the real stderr. Handing stderr
itself to child processes is not enough: Copilot waits until every holder has closed it, and runs
the tool if one outlives the timeout, even when a deny was written.
"""

from __future__ import annotations

import _thread
import atexit
import json
import os
import sys

from .._wire.payloads import PayloadError, parse
from .threads import start_thread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from .._wire.answers import Reply
    from .._wire.tables import Json

WARNING_PREFIX = "hookgen: "
REPORT_VARIABLE = "HOOKGEN_REPORT"
STDIN_SECONDS = 5
_CHUNK = 1 << 16
_DRAIN_SECONDS = 0.1
_MOST_HELD_CHUNKS = 200
_EXITS: dict[str, Any] = {name: getattr(os, name) for name in ("_exit", "execv", "execve")}


def warn(text: str) -> None:
    try:
        sys.stderr.write(f"{WARNING_PREFIX}{text}\n")
    except (OSError, ValueError, AttributeError):  # a handler closed it, which must not cost a deny
        pass


def tell_the_tool(kind: str, facts: object = None) -> None:
    """In a rehearsal the tool names a file, to learn what happened as data and not from stderr."""
    if os.environ.get(REPORT_VARIABLE):
        try:
            with open(os.environ[REPORT_VARIABLE], "a", encoding="ascii") as file:
                file.write(json.dumps([kind, facts]) + "\n")
        except OSError:  # the call must still be answered
            pass


def write_all(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(descriptor, rest) :]


def _is_open(stream: Any) -> bool:
    try:
        return not stream.closed
    except (ValueError, AttributeError):  # it was detached
        return False


def _refuse_exec(*arguments: object) -> NoReturn:
    raise RuntimeError("os.exec would end every hook of this call. Use subprocess")


def trap_exits() -> None:
    """Make leaving the process one script's failure. Unseen, it would be no opinion from all."""
    os.__dict__.update(_exit=sys.exit, execv=_refuse_exec, execve=_refuse_exec)


class Streams:
    def __init__(self) -> None:
        if os.isatty(0):
            command = " ".join(["python3", *sys.argv])
            warn(f"a hook reads one JSON payload from stdin. Try: {command} < payload.json")
            raise SystemExit(2)
        self._stdout, self.stderr = os.dup(1), os.dup(2)
        self._relay, into_relay = os.pipe()
        os.dup2(into_relay, 1)
        os.dup2(into_relay, 2)
        os.close(into_relay)
        self._texts: list[Any] = []
        self._held: list[bytes] | None = None
        self.status = 0  # to exit with
        self.restore()
        self._relaying = _thread.allocate_lock()
        atexit.register(self._drain)  # registered before any script's, so it runs last
        trap_exits()
        self._owner = True
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=self._disown)
        else:  # where `_drain` could not read without blocking
            self.start_relay()

    def restore(self) -> None:
        """Give the next script text streams that can't raise, whatever the last one did to them."""
        now = [sys.stdout, sys.stderr]
        if now != self._texts[-2:] or not all(map(_is_open, now)):
            sys.stdout, sys.stderr = (
                open(fd, "w", 1, errors="backslashreplace", closefd=False)  # noqa: SIM115
                for fd in (1, 2)
            )
            # The old ones are kept, since a wrapper that is collected closes what it wraps.
            self._texts += [*now, sys.stdout, sys.stderr]

    def start_relay(self) -> None:
        """Start copying output to stderr. Short hooks finish before this is needed."""
        if self._relaying.acquire(blocking=False):
            start_thread(self._copy_to_stderr)

    def write(self, data: bytes) -> None:
        write_all(self._stdout, data)

    def hold_output(self) -> None:
        """Keep what scripts print until the exit, since stderr may have to hold a reason alone."""
        self._held = []

    def send(self, reply: Reply | None, *, needs_answer: bool) -> None:
        """Answer the host. With `needs_answer`, it gets `{}` in place of silence."""
        if reply and reply.status:
            # The host gives all of stderr to the model as the reason, so nothing else goes there.
            self.status, self._held = reply.status, []
            write_all(self.stderr, reply.stderr.encode(errors="replace"))
        if reply and reply.body:
            from .._wire.answers import to_bytes

            self.write(to_bytes(reply.body))
        elif needs_answer:
            self.write(b"{}")
        tell_the_tool("answered")

    def _copy_to_stderr(self) -> None:
        try:
            while chunk := os.read(self._relay, _CHUNK):
                if self._held is None:
                    self._show(chunk)
                else:
                    self._held[:] = [*self._held[-_MOST_HELD_CHUNKS:], chunk]
        except BlockingIOError:  # at exit, with a child still holding the pipe
            pass
        self._relaying.release()

    def _show(self, output: bytes) -> None:
        try:
            write_all(self.stderr, output)
        except OSError:  # nobody listens, and the relay must go on, or a print would block
            pass

    def _drain(self) -> None:
        self.restore()  # Python exits with 120 if it can't flush them
        if not self._owner:
            return
        os.dup2(self.stderr, 1)
        os.dup2(self.stderr, 2)
        if sys.platform != "win32" and self._relaying.acquire(blocking=False):
            os.set_blocking(self._relay, False)
            self._copy_to_stderr()
        # The lock is kept, so that the watchdog starts no relay while Python exits.
        self._relaying.acquire(timeout=_DRAIN_SECONDS)
        if self._held and not self.status:
            self._show(b"".join(self._held))

    def _disown(self) -> None:
        os.__dict__.update(_EXITS)
        if self._owner:
            self._owner = False
            for descriptor in (self._stdout, self.stderr, self._relay):
                os.close(descriptor)


def read_payload() -> Json:
    """Read one JSON object from stdin, without waiting for the pipe to close."""
    received = bytearray(os.read(0, _CHUNK))
    try:
        payload = parse(received.decode(errors="replace"))
    except PayloadError:
        raise
    except ValueError:
        from .long_input import read_rest

        payload = read_rest(received)
    if not isinstance(payload, dict):
        raise PayloadError("stdin must hold a JSON object")
    return payload
