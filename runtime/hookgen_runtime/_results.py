"""Reads the text of a tool's result, and puts other text in its place in the shape a host needs."""

from __future__ import annotations

import json

from ._tool import replaced, select

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ._tool import Tool

# The text of the neutral ToolResult, as published and as Copilot's snake_case payloads spell it.
_TEXT_KEYS = ("textResultForLlm", "text_result_for_llm")


class UnknownShape(Exception):
    """The host takes a result only in the tool's own shape, which has no place for text."""


def text_of(result: Any, places: list[str] | None = None) -> str:
    """A result of an unknown shape is given as JSON, so that a filter still sees all of it."""
    if result is None or isinstance(result, str):
        return result or ""
    if isinstance(result, list):
        return "\n".join(filter(None, map(_text_of_block, result)))
    if isinstance(result, dict):
        found = [item for place in places or _TEXT_KEYS for item in select(result, place)]
        if found or places == []:
            return "\n".join(filter(None, map(text_of, found)))
        if isinstance(result.get("content"), list):  # an MCP result
            return text_of(result["content"])
    return json.dumps(result, ensure_ascii=False)


def _text_of_block(block: Any) -> str:
    if not isinstance(block, dict):
        return text_of(block)
    if isinstance(block.get("text"), str):
        return text_of(block["text"])
    return "" if block.get("type") in ("image", "audio") else text_of(block.get("resource", block))


def _like(old: Any, text: str) -> Any:
    """Text in the form of the value that it replaces: a string, lines, or content blocks."""
    if not isinstance(old, list):
        return text
    if old and isinstance(old[0], dict):
        return [{"type": "text", "text": text}] if text else []
    return text.splitlines()


def in_tool_shape(new: Any, tool: Tool) -> Any:
    old = tool._values.get("tool_response")
    if isinstance(new, dict) and not any(key in new for key in _TEXT_KEYS):
        return {**old, **new} if isinstance(old, dict) else new
    if isinstance(new, list) and not isinstance(old, dict):
        return new
    text = text_of(new)
    if not isinstance(old, dict):
        return text
    places = [place for place in tool._result_places or () if select(old, place)]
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


def _as_text(new: Any, tool: Tool) -> str:
    is_neutral = isinstance(new, dict) and any(key in new for key in _TEXT_KEYS)
    return text_of(new, None if is_neutral else tool._result_places)


def _as_object(new: Any, tool: Tool) -> Any:
    given = new if isinstance(new, dict) and _TEXT_KEYS[0] in new else {}
    return {"resultType": "success", **given, _TEXT_KEYS[0]: _as_text(new, tool)}


def _if_mcp(new: Any, tool: Tool) -> Any:
    if tool.kind != "mcp":
        raise UnknownShape
    return {"content": [{"type": "text", "text": new}]} if isinstance(new, str) else new


def as_seen_later(new: Any, tool: Tool) -> Any:
    """The changed result as the next handler gets it: in the tool's shape where that is known."""
    try:
        return in_tool_shape(new, tool)
    except UnknownShape:
        return new


CONVERTERS: dict[str, Callable[[Any, Tool], Any]] = {
    "result_in_tool_shape": in_tool_shape,
    "result_object": _as_object,
    "result_text": _as_text,
    "result_if_mcp": _if_mcp,
}
