"""Runs a TypeScript hook on Node. Only projects that have such a hook get this package.

The script's `run`, from hookgen_events.mts, makes a file when its handler starts and writes the
answer there. So whatever is printed is a log, and an end without an answer is never silent.
"""

from __future__ import annotations

import contextlib
import json
import os
import sys
import tempfile

from ..._dialect import PayloadError, camel, parse
from ..._folder import TYPESCRIPT_MODULE
from ..._models import Input, ToolInput
from ..programs import Program, ProgramEnd, exchange
from .nodes import Nodes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..._models import Output
    from ..._tables import Json

_BESIDE_FIELDS = ("host", "projectDir", "raw", "rehearsal", "tool")
_COMMAND_MARK = "\0the new command\0"


def typescript_key(field: str) -> str:
    """A field of a team's own schema gives way to what every input has."""
    return f"{field}_field" if camel(field) in _BESIDE_FIELDS else field


class NodeProgram(Program):
    def __call__(self, event: Input) -> Output | None:
        with tempfile.TemporaryDirectory() as folder:
            answer_file = os.path.join(folder, "answer.json")
            ending = self._start(event, answer_file)
            sys.stderr.write(ending.stderr)
            has_started, answer = os.path.exists(answer_file), ""
            if has_started:
                with open(answer_file, encoding="utf-8") as file:
                    answer = file.read()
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

    def _start(self, event: Input, answer_file: str) -> ProgramEnd:
        environment = dict(os.environ)
        for_run: Json = {"answerFile": answer_file}
        # Stripping the types is slow. Node 24 can keep the result, and Node 22 only the bytecode.
        if not sys.dont_write_bytecode and "NODE_COMPILE_CACHE" not in environment:
            cache = os.path.join(os.path.dirname(self.path), "__pycache__", "node")
            environment["NODE_COMPILE_CACHE"], for_run["hasSetCache"] = cache, True
        given = _input(event, for_run)
        nodes = Nodes(self.interpreter)
        if not nodes.are_wanted:
            return exchange([*self.interpreter, self.path], given, environment)
        for node in nodes.paths:
            ending = exchange([*nodes.command(node), self.path], given, environment)
            # Asking each Node for its version beforehand would slow every call.
            if not ending.status or os.path.exists(answer_file) or nodes.is_fit(node):
                return ending
        from ..failures import ProgramError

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
    from ..failures import ProgramError

    raise ProgramError(cause)
