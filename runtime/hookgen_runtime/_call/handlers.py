"""What the `on_<event>` decorators record about a function."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, TypeVar

    from .models import Input

    _Function = TypeVar("_Function", bound=Callable[..., Any])

DEFAULT_TIMEOUT = 30
MAX_TIMEOUT = 86_400
_PATTERN_SIGNS = frozenset("|,*^$()[]\\")

# While the launcher imports scripts it keeps a list here, and each new handler joins it.
collectors: list[list[Handler]] = []
# Where the agent is, for a `setting` that is read before any handler has the event.
working_folder = [""]


class Handler:
    """A function, the event that it handles, and its options."""

    __slots__ = ("function", "input", "module", "on_error", "timeout", "tools")

    def __init__(
        self,
        function: Callable[..., Any],
        model: type[Input],
        tools: frozenset[str] | None,
        timeout: float,
        on_error: str | None,
    ) -> None:
        self.function = function
        self.module: str = getattr(function, "__module__", "")
        self.input = model
        self.tools = tools
        self.timeout = timeout
        self.on_error = on_error

    @property
    def event(self) -> str:
        return self.input._event["name"]

    @property
    def script(self) -> str:
        """The name of the file that defines it."""
        path = getattr(sys.modules.get(self.module), "__file__", None)
        return os.path.basename(path or self.module)

    def take_outer_decorators(self) -> None:
        """Call the fully decorated function, so that decorators above `on_<event>` apply too."""
        named = getattr(
            sys.modules.get(self.module), getattr(self.function, "__qualname__", ""), None
        )
        if callable(named) and self in getattr(named, "_handlers", [self]):
            self.function = named


def check_options(tools: object, timeout: object, on_error: object) -> None:
    if on_error not in (None, "deny", "ignore"):
        raise ValueError(f"on_error must be 'deny' or 'ignore', not {on_error!r}")
    is_number = isinstance(timeout, (int, float)) and not isinstance(timeout, bool)
    if timeout is not None and not (is_number and 0 < timeout <= MAX_TIMEOUT):  # type: ignore[operator]
        raise ValueError(
            f"timeout must be seconds, above 0 and up to {MAX_TIMEOUT}, not {timeout!r}"
        )
    if tools is not None:
        _check_tools([tools] if isinstance(tools, str) else tools)


def _check_tools(tools: object) -> None:
    if not isinstance(tools, (list, tuple, set, frozenset)) or not tools:
        raise ValueError(f"tools must list one or more kinds or names of tools, not {tools!r}")
    for tool in tools:
        # A matcher that was pasted from a host's config would never match.
        if not isinstance(tool, str) or not tool or not _PATTERN_SIGNS.isdisjoint(tool):
            raise ValueError(f"tools takes no pattern, but one kind or name an item, not {tool!r}")


def handles(
    model: type[Input],
    bare: Callable[..., Any] | None,
    tools: Iterable[str] | None = None,
    timeout: float | None = None,
    on_error: str | None = None,
) -> Callable[..., Any]:
    """The decorator behind every `on_<event>`. The function stays callable, as in a test."""
    if bare is not None and not callable(bare):
        raise TypeError(f"give options by name, as in tools={bare!r}")
    check_options(tools, timeout, on_error)
    wanted = None if tools is None else frozenset([tools] if isinstance(tools, str) else tools)

    def decorate(function: _Function) -> _Function:
        handler = Handler(function, model, wanted, timeout or DEFAULT_TIMEOUT, on_error)
        vars(function)["_handlers"] = (*getattr(function, "_handlers", ()), handler)
        for collected in collectors:
            collected.append(handler)
        return function

    return decorate if bare is None else decorate(bare)


def handlers_of(functions: Iterable[Callable[..., Any]]) -> list[Handler]:
    """The handlers of decorated functions, bound to what was passed: a method keeps its object."""
    found = []
    for function in dict.fromkeys(functions):
        if not (recorded := getattr(function, "_handlers", ())):
            name = getattr(function, "__name__", function)
            raise TypeError(f"{name} is not a handler: put a decorator such as @on_stop() on top")
        for known in recorded:
            found.append(Handler(function, known.input, known.tools, known.timeout, known.on_error))
    return found
