"""Gives each script its turn: imports it, then calls its handlers for the event."""

from __future__ import annotations

import _imp
import os
import sys
from time import monotonic

from .._call.handlers import DEFAULT_TIMEOUT, collectors, working_folder
from .deadlines import GRACE_SECONDS
from .folder import ScriptText

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib import machinery

    from .._call.dispatch import Dispatch
    from .._call.handlers import Handler
    from .._call.models import Input
    from .deadlines import Steps
    from .programs import Program
    from .stdio import Streams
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
        from .. import _typescript as typescript  # type: ignore[attr-defined, unused-ignore]
    except ImportError:
        raise FileNotFoundError("TypeScript is new to this folder; run `hookgen install`") from None
    program: type[Program] = typescript.NodeProgram
    return program


class ScriptFile:
    """A script that one call concerns.

    `on_error` and `seconds` hold until it is imported. "warn" never denies, and None is the
    event's default. `is_listed` means that the entry names it, with those two options.
    """

    def __init__(self, text: ScriptText, events: list[str]) -> None:
        own = [one for one in text.declared if one.event in events]
        self.text = text
        self.path = text.path
        self.name = os.path.basename(text.path)
        self.declares_event = bool(own)
        self.on_error = _strictest([one.on_error for one in own])
        self.seconds = (sum(one.seconds for one in own) or DEFAULT_TIMEOUT) + IMPORT_SECONDS
        self.is_listed = False
        self._module = os.path.splitext(self.name)[0]

    @classmethod
    def listed(
        cls, folder: str, word: str, events: list[str], decorators: dict[str, str]
    ) -> ScriptFile:
        """`word` is `FILE`, or `FILE:ON_ERROR:SECONDS`."""
        name, on_error, seconds = word.rsplit(":", 2) if word.count(":") >= 2 else (word, "", "")
        path = os.path.normpath(os.path.join(folder, name))
        try:
            with open(path, "rb") as file:
                script = cls(ScriptText(path, file.read(), decorators), events)
        except OSError:  # `load` reports it
            script = cls(ScriptText(path, b"", decorators), events)
        if seconds:
            script.on_error = on_error if on_error in ("deny", "ignore") else None
            script.seconds, script.is_listed = float(seconds), True
        return script

    def load(self, models: list[type[Input]]) -> None:
        """Have the script's handlers collected."""
        if not self.text.source and not os.path.exists(self.path):
            raise FileNotFoundError("the script is missing; restore it or run `hookgen install`")
        if self.text.is_program:
            from .programs import Program, declare

            kind = _node_program() if self.text.is_typescript else Program
            for model in models:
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
    """The scripts of one call, in order. All must be done by `end`, a time of `monotonic`.

    After a rewrite, a script gets another turn for its handlers that must run again.
    """

    def __init__(
        self, dispatch: Dispatch, scripts: list[ScriptFile], end: float, streams: Streams
    ) -> None:
        self.dispatch = dispatch
        self.scripts = scripts
        self.end = end
        self.position = 0  # how many turns are over
        self.on_error: str | None = None  # the policy of whatever is running
        self.may_change_payload = False
        self._streams = streams
        self._collected: list[Handler] = []
        self._consulted: list[Handler] = []
        self._loaded: dict[int, dict[str, Handler]] = {}  # by script, then by key
        collectors.append(self._collected)
        working_folder[0] = dispatch._as_sent.get("cwd", "")

    def _waiting(self) -> list[tuple[int, list[str]]]:
        """Each turn that is left: its script's index and, in a repeat, its handlers' keys."""
        turns: list[tuple[int, list[str]]] = [(index, []) for index in range(len(self.scripts))]
        for keys in self.dispatch.repeats:
            by_script: dict[int, list[str]] = {}
            for key in keys:
                by_script.setdefault(int(key.partition(" ")[0]), []).append(key)
            turns += by_script.items()
        return turns[self.position :]

    def has_next(self) -> bool:
        return bool(self._waiting() or self.dispatch.plan_repeats())

    @property
    def script(self) -> ScriptFile:
        """The one whose turn it is."""
        return self.scripts[self._waiting()[0][0]]

    def take_next(self) -> Steps:
        (index, keys), *waiting = self._waiting()
        script, dispatch, start = self.scripts[index], self.dispatch, monotonic()
        dispatch.mark("script", script.name)
        self._streams.restore()
        self.on_error = script.on_error
        if keys:
            yield from self._repeat(index, keys)
        else:
            limit = self.end - len(waiting) * 2 * (SHORTEST_TURN + GRACE_SECONDS)
            yield from self._take_first_turn(index, limit)
        dispatch.mark("seconds", monotonic() - start)
        self.position += 1

    def _take_first_turn(self, index: int, limit: float) -> Steps:
        script, dispatch, start = self.scripts[index], self.dispatch, monotonic()
        yield from self._load(index, max(min(script.seconds, limit - start), SHORTEST_TURN))
        handlers = self._loaded[index]
        needed = sum(handler.timeout for handler in handlers.values()) + IMPORT_SECONDS
        due = start + (script.seconds if script.is_listed else max(script.seconds, needed))
        if due > limit:
            dispatch.note(
                f"{script.name} needs more time than its entry gives. Run `hookgen install`."
            )
        is_last = self.may_change_payload and script is self.scripts[-1] and len(handlers) == 1
        for key, handler in handlers.items():
            self.on_error = handler.on_error
            seconds = min(handler.timeout, max(min(due, limit) - monotonic(), SHORTEST_TURN))
            yield from dispatch.consult(handler, key, seconds, last=is_last)

    def _repeat(self, index: int, keys: list[str]) -> Steps:
        """Run handlers again in the time that the first turns left. With none left, they fail."""
        script, dispatch, end = self.scripts[index], self.dispatch, self.end
        if script.is_listed:  # then the entry's timeout is the sum of its scripts' times
            spent = sum(value for kind, value in dispatch.history if kind == "seconds")
            end = monotonic() + sum(one.seconds for one in self.scripts) - spent
        if index not in self._loaded and monotonic() < end:  # its first turn was in another process
            yield from self._load(index, min(script.seconds, end - monotonic()))
        for key in keys:
            if handler := self._loaded.get(index, {}).get(key):
                self.on_error = handler.on_error
                yield from dispatch.consult(handler, key, min(handler.timeout, end - monotonic()))
            else:
                self.fail_script(RuntimeError("it could not run again to judge a rewrite"))

    def _load(self, index: int, seconds: float) -> Steps:
        script, *later = self.scripts[index:]
        dispatch = self.dispatch
        _, error = yield (lambda: script.load(dispatch.models)), seconds
        handlers = [
            one
            for one in self._collected
            if one.event in dispatch.events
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
            self.fail_script(error)
        self._consulted += handlers
        self._loaded[index], names = {}, []
        for handler in handlers:
            names.append(f"{handler.module}.{getattr(handler.function, '__qualname__', '')}")
            self._loaded[index][f"{index} {names[-1]} {names.count(names[-1])}"] = handler
            handler.take_outer_decorators()

    def fail_script(self, error: BaseException) -> None:
        """Apply the failure policy to a script that can't report its own `on_error`."""
        from .._call.failures import report

        script, dispatch = self.script, self.dispatch
        policies = [script.on_error]
        if script.text.is_in_doubt and not script.is_listed:
            from .shared_decorators import policies_of

            policies += policies_of(script.text, dispatch)
        policy = _strictest(policies)
        if policy == "warn":  # nothing says that it handles this call
            dispatch.note(report(script.path, error, unreadable=False).sentence)
        else:
            dispatch.fail(script.path, error, policy, at_import=True)


def _strictest(policies: list[str | None]) -> str | None:
    return next((one for one in ("deny", None, "ignore") if one in policies), "warn")
