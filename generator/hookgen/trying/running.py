"""Starts a hook's process with a payload on its stdin."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from hookgen.reading import Json
from hookgen.schema.model import Host, Schema

NOT_FOUND, NOT_EXECUTABLE = 127, 126  # as a shell reports them
_LONGEST_OUTPUT = 128 << 20


@dataclass(frozen=True)
class Outcome:
    """`status` is None if the hook was still running at its timeout."""

    status: int | None
    stdout: str = ""
    stderr: str = ""


def rehearsal_environment(schema: Schema, host: Host, root: Path, state: Path) -> dict[str, str]:
    """The host's own variables and no other's. Nothing of the run is kept in the project."""
    foreign = {
        name
        for other in schema.hosts.values()
        for name in (*other.recognition.get("environment", []), *other.loading.get("variables", []))
    }
    return {
        **{name: value for name, value in os.environ.items() if name not in foreign},
        **dict.fromkeys(host.recognition.get("environment", []), "1"),
        **dict.fromkeys(host.loading.get("variables", []), str(root)),
        "HOOKGEN_REHEARSAL": "1",
        "HOOKGEN_STATE_DIR": str(state),
        "PYTHONDONTWRITEBYTECODE": "1",
    }


def run_process(
    command: list[str], payload: Json, cwd: Path, environment: dict[str, str], seconds: float
) -> Outcome:
    with contextlib.ExitStack() as stack:
        stdin, stdout, stderr = (stack.enter_context(tempfile.TemporaryFile()) for _ in range(3))
        stdin.write(json.dumps(payload, ensure_ascii=False).encode(errors="backslashreplace"))
        stdin.seek(0)
        try:
            child = subprocess.Popen(
                command,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=cwd,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            status = NOT_FOUND if isinstance(error, FileNotFoundError) else NOT_EXECUTABLE
            return Outcome(status, stderr=f"{error.filename or command[0]}: {error.strerror}")
        status_or_none = _wait(child, seconds)
        stdout.seek(0)
        stderr.seek(0)
        return Outcome(
            status_or_none,
            *(f.read(_LONGEST_OUTPUT).decode(errors="replace") for f in (stdout, stderr)),
        )


def _wait(child: subprocess.Popen[bytes], seconds: float) -> int | None:
    try:
        return child.wait(seconds)
    except subprocess.TimeoutExpired:
        return None
    finally:
        if child.poll() is None:
            if sys.platform != "win32":
                os.killpg(child.pid, signal.SIGKILL)
            child.kill()
            child.wait()
