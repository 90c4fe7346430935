"""One script of the registered command, and how the launcher imports it."""

from __future__ import annotations

import os
import sys

from ._handlers import DEFAULT_TIMEOUT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import SourceFileLoader

    from ._handlers import Handler
    from ._models import Input
else:
    from _frozen_importlib_external import SourceFileLoader  # already loaded, unlike importlib

IMPORT_SECONDS = 2


class _Loader(SourceFileLoader):
    """Python dates cached bytecode to the second, and would miss a guard's edit within it."""

    def path_stats(self, path: str) -> dict[str, int]:
        status = os.stat(path)
        return {"mtime": hash((status.st_mtime_ns, status.st_ctime_ns)), "size": status.st_size}


class Script:
    """`word` is `FILE:ON_ERROR:SECONDS`: a script that no longer imports can't tell its options."""

    def __init__(self, folder: str, word: str, model: type[Input]) -> None:
        name, on_error, seconds = word.rsplit(":", 2) if word.count(":") >= 2 else (word, "", "")
        self.word = word
        self.path = os.path.abspath(os.path.join(folder, name))
        self.on_error = on_error if on_error in ("deny", "ignore") else None
        self.seconds = float(seconds or DEFAULT_TIMEOUT + IMPORT_SECONDS)
        self._name, self._suffix = os.path.splitext(os.path.basename(name))
        self._model = model

    def load(self) -> None:
        """Have the script's handlers collected."""
        if not os.path.exists(self.path):
            raise FileNotFoundError("the script is missing; restore it or run `hookgen install`")
        if self._suffix.lower() != ".py":
            from ._programs import declare

            declare(self._model, self.path)
        elif getattr(sys.modules.get(self._name), "__file__", None) != self.path:
            module = type(sys)(self._name)
            module.__file__ = self.path
            sys.modules.setdefault(self._name, module)
            _Loader(self._name, self.path).exec_module(module)

    def defines(self, handler: Handler) -> bool:
        return handler.module == self._name
