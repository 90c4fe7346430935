"""A made-up event, and how each host would spell it."""

import json
import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hookgen.errors import HookgenError
from hookgen.reading import Json
from hookgen.schema.examples import example_payload, example_tool, example_values
from hookgen.schema.model import Event, Form, Host, Schema
from hookgen.schema.tables import catalog_table, event_table
from hookgen_runtime._decode import PayloadError, decode
from hookgen_runtime._results import UnknownShape, in_tool_shape
from hookgen_runtime._rules import fill
from hookgen_runtime._tool import Tool, replaced


@dataclass(frozen=True)
class Call:
    """An event in no host's terms. With no `event`, the hook's own handlers decide which it is."""

    event: str | None = None
    kind: str | None = None  # shell, edit, read or mcp: every host has its own name for these
    subject: str = ""  # the command, the path, or SERVER/TOOL
    result: str | None = None
    fields: Json = field(default_factory=dict)  # neutral input fields

    @property
    def is_about_a_tool(self) -> bool:
        return self.kind is not None or self.result is not None or "tool_name" in self.fields


def decoded(schema: Schema, host: Host, event: Event, payload: Json) -> tuple[Json, Tool]:
    try:
        values = decode(event_table(schema, event), host.name, payload)
    except PayloadError as error:
        raise HookgenError(f"This is no {event.name} input: {error}.") from None
    return values, Tool(catalog_table(schema), host.name, values)


def call_in(schema: Schema, host: Host, event: Event, payload: Json) -> Call:
    """The call that one host's payload describes, for other hosts to spell in their own way."""
    values, tool = decoded(schema, host, event, payload)
    subject = tool.command or next(iter(tool.paths), "")
    kind: str | None = tool.kind if subject and tool.kind in ("shell", "edit", "read") else None
    hosts_own = {"hook_event_name", "transcript_path", "tool_use_id", "tool_response"}
    hosts_own |= {"tool_name", "tool_input"} if kind else set()
    if tool.kind == "mcp":
        kind, subject = "mcp", f"{tool.mcp_server or 'server'}/{tool.mcp_tool}"
        hosts_own |= {"tool_name", "mcp_server"}
    fields = {name: value for name, value in values.items() if name not in hosts_own}
    return Call(
        event.name, kind, subject, tool.result_text if "tool_response" in values else None, fields
    )


def payload_for(
    schema: Schema, host: Host, event: Event, form: Form, call: Call, cwd: Path
) -> Json:
    values = {**example_values(host, event), "cwd": str(cwd), "workspace_roots": [str(cwd)]}
    if call.kind and event.has_tool:
        values |= _tool_call(host, event, call.kind, call.subject, cwd)
    values |= call.fields
    if call.result is not None and "tool_response" in event.inputs:
        values["tool_response"] = _result(schema, host, values, call.result)
    payload = example_payload(host, event, form, values)
    for derive in form.derives:  # run backwards, for what this host only implies
        given = values.get(derive["field"])
        if given is not None and derive.get("convert") == "json_text":
            payload[derive["from"]] = given if isinstance(given, str) else json.dumps(given)
        elif given is not None and derive.get("convert") == "is_positive":
            payload[derive["from"]] = int(given)
    mapped = {name for other in schema.hosts_with(event) for name in other.wires[event.name].fields}
    return payload | {name: value for name, value in call.fields.items() if name not in mapped}


def _tool_call(host: Host, event: Event, kind: str, subject: str, cwd: Path) -> Json:
    if kind == "mcp":
        return _mcp_call(host, subject)
    found = example_tool(host, kind)
    if found is None:  # such a host does it through the shell
        command = (
            f"cat {shlex.quote(subject)}"
            if kind == "read"
            else f"echo text > {shlex.quote(subject)}"
        )
        return {} if kind == "shell" else _tool_call(host, event, "shell", command, cwd)
    name, tool = found
    if kind == "shell":
        place, text = tool["command"], subject
    elif "paths" in tool:
        place, text = tool["paths"][0], str(cwd / subject)
    else:
        place, text = (
            tool["patch"][0],
            f"*** Begin Patch\n*** Add File: {subject}\n+text\n*** End Patch",
        )
    result = {"tool_response": tool["example_result"]} if "example_result" in tool else {}
    return {"tool_name": name, "tool_input": replaced(tool["example"], place, text), **result}


def _mcp_call(host: Host, subject: str) -> Json:
    names = dict(zip(("server", "tool"), subject.rpartition("/")[::2], strict=True))
    details = {key: names[part] for part, key in host.tools.get("mcp_details", {}).items()}
    call = {"tool_name": fill(host.tools.get("mcp_name", "{tool}"), names), "tool_input": {}}
    return call | ({"mcp_server": details} if details else {})


def _result(schema: Schema, host: Host, values: Json, text: str) -> Any:
    if values.get("tool_response") == "":  # the host sends no text for this tool
        return ""
    tool = Tool(catalog_table(schema), host.name, values)
    try:
        return in_tool_shape(text, tool)
    except UnknownShape:
        return values["tool_response"] if tool._result_places == [] else text
