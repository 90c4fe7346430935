"""Spells a call of a tool in one host's terms: the tool's name, its arguments and its result."""

from __future__ import annotations

import os
import shlex

from .._files.mcp_servers import spelt_server
from .._wire.json_rules import fill, replaced, select, strings
from .._wire.results import UnknownShape, in_tool_shape

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._wire.tables import Json
    from .._wire.tool import Tool
    from .tables import Toolbox, ToolProfile


class ToolAction:
    """What a call does, in no host's terms.

    `kind` is shell, edit, read, web or mcp. `subject` is the command, the path, the address, or
    SERVER/TOOL. An edit with no `old_text` writes a whole file.
    """

    def __init__(
        self, kind: str, subject: str, new_text: str = "", old_text: str | None = None
    ) -> None:
        self.kind = kind
        self.subject = subject
        self.new_text = new_text
        self.old_text = old_text


def tool_call_for(toolbox: Toolbox, action: ToolAction, cwd: str) -> Json:
    """The neutral fields of the call that this host would make, with an example of its result."""
    if action.kind == "mcp":
        return _mcp_call(toolbox, action.subject)
    found = _tool_for(toolbox, action)
    if found is None:
        return (
            {}
            if action.kind == "shell"
            else tool_call_for(toolbox, _through_the_shell(action), cwd)
        )
    name, tool = found
    arguments = tool.get("example")
    for place, value in _arguments(tool, action, cwd).items():
        arguments = replaced(arguments, place, value)
    result = {"tool_response": tool["example_result"]} if "example_result" in tool else {}
    return {"tool_name": name, "tool_input": arguments, **result}


def _tool_for(toolbox: Toolbox, action: ToolAction) -> tuple[str, ToolProfile] | None:
    """A host may have one tool for a whole file, and another for a part of one."""
    tools = toolbox["tools"].items()
    fitting = [
        one for one in tools if "example" in one[1] and one[1]["view"]["kind"] == action.kind
    ]
    in_part = [one for one in fitting if "old" in one[1]["view"].get("edits", [{}])[0]]
    return next(iter(fitting if action.old_text is None else in_part + fitting), None)


def _through_the_shell(action: ToolAction) -> ToolAction:
    """What an agent does on a host that has no tool of this kind."""
    program = {"read": "cat", "web": "curl"}.get(action.kind)
    program = program or f"printf %s {shlex.quote(action.new_text)} >"
    return ToolAction("shell", f"{program} {shlex.quote(action.subject)}")


def _arguments(tool: ToolProfile, action: ToolAction, cwd: str) -> Json:
    """What the call puts in the tool's example, by place."""
    view, example = tool["view"], tool.get("example")
    if action.kind == "shell":
        return {view.get("command", ""): action.subject}
    if action.kind == "web":
        for place in view.get("urls_within", ()):
            return {place: " ".join([*strings(example, place), action.subject]).strip()}
        is_list = {place: select(example, place) == [[]] for place in view.get("urls", [])[:1]}
        return {
            place: [action.subject] if many else action.subject for place, many in is_list.items()
        }
    if "paths" not in view:
        return {place: _patch(action) for place in view.get("patch", [])[:1]}
    arguments: Json = {view["paths"][0]: os.path.join(cwd, action.subject)}
    for places in view.get("edits", [])[:1]:
        texts = {places["old"]: action.old_text or ""} if "old" in places else {}
        texts[places["new"]] = action.new_text
        arguments |= {places["each"].removesuffix(".*"): [texts]} if "each" in places else texts
    return arguments


def _patch(action: ToolAction) -> str:
    def marked(sign: str, text: str) -> str:
        return "".join(f"{sign}{line}\n" for line in text.removesuffix("\n").split("\n") if text)

    opening = f"*** Add File: {action.subject}\n"
    if action.old_text is not None:
        opening = f"*** Update File: {action.subject}\n@@\n{marked('-', action.old_text)}"
    return f"*** Begin Patch\n{opening}{marked('+', action.new_text)}*** End Patch"


def _mcp_call(toolbox: Toolbox, subject: str) -> Json:
    names = dict(zip(("server", "tool"), subject.rpartition("/")[::2]))
    details = {key: names[part] for part, key in toolbox["naming"].get("mcp_details", {}).items()}
    spelling = toolbox["naming"].get("mcp_spelling", {})
    for part in ("server", "tool") if spelling.get("tool_too") else ("server",):
        names[part] = spelt_server(spelling, names[part])
    call = {"tool_name": fill(toolbox["mcp_name"], names), "tool_input": {}}
    return call | ({"mcp_server": details} if details else {})


def result_holding(text: str, tool: Tool) -> object:
    """The result that this tool would give if its output were `text`."""
    result = tool._result
    try:
        return in_tool_shape(text, result)
    except UnknownShape:
        return result.value if result.places == [] else text
