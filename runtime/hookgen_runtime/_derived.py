"""Fills in the fields that a host implies but does not send, such as a shell event's tool."""

from __future__ import annotations

from ._decode import json_text
from ._paths import local
from ._recognise import spelt_event
from ._tool import replaced, select

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ._tables import Derive, Json


def _first_folder(roots: Any) -> str | None:
    return (
        local(roots[0]) if isinstance(roots, list) and roots and isinstance(roots[0], str) else None
    )


_CONVERTERS: dict[str, Callable[[Any], Any]] = {
    "first_folder": _first_folder,
    "is_positive": lambda count: isinstance(count, (int, float)) and count > 0,
    "json_text": json_text,
}


def derived(derives: list[Derive], payload: Json, values: Json) -> Json:
    form = spelt_event(payload)
    for derive in derives:
        if derive.get("form", form) != form or any(select(values, derive["field"])):
            continue
        value = payload.get(derive["from"]) if "from" in derive else derive.get("value")
        if value is not None and "convert" in derive:
            value = _CONVERTERS[derive["convert"]](value)
        if value is not None:
            values = replaced(values, derive["field"], value)
    return values
