"""Runs hook handlers: reads a host's payload, calls them, and answers in that host's dialect.

A hook is a new process on every tool call, so imports are its cost. This package uses only the
standard library, never imports `typing` at run time, and loads what is rarely needed on first use.
"""

from __future__ import annotations

from ._decode import PayloadError
from ._handlers import handles
from ._models import Input, Output, ToolInput
from ._process import launch, run
from ._tool import Tool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._callbacks import copilot_hooks
    from ._shell import ShellCommand, shell_commands
    from ._state import SessionState
else:
    _LOADED_ON_USE = {
        "SessionState": "_state",
        "ShellCommand": "_shell",
        "copilot_hooks": "_callbacks",
        "shell_commands": "_shell",
    }

    def __getattr__(name: str) -> object:
        if name in _LOADED_ON_USE:
            return getattr(__import__(_LOADED_ON_USE[name], globals(), level=1), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "Input",
    "Output",
    "PayloadError",
    "SessionState",
    "ShellCommand",
    "Tool",
    "ToolInput",
    "copilot_hooks",
    "handles",
    "launch",
    "run",
    "shell_commands",
]
