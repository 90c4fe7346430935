"""Starts a hook's process with a payload on its stdin."""

import os
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from hookgen.files.json_text import Json
from hookgen.runtime import REPORT_VARIABLE, Failure, run_child
from hookgen.schema.model import Host, Schema
from hookgen.simulator.failures import read_report
from hookgen.simulator.interpreter import hosts_path

Rehearsal = Literal["try", "check", "replay", "test"]


@dataclass(frozen=True)
class Outcome:
    """`status` is None if the hook was still running at its timeout."""

    status: int | None
    stdout: str = ""
    stderr: str = ""
    failures: list[Failure] = field(default_factory=list, compare=False)
    has_answered: bool = field(default=False, compare=False)  # as hookgen's launcher reports


def rehearsal_environment(
    schema: Schema, host: Host, root: Path, state: Path, rehearsal: Rehearsal = "check"
) -> dict[str, str]:
    """The host's own variables and no other's. Nothing of the run is kept in the project."""
    foreign = {
        name
        for other in schema.hosts.values()
        for name in (*other.recognition.environment, *other.loading.variables)
    }
    return {
        **{name: value for name, value in os.environ.items() if name not in foreign},
        **dict.fromkeys(host.recognition.environment, "1"),
        **dict.fromkeys(host.loading.variables, str(root)),
        # A project's tests may need the tools that are installed beside pytest.
        "PATH": hosts_path(with_own_programs=rehearsal == "test"),
        "HOOKGEN_REHEARSAL": rehearsal,
        "HOOKGEN_STATE_DIR": str(state),
        # pytest caches bytecode in the folder anyway. The launcher still caches the runtime's.
        **({} if rehearsal == "test" else {"PYTHONDONTWRITEBYTECODE": "1"}),
    }


def run_process(
    command: list[str],
    payload: Json,
    cwd: Path,
    environment: dict[str, str],
    seconds: float,
    *,
    ends_line: bool = True,
) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "failures")
        report.touch()
        variables = environment | {REPORT_VARIABLE: str(report)}
        status, out, err = run_child(
            command, payload, str(cwd), variables, seconds, ends_line=ends_line
        )
        return Outcome(status, out, err, *read_report(report.read_bytes(), err))
