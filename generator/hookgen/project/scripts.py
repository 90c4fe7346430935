"""What is known of a hook script without running it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hookgen.errors import HookgenError
from hookgen.reading import shown
from hookgen.schema.model import Event
from hookgen_runtime._handlers import DEFAULT_TIMEOUT, check_options


@dataclass(frozen=True)
class Handler:
    event: Event
    line: int
    tools: list[str] = field(default_factory=list)  # as far as they can be read
    timeout: float = DEFAULT_TIMEOUT
    on_error: str | None = None
    hosts: list[str] = field(default_factory=list)  # only for an event that the schema lacks


@dataclass(frozen=True)
class Use:
    """A place where a script makes an output."""

    event: Event
    line: int
    values: dict[str, Any]  # by field; `...` where the value is only known at run time


@dataclass(frozen=True)
class Script:
    path: Path
    handlers: list[Handler]
    uses: list[Use] = field(default_factory=list)
    keeps_state: bool = False
    not_given_to_run: dict[str, int] = field(default_factory=dict)  # function to line

    def handlers_of(self, event: Event) -> list[Handler]:
        return [handler for handler in self.handlers if handler.event.name == event.name]


def error_at(path: Path, line: int, cause: str) -> HookgenError:
    return HookgenError(f"{shown(path)}:{line}: {cause}")


def handler_with(event: Event, path: Path, line: int, options: dict[Any, Any]) -> Handler:
    allowed = ["timeout", "on_error", *(["tools"] if event.has_tool else [])]
    for name, value in options.items():
        if name is None or (value is ... and name in ("timeout", "on_error")):
            cause = "must be a literal or a constant of this file, since hookgen does not run it"
            raise error_at(path, line, f"{name or 'each option'} {cause}.")
        if name not in allowed:
            raise error_at(
                path, line, f"{event.name} has the options {', '.join(allowed)}; not {name}."
            )
    tools = None if options.get("tools") is ... else options.get("tools")
    try:
        check_options(tools, options.get("timeout"), options.get("on_error"))
    except ValueError as error:
        raise error_at(path, line, f"{error}.") from None
    names = [tools] if isinstance(tools, str) else sorted(tools or ())
    return Handler(
        event, line, names, options.get("timeout") or DEFAULT_TIMEOUT, options.get("on_error")
    )
