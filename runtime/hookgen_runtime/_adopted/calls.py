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
    from .tables import HomeTool, Toolbox


class Act:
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


def spelt_call(toolbox: Toolbox, act: Act, cwd: str) -> Json:
    """The neutral fields of the call that this host would make, with an example of its result."""
    if act.kind == "mcp":
        return _mcp_call(toolbox, act.subject)
    found = _tool_for(toolbox, act)
    if found is None:
        return {} if act.kind == "shell" else spelt_call(toolbox, _through_the_shell(act), cwd)
    name, tool = found
    arguments = tool.get("example")
    for place, value in _arguments(tool, act, cwd).items():
        arguments = replaced(arguments, place, value)
    result = {"tool_response": tool["example_result"]} if "example_result" in tool else {}
    return {"tool_name": name, "tool_input": arguments, **result}


def _tool_for(toolbox: Toolbox, act: Act) -> tuple[str, HomeTool] | None:
    """A host may have one tool for a whole file, and another for a part of one."""
    tools = toolbox["tools"].items()
    fitting = [one for one in tools if "example" in one[1] and one[1]["view"]["kind"] == act.kind]
    in_part = [one for one in fitting if "old" in one[1]["view"].get("edits", [{}])[0]]
    return next(iter(fitting if act.old_text is None else in_part + fitting), None)


def _through_the_shell(act: Act) -> Act:
    """What an agent does on a host that has no tool of this kind."""
    program = {"read": "cat", "web": "curl"}.get(act.kind)
    program = program or f"printf %s {shlex.quote(act.new_text)} >"
    return Act("shell", f"{program} {shlex.quote(act.subject)}")


def _arguments(tool: HomeTool, act: Act, cwd: str) -> Json:
    """What the call puts in the tool's example, by place."""
    view, example = tool["view"], tool.get("example")
    if act.kind == "shell":
        return {view.get("command", ""): act.subject}
    if act.kind == "web":
        for place in view.get("urls_within", ()):
            return {place: " ".join([*strings(example, place), act.subject]).strip()}
        is_list = {place: select(example, place) == [[]] for place in view.get("urls", [])[:1]}
        return {place: [act.subject] if many else act.subject for place, many in is_list.items()}
    if "paths" not in view:
        return {place: _patch(act) for place in view.get("patch", [])[:1]}
    arguments: Json = {view["paths"][0]: os.path.join(cwd, act.subject)}
    for places in view.get("edits", [])[:1]:
        texts = {places["old"]: act.old_text or ""} if "old" in places else {}
        texts[places["new"]] = act.new_text
        arguments |= {places["each"].removesuffix(".*"): [texts]} if "each" in places else texts
    return arguments


def _patch(act: Act) -> str:
    def marked(sign: str, text: str) -> str:
        return "".join(f"{sign}{line}\n" for line in text.removesuffix("\n").split("\n") if text)

    opening = f"*** Add File: {act.subject}\n"
    if act.old_text is not None:
        opening = f"*** Update File: {act.subject}\n@@\n{marked('-', act.old_text)}"
    return f"*** Begin Patch\n{opening}{marked('+', act.new_text)}*** End Patch"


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
