"""Imports people's Python files from the folder of hooks, so that every edit counts at once.

Python reuses bytecode while a file's size and its time in whole seconds are the same, which can
miss an edit. Here bytecode is reused only while the text is the same.
"""

from __future__ import annotations

import os
import sys
from importlib import machinery

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

_compiled: dict[tuple[str, bytes], CodeType | None] = {}  # a batch imports a file for each call
_PRIME = 2**32 - 5  # a remainder serves as the checksum, since importing hashlib is slow


class _Loader(machinery.SourceFileLoader):
    """Gives Python a checksum of the text in place of the file's time."""

    source: bytes | None = None

    def get_data(self, path: str) -> bytes:
        if path != self.path:
            return super().get_data(path)
        if self.source is None:
            self.source = super().get_data(path)
        return self.source

    def get_code(self, fullname: str) -> CodeType | None:
        key = self.path, self.get_data(self.path)
        if key not in _compiled:
            _compiled[key] = super().get_code(fullname)
        return _compiled[key]

    def set_data(self, path: str, data: Any, **options: Any) -> None:
        """Write bytecode, except in `try`, `check` and `replay`, which leave nothing behind."""
        if os.environ.get("HOOKGEN_REHEARSAL", "test") in ("", "test"):
            super().set_data(path, data, **options)

    def path_stats(self, path: str) -> dict[str, int]:
        source = self.get_data(path)
        return {"mtime": int.from_bytes(source, "big") % _PRIME, "size": len(source)}


def run_module(name: str, path: str, source: bytes) -> None:
    """Import a script whose text has been read already."""
    module = type(sys)(name)
    module.__file__ = path
    if name not in getattr(sys, "stdlib_module_names", ()):
        sys.modules.setdefault(name, module)
    loader = _Loader(name, path)
    loader.source = source or None
    loader.exec_module(module)


def allow_imports_from(folder: str) -> None:
    """Let scripts import the folder's shared modules, but never in place of Python's own."""
    loaders = [
        (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
        (_Loader, machinery.SOURCE_SUFFIXES),
    ]

    def finder(path: str) -> machinery.FileFinder:
        inside = os.path.join(path, "").partition(folder + os.sep)
        if inside[0] or inside[2].startswith("hookgen_") or not os.path.isdir(path):
            raise ImportError("not a folder of people's modules")
        return machinery.FileFinder(path, *loaders)

    sys.path_hooks.insert(0, finder)
    sys.path_importer_cache.pop(folder, None)
    others = [path for path in sys.path if path != folder]
    standard = [path.startswith(sys.base_prefix) and "-packages" not in path for path in others]
    end = len(others) - standard[::-1].index(True) if True in standard else 0
    sys.path[:] = [*others[:end], folder, *others[end:]]
