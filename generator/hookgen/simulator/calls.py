"""A made-up event, and how each host would spell it."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hookgen.errors import HookgenError
from hookgen.files.json_text import Json
from hookgen.runtime import (
    PayloadError,
    Tool,
    ToolAction,
    decode,
    implied_keys,
    replaced,
    result_holding,
    tool_call_for,
)
from hookgen.schema.emulation_tables import toolbox
from hookgen.schema.examples import example_payload, example_values
from hookgen.schema.model import Event, Form, Host, Schema
from hookgen.schema.tables import catalog_table, event_table

SOME_TEXT = "text\n"
_BUILT_KINDS = ("shell", "edit", "read", "web")


@dataclass(frozen=True)
class Call:
    """A simulated event, which `Hook.run` translates for each host.

    Make one with `shell`, `write`, `prompt` or another function of `hookgen.testing`.
    """

    event: str | None = None
    """The event's name. With None, it is chosen from the call and the hook's handlers."""
    kind: str | None = None
    """The kind of tool: shell, edit, read, web or mcp."""
    subject: str = ""
    """The command, the path, the URL, or `SERVER/TOOL`."""
    result: str | None = None
    """The tool's result, or None if the tool has not run yet."""
    fields: Json = field(default_factory=dict)
    """Other input fields, by their names in Python."""
    new_text: str = SOME_TEXT
    """The text that an edit writes."""
    old_text: str | None = None
    """The text that an edit replaces, or None if it writes a whole file."""
    exit_code: int | None = None
    """The exit status of a command that has run."""

    @property
    def is_about_a_tool(self) -> bool:
        """Whether the event is about a tool call."""
        return self.kind is not None or self.result is not None or "tool_name" in self.fields


def decoded(schema: Schema, host: Host, event: Event, payload: Json) -> tuple[Json, Tool]:
    try:
        values = decode(catalog_table(schema), event_table(schema, event), host.name, payload)
    except PayloadError as error:
        raise HookgenError(f"This is not a valid {event.name} input: {error}.") from None
    return values, Tool(catalog_table(schema), host.name, values)


def call_in(schema: Schema, host: Host, event: Event, payload: Json) -> Call:
    """The call that one host's payload describes, for other hosts to spell in their own way."""
    values, tool = decoded(schema, host, event, payload)
    subject = tool.command or next(iter(tool.paths or tool.urls), "")
    kind: str | None = tool.kind if subject and tool.kind in _BUILT_KINDS else None
    hosts_own = {"hook_event_name", "transcript_path", "tool_use_id", "tool_response"}
    hosts_own |= {"tool_name", "tool_input"} if kind else set()
    if tool.kind == "mcp":
        kind, subject = "mcp", f"{tool.mcp_server or 'server'}/{tool.mcp_tool}"
        hosts_own |= {"tool_name", "mcp_server"}
    fields = {name: value for name, value in values.items() if name not in hosts_own}
    result = tool.result_text if "tool_response" in values else None
    if kind == "shell" and tool.exit_code is not None:  # each host has its own event for it
        result = values.get("error", "") if result is None else result
        usual = result_event(schema).inputs
        shared = {name: value for name, value in fields.items() if name in usual}
        return Call(None, kind, subject, result, shared, exit_code=tool.exit_code)
    old_text = "\n".join(edit.old_text for edit in tool.edits if edit.old_text) or None
    return Call(event.name, kind, subject, result, fields, tool.new_text, old_text)


def result_event(schema: Schema) -> Event:
    """The event that usually follows a tool call."""
    for event in schema.events.values():
        if event.has_tool and "tool_response" in event.inputs:
            return event
    raise HookgenError("No event in the schema has a tool's result.")


def has_one_hosts_arguments(schema: Schema, call: Call) -> bool:
    """Whether it sets `tool_input` for a tool that each host spells in its own way."""
    name = call.fields.get("tool_name")
    tables = [host["tools"] for host in catalog_table(schema)["hosts"].values()]
    is_built_in = not isinstance(name, str) or any(name in tools for tools in tables)
    return bool(call.fields.get("tool_input")) and call.kind != "mcp" and is_built_in


def payload_for(
    schema: Schema, host: Host, event: Event, form: Form, call: Call, cwd: Path
) -> Json:
    values = {**example_values(host, event), "cwd": str(cwd), "workspace_roots": [str(cwd)]}
    if call.kind and event.has_tool:
        act = ToolAction(call.kind, call.subject, call.new_text, call.old_text)
        values |= tool_call_for(toolbox(host), act, str(cwd))
    values |= call.fields
    ending = host.tools.ending(call.exit_code)
    if call.result is not None and "tool_response" in event.inputs:
        values["tool_response"] = _result(schema, host, values, _worded(ending.text, call))
    for place, template in ending.places.items():
        value = call.exit_code if template == "{status}" else _worded(template, call)
        values = replaced(values, place, value)
    payload = example_payload(host, event, form, values) | implied_keys(form.derives, values)
    mapped = {name for other in schema.hosts_with(event) for name in other.wires[event.name].fields}
    return payload | {name: value for name, value in call.fields.items() if name not in mapped}


def _worded(template: str, call: Call) -> str:
    words = {"command": call.subject, "status": str(call.exit_code), "text": call.result or ""}
    return re.sub(r"\{(command|status|text)\}", lambda found: words[found[1]], template)


def _result(schema: Schema, host: Host, values: Json, text: str) -> Any:
    if values.get("tool_response") == "":  # the host sends no text for this tool
        return ""
    return result_holding(text, Tool(catalog_table(schema), host.name, values))
