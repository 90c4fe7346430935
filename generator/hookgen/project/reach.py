"""Says what of an adopted hook can't be carried to a host."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from hookgen.files.json_text import Json
from hookgen.project.adopted import Adopted
from hookgen.runtime import Catalog, ToolAction, Translator, tool_call_for
from hookgen.schema.emulation_tables import toolbox
from hookgen.schema.model import Host, Schema
from hookgen.schema.support import UNSUPPORTED, support

_ACTS = [ToolAction(kind, "x") for kind in ("shell", "edit", "read", "web")]
_ACTS += [ToolAction("edit", "x", "new", "old"), ToolAction("mcp", "server/tool")]
_IDLE_FIELDS = {"hook_event_name", "tool_use_id", "turn_id", "workspace_roots"}


@dataclass
class Reach:
    never: str = ""  # why the hook never runs there
    limits: list[str] = field(default_factory=list)


def reach_on(schema: Schema, catalog: Catalog, hook: Adopted, host: Host) -> Reach:
    event = hook.event
    if event.name not in host.wires:
        return Reach("no such event")
    reach = Reach()
    if host.name in hook.record.hosts:
        return reach
    if event.has_tool and (wanted := _tools_wanted(catalog, hook)):
        tools = hook.host.tools.names
        found = set(_tools_reached(catalog, hook, host))
        kinds = {tools[name].kind for name in found & set(wanted)}
        lacking = [name for name in wanted if tools[name].kind not in kinds - {"other"}]
        lacking = [name for name in lacking if name not in found]
        if lacking == wanted:
            return Reach(f"no tool like {' or '.join(lacking)}")
        if lacking and len(wanted) < len(tools):
            reach.limits.append(f"no tool like {' or '.join(lacking)}")
    for verb in filter(None, map(event.verbs.get, ("deny", "block"))):
        levels = [support(one, event, *next(iter(verb.sets.items()))) for one in (hook.host, host)]
        if levels[1].level == UNSUPPORTED != levels[0].level:
            reach.limits.append(f"a {verb.name} has no effect")
    keys = hook.record.form_in(hook.profile)["keys"]
    sent = {key["field"] for key in keys if "filler" in key and "field" in key} - _IDLE_FIELDS
    unsent = [name for name in sorted(sent) if name not in host.wires[event.name].fields]
    if unsent := [name for name in unsent if not schema.is_common(event.inputs[name])]:
        reach.limits.append(f"it is not told {' or '.join(unsent)}")
    return reach


def _translator(catalog: Catalog, hook: Adopted, caller: Host, call: Json) -> Translator:
    form = hook.record.form_in(hook.profile)
    return Translator(
        catalog, caller.name, {"cwd": "/", **call}, hook.host.name, hook.profile, form
    )


def _tools_wanted(catalog: Catalog, hook: Adopted) -> list[str]:
    """The known tools of its original host for which the hook runs."""
    translator = _translator(catalog, hook, hook.host, {})
    return [
        name
        for name in hook.host.tools.names
        if translator.is_wanted({"tool_name": name, "tool_input": {}}, hook.record.matcher)
    ]


def _tools_reached(catalog: Catalog, hook: Adopted, host: Host) -> Iterator[str]:
    """The original host's tools that the host's calls turn into."""
    calls = [tool_call_for(toolbox(host), act, "/") for act in _ACTS]
    calls += [{"tool_name": name, "tool_input": {}} for name in host.tools.names]
    for call in calls:
        for made in _translator(catalog, hook, host, call).calls():
            yield made.get("tool_name", "")
