"""Gives each script its turn: loads it, then calls its handlers for the event."""

from __future__ import annotations

from time import monotonic

from .._call.failure_policy import strictest
from .._call.handlers import collectors, working_folder
from .._call.jobs import Overdue
from .advice import install_advice
from .deadlines import GRACE_SECONDS
from .scripts import IMPORT_SECONDS
from .steps import run_handler

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._call.dispatch import Dispatch
    from .._call.handlers import Handler
    from .._call.jobs import Steps
    from .scripts import ScriptFile
    from .stdio import Streams

SHORTEST_TURN = 0.5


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
            dispatch.note(f"{script.name} needs more time than its entry gives. {install_advice()}")
        is_last = self.may_change_payload and script is self.scripts[-1] and len(handlers) == 1
        for key, handler in handlers.items():
            self.on_error = handler.on_error
            seconds = min(handler.timeout, max(min(due, limit) - monotonic(), SHORTEST_TURN))
            yield from run_handler(dispatch, handler, key, seconds, last=is_last)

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
                seconds = min(handler.timeout, end - monotonic())
                yield from run_handler(dispatch, handler, key, seconds)
            elif index not in self._loaded:
                self.fail_script(Overdue(0))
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
            and not dispatch.skips(f"{one.module}.py")  # another script imported it
            # A script that imports a later one does not bring its turn forward.
            and not any(other.declares_event and other.defines(one) for other in later)
        ]
        has_handler = handlers or script.declares_event or any(map(script.defines, self._consulted))
        if error is None and script.is_listed and not has_handler:
            error = LookupError(
                f"importing it makes no {dispatch.event} handler. {install_advice()}"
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
        from .failed_hooks import fail, report

        script, dispatch = self.script, self.dispatch
        policies = [script.on_error]
        if script.text.is_in_doubt and not script.is_listed:
            from .shared_decorators import policies_of

            policies += policies_of(script.text, dispatch)
        policy = strictest(policies)
        if policy == "warn":  # nothing says that it handles this call
            dispatch.note(report(script.path, error).sentence)
        else:
            fail(dispatch, script.path, error, policy, at_import=True)
