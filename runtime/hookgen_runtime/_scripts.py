"""One script of the registered command, and how the launcher imports it."""

from __future__ import annotations

import os
import sys

from ._handlers import DEFAULT_TIMEOUT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._handlers import Handler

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

    def load(self) -> None:
        """Import from the source. Cached bytecode can miss an edit made within the same second."""
        loaded = sys.modules.get(self._name)
        if getattr(loaded, "__file__", None) == self.path:  # an earlier script imported it
            return
        try:
            with open(self.path, "rb") as file:
                source = file.read()
        except FileNotFoundError:
            raise FileNotFoundError("the script is missing; restore it or run `hookgen install`") from None
        module = type(sys)(self._name)
        module.__file__ = self.path
        sys.modules.setdefault(self._name, module)
        exec(compile(source, self.path, "exec", dont_inherit=True), vars(module))

    def defines(self, handler: Handler) -> bool:
        return getattr(handler.function, "__module__", None) == self._name
