"""Sends the log to an OpenTelemetry collector, for the export-log recipe.

The hook only starts `sender` as a process of its own, so no collector can hold the agent up.
`backlog` knows which lines are not yet confirmed, `otlp` the protocol, and `collector` the
address and the headers.
"""

from __future__ import annotations

import json
import os
import sys

from .._call.models import pending_notices
from .._location import MANIFEST, PACKAGE, hooks_folder
from .._personal.files import PersonalFiles, read_manifest
from .._personal.log import is_logging

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.models import Input

_SENDER = f"import sys; sys.path.insert(0, sys.argv[1]); import {__name__}.sender as s; s.main()"
_senders: list[object] = []  # each waits for its stdin to close, which it does at our exit


def export_log(event: Input, endpoint: str) -> None:
    """Start sending the new log lines of this folder's hooks to an OTLP/HTTP collector.

    It returns at once. If the previous export failed, it tells the user why. Nothing is sent if
    `endpoint` is empty, if `event.rehearsal` is set, or when a subagent stops.
    """
    if not endpoint.strip():
        return
    from .backlog import Progress
    from .collector import collector_at

    folder = hooks_folder()
    manifest = read_manifest(os.path.join(folder, MANIFEST))
    collector = collector_at(endpoint, manifest, os.environ)
    files = PersonalFiles.for_call(folder, manifest, event.cwd)
    if getattr(event, "agent_id", None) or not is_logging() or not os.path.isabs(files.log):
        return
    progress = Progress(files.log, files.owner)
    if progress.problem and progress.collector == collector.digest:
        pending_notices.append(f"Exporting the log to {collector.url}: {progress.problem}")
    job = {"log": files.log, "owner": files.owner, "session": event.session_id}
    _start_sender({**job, "collector": collector._asdict()})


def _start_sender(job: dict[str, object]) -> None:
    """The job goes by stdin, since other users can read a command line and it holds the keys."""
    import subprocess

    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    sender = subprocess.Popen(
        [sys.executable, "-I", "-c", _SENDER, os.path.dirname(os.path.abspath(PACKAGE))],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,  # a host waits until the hook's pipes are closed
        stderr=subprocess.DEVNULL,
        cwd=os.path.abspath(os.sep),  # Windows can't remove a worktree that a process is in
        start_new_session=True,
        creationflags=flags,
    )
    _senders[:] = [sender]
    if sender.stdin:
        sender.stdin.write(json.dumps(job).encode() + b"\n")
        sender.stdin.flush()
