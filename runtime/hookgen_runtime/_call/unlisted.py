"""The models of an event that the schema does not have."""

from __future__ import annotations

from .models import Input, Output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._wire.tables import Catalog, EventTable, FieldTable


class EventInput(Input):
    """Any event. Read its own fields from `raw`."""

    __slots__ = ("cwd", "hook_event_name", "host", "session_id")


class EventOutput(Output):
    """An answer in the host's own dialect, sent as it is."""

    __slots__ = ("answer",)

    _is_verbatim = True

    def __init__(self, answer: dict[str, Any]) -> None:
        self.answer = answer


_TEXT: FieldTable = {"rule": {"type": "string"}, "default": ""}
EventInput._fields = {"hook_event_name": _TEXT, "session_id": _TEXT, "cwd": _TEXT}
EventInput._output = EventOutput
EventOutput._fields = {"answer": {"rule": {"type": "object"}}}


def model_for(catalog: Catalog, name: str) -> type[EventInput]:
    """A model for an event that the schema does not have. All of its payload is in `raw`."""
    event: EventTable = {
        "name": catalog["names"].get(name, name),
        "input": EventInput._fields,
        "output": {},
        "wires": {},
    }
    return type(
        "EventInput", (EventInput,), {"__slots__": (), "_catalog": catalog, "_event": event}
    )
