"""Runs a TypeScript hook on Node.

The script's `run`, from hookgen_events.mts, makes a file when its handler starts and writes the
answer there. So whatever is printed is a log, and an end without an answer is never silent.
"""

from __future__ import annotations

import contextlib
import json
import os
import sys
import tempfile

from .._call.models import Input, ToolInput
from .._launch.child_streams import has_room_for_files
from .._launch.folder import TYPESCRIPT_MODULE
from .._launch.programs import Program, ProgramEnd, exchange
from .._wire.payloads import PayloadError, camel, parse
from .nodes import Nodes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.models import Output
    from .._wire.tables import Json

_BESIDE_FIELDS = ("host", "projectDir", "raw", "rehearsal", "tool")
_COMMAND_MARK = "\0the new command\0"


def typescript_key(field: str) -> str:
    """A field of a team's own schema gives way to what every input has."""
    return f"{field}_field" if camel(field) in _BESIDE_FIELDS else field


class _AnswerFile(contextlib.ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self._path = os.path.join(self.enter_context(tempfile.TemporaryDirectory()), "answer.json")
        self.for_run = {"answerFile": self._path}

    def was_used(self, ending: ProgramEnd) -> bool:
        return os.path.exists(self._path)

    def take(self, ending: ProgramEnd) -> str | None:
        """The answer. It is empty if the handler gave none, and None if it never started."""
        if not self.was_used(ending):
            return None
        with open(self._path, encoding="utf-8") as file:
            return file.read()


class _AnswerLines(contextlib.ExitStack):
    """On a full disk, the file's text comes on stdout, in lines that start with a random mark."""

    def __init__(self) -> None:
        super().__init__()
        self._mark = os.urandom(16).hex()
        self.for_run = {"answerMark": self._mark}

    def was_used(self, ending: ProgramEnd) -> bool:
        return self._mark in ending.stdout

    def take(self, ending: ProgramEnd) -> str | None:
        lines = ending.stdout.split("\n")
        answers = [line.removeprefix(self._mark) for line in lines if line.startswith(self._mark)]
        ending.stdout = "\n".join(line for line in lines if not line.startswith(self._mark))
        return answers[-1] if answers else None


class NodeProgram(Program):
    def __call__(self, event: Input) -> Output | None:
        with _AnswerFile() if has_room_for_files() else _AnswerLines() as channel:
            ending = self._start(event, channel)
            sys.stderr.write(ending.stderr)
            answer = channel.take(ending)
        has_started = answer is not None
        if not (has_started or ending.status or TYPESCRIPT_MODULE.encode() in self.source):
            return self.answer_in(ending.stdout, event)  # it answers as any other language does
        sys.stderr.write(ending.stdout)
        if answer:  # which stands, whatever went wrong after it
            output = _output(parse(answer), event)
            if output or not ending.status:
                return output
        from .crashes import fail, warn_of_a_late_crash

        if answer:
            return warn_of_a_late_crash(self.path, ending, event)
        return fail(self.path, ending, event, has_started=has_started)

    def _start(self, event: Input, channel: _AnswerFile | _AnswerLines) -> ProgramEnd:
        environment = dict(os.environ)
        for_run: Json = {**channel.for_run}
        # Stripping the types is slow. Node 24 can keep the result, and Node 22 only the bytecode.
        if not sys.dont_write_bytecode and "NODE_COMPILE_CACHE" not in environment:
            cache = os.path.join(os.path.dirname(self.path), "__pycache__", "node")
            environment["NODE_COMPILE_CACHE"], for_run["hasSetCache"] = cache, True
        given = self.costly_members(event) | _input(event, for_run)
        nodes = Nodes(self.interpreter)
        if not nodes.are_wanted:
            return exchange([*self.interpreter, self.path], given, environment)
        for node in nodes.paths:
            ending = exchange([*nodes.command(node), self.path], given, environment)
            # Asking each Node for its version beforehand would slow every call.
            if not ending.status or channel.was_used(ending) or nodes.is_fit(node):
                return ending
        from .._call.failures import ProgramError

        raise ProgramError(nodes.complaint)


def _input(event: Input, for_run: Json) -> Json:
    given = {typescript_key(name): value for name, value in event.to_dict().items()}
    given |= {"host": event.host, "project_dir": event.project_dir, "raw": event.raw}
    if isinstance(event, ToolInput):
        given["tool"] = event.tool.to_dict()
        with contextlib.suppress(ValueError):  # the tool runs no command
            marked = json.dumps(event.tool.with_command(_COMMAND_MARK))
            for_run = {**for_run, "marked": marked, "mark": _COMMAND_MARK}
    return {**given, "rehearsal": Input.rehearsal, "$launcher": for_run}


def _output(answer: object, event: Input) -> Output | None:
    if not isinstance(answer, dict):
        wanted = f"a {event._output.__name__} or undefined"
        cause = f"it must return {wanted}, not {json.dumps(answer):.60}"
    else:
        try:
            return event._output.from_dict(answer) if answer else None
        except PayloadError as error:
            cause = str(error)
    from .._call.failures import ProgramError

    raise ProgramError(cause)
