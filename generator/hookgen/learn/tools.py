"""Learns the names of a host's new tools. Their arguments are the user's, and are never copied."""

from collections import defaultdict

from hookgen.files.json_text import Json
from hookgen.learn.calls import RecordedCall
from hookgen.learn.draft import Draft
from hookgen.learn.names import is_tool_name
from hookgen.learn.privacy import Privacy
from hookgen.learn.report import Report
from hookgen.runtime import ToolTable, strings
from hookgen.schema.model import Schema
from hookgen.schema.naming import letters
from hookgen.schema.tables import catalog_table


def learn_tools(
    schema: Schema, calls: list[RecordedCall], privacy: Privacy, draft: Draft, report: Report
) -> None:
    hosts = catalog_table(schema)["hosts"]
    unlisted: dict[tuple[str, str], list[RecordedCall]] = defaultdict(list)
    mcp_tools = {call.tool.name for call in calls if call.tool.kind == "mcp"}
    for call in calls:
        host, name = hosts[call.host.name], call.tool.name
        tables = [host["tools"], *(guest["tools"] for guest in host.get("guests", ()))]
        if name and name not in mcp_tools and not any(name in table for table in tables):
            unlisted[call.host.name, name].append(call)
    for (host_name, name), uses in sorted(unlisted.items()):
        if not is_tool_name(name) or letters(name).startswith(tuple(privacy.servers)):
            report.warn(f"{host_name}: a tool whose name may be private was left out.")
            continue
        if _only_failed(uses):
            report.warn(f"{host_name}: a tool that only failed was left out. It may not exist.")
            continue
        namesake = next(
            (one["tools"][name] for one in hosts.values() if name in one["tools"]), None
        )
        subject = f"tool {name} on {host_name}"
        if namesake and not _fits(namesake, uses):
            report.warn(
                f"The {subject} was left out. Hooks read it as another host's tool of that name, "
                "but its arguments differ. Describe it by hand."
            )
            continue
        # Hooks already read it as its namesake. To call it "other" would hide it from guards.
        view: Json = {**namesake} if namesake else {"kind": "other"}
        view.pop("aliases", None)
        draft.add(("x-hosts", host_name, "tools", "names", name), {**view, "evidence": "observed"})
        if namesake:
            report.add(f"{subject}, read as another host's tool of that name")
        else:
            report.add(subject)
            report.warn(
                f"A recording doesn't show what the {subject} does. If it runs commands or "
                "touches files, set its kind and its arguments, or guards will not see them."
            )


def _only_failed(uses: list[RecordedCall]) -> bool:
    """Some hosts also run hooks for a tool that the model made up."""
    fields = {name for use in uses for name in use.values}
    return "error" in fields and "tool_response" not in fields


def _fits(view: ToolTable, uses: list[RecordedCall]) -> bool:
    """Whether a recorded call has an argument where the view looks for one."""
    places = [*view.get("paths", ()), *view.get("urls", ()), *view.get("patch", ())]
    places += [view["command"]] if "command" in view else []
    return not places or any(strings(use.values.get("tool_input"), *places) for use in uses)
