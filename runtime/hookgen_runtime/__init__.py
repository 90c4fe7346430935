"""Runs hook handlers: reads a host's payload, calls them, and answers in that host's dialect.

A hook is a new process on every tool call, so imports are its cost. This package uses only the
standard library, never imports `typing` at run time, and loads each name on first use.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._call.handlers import handles
    from ._call.models import Input, Output, ToolInput
    from ._dangers import find_dangers
    from ._export import export_log
    from ._files.patterns import matches_path
    from ._files.programs import find_program
    from ._files.settings import setting
    from ._files.uses import FileUse, file_uses
    from ._launch.alone import run
    from ._personal.state import SessionState
    from ._recipes.branches import branches_changed
    from ._recipes.fetches import domains_fetched
    from ._recipes.formatting import Formatters
    from ._recipes.git_hooks import skips_git_hooks
    from ._recipes.hook_setup import hook_setup_changed
    from ._recipes.linting import Linters
    from ._recipes.logs import SessionLog
    from ._recipes.long_results import LongResults
    from ._recipes.masks import UNIQUE_MASK, writes_mask
    from ._recipes.notices import host_sends, show_notice
    from ._recipes.project_facts import project_facts
    from ._recipes.prompts import typed_prompt
    from ._recipes.secret_files import secret_file_used
    from ._recipes.unmaskable import UnmaskableSecret, unmaskable_secret, unseen_part_may_leak
    from ._recipes.written_secrets import SecretInFile, secret_masked, secret_written
    from ._rules.matches import RuleMatch, answer_for
    from ._sdk import claude_hooks, copilot_hooks
    from ._secrets import Secret, find_secrets, hide_secrets
    from ._shell import ShellCommand, files_used, shell_commands
    from ._wire.edits import Edit
    from ._wire.paths import matches_any
    from ._wire.payloads import PayloadError
    from ._wire.tool import Tool
else:
    _MODULES = {
        "_wire.payloads": ("PayloadError",),
        "_files.patterns": ("matches_path",),
        "_files.uses": ("FileUse", "file_uses"),
        "_call.handlers": ("handles",),
        "_launch.alone": ("run",),
        "_call.models": ("Input", "Output", "ToolInput"),
        "_wire.edits": ("Edit",),
        "_files.programs": ("find_program",),
        "_wire.paths": ("matches_any",),
        "_rules.matches": ("RuleMatch", "answer_for"),
        "_sdk": ("claude_hooks", "copilot_hooks"),
        "_secrets": ("Secret", "find_secrets", "hide_secrets"),
        "_files.settings": ("setting",),
        "_shell": ("ShellCommand", "files_used", "shell_commands"),
        "_personal.state": ("SessionState",),
        "_recipes.branches": ("branches_changed",),
        "_dangers": ("find_dangers",),
        "_export": ("export_log",),
        "_recipes.fetches": ("domains_fetched",),
        "_recipes.formatting": ("Formatters",),
        "_recipes.git_hooks": ("skips_git_hooks",),
        "_recipes.hook_setup": ("hook_setup_changed",),
        "_recipes.linting": ("Linters",),
        "_recipes.logs": ("SessionLog",),
        "_recipes.long_results": ("LongResults",),
        "_recipes.masks": ("UNIQUE_MASK", "writes_mask"),
        "_recipes.notices": ("host_sends", "show_notice"),
        "_recipes.project_facts": ("project_facts",),
        "_recipes.prompts": ("typed_prompt",),
        "_recipes.secret_files": ("secret_file_used",),
        "_recipes.unmaskable": ("UnmaskableSecret", "unmaskable_secret", "unseen_part_may_leak"),
        "_recipes.written_secrets": ("SecretInFile", "secret_masked", "secret_written"),
        "_wire.tool": ("Tool",),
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
    "UNIQUE_MASK", "Edit", "FileUse", "Formatters", "Input", "Linters", "LongResults", "Output",
    "PayloadError", "RuleMatch", "Secret", "SecretInFile", "SessionLog", "SessionState",
    "ShellCommand", "Tool", "ToolInput", "UnmaskableSecret", "answer_for", "branches_changed",
    "claude_hooks", "copilot_hooks", "domains_fetched", "export_log", "file_uses", "files_used",
    "find_dangers", "find_program", "find_secrets", "handles", "hide_secrets", "hook_setup_changed",
    "host_sends", "matches_any", "matches_path", "project_facts", "run", "secret_file_used",
    "secret_masked", "secret_written", "setting", "shell_commands", "show_notice",
    "skips_git_hooks", "typed_prompt", "unmaskable_secret", "unseen_part_may_leak", "writes_mask",
]  # fmt: skip
