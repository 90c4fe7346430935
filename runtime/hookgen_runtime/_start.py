"""Loads a folder's copies of the models and the runtime, and starts them.

The folder is first on `sys.path` while this module loads, and a person's module there could stand
in for one of Python's. So it imports only what is built in, and not even `__future__`.
"""

import _imp
import gc
import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec, SourceFileLoader
    from importlib.util import MAGIC_NUMBER
    from typing import Any
else:  # these are already loaded, unlike importlib
    from _frozen_importlib import ModuleSpec
    from _frozen_importlib_external import MAGIC_NUMBER, SourceFileLoader

_LIBRARY = os.path.dirname(getattr(os, "__file__", "")) or os.devnull
# What every call loads of Python's library: `json`, and all that it imports.
_STANDARD = " __future__ collections copyreg enum functools json keyword operator re reprlib types "


class _ShortWay(SourceFileLoader):
    """Imports the modules that every call needs from their known paths, which saves searching.

    It reads Python's own bytecode files. A module that is not at its usual path is left to Python.
    """

    status: os.stat_result

    @classmethod
    def find_spec(cls, name: str, path: "Any", target: object = None) -> "ModuleSpec | None":
        is_ours = name.startswith(("hookgen_events.", "hookgen_runtime."))
        if not is_ours and f" {name.partition('.')[0]} " not in _STANDARD:
            return None
        stem = f"{path[0] if path else _LIBRARY}{os.sep}{name.rpartition('.')[2]}"
        for file, inside in ((f"{stem}.py", None), (f"{stem}{os.sep}__init__.py", [stem])):
            loader = cls(name, file)
            try:
                loader.status = os.stat(file)
            except OSError:
                continue
            spec = ModuleSpec(name, loader, origin=file)
            spec.submodule_search_locations = inside
            return spec
        return None

    def exec_module(self, module: "Any") -> None:
        module.__file__ = self.path
        code: Any = self._cached_code() or self.get_code(self.name)
        exec(code, vars(module))

    def _cached_code(self) -> "Any":
        """None unless the bytecode file's header, as in PEP 552, fits the source."""
        folder, _, stem = self.path.removesuffix(".py").rpartition(os.sep)
        cache = f"{folder}/__pycache__/{stem}.{sys.implementation.cache_tag}.pyc"
        try:
            with open(cache, "rb", buffering=0) as file:
                data = file.read()
        except OSError:
            return None
        time, size = int(self.status.st_mtime) % 2**32, self.status.st_size
        header = MAGIC_NUMBER + bytes(4) + time.to_bytes(4, "little") + size.to_bytes(4, "little")
        if not data.startswith(header):
            return None
        code = marshal.loads(data[len(header) :])
        # The folder may have been moved since it was compiled.
        _imp._fix_co_filename(code, self.path)  # type: ignore[attr-defined, unused-ignore]
        return code


def start(folder: str) -> None:
    gc.disable()  # these imports make no garbage; `launch` turns it on again
    models = __import__("hookgen_events")
    named = "+".join(sys.argv).split("+")  # a call loads no optional host but its own
    models._OPTIONAL_HOSTS[:] = [one for one in models._OPTIONAL_HOSTS if one in named]
    # The launcher added the folder, and so did Python unless a flag forbade it. It must not come
    # before Python's own modules, or a folder named `json` in it would break every hook.
    del sys.path[: 1 if sys.flags.isolated or getattr(sys.flags, "safe_path", False) else 2]
    sys.meta_path.insert(0, _ShortWay)
    from ._launch.folder import LAUNCHER
    from ._launch.launcher import launch
    from ._location import set_hooks_folder

    set_hooks_folder(folder)
    sys.argv[0] = os.path.join(folder, LAUNCHER)  # a worker is started by it
    launch(models, __import__("hookgen_events._catalog")._catalog.CATALOG, folder, sys.argv[1:])
