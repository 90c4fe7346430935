"""One view of a tool call, whatever a host calls the tool and its arguments."""

from __future__ import annotations

import json
import re

from .json_rules import holds, replaced, select, strings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._shell import ShellCommand
    from .edits import Edit
    from .tables import Catalog, ExitSign, Json, ToolKind, ToolTable

# The text of the neutral ToolResult, as published and as Copilot's snake_case payloads spell it.
TEXT_KEYS = ("textResultForLlm", "text_result_for_llm")


class Tool:
    """A tool call, described in the same way on every host. A handler gets it as `event.tool`."""

    __slots__ = (
        "_catalog",
        "_commands",
        "_entry",
        "_host",
        "_mcp",
        "_parsed",
        "_values",
        "kind",
        "name",
    )

    name: str
    """The host's own name for the tool."""
    kind: ToolKind
    """One of shell, read, edit, search, web, agent, mcp or other. A patch counts as an edit."""

    def __init__(self, catalog: Catalog, host: str, values: Json) -> None:
        self._catalog, self._values = catalog, values
        self._host = catalog["hosts"][host]
        self.name = values.get("tool_name", "")
        self._mcp: tuple[str, str] | None = None
        self._commands: list[ShellCommand] | None = None
        # By line, shell and folder. The views of one event share it, so a line is parsed once.
        self._parsed: dict[tuple[str, str, str], list[ShellCommand]] = {}
        listed = None if values.get("mcp_server") else self._host["tools"].get(self.name)
        self._entry = listed or self._unlisted()
        self.kind = self._entry["kind"]

    def _unlisted(self) -> ToolTable:
        pattern = self._host.get("mcp") if self.name else None  # most events have no tool
        if self._values.get("mcp_server") or (pattern and re.fullmatch(pattern, self.name)):
            return {"kind": "mcp"}
        # The host may have been misjudged, and a guard must still see a shell as a shell.
        return next(iter(self._namesakes()), None) or {"kind": "other"}

    def _namesakes(self) -> list[ToolTable]:
        tables = [guest["tools"] for guest in self._host.get("guests", ())]
        tables += [host["tools"] for host in self._catalog["hosts"].values()]
        return [tools[self.name] for tools in tables if self.name in tools]

    @property
    def mcp_server(self) -> str:
        """The server of an MCP tool, as the host's config names it, or an empty string."""
        return self._mcp_names()[0]

    @property
    def mcp_tool(self) -> str:
        """An MCP tool's name on its server, or an empty string."""
        return self._mcp_names()[1]

    def _mcp_names(self) -> tuple[str, str]:
        if self._mcp is None and self.kind == "mcp":
            from .._files.mcp_servers import split_name

            self._mcp = split_name(self._host, self.name, self._values)
        return self._mcp or ("", "")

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
    def commands(self) -> list[ShellCommand]:
        """Each command that the line starts, read in the shell that this tool runs."""
        if not self.command:
            return []
        if self._commands is None:
            from .._shell import shell_commands

            line, shell, cwd = key = self.command, self._shell, self.cwd
            if key not in self._parsed:
                self._parsed[key] = shell_commands(line, shell=shell, cwd=cwd)
            self._commands = self._parsed[key]
        return list(self._commands)

    @property
    def _shell(self) -> str:
        shell = self._entry.get("shell", "posix")
        if shell != "system":
            return shell
        from .paths import on_windows

        return "powershell" if on_windows(self.cwd) else "posix"

    @property
    def cwd(self) -> str:
        """Where the command starts: the folder that the call names, or else the event's `cwd`."""
        from .paths import absolute

        named = strings(self._values.get("tool_input"), *self._entry.get("cwd", ()))
        return absolute(next(filter(None, named), ""), self._values.get("cwd", ""))

    @property
    def paths(self) -> list[str]:
        """The absolute path of each file or folder that the call names. Empty for a command.

        The paths include an MCP tool's arguments with names such as `path`, and the files that
        `@path` attaches to a skill or a subagent's prompt.
        """
        from .paths import touched

        return touched(self._entry, self._values.get("tool_input"), self._values.get("cwd", ""))

    @property
    def edits(self) -> list[Edit]:
        """Each change that an edit tool would make. Empty for a shell command."""
        if self.kind != "edit":
            return []
        from .edits import edits_in

        # Hosts keep the text of a `Write` under different keys, and the host may be misjudged.
        tools = [self._entry, *self._namesakes()]
        return edits_in(tools, self._values.get("tool_input"), self._values.get("cwd", ""))

    @property
    def new_text(self) -> str:
        """All the text that an edit tool would write, or an empty string."""
        return "\n".join(edit.new_text for edit in self.edits if edit.new_text)

    @property
    def urls(self) -> list[str]:
        """The addresses that the tool would fetch. Empty for a web search or a command."""
        from .paths import addresses

        return addresses(self._entry, self._values.get("tool_input"))

    @property
    def exit_code(self) -> int | None:
        """A finished command's status, or None where the host doesn't say."""
        signs = self._host.get("exit_code", []) if self.kind == "shell" else []
        return _exit_code(signs, self._values)

    @property
    def result_text(self) -> str:
        """The text of the tool's result, or an empty string before the tool has run."""
        return self._result.text

    @property
    def _result(self) -> Result:
        places = self._entry.get("result", self._host.get("result"))
        return Result(self._values.get("tool_response"), places, is_mcp=self.kind == "mcp")

    def with_command(self, command: str) -> dict[str, Any]:
        """The call's arguments with another command, to give as `updated_input`."""
        if "command" not in self._entry:
            raise ValueError(f"{self.name} runs no command; check that event.tool.kind is 'shell'")
        arguments = replaced(self._values.get("tool_input"), self._entry["command"], command)
        if "command_arguments" in self._entry:
            return replaced(arguments, self._entry["command_arguments"], [])
        return arguments

    def to_dict(self) -> dict[str, Any]:
        """The whole view as JSON data."""
        names = (name for name in dir(Tool) if name[0] != "_" and not callable(getattr(Tool, name)))
        view = {name: getattr(self, name) for name in names}
        keys = "program path arguments env cwd reads writes stdin shell is_guess"
        places = {one: at for at, one in enumerate(view["commands"])}
        view["commands"] = [
            {**{key: getattr(one, key) for key in keys.split()}, "parent": places.get(one.parent)}
            for one in places
        ]
        return view

    def _is_one_of(self, wanted: frozenset[str]) -> bool:
        return not wanted.isdisjoint((self.kind, self.name, *self._entry.get("aliases", ())))

    def __repr__(self) -> str:
        return f"Tool(name={self.name!r}, kind={self.kind!r})"


class Result:
    """What a tool returned. `places` are where it keeps its text, or None if that is unknown."""

    def __init__(self, value: Any, places: list[str] | None, *, is_mcp: bool) -> None:
        self.value = value
        self.places = places
        self.is_mcp = is_mcp

    @property
    def text(self) -> str:
        return text_of(self.value, self.places)


def text_of(result: Any, places: list[str] | None = None) -> str:
    """A result of an unknown shape is given as JSON, so that a filter still sees all of it."""
    if result is None or isinstance(result, str):
        return result or ""
    if isinstance(result, list):
        return "\n".join(filter(None, map(_text_of_block, result)))
    if isinstance(result, dict):
        found = [item for place in places or TEXT_KEYS for item in select(result, place)]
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


def _exit_code(signs: list[ExitSign], values: Json) -> int | None:
    for sign in signs:
        for found in select(values, sign["from"]):
            if "when" in sign and not (isinstance(found, dict) and holds(sign["when"], found)):
                continue
            if "pattern" in sign:
                match = isinstance(found, str) and re.search(sign["pattern"], found)
                if not match:
                    continue
                digits = match[1] if match.lastindex else ""
                found = int(digits) if re.fullmatch(r"-?\d{1,12}", digits) else None
            return sign.get("value", found if type(found) is int else None)
    return None
