"""Says whether an adopted hook runs on another host, and with which limits."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from hookgen.adopt.hooks import Adopted
from hookgen.files.json_text import Json
from hookgen.runtime import Catalog, ToolAction, Translator, tool_call_for
from hookgen.schema.emulation_tables import toolbox
from hookgen.schema.model import Host, Schema
from hookgen.schema.support import UNSUPPORTED, support
from hookgen.schema.tables import catalog_table

_ACTIONS = [ToolAction(kind, "x") for kind in ("shell", "edit", "read", "web")]
_ACTIONS += [ToolAction("edit", "x", "new", "old"), ToolAction("mcp", "server/tool")]
_IDLE_FIELDS = {"hook_event_name", "tool_use_id", "turn_id", "workspace_roots"}


@dataclass
class Portability:
    never: str = ""  # why the hook never runs there
    limits: list[str] = field(default_factory=list)


def portability_to(schema: Schema, hook: Adopted, host: Host) -> Portability:
    event, catalog = hook.event, catalog_table(schema)
    if event.name not in host.wires:
        return Portability("no such event")
    found = Portability()
    if host.name in hook.record.hosts:
        return found
    if event.has_tool and (wanted := _tools_wanted(catalog, hook)):
        tools = hook.host.tools.names
        reached = set(_tools_reached(catalog, hook, host))
        kinds = {tools[name].kind for name in reached & set(wanted)}
        lacking = [name for name in wanted if tools[name].kind not in kinds - {"other"}]
        lacking = [name for name in lacking if name not in reached]
        if lacking == wanted:
            return Portability(f"no tool like {' or '.join(lacking)}")
        if lacking and len(wanted) < len(tools):
            found.limits.append(f"no tool like {' or '.join(lacking)}")
    for verb in filter(None, map(event.verbs.get, ("deny", "block"))):
        levels = [support(one, event, *next(iter(verb.sets.items()))) for one in (hook.host, host)]
        if levels[1].level == UNSUPPORTED != levels[0].level:
            found.limits.append(f"a {verb.name} has no effect")
    keys = hook.record.form_in(hook.profile)["keys"]
    sent = {key["field"] for key in keys if "filler" in key and "field" in key} - _IDLE_FIELDS
    unsent = [name for name in sorted(sent) if name not in host.wires[event.name].fields]
    if unsent := [name for name in unsent if not schema.is_common(event.inputs[name])]:
        found.limits.append(f"the hook does not get {' or '.join(unsent)}")
    return found


def describe_gains(schema: Schema, hook: Adopted, hosts: list[Host]) -> Iterator[str]:
    """The lines that `hookgen adopt` prints for a hook."""
    record = hook.record
    matcher = f" ({record.matcher})" if record.matcher else ""
    yield f"{record.name}: {record.event}{matcher}, for {hook.host.title} in {record.config}"
    others = {h.name: portability_to(schema, hook, h) for h in hosts if h.name not in record.hosts}
    gained = [name for name, found in others.items() if not found.never]
    yield f"  gains {', '.join(gained) or 'no host'}"
    remarks: dict[tuple[str, str], list[str]] = {}
    for name, found in others.items():
        for text in [found.never] if found.never else found.limits:
            remarks.setdefault(("not on" if found.never else "on", text), []).append(name)
    for (opening, text), names in remarks.items():
        yield f"  {opening} {', '.join(names)}: {text}"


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
    calls = [tool_call_for(toolbox(host), action, "/") for action in _ACTIONS]
    calls += [{"tool_name": name, "tool_input": {}} for name in host.tools.names]
    for call in calls:
        for made in _translator(catalog, hook, host, call).calls():
            yield made.get("tool_name", "")
