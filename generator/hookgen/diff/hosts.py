"""Compares the hosts' dialects."""

from collections.abc import Iterator, Mapping

from hookgen.diff import wording
from hookgen.diff.differences import Differences, differences, differing_keys, without_note
from hookgen.diff.kinds import SchemaChange, came_and_went, change
from hookgen.files.json_text import Steps
from hookgen.schema.model import Form, Host, Schema, Tools, Wire, WireMessage


def host_changes(old: Schema, new: Schema) -> Iterator[SchemaChange]:
    yield from came_and_went("HOST", ("x-hosts",), old.hosts, new.hosts, wording.host_words)
    if old.default_hosts != new.default_hosts:
        detail = wording.from_and_to(old.default_hosts, new.default_hosts)
        yield change("HOST_KNOWLEDGE_CHANGED", ("x-default-hosts",), detail)
    for name, before in old.hosts.items():
        if after := new.hosts.get(name):
            yield from _host(("x-hosts", name), before, after)


def _host(steps: Steps, old: Host, new: Host) -> Iterator[SchemaChange]:
    yield from differences(old.config, new.config).changes(
        (*steps, "config"), "HOST_CONFIG_CHANGED"
    )
    rest = differences(old, new, apart=("config", "tools", "wires"))
    yield from rest.changes(steps, "HOST_CONFIG_CHANGED")
    yield from _tools((*steps, "tools"), old.tools, new.tools)
    yield from came_and_went(
        "HOST_EVENT", (*steps, "events"), old.wires, new.wires, wording.wire_words
    )
    for name, wire in old.wires.items():
        if name in new.wires:
            yield from _wire((*steps, "events", name), wire, new.wires[name])


def _tools(steps: Steps, old: Tools, new: Tools) -> Iterator[SchemaChange]:
    found = differences(old, new, apart=("names", "naming"))
    yield from _table(steps, found, old.naming, new.naming)
    yield from came_and_went("TOOL", (*steps, "names"), old.names, new.names, wording.tool_words)
    for name, before in old.names.items():
        if after := new.names.get(name):
            found = differences(before, after, apart=("view",))
            yield from _table((*steps, "names", name), found, before.view, after.view)


def _table(
    steps: Steps, found: Differences, old: Mapping[str, object], new: Mapping[str, object]
) -> Iterator[SchemaChange]:
    """A hook sees more through a gained key or place, and still sees all that it saw."""
    keys = differing_keys(old, new)
    gained = [key for key in keys if key not in old or _is_within(old[key], new.get(key))]
    found.acting += [key for key in keys if key not in gained]
    if gained and not found.acting:
        yield change("TOOL_EXTENDED", steps, ", ".join(gained + found.informing))
    else:
        yield from found.changes(steps, "TOOL_CHANGED")


def _is_within(old: object, new: object) -> bool:
    """Whether one list is another with more items. Order counts, since the first place may win."""
    if not (isinstance(old, list) and isinstance(new, list)):
        return False
    rest = iter(new)
    return all(item in rest for item in old)


def _wire(steps: Steps, old: Wire, new: Wire) -> Iterator[SchemaChange]:
    forms = {form.name: form for form in new.forms}
    found = differences(old, new, apart=("forms", "answer", "equivalents"))
    if new.callback and not old.callback:  # no handler was served that way before
        found.acting.remove("callback")
        found.informing.append("callback")
    if old.equivalents != new.equivalents:
        before, after = (
            [vars(one) | {"rule": without_note(one.rule)} for one in wire.equivalents]
            for wire in (old, new)
        )
        (found.informing if before == after else found.acting).append("equivalents")
    if old.name != new.name or any(form.name not in forms for form in old.forms):
        found.acting.append("name")
    if len(forms) > len(old.forms):
        found.informing.append("forms")
    yield from found.changes(steps, "HOST_EVENT_CHANGED")
    for index, form in enumerate(old.forms):
        if form.name in forms:
            yield from _form((*steps, "forms", index), form, forms[form.name])
    yield from _message((*steps, "output"), old.answer, new.answer)


def _form(steps: Steps, old: Form, new: Form) -> Iterator[SchemaChange]:
    yield from _message((*steps, "input"), old.payload, new.payload)
    found = differences(old, new, apart=("payload", "derives"))
    if any(derive not in new.derives for derive in old.derives):
        found.acting.append("derives")
    elif old.derives != new.derives:
        found.informing.append("derives")
    yield from found.changes(steps, "HOST_EVENT_CHANGED")


def _message(steps: Steps, old: WireMessage, new: WireMessage) -> Iterator[SchemaChange]:
    before, after = ({key.dotted: key for key in message.keys} for message in (old, new))
    yield from came_and_went("WIRE_KEY", (*steps, "properties"), before, after, wording.key_words)
    for name in (name for name in before if name in after):
        found = differences(before[name], after[name])
        yield from found.changes((*steps, "properties", name), "WIRE_KEY_CHANGED")
