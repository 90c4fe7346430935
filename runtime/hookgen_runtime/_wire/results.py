"""Puts other text in a tool's result, in the shape that a host needs."""

from __future__ import annotations

import json

from .json_rules import replaced, select
from .tool import TEXT_KEYS, Result, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class UnknownShape(Exception):
    """The host takes a result only in the tool's own shape, which has no place for text."""


def _like(old: Any, text: str) -> Any:
    """Text in the form of the value that it replaces: a string, lines, or content blocks."""
    if not isinstance(old, list):
        return text
    if old and isinstance(old[0], dict):
        return [{"type": "text", "text": text}] if text else []
    return text.splitlines()


def in_tool_shape(new: Any, result: Result) -> Any:
    old = result.value
    if isinstance(new, dict) and not any(key in new for key in TEXT_KEYS):
        return {**old, **new} if isinstance(old, dict) else new
    if isinstance(new, list) and not isinstance(old, dict):
        return new
    text = text_of(new)
    if not isinstance(old, dict):
        return text
    places = [place for place in result.places or () if select(old, place)]
    if not places:
        return _object_in(text, old)
    for place in places:
        old = replaced(old, place, _like(select(old, place)[0], text if place == places[0] else ""))
    return old


def _object_in(text: str, old: dict[str, Any]) -> Any:
    """Undo `text_of` for a result of an unknown shape, if the edited text still has that shape."""
    try:
        new = json.loads(text)
    except ValueError:
        raise UnknownShape from None
    if not isinstance(new, dict) or new.keys() != old.keys():
        raise UnknownShape
    return new


def _as_text(new: Any, result: Result) -> str:
    is_neutral = isinstance(new, dict) and any(key in new for key in TEXT_KEYS)
    return text_of(new, None if is_neutral else result.places)


def _as_object(new: Any, result: Result) -> Any:
    given = new if isinstance(new, dict) and TEXT_KEYS[0] in new else {}
    return {"resultType": "success", **given, TEXT_KEYS[0]: _as_text(new, result)}


def _if_mcp(new: Any, result: Result) -> Any:
    if not result.is_mcp:
        raise UnknownShape
    return {"content": [{"type": "text", "text": new}]} if isinstance(new, str) else new


def as_seen_later(new: Any, result: Result) -> Any:
    """The changed result as the next handler gets it: in the tool's shape where that is known."""
    try:
        return in_tool_shape(new, result)
    except UnknownShape:
        return new


RESULT_CONVERTERS: dict[str, Callable[[Any, Result], Any]] = {
    "result_in_tool_shape": in_tool_shape,
    "result_object": _as_object,
    "result_text": _as_text,
    "result_if_mcp": _if_mcp,
}
