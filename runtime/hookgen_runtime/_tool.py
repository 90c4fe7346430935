"""One view of a tool call, whatever a host calls the tool and its arguments."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._tables import Catalog, Json, ToolKind, ToolTable


def select(value: Any, place: str) -> list[Any]:
    """The values at a dotted path, in which `*` stands for every item of a list."""
    found = [value]
    for step in place.split("."):
        if step == "*":
            found = [item for parent in found if isinstance(parent, list) for item in parent]
        else:
            found = [item[step] for item in found if isinstance(item, dict) and step in item]
    return found


def strings(value: Any, *places: str) -> list[str]:
    """The text at these places, where each holds a string or a list of them."""
    found = (item for place in places for item in select(value, place))
    flat = (one for item in found for one in (item if isinstance(item, list) else [item]))
    return [text for text in flat if isinstance(text, str)]


def replaced(value: Any, place: str, new: Any) -> Json:
    """A copy of an object with `new` at a dotted path."""
    parent = value if isinstance(value, dict) else {}
    step, _, rest = place.partition(".")
    return {**parent, step: replaced(parent.get(step), rest, new) if rest else new}


class Tool:
    """A tool call in the same terms on every host."""

    __slots__ = ("_entry", "_host", "_values", "kind", "mcp_server", "mcp_tool", "name")

    name: str
    """The host's own name for the tool."""
    kind: ToolKind
    """What the tool does. A patch is an edit, and a tool that hookgen doesn't know is other."""
    mcp_server: str
    """The server of an MCP tool, or an empty string."""
    mcp_tool: str
    """An MCP tool's name on its server, or an empty string."""

    def __init__(self, catalog: Catalog, host: str, values: Json) -> None:
        self._values = values
        self._host = catalog["hosts"][host]
        self.name = values.get("tool_name", "")
        self.mcp_server = self.mcp_tool = ""
        listed = None if values.get("mcp_server") else self._host["tools"].get(self.name)
        self._entry = listed or self._unlisted(catalog)
        self.kind = self._entry["kind"]

    def _unlisted(self, catalog: Catalog) -> ToolTable:
        match = "mcp" in self._host and re.fullmatch(self._host["mcp"], self.name)
        details = self._values.get("mcp_server")
        if match or details:
            names = match.groupdict() if match else {"tool": self.name}
            for part, key in self._host.get("mcp_details", {}).items():
                names[part] = "".join(strings(details, key)) or names.get(part, "")
            self.mcp_server, self.mcp_tool = names.get("server", ""), names["tool"]
            return {"kind": "mcp"}
        # The host may have been misjudged, and a guard must still see a shell as a shell.
        elsewhere = (host["tools"].get(self.name) for host in catalog["hosts"].values())
        return next(filter(None, elsewhere), None) or {"kind": "other"}

    @property
    def command(self) -> str:
        """The shell command, or an empty string for a tool that runs none."""
        if "command" not in self._entry:
            return ""
        arguments = self._values.get("tool_input")
        if isinstance(arguments, str):
            return arguments
        places = self._entry["command"], self._entry.get("command_arguments", "")
        return " ".join(strings(arguments, *places))

    @property
    def cwd(self) -> str:
        """Where the command starts: the folder that the call names, or else the event's `cwd`."""
        from ._paths import absolute

        named = strings(self._values.get("tool_input"), *self._entry.get("cwd", ()))
        return absolute(next(filter(None, named), ""), self._values.get("cwd", ""))

    @property
    def paths(self) -> list[str]:
        """Every file or folder that the call names, as absolute paths. A command names none."""
        from ._paths import touched

        return touched(self._entry, self._values.get("tool_input"), self._values.get("cwd", ""))

    @property
    def result_text(self) -> str:
        """The text of the tool's result, or an empty string before the tool has run."""
        from ._results import text_of

        return text_of(self._values.get("tool_response"), self._result_places)

    @property
    def _result_places(self) -> list[str] | None:
        return self._entry.get("result", self._host.get("result"))

    def with_command(self, command: str) -> dict[str, Any]:
        """The call's arguments with another command, to give as `updated_input`."""
        if "command" not in self._entry:
            raise ValueError(f"{self.name} runs no command; check that event.tool.kind is 'shell'")
        arguments = replaced(self._values.get("tool_input"), self._entry["command"], command)
        if "command_arguments" in self._entry:
            return replaced(arguments, self._entry["command_arguments"], [])
        return arguments

    def _is_one_of(self, wanted: frozenset[str]) -> bool:
        return not wanted.isdisjoint((self.kind, self.name, *self._entry.get("aliases", ())))

    def __repr__(self) -> str:
        return f"Tool(name={self.name!r}, kind={self.kind!r})"
