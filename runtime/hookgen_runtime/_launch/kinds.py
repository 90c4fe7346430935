"""The kinds of hook, and the one place where a file's kind is chosen."""

from __future__ import annotations

import os
import sys

from .advice import install_advice
from .folder import TYPESCRIPT_MODULE
from .python_modules import run_module
from .scripts import ScriptFile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.dispatch import Dispatch
    from .._call.handlers import Handler
    from .._call.models import Input
    from .folder import ScriptText


def script_for(text: ScriptText, dispatch: Dispatch) -> ScriptFile:
    """A new kind of hook is a subclass of `ScriptFile`, and a case here."""
    if text.path.lower().endswith(".json"):
        from .._adopted.hooks import AdoptedHook

        return AdoptedHook(text.path, dispatch)
    if not text.source and not os.path.exists(text.path):
        return MissingScript(text, dispatch.events)
    if text.is_rules:
        from .rule_files import RuleFile

        return RuleFile(text, dispatch)
    if text.is_program:
        return ProgramScript(text, dispatch.events)
    return PythonScript(text, dispatch.events)


class PythonScript(ScriptFile):
    """Imported into this process."""

    @property
    def _module(self) -> str:
        return os.path.splitext(self.name)[0]

    def load(self, models: list[type[Input]]) -> None:
        is_imported = getattr(sys.modules.get(self._module), "__file__", None) == self.path
        if not is_imported:
            run_module(self._module, self.path, self.text.source)

    def defines(self, handler: Handler) -> bool:
        return handler.module == self._module


class ProgramScript(ScriptFile):
    """In another language, and run as a child process."""

    def load(self, models: list[type[Input]]) -> None:
        from .programs import Program, declare

        kind = Program
        if self.text.is_typescript:
            from .._typescript import NodeProgram

            module = os.path.join(os.path.dirname(self.path), TYPESCRIPT_MODULE)
            if f"./{TYPESCRIPT_MODULE}".encode() in self.text.source and not os.path.exists(module):
                raise FileNotFoundError(f"TypeScript is new to this folder. {install_advice()}")
            kind = NodeProgram
        for model in models:
            declare(model, kind(self.path, self.text.source))


class MissingScript(ScriptFile):
    """Named by an entry, but not in the folder."""

    def load(self, models: list[type[Input]]) -> None:
        raise FileNotFoundError(f"the script is missing. {install_advice()}")
