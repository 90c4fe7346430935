"""Which names of tools, and of their arguments, a host lacks."""

import re
from collections.abc import Collection, Iterator
from typing import Any, get_args

from hookgen.runtime import ToolKind
from hookgen.schema.model import Host, Schema, ToolEntry

# Keys of a view that hold more than the names of arguments.
_NO_PLACES = ("kind", "aliases", "shell", "result", "attaches", "search")


def _kind_of(schema: Schema, host: Host, name: str) -> str | None:
    """The kind of tool that a kind or a name selects on this host, if it selects any."""
    if name in get_args(ToolKind):
        return name
    for own, tool in host.tools.names.items():
        if name in (own, *tool.aliases):
            return tool.kind
    pattern = host.tools.naming.get("mcp")
    # A loose pattern also fits the names of a host that starts them with a longer mark.
    marks = [mark for other in schema.hosts.values() if name.startswith(mark := _mcp_mark(other))]
    is_foreign = any(len(mark) > len(_mcp_mark(host)) for mark in marks)
    return "mcp" if pattern and re.fullmatch(pattern, name) and not is_foreign else None


def _mcp_mark(host: Host) -> str:
    return host.tools.mcp_name.partition("{")[0]


def lacking_tools(schema: Schema, host: Host, names: Collection[str]) -> dict[str, str]:
    """Other hosts' names, to their kinds, unless `names` has this host's own for that kind too."""
    covered = {_kind_of(schema, host, name) for name in names}
    lacking = {}
    for name in (name for name in names if _kind_of(schema, host, name) is None):
        kinds = [kind for other in schema.hosts.values() if (kind := _kind_of(schema, other, name))]
        if kinds and (kinds[0] == "other" or covered.isdisjoint(kinds)):
            lacking[name] = kinds[0]
    return lacking


def lacks_argument(schema: Schema, host: Host, selection: Collection[str], key: str) -> bool:
    """Whether the tool view reads this key on another host, but none of these tools has it."""
    elsewhere = (tool for other in schema.hosts.values() for tool in _selected(other, selection))
    own = list(_selected(host, selection))
    examples = {name for tool in own if isinstance(tool.example, dict) for name in tool.example}
    is_known = key in examples or any(key in _arguments(tool) for tool in own)
    return bool(own) and not is_known and any(key in _arguments(tool) for tool in elsewhere)


def _selected(host: Host, selection: Collection[str]) -> Iterator[ToolEntry]:
    for name, tool in host.tools.names.items():
        if not selection or not {name, tool.kind, *tool.aliases}.isdisjoint(selection):
            yield tool


def _arguments(tool: ToolEntry) -> set[str]:
    places = _texts([value for key, value in tool.view.items() if key not in _NO_PLACES])
    return {place.partition(".")[0] for place in places}


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
