"""Runs a hook in another language as a child: neutral JSON in, neutral JSON out.

Such a script says what it handles in a comment, and its first line names its interpreter:

    # hookgen: PreToolUse tools=shell,edit timeout=10 on_error=deny
"""

from __future__ import annotations

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile

from ._decode import PayloadError, parse
from ._handlers import handles
from ._models import ToolInput

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from ._models import Input, Output
    from ._tables import Json

_DECLARATION = re.compile(r"(?i)\s*(?:#+|//|--)\s*hookgen\s*:\s*([\w-]+)(.*)")
_TOOL_VIEW = ("name", "kind", "command", "cwd", "paths", "result_text", "mcp_server", "mcp_tool")


def declarations(source: bytes) -> Iterator[tuple[int, str, dict[str, Any]]]:
    """The line, the event and the options of each `hookgen:` comment."""
    for number, line in enumerate(source.decode(errors="replace").splitlines(), 1):
        if match := _DECLARATION.match(line):
            options: dict[str, Any] = dict(word.partition("=")[::2] for word in match[2].split())
            if "tools" in options:
                options["tools"] = options["tools"].split(",")
            if re.fullmatch(r"\d+(\.\d+)?", options.get("timeout", "")):
                options["timeout"] = float(options["timeout"])
            yield number, match[1], options


class Program:
    """A handler that is a child process."""

    def __init__(self, path: str, interpreter: list[str]) -> None:
        self.path = path
        self._command = [*interpreter, path]

    def __call__(self, event: Input) -> Output | None:
        # Files, not pipes: a background process that the script leaves behind holds up nothing.
        with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout:
            stdin.write(json.dumps(_neutral(event), ensure_ascii=False).encode(errors="replace"))
            stdin.seek(0)
            status = self._run(stdin, stdout)
            stdout.seek(0)
            text = stdout.read().decode(errors="replace").strip()
        if status:
            raise ChildProcessError(
                f"it exited with status {status}; an answer is JSON with status 0"
            )
        try:
            answer = parse(text or "{}")
        except ValueError:
            answer = None
        if not isinstance(answer, dict):
            raise PayloadError("its stdout must be one JSON object, or nothing. Log to stderr")
        return event._output.from_dict(answer) if answer else None

    def _run(self, stdin: Any, stdout: Any) -> int:
        child = subprocess.Popen(self._command, stdin=stdin, stdout=stdout, start_new_session=True)
        try:
            return child.wait()
        except BaseException:
            if sys.platform != "win32":
                os.killpg(child.pid, signal.SIGKILL)
            raise


def _neutral(event: Input) -> Json:
    values = {
        **event.to_dict(),
        "host": event.host,
        "project_dir": event.project_dir,
        "raw": event.raw,
    }
    if isinstance(event, ToolInput):
        values["tool"] = {name: getattr(event.tool, name) for name in _TOOL_VIEW}
    return values


def declare(model: type[Input], path: str) -> None:
    with open(path, "rb") as file:
        source = file.read()
    first = source.decode("utf-8-sig", "replace").partition("\n")[0]
    interpreter = shlex.split(first[2:]) if first.startswith("#!") else []
    if sys.platform == "win32" and interpreter:  # which has neither /usr/bin/env nor /bin
        interpreter = [word.rpartition("/")[2] for word in interpreter if not word.endswith("/env")]
    for _, event, options in declarations(source):
        if event == model._event["name"]:
            tools, timeout, on_error = map(options.get, ("tools", "timeout", "on_error"))
            handles(model, Program(path, interpreter), tools, timeout, on_error)
