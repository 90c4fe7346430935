"""One script of the registered command, and how the launcher imports it."""

from __future__ import annotations

import os
import sys

from ._handlers import DEFAULT_TIMEOUT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ._handlers import Handler
    from ._models import Input

IMPORT_SECONDS = 2


class Script:
    """`word` is `FILE:ON_ERROR:SECONDS`: a script that no longer imports can't tell its options."""

    def __init__(self, folder: str, word: str) -> None:
        name, on_error, seconds = word.rsplit(":", 2) if word.count(":") >= 2 else (word, "", "")
        self.word = word
        self.path = os.path.abspath(os.path.join(folder, name))
        self.on_error = on_error if on_error in ("deny", "ignore") else None
        self.seconds = float(seconds or DEFAULT_TIMEOUT + IMPORT_SECONDS)
        self._name = os.path.splitext(os.path.basename(name))[0]

    def loader(self, model: type[Input]) -> Callable[[], None]:
        """The job that has the script's handlers collected."""
        return lambda: self._import() if self.path.lower().endswith(".py") else self._declare(model)

    def _source(self) -> bytes:
        try:
            with open(self.path, "rb") as file:
                return file.read()
        except FileNotFoundError:
            raise FileNotFoundError(
                "the script is missing; restore it or run `hookgen install`"
            ) from None

    def _declare(self, model: type[Input]) -> None:
        from ._programs import declare

        declare(model, self.path, self._source())

    def _import(self) -> None:
        """Import from the source. Cached bytecode can miss an edit made within the same second."""
        loaded = sys.modules.get(self._name)
        if getattr(loaded, "__file__", None) == self.path:  # an earlier script imported it
            return
        source = self._source()
        module = type(sys)(self._name)
        module.__file__ = self.path
        sys.modules.setdefault(self._name, module)
        exec(compile(source, self.path, "exec", dont_inherit=True), vars(module))

    def defines(self, handler: Handler) -> bool:
        return getattr(handler.function, "__module__", None) == self._name
