"""Has the hooks judge one host's past calls, many in each process of the project's Python.

The runtime's `_launch/batch.py` is the other end, and describes what the two say to each other.
"""

import json
import subprocess
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from hookgen.errors import HookgenError
from hookgen.files.json_text import Json
from hookgen.history.store import Judgement, Store
from hookgen.project.location import Project
from hookgen.runtime import TOOL_EVENT, hide_secrets, iso_time, payload_of
from hookgen.schema.host_profile import host_profile
from hookgen.schema.model import Host
from hookgen.simulator.process import rehearsal_environment
from hookgen.simulator.trial import launcher_command

_CRASH = "It ended the process or could not be interrupted, so the call was not judged."


def judge_calls(project: Project, host: Host, store: Store, scratch: Path) -> Iterator[Judgement]:
    """One judgement for each call, the oldest first. `scratch` also gets the sessions' state."""
    payloads = scratch / "payloads.jsonl"
    _write_payloads(project, host, store.calls_of(host.name), payloads)
    results = _results(project, host, payloads, scratch)
    with closing(results):
        for (time, fields), result in zip(store.calls_of(host.name), results, strict=True):
            yield _judgement(time, host, fields, result)


def _write_payloads(
    project: Project, host: Host, calls: Iterable[tuple[float, Json]], path: Path
) -> None:
    keys = host_profile(project.schema, host)["forms"][host.wires[TOOL_EVENT].name]["keys"]
    with path.open("w", encoding="ascii", newline="\n") as file:
        for time, fields in calls:
            payload = payload_of(keys, fields | {"timestamp": iso_time(time)})
            file.write(json.dumps(payload) + "\n")


def _results(
    project: Project, host: Host, payloads: Path, scratch: Path
) -> Generator[Json, None, None]:
    """When a process ends early, another starts at the next call."""
    start, size = 0, payloads.stat().st_size
    while start < size:
        begun: Json = {}
        script, before = "", start
        with closing(_messages(project, host, payloads, start, scratch)) as messages:
            for kind, value in messages:
                if kind == "call":
                    begun, start, script = value, value["next"], ""
                elif kind == "script":
                    script = value
                else:
                    yield begun | value
                    begun = {}
        if begun:
            yield begun | {"decision": "unknown", "failures": {script or "hookgen": _CRASH}}
        if start == before:
            said = (scratch / "stderr").read_text("utf-8", "replace").strip()
            raise HookgenError(
                "The project's launcher is too old to replay calls, or is damaged. Run `hookgen "
                "install` to update it."
                + (f" It said: {hide_secrets(said.splitlines()[-1])}" if said else "")
            )


def _messages(
    project: Project, host: Host, payloads: Path, start: int, scratch: Path
) -> Generator[tuple[str, Any], None, None]:
    """What one process says of the calls from byte `start` on."""
    command = [*launcher_command(project, project.folder), TOOL_EVENT, "--host", host.name]
    command += ["--on-error", "deny", "--batch"]
    state = scratch / "state"
    environment = rehearsal_environment(project.schema, host, project.root, state, "replay")
    with payloads.open("rb", buffering=0) as stdin, (scratch / "stderr").open("wb") as stderr:
        stdin.seek(start)
        with subprocess.Popen(
            command,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
            cwd=project.root,
            env=environment,
        ) as process:
            try:
                for line in process.stdout or ():
                    # Python's own start-up files may print, and a crash may cut a line off.
                    if line.startswith(b'["') and line.endswith(b"]\n"):
                        kind, value = json.loads(line)
                        yield kind, value
            finally:
                process.kill()


def _judgement(time: float, host: Host, fields: Json, result: Json) -> Judgement:
    def masked(text: str) -> str:
        return hide_secrets(text, for_log=True, cwd=fields["cwd"])

    command = masked(result["command"]) if result["command"] else None
    return Judgement(
        time,
        host.name,
        result["tool_name"] or fields["tool_name"],
        command,
        subject=command or hide_secrets(" ".join(result["targets"])),
        decision=result["decision"],
        rule=result.get("rule"),
        stops=result.get("stops", {}),
        failures={script: masked(text) for script, text in result["failures"].items()},
        not_run=result.get("not_run", []),
        notices=[hide_secrets(text) for text in result.get("notices", [])],
    )
