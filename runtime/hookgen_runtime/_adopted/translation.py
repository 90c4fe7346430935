"""Translates the caller's event into the original host's, and the hook's changes back."""

from __future__ import annotations

import re
import time

from .._emulation.calls import ToolAction, result_holding, tool_call_for
from .._emulation.matchers import is_list_of_names, selects
from .._emulation.payloads import file_text, implied_keys, payload_of
from .._wire.json_rules import replaced, select, strings
from .._wire.paths import absolute, patches
from .._wire.payloads import CONVERTERS
from .._wire.tool import Tool

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._emulation.tables import FormTable, HostProfile
    from .._wire.tables import Catalog, Json, ToolTable

_OF_THE_CALL = ("tool_name", "tool_input", "tool_response", "mcp_server")


class NoPlace(Exception):
    """The caller's tool has no place for a change that the hook made."""


class Translator:
    """`values` are the neutral fields of the `caller`'s event. `host` is the original host."""

    def __init__(
        self,
        catalog: Catalog,
        caller: str,
        values: Json,
        host: str,
        profile: HostProfile,
        form: FormTable,
    ) -> None:
        self._catalog, self._values = catalog, values
        self._host, self._toolbox, self._form = host, profile["toolbox"], form
        self._keys, self._arguments = form["keys"], values.get("tool_input")
        self._tool = tool = Tool(catalog, caller, values)
        # An agent that poses as the original host may have tools that the matcher doesn't know.
        is_own = tool.name in catalog["hosts"][host]["tools"] or tool.kind in ("mcp", "other")
        self.is_native = caller == host and is_own

    def calls(self) -> list[Json]:
        """The neutral fields of each event that the original host would raise for this one."""
        if "tool_name" not in self._values:
            return [self._values]
        if self.is_native:
            calls = [{**self._values, "tool_name": self._native_name()}]
        else:
            common = {k: v for k, v in self._values.items() if k not in _OF_THE_CALL}
            made = [self._call_for(action) for action in _actions(self._tool)] or [
                self._nearest_call()
            ]
            calls = [common | call for call in made]
        return list(map(self._with_result, calls))

    def _native_name(self) -> str:
        """A host may have another name for the tool under each name of the event."""
        entry = self._tool._entry
        name = entry.get("aliases", [self._tool.name])[0]
        uses_aliases = any(k.get("field") == "tool_name" and "values" in k for k in self._keys)
        if uses_aliases or name == self._tool.name or not patches(entry, self._arguments):
            return name
        # The tool for patches arrives under the alias of the tool for edits.
        views = {one: tool["view"] for one, tool in self._toolbox["tools"].items()}
        return next((n for n, view in views.items() if view.keys() == {"kind", "patch"}), name)

    def _call_for(self, action: ToolAction) -> Json:
        call = tool_call_for(self._toolbox, action, self._values.get("cwd", ""))
        given = self._arguments
        if action.kind == "mcp" or not call:
            return {"tool_name": self._tool.name, **call, "tool_input": given}
        # What the two hosts call alike, such as `description`, holds its real value.
        view = self._toolbox["tools"][call["tool_name"]]["view"]
        alike = call["tool_input"].keys() - {*_places(view), *_places(self._tool._entry)}
        extras = {key: given[key] for key in alike if isinstance(given, dict) and key in given}
        return {**call, "tool_input": call["tool_input"] | extras}

    def _nearest_call(self) -> Json:
        """The original host's nearest tool, with the caller's arguments, or else the call as is."""
        tool, arguments = self._tool, self._arguments
        views = {name: one["view"] for name, one in self._toolbox["tools"].items()}
        alike = [name for name in views if _letters(name) == _letters(tool.name)]
        if tool.kind in ("search", "web", "agent"):
            alike += [name for name, view in views.items() if _job(view) == _job(tool._entry)]
        if not alike:
            return {"tool_name": tool.name, "tool_input": arguments}
        own, theirs = tool._entry, views[alike[0]]
        for given, places in (
            (strings(arguments, *own.get("paths", ())), theirs.get("paths")),
            (strings(arguments, *own.get("globs", ())), theirs.get("globs")),
        ):
            arguments = replaced(arguments, places[0], given[0]) if given and places else arguments
        return {"tool_name": alike[0], "tool_input": arguments}

    def _with_result(self, call: Json) -> Json:
        if "tool_response" not in self._values:
            return call
        keys = [key for key in self._keys if key.get("field") == "tool_response"]
        tool, given = self._toolbox["tools"].get(call["tool_name"]), self._values["tool_response"]
        if keys and keys[0].get("sent_as") == "text":
            return {**call, "tool_response": self._tool.result_text}
        usual = keys[0].get("filler", "") if keys else ""
        shape = tool.get("example_result", usual) if tool else usual
        # A native call needs another shape only under another event name. MCP has its own.
        is_other = isinstance(shape, dict) and isinstance(given, dict) and not shape.keys() & given
        if (self.is_native and not is_other) or (
            self._tool.kind == "mcp" and isinstance(shape, str)
        ):
            return {**call, "tool_response": given}
        original_tool = Tool(self._catalog, self._host, {**call, "tool_response": shape})
        return {**call, "tool_response": result_holding(self._tool.result_text, original_tool)}

    def payload(self, call: Json) -> Json:
        now = CONVERTERS["iso_time"](time.time())
        values = {"timestamp": now, "workspace_roots": [call.get("cwd", "")], **call}
        tool, derives = Tool(self._catalog, self._host, call), self._form["derives"]
        if any(derive["field"] == "mcp_server.name" for derive in derives):
            values["tool_name"] = tool.mcp_tool  # its server has a key of its own
        edits = tool.edits
        if edits and isinstance(call["tool_input"], dict):  # for an event that lists them apart
            listed = [{"old_string": one.old_text, "new_string": one.new_text} for one in edits]
            implied = {**values, "tool_input": {"edits": listed, **call["tool_input"]}}
        else:
            implied = values
        payload = payload_of(self._keys, values) | implied_keys(derives, implied)
        if key := self._form["file_text_key"]:
            payload[key] = "".join(map(file_text, tool.paths))
        return payload

    def is_wanted(self, call: Json, matcher: str) -> bool:
        """Whether the original host would run an entry with this matcher. Raises `re.error`."""
        tool, style = Tool(self._catalog, self._host, call), self._form["matcher"]
        derived = {derive["field"]: derive.get("value") for derive in self._form["derives"]}
        # Some of a host's events are for one tool only, or for those of MCP servers.
        if derived.get("tool_name") not in (None, tool.name):
            return False
        if "mcp_server.name" in derived and tool.kind != "mcp":
            return False
        if not style or not matcher:
            return True
        field = style.get("field") or ("tool_name" if tool.name else "agent_type")
        keys = [key for key in self._keys if key.get("field") == field]
        names = [str(value) for value in payload_of(keys, call).values()]
        if field == "tool_name":
            entry = self._toolbox["tools"].get(tool.name)
            names = [tool.command] if "tool_input.command" in derived else names or [tool.name]
            names += entry.get("matches", []) if entry else []
            names += tool._entry.get("aliases", []) if is_list_of_names(style, matcher) else []
        if not names and not style.get("field"):
            return True
        return any(selects(style, matcher, name) for name in names or [""])

    def changed_input(self, call: Json, changed: Any) -> Any:
        """The caller's arguments with the hook's changes to those of `call`, or None for none."""
        if self.is_native or self._tool.kind not in ("shell", "edit", "read", "web"):
            return changed
        if not isinstance(changed, dict):
            raise NoPlace
        before, after = (
            Tool(self._catalog, self._host, {**call, "tool_input": arguments})
            for arguments in (call["tool_input"], {**call["tool_input"], **changed})
        )
        old, new = _parts(before), _parts(after)
        # The shell command that stood in for a missing tool never runs, so a change of it is moot.
        if old == new or before.kind != self._tool.kind:
            return None
        if after.kind == "shell":
            return self._tool.with_command(after.command)
        arguments, view = self._arguments, self._tool._entry
        if len(_actions(self._tool)) > 1 or len(self._tool.edits) > 1:
            raise NoPlace
        for role, text in new.items():
            if text != old[role]:
                place = next((p for p in _roles(view)[role] if _holds_text(arguments, p)), None)
                if place is None:
                    raise NoPlace
                arguments = replaced(arguments, place, text)
        return arguments

    def changed_result(self, call: Json, changed: Any) -> Any:
        if self.is_native or isinstance(changed, str):
            return changed
        return Tool(self._catalog, self._host, {**call, "tool_response": changed}).result_text


def _actions(tool: Tool) -> list[ToolAction]:
    """What the call does, once for each file or address. Empty if it is none of these things."""
    if tool.kind == "shell":
        return [ToolAction("shell", tool.command)]
    if tool.kind == "mcp":
        return [ToolAction("mcp", f"{tool.mcp_server or 'server'}/{tool.mcp_tool}")]
    if tool.kind != "edit":
        subjects = {"read": tool.paths, "web": tool.urls}.get(tool.kind, [])
        return [ToolAction(tool.kind, subject) for subject in subjects]
    changes: dict[str, tuple[list[str], list[str]]] = {}
    for edit in tool.edits:
        old, new = changes.setdefault(edit.path, ([], []))
        old += filter(None, [edit.old_text])
        new += filter(None, [edit.new_text])
    whole = _written_whole(tool)
    return [
        ToolAction(
            "edit", path, "\n".join(new), "\n".join(old) if old or path not in whole else None
        )
        for path, (old, new) in changes.items()
    ]


def _written_whole(tool: Tool) -> set[str]:
    """The files that the call makes anew, unless it says what it replaces in them."""
    arguments, cwd = tool._values.get("tool_input"), tool._values.get("cwd", "")
    patch = "\n".join(patches(tool._entry, arguments))
    if patch:
        added = re.findall(r"(?m)^[ \t]*\*\*\* Add File:(.*)$", patch)
        return {absolute(name.strip(), cwd) for name in added}
    return set(tool.paths if "edits" in tool._entry else ())


def _parts(tool: Tool) -> dict[str, str]:
    return {
        "command": tool.command,
        "path": "\n".join(tool.paths),
        "url": "\n".join(tool.urls),
        "old": "\n".join(edit.old_text for edit in tool.edits),
        "new": tool.new_text,
    }


def _roles(view: ToolTable) -> dict[str, list[str]]:
    """Where a tool's arguments may hold each of the `_parts` as plain text."""
    edits = [places for places in view.get("edits", ()) if "each" not in places]
    return {
        "command": [view["command"]] if "command" in view else [],
        "path": view.get("paths", []),
        "url": view.get("urls", []),
        "old": [places["old"] for places in edits if "old" in places],
        "new": [places["new"] for places in edits],
    }


def _places(view: ToolTable) -> list[str]:
    named = [place for places in _roles(view).values() for place in places]
    listed = [places.get("each", "").removesuffix(".*") for places in view.get("edits", ())]
    return [*named, *listed, *view.get("patch", ()), *view.get("urls_within", ())]


def _holds_text(arguments: Any, place: str) -> bool:
    return "*" not in place and any(isinstance(value, str) for value in select(arguments, place))


def _job(view: ToolTable) -> tuple[str, bool, bool]:
    """Tells a search of contents from one of names, and a fetch from a search of the web."""
    return view["kind"], "globs" in view, "urls" in view


def _letters(name: str) -> str:
    return name.replace("_", "").lower()
