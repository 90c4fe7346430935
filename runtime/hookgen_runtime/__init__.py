"""Runs hook handlers: reads a host's payload, calls them, and answers in that host's dialect.

A hook is a new process on every tool call, so imports are its cost. This package uses only the
standard library, never imports `typing` at run time, and loads each name on first use.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._dialect import PayloadError
    from ._handlers import handles
    from ._launcher import launch, run
    from ._models import Input, Output, ToolInput
    from ._on_first_use.edits import Edit
    from ._on_first_use.installed import find_program
    from ._on_first_use.paths import matches_any
    from ._on_first_use.sdk import claude_hooks, copilot_hooks
    from ._on_first_use.secrets import Secret, find_secrets, hide_secrets
    from ._on_first_use.settings import setting
    from ._on_first_use.shell import ShellCommand, files_used, shell_commands
    from ._on_first_use.state import SessionState
    from ._tool import Tool
else:
    _MODULES = {
        "_dialect": ("PayloadError",),
        "_handlers": ("handles",),
        "_launcher": ("launch", "run"),
        "_models": ("Input", "Output", "ToolInput"),
        "_tool": ("Tool",),
        "_on_first_use.edits": ("Edit",),
        "_on_first_use.installed": ("find_program",),
        "_on_first_use.paths": ("matches_any",),
        "_on_first_use.sdk": ("claude_hooks", "copilot_hooks"),
        "_on_first_use.secrets": ("Secret", "find_secrets", "hide_secrets"),
        "_on_first_use.settings": ("setting",),
        "_on_first_use.shell": ("ShellCommand", "files_used", "shell_commands"),
        "_on_first_use.state": ("SessionState",),
    }

    def __dir__() -> list[str]:
        return __all__

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                loaded = __import__(module, globals(), fromlist=names, level=1)
                return globals().setdefault(name, getattr(loaded, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "Edit", "Input", "Output", "PayloadError", "Secret", "SessionState", "ShellCommand", "Tool",
    "ToolInput", "claude_hooks", "copilot_hooks", "files_used", "find_program", "find_secrets",
    "handles", "hide_secrets", "launch", "matches_any", "run", "setting", "shell_commands",
]  # fmt: skip
