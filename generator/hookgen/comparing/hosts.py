"""Compares the hosts' dialects."""

from collections.abc import Iterator

from hookgen.comparing.kinds import Change, came_and_went, change, differing
from hookgen.schema.document import Steps
from hookgen.schema.model import Host, Message, Schema, Wire

_REGISTRATION = (
    "file",
    "user_file",
    "layout",
    "root_keys",
    "entry",
    "commands",
    "timeout",
    "fail_closed",
)
_KNOWLEDGE = ("title", "version", "description", "notes", "recognition", "answers", "loading")
_TOOL_VIEW = ("kind", "aliases", "command", "command_arguments", "paths", "patch", "result")
_MAPPING = ("x-field", "x-values", "x-convert", "x-written", "const")


def host_changes(old: Schema, new: Schema) -> Iterator[Change]:
    yield from came_and_went("HOST", ("x-hosts",), old.hosts, new.hosts)
    if old.default_hosts != new.default_hosts:
        yield change("HOST_KNOWLEDGE_CHANGED", ("x-default-hosts",))
    for name, before in old.hosts.items():
        if after := new.hosts.get(name):
            yield from _host(("x-hosts", name), before, after)


def _host(steps: Steps, old: Host, new: Host) -> Iterator[Change]:
    if parts := differing(old.config, new.config, _REGISTRATION):
        yield change("HOST_CONFIG_CHANGED", (*steps, "config"), parts)
    if parts := differing(vars(old), vars(new), _KNOWLEDGE if parts else (*_KNOWLEDGE, "config")):
        yield change("HOST_KNOWLEDGE_CHANGED", steps, parts)
    if parts := differing(old.tools, new.tools, ("mcp", "mcp_details", "result")):
        yield change("TOOL_CHANGED", (*steps, "tools"), parts)
    tools, now = old.tools["names"], new.tools["names"]
    yield from came_and_went("TOOL", (*steps, "tools", "names"), tools, now)
    for name in tools:
        if name in now and (parts := differing(tools[name], now[name], _TOOL_VIEW)):
            yield change("TOOL_CHANGED", (*steps, "tools", "names", name), parts)
    yield from came_and_went("HOST_EVENT", (*steps, "events"), old.wires, new.wires)
    for name, wire in old.wires.items():
        if name in new.wires:
            yield from _wire((*steps, "events", name), wire, new.wires[name])


def _wire(steps: Steps, old: Wire, new: Wire) -> Iterator[Change]:
    forms = {form.name: form for form in new.forms}
    is_renamed = old.name != new.name or any(form.name not in forms for form in old.forms)
    if (
        parts := differing(
            vars(old), vars(new), ("equivalents", "channel", "callback", "arrives_as")
        )
        or "name" * is_renamed
    ):
        yield change("HOST_EVENT_CHANGED", steps, parts)
    if parts := differing(vars(old), vars(new), ("notes", "process")) or "forms" * (
        len(forms) > len(old.forms)
    ):
        yield change("HOST_KNOWLEDGE_CHANGED", steps, parts)
    for index, form in enumerate(old.forms):
        if form.name in forms:
            yield from _message(
                (*steps, "forms", index, "input"), form.payload, forms[form.name].payload
            )
            if any(derive not in forms[form.name].derives for derive in form.derives):
                yield change("HOST_EVENT_CHANGED", (*steps, "forms", index), "derives")
    yield from _message((*steps, "output"), old.answer, new.answer)


def _message(steps: Steps, old: Message, new: Message) -> Iterator[Change]:
    before, after = ({key.dotted: key.schema for key in message.keys} for message in (old, new))
    yield from came_and_went("WIRE_KEY", (*steps, "properties"), before, after)
    for name in (name for name in before if name in after and before[name] != after[name]):
        parts = differing(before[name], after[name], _MAPPING)
        yield change(
            "WIRE_KEY_CHANGED" if parts else "HOST_KNOWLEDGE_CHANGED",
            (*steps, "properties", name),
            parts,
        )
