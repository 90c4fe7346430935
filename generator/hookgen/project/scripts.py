"""What is known of a hook script without running it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hookgen.adopt.hooks import Adopted
from hookgen.errors import FileError
from hookgen.runtime import DEFAULT_TIMEOUT, check_options
from hookgen.schema.model import Event


@dataclass(frozen=True)
class DeclaredHandler:
    event: Event
    line: int
    tools: list[str] = field(default_factory=list)  # as far as they can be read
    timeout: float = DEFAULT_TIMEOUT
    on_error: str | None = None
    hosts: list[str] = field(default_factory=list)  # only for an event that the schema lacks
    wrapped_at: tuple[Path, int] | None = None  # where a shared module calls `on_<event>` for it


@dataclass(frozen=True)
class OutputUse:
    """A place where a script makes an output."""

    event: Event
    line: int
    values: dict[str, Any]  # by field; `...` where the value is only known at run time


@dataclass(frozen=True)
class Script:
    path: Path
    handlers: list[DeclaredHandler]
    uses: list[OutputUse] = field(default_factory=list)
    keeps_state: bool = False
    not_given_to_run: dict[str, int] = field(default_factory=dict)  # function to line
    agents: list[str] = field(default_factory=list)  # the custom agents whose own it is
    node_line: list[str] | None = None  # of a TypeScript hook: the words of its #! line, if any
    needs_file_baselines: bool = False  # it, or a module beside it, names `changed_files`
    is_adopted: bool = False  # then `path` is its record

    def handlers_of(self, event: Event) -> list[DeclaredHandler]:
        """Those that the event calls. An adopted hook gets only its own event."""
        names = [event.name, *([] if self.is_adopted else event.also_calls)]
        return [handler for handler in self.handlers if handler.event.name in names]


def adopted_script(hook: Adopted) -> Script:
    handler = DeclaredHandler(hook.event, 1, timeout=hook.timeout)
    return Script(hook.path, [handler], is_adopted=True)


def handler_with(event: Event, path: Path, line: int, options: dict[Any, Any]) -> DeclaredHandler:
    allowed = ["timeout", "on_error", *(["tools"] if event.has_tool else [])]
    for name, value in options.items():
        if name is None or (value is ... and name in ("timeout", "on_error")):
            cause = (
                "must be a literal or a constant of this file, because hookgen reads the script "
                "without running it"
            )
            raise FileError(path, f"{name or 'each option'} {cause}.", line)
        if name not in allowed:
            cause = f"{event.name} has the options {', '.join(allowed)}; not {name}."
            raise FileError(path, cause, line)
    tools = None if options.get("tools") is ... else options.get("tools")
    try:
        check_options(tools, options.get("timeout"), options.get("on_error"))
    except ValueError as error:
        raise FileError(path, f"{error}.", line) from None
    names = [tools] if isinstance(tools, str) else sorted(tools or ())
    return DeclaredHandler(
        event, line, names, options.get("timeout") or DEFAULT_TIMEOUT, options.get("on_error")
    )
