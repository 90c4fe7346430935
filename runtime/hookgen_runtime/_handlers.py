"""What the `on_<event>` decorators record about a function."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, TypeVar

    from ._models import Input

    _Function = TypeVar("_Function", bound=Callable[..., Any])

DEFAULT_TIMEOUT = 30
MAX_TIMEOUT = 86_400

# While the launcher imports scripts it keeps a list here, and each new handler joins it.
collectors: list[list[Handler]] = []


class Handler:
    """A function, the event that it handles, and its options."""

    __slots__ = ("function", "input", "on_error", "timeout", "tools")

    def __init__(
        self,
        function: Callable[..., Any],
        model: type[Input],
        tools: frozenset[str] | None,
        timeout: float,
        on_error: str | None,
    ) -> None:
        self.function = function
        self.input = model
        self.tools = tools
        self.timeout = timeout
        self.on_error = on_error

    @property
    def event(self) -> str:
        return self.input._event["name"]


def check_options(tools: object, timeout: object, on_error: object) -> None:
    if on_error not in (None, "deny", "ignore"):
        raise ValueError(f"on_error must be 'deny' or 'ignore', not {on_error!r}")
    is_number = isinstance(timeout, (int, float)) and not isinstance(timeout, bool)
    if timeout is not None and not (is_number and 0 < timeout <= MAX_TIMEOUT):  # type: ignore[operator]
        raise ValueError(
            f"timeout must be seconds, above 0 and up to {MAX_TIMEOUT}, not {timeout!r}"
        )
    if tools is not None and not (
        isinstance(tools, (str, list, tuple, set, frozenset))
        and tools
        and all(isinstance(tool, str) for tool in tools)
    ):
        raise ValueError(f"tools must list one or more kinds or names of tools, not {tools!r}")


def handles(
    model: type[Input],
    bare: Callable[..., Any] | None,
    tools: Iterable[str] | None,
    timeout: float | None,
    on_error: str | None,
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
        if not hasattr(function, "_handlers"):
            name = getattr(function, "__name__", function)
            raise TypeError(f"{name} is not a handler: decorate it, as with @on_pre_tool_use()")
        for known in function._handlers:
            found.append(Handler(function, known.input, known.tools, known.timeout, known.on_error))
    return found
