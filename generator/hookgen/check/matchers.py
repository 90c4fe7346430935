"""Finds a matcher that a host ignores, or that can't match.

Hosts have more tools than the schema lists, so a name is called dead only if it is known to be
something else: another host's tool, another letter case, or another syntax.
"""

import re
from typing import Any

from hookgen.runtime import MatcherTable, is_list_of_names, selects
from hookgen.schema.emulation_tables import matcher_table
from hookgen.schema.model import Host, Schema

_NOTHING_TO_SAY = (None, "", "*", ".*")


def matcher_fault(
    schema: Schema, host: Host, spelt: str, event: str, matcher: Any
) -> tuple[str, str] | None:
    """The problem and the fix."""
    style = matcher_table(host, spelt)
    if not style:
        ignored = "The matcher is ignored, so the hook runs every time", "Filter inside the script"
        return None if matcher in _NOTHING_TO_SAY else ignored
    if not isinstance(matcher, str) or matcher in ("", *style["everything"]):
        return None
    field = style["field"]
    is_tool = field == "tool_name"
    inputs = schema.events[event].inputs
    names = _tool_names(host) if is_tool else inputs[field].schema.get("enum", []) if field else []
    try:
        if any(selects(style, matcher, name) for name in ["", *names]):
            return None
    except re.error as error:
        return (
            f"The matcher is not a valid regular expression ({error.msg}), so the hook never runs",
            "Correct or remove it",
        )
    if names and (
        not is_tool
        or all(_is_dead(schema, host, style, part) for part in re.split(r"\s*[|,]\s*", matcher))
    ):
        usual = (
            [n for n, tool in host.tools.names.items() if tool.example is not None]
            if is_tool
            else names
        )
        return (
            f"The matcher {matcher!r} matches nothing",
            f"Use one of the host's own names, such as {', '.join(usual[:3])}",
        )
    return None


def _tool_names(host: Host) -> list[str]:
    tools = host.tools.names.items()
    return [n for name, tool in tools for n in (name, *tool.aliases, *tool.matches)]


def _is_bare_server(schema: Schema, host: Host, name: str) -> bool:
    """Whether it starts as some host's MCP tools do, and names no tool."""
    starts = {one.name: one.tools.mcp_name.partition("{")[0] for one in schema.hosts.values()}
    alike = [schema.hosts[one] for one, start in starts.items() if start and name.startswith(start)]
    patterns = filter(None, (one.tools.naming.get("mcp") for one in (host, *alike)))
    return bool(alike) and not any(re.fullmatch(pattern, name) for pattern in patterns)


def _is_dead(schema: Schema, host: Host, style: MatcherTable, part: str) -> bool:
    everyones = {name.lower() for host in schema.hosts.values() for name in _tool_names(host)}
    name = part.strip("^$").partition("(")[0].lower()
    return name in everyones or (
        is_list_of_names(style, part) and _is_bare_server(schema, host, part)
    )
