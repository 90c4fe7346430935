"""Finds a matcher that a host ignores, or that can't match.

Hosts have more tools than the schema lists, so a name is called dead only if it is known to be
something else: another host's tool, another letter case, or another syntax.
"""

import re
from typing import Any

from hookgen.reading import Json
from hookgen.schema.model import Host, Schema

_NOTHING_TO_SAY = (None, "", "*", ".*")


def matcher_fault(
    schema: Schema, host: Host, spelt: str, event: str, matcher: Any
) -> tuple[str, str] | None:
    """The problem and the fix."""
    style = next((s for s in host.loading.get("matchers", []) if spelt in s["events"]), None)
    if style is None:
        ignored = "The matcher is ignored, so the hook runs every time", "Filter inside the script"
        return None if matcher in _NOTHING_TO_SAY else ignored
    if not isinstance(matcher, str) or matcher in ("", *style.get("everything", [])):
        return None
    field = style["events"][spelt]
    is_tool = field == "tool_name"
    inputs = schema.events[event].inputs
    names = _tool_names(host) if is_tool else inputs[field].schema.get("enum", []) if field else []
    try:
        if any(_matches(style, matcher, name) for name in ["", *names]):
            return None
    except re.error as error:
        return (
            f"The matcher is no regular expression ({error.msg}), so the hook never runs",
            "Correct or remove it",
        )
    if names and (
        not is_tool
        or all(_is_dead(schema, style, part) for part in re.split(r"\s*[|,]\s*", matcher))
    ):
        usual = (
            [n for n, tool in host.tools["names"].items() if "example" in tool]
            if is_tool
            else names
        )
        return (
            f"The matcher {matcher!r} matches nothing",
            f"Use one of the host's own names, such as {', '.join(usual[:3])}",
        )
    return None


def _tool_names(host: Host) -> list[str]:
    tools = host.tools["names"].items()
    return [
        n
        for name, tool in tools
        for n in (name, *tool.get("aliases", []), *tool.get("matches", []))
    ]


def _is_list(style: Json, matcher: str) -> bool:
    return "list" in style and re.fullmatch(style["list"], matcher) is not None


def _matches(style: Json, matcher: str, name: str) -> bool:
    if _is_list(style, matcher):
        return name in re.split(style["separator"], matcher.strip())
    if style["pattern"] == "literal":
        return matcher == name
    return (re.search if style["pattern"] == "search" else re.fullmatch)(matcher, name) is not None


def _is_dead(schema: Schema, style: Json, part: str) -> bool:
    everyones = {name.lower() for host in schema.hosts.values() for name in _tool_names(host)}
    name = part.strip("^$").partition("(")[0].lower()
    is_bare_server = _is_list(style, part) and re.fullmatch(r"mcp__(?!.*__.).+", part) is not None
    return name in everyones or is_bare_server
