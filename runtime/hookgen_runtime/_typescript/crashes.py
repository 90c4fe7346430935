"""Says why a TypeScript hook gave no answer, or crashed after it."""

from __future__ import annotations

import os
import re
from urllib.parse import unquote

from .._call.failures import ProgramError
from .._launch.failed_hooks import report
from .._launch.folder import TYPESCRIPT_MODULE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    from .._call.models import Input, Output
    from .._launch.programs import ProgramEnd

# Node reports a crash as a place, some code, mostly a row of carets, and then what was thrown.
_PLACE = re.compile(r"(?m)^(?:file:|node:|/|\w:\\).*:\d+$")
_THROWN = re.compile(r"(?m)(?:^[ \t]*\^+\s*\n|^(?=\w*Error\b))(.+)")


def fail(script: str, ending: ProgramEnd, event: Input, *, has_started: bool) -> NoReturn:
    """Raise the failure of a script that gave no answer."""
    error = _crash(script, ending)
    if error is None:
        call = f"run({event.hook_event_name}, ...)"
        missed = (
            "its handler returned or its promise settled" if has_started else f"it called {call}"
        )
        error = ProgramError(f"it ended with status {ending.status} before {missed}")
    raise error


def warn_of_a_late_crash(script: str, ending: ProgramEnd, event: Input) -> Output | None:
    """After "no opinion", a crash may be a check that the handler forgot to wait for."""
    error = _crash(script, ending)
    if error is None:
        return None
    cause = f"{error}. It had already answered with no opinion; is an `await` missing?"
    return _warning(script, ProgramError(cause, error.line), event)


def _warning(script: str, error: ProgramError, event: Input) -> Output | None:
    sentence = report(script, error).sentence
    can_tell = "system_message" in event._output._fields
    return event._output.from_dict({"system_message": sentence}) if can_tell else None


def _crash(script: str, ending: ProgramEnd) -> ProgramError | None:
    """What was thrown, if Node reported a crash."""
    text = ending.stderr.replace("\r\n", "\n")
    places = list(_PLACE.finditer(text)) if ending.status else []
    thrown = _THROWN.search(text, places[-1].end()) if places else None
    if not thrown:
        return None
    trace = unquote(text[places[-1].start() :]).replace("\\", "/")
    name, cause = os.path.basename(script), thrown[1]
    crashed, _, crashed_line = trace.partition("\n")[0].rpartition("/")[2].rpartition(":")
    if crashed.endswith((".mts", ".ts")) and crashed not in (name, TYPESCRIPT_MODULE):
        cause += f" (in {crashed}, line {crashed_line})"
    elif "outside a module" in cause and not name.endswith(".mts"):
        cause += ". Rename it to end in .mts"
    line = re.search(rf"/{re.escape(name)}:(\d+)", trace)
    folder = os.path.realpath(os.path.dirname(script)).replace("\\", "/")
    modules = re.findall(rf"({re.escape(folder)}/.*?):\d", trace)
    return ProgramError(cause, int(line[1]) if line else None, modules)
