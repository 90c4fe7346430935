"""Runs a hook in another language as a child: neutral JSON in, neutral JSON out.

Such a script says what it handles in a comment, and its first line names its interpreter:

    # hookgen: PreToolUse tools=shell,edit timeout=10 on_error=deny
"""

from __future__ import annotations

import json
import shlex
import sys

from .._call.handlers import handles
from .._call.models import ToolInput
from .._wire.payloads import PayloadError, parse
from .child_streams import child_streams, kill_child, start_child
from .folder import declarations, names_changed_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.models import Input, Output
    from .._wire.tables import Json

_LONGEST_COMPLAINT = 300


class ProgramEnd:
    def __init__(self, status: int, stdout: str, stderr: str) -> None:
        self.status, self.stdout, self.stderr = status, stdout, stderr


class Program:
    """A handler that is a child process."""

    def __init__(self, path: str, source: bytes) -> None:
        self.path, self.source = path, source
        self.interpreter = interpreter_named_in(path, source)

    def __call__(self, event: Input) -> Output | None:
        given = self.costly_members(event) | _neutral(event)
        ending = exchange([*self.interpreter, self.path], given)
        sys.stderr.write(ending.stderr)
        if ending.status:
            end = " ".join(ending.stderr[-_LONGEST_COMPLAINT:].split())
            said = f'It said: "{end}"' if end else "An answer is JSON with status 0"
            raise ChildProcessError(f"it exited with status {ending.status}. {said}")
        return self.answer_in(ending.stdout, event)

    def costly_members(self, event: Input) -> Json:
        """Those that only a script that names them is given."""
        is_named = names_changed_files(self.source)
        return {"changed_files": event.changed_files} if is_named else {}

    def answer_in(self, stdout: str, event: Input) -> Output | None:
        try:
            answer = parse(stdout.strip() or "{}")
        except ValueError:
            answer = None
        if not isinstance(answer, dict):
            raise PayloadError("its stdout must be one JSON object, or nothing. Log to stderr")
        return event._output.from_dict(answer) if answer else None


def exchange(command: list[str], given: Json, environment: Json | None = None) -> ProgramEnd:
    line = json.dumps(given, ensure_ascii=False) + "\n"  # a shell's `read` needs the line's end
    with child_streams(line.encode(errors="replace")) as streams:
        child = start_child(command, streams, environment)
        try:
            return ProgramEnd(child.wait(), *streams.texts())
        except BaseException:
            kill_child(child)
            sys.stderr.write(streams.texts()[1])
            raise


def _neutral(event: Input) -> Json:
    values = {
        **event.to_dict(),
        "host": event.host,
        "rehearsal": event.rehearsal,
        "project_dir": event.project_dir,
        "raw": event.raw,
    }
    if isinstance(event, ToolInput):
        values["tool"] = event.tool.to_dict()
    return values


def interpreter_named_in(path: str, source: bytes) -> list[str]:
    first = source.decode("utf-8-sig", "replace").replace("\r", "\n").partition("\n")[0]
    words = shlex.split(first[2:]) if first.startswith("#!") else []
    bare = [word.rpartition("/")[2] for word in words if not word.endswith("/env")]
    is_python = words[1:] in (["python"], ["python3"]) or (
        not words and path.lower().endswith(".py")
    )
    if is_python:  # this one is known to work, while Windows' python3 is only a link to its Store
        return [sys.executable]
    return bare if sys.platform == "win32" else words  # which has neither /usr/bin/env nor /bin


def declare(model: type[Input], program: Program) -> None:
    for _, event, options in declarations(program.source):
        if event == model._event["name"]:
            tools, timeout, on_error = map(options.get, ("tools", "timeout", "on_error"))
            handles(model, program, tools, timeout, on_error)
