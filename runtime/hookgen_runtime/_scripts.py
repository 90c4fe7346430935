"""Gives each script its turn: imports it, then calls its handlers for the event."""

from __future__ import annotations

import _imp
import os
import sys
from time import monotonic

from ._deadlines import GRACE_SECONDS
from ._folder import ScriptText
from ._handlers import DEFAULT_TIMEOUT, collectors, working_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib import machinery

    from ._deadlines import Steps
    from ._dispatch import Dispatch
    from ._handlers import Handler
    from ._models import Input
    from ._on_first_use.programs import Program
    from ._stdio import Streams
else:
    import _frozen_importlib_external as machinery  # already loaded, unlike importlib

IMPORT_SECONDS = 2
SHORTEST_TURN = 0.5


class _Loader(machinery.SourceFileLoader):
    """Keys cached bytecode on the text. Python's key, the size and the time, can miss an edit."""

    source: bytes | None = None

    def get_data(self, path: str) -> bytes:
        if path != self.path:
            return super().get_data(path)
        if self.source is None:
            self.source = super().get_data(path)
        return self.source

    def path_stats(self, path: str) -> dict[str, int]:
        source = self.get_data(path)
        digest = _imp.source_hash(0, source)
        return {"mtime": int.from_bytes(digest[:4], "little"), "size": len(source)}


def allow_imports_from(folder: str) -> None:
    """Let scripts import the folder's shared modules, but never in place of Python's own."""
    loaders = [
        (machinery.ExtensionFileLoader, _imp.extension_suffixes()),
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


def _node_program() -> type[Program]:
    """Only some projects get this package, and the others' type checkers must not miss it."""
    try:
        from ._on_first_use import typescript  # type: ignore[attr-defined, unused-ignore]
    except ImportError:
        raise FileNotFoundError("TypeScript is new to this folder; run `hookgen install`") from None
    program: type[Program] = typescript.NodeProgram
    return program


class ScriptFile:
    """A script that one call concerns.

    `on_error` and `seconds` hold until it is imported. "warn" never denies, and None is the
    event's default. `is_listed` means that the entry names it, with those two options.
    """

    def __init__(self, text: ScriptText, event: str) -> None:
        own = [one for one in text.declared if one.event == event]
        policies = [one.on_error if one.on_error in ("deny", "ignore") else None for one in own]
        self.text = text
        self.path = text.path
        self.name = os.path.basename(text.path)
        self.declares_event = bool(own)
        self.on_error = next((one for one in ("deny", None, "ignore") if one in policies), "warn")
        self.seconds = (sum(one.seconds for one in own) or DEFAULT_TIMEOUT) + IMPORT_SECONDS
        self.is_listed = False
        self._module = os.path.splitext(self.name)[0]

    @classmethod
    def listed(cls, folder: str, word: str, event: str, events: dict[str, str]) -> ScriptFile:
        """`word` is `FILE`, or `FILE:ON_ERROR:SECONDS`."""
        name, on_error, seconds = word.rsplit(":", 2) if word.count(":") >= 2 else (word, "", "")
        path = os.path.normpath(os.path.join(folder, name))
        try:
            with open(path, "rb") as file:
                script = cls(ScriptText(path, file.read(), events), event)
        except OSError:  # `load` reports it
            script = cls(ScriptText(path, b"", events), event)
        if seconds:
            script.on_error = on_error if on_error in ("deny", "ignore") else None
            script.seconds, script.is_listed = float(seconds), True
        return script

    def load(self, model: type[Input]) -> None:
        """Have the script's handlers collected."""
        if not self.text.source and not os.path.exists(self.path):
            raise FileNotFoundError("the script is missing; restore it or run `hookgen install`")
        if self.text.is_program:
            from ._on_first_use.programs import Program, declare

            kind = _node_program() if self.text.is_typescript else Program
            declare(model, kind(self.path, self.text.source))
        elif getattr(sys.modules.get(self._module), "__file__", None) != self.path:
            module = type(sys)(self._module)
            module.__file__ = self.path
            if self._module not in getattr(sys, "stdlib_module_names", ()):
                sys.modules.setdefault(self._module, module)
            loader = _Loader(self._module, self.path)
            loader.source = self.text.source or None
            loader.exec_module(module)

    def defines(self, handler: Handler) -> bool:
        return handler.module == self._module


class Turns:
    """The scripts of one call, in order. All must be done by `end`, a time of `monotonic`."""

    def __init__(
        self, dispatch: Dispatch, scripts: list[ScriptFile], end: float, streams: Streams
    ) -> None:
        self.dispatch = dispatch
        self.scripts = scripts
        self.end = end
        self.position = 0
        self.on_error: str | None = None  # the policy of whatever is running
        self.may_change_payload = False
        self._streams = streams
        self._collected: list[Handler] = []
        self._consulted: list[Handler] = []
        collectors.append(self._collected)
        working_folder[0] = dispatch._as_sent.get("cwd", "")

    @property
    def are_done(self) -> bool:
        return self.position >= len(self.scripts)

    def take_next(self) -> Steps:
        script, *later = self.scripts[self.position :]
        dispatch, start = self.dispatch, monotonic()
        limit = self.end - len(later) * 2 * (SHORTEST_TURN + GRACE_SECONDS)
        dispatch.mark("script", script.name)
        self._streams.restore()
        self.on_error = script.on_error
        seconds = max(min(script.seconds, limit - start), SHORTEST_TURN)
        _, error = yield (lambda: script.load(dispatch.model)), seconds
        handlers = [
            one
            for one in self._collected
            if one.event == dispatch.event
            and one not in self._consulted
            and f"{one.module}.py" not in (dispatch.disabled or ())  # another script imported it
            # A script that imports a later one does not bring its turn forward.
            and not any(other.declares_event and other.defines(one) for other in later)
        ]
        has_handler = handlers or script.declares_event or any(map(script.defines, self._consulted))
        if error is None and script.is_listed and not has_handler:
            error = LookupError(
                f"importing it makes no {dispatch.event} handler; run `hookgen install`"
            )
        if error is not None:
            self._fail_to_load(script, error)
        self._consulted += handlers
        needed = sum(handler.timeout for handler in handlers) + IMPORT_SECONDS
        due = start + (script.seconds if script.is_listed else max(script.seconds, needed))
        if due > limit:
            dispatch.note(
                f"{script.name} needs more time than its entry gives. Run `hookgen install`."
            )
        for handler in handlers:
            handler.take_outer_decorators()
            self.on_error = handler.on_error
            seconds = min(handler.timeout, max(min(due, limit) - monotonic(), SHORTEST_TURN))
            is_last = self.may_change_payload and not later and handler is handlers[-1]
            yield from dispatch.consult(handler, seconds, last=is_last)
        dispatch.mark("seconds", monotonic() - start)
        self.position += 1

    def _fail_to_load(self, script: ScriptFile, error: BaseException) -> None:
        from ._on_first_use.failures import files_to_mend, report

        if script.on_error == "warn":  # nothing in its text says that it handles this event
            self.dispatch.note(report(script.path, error, unreadable=False).sentence)
            return
        tool = self.dispatch.tool
        paths = {os.path.realpath(path) for path in tool.paths}
        mends_it = (
            tool.kind in ("edit", "read") and paths and paths <= files_to_mend(script.path, error)
        )
        is_lenient = mends_it and script.on_error != "ignore"
        self.dispatch.fail(script.path, error, "warn" if is_lenient else script.on_error)
