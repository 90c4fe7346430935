"""Describes each host's dialect, and checks it against the neutral events."""

import re
from collections.abc import Collection, Iterator

from hookgen.reading import Json
from hookgen.schema.document import Document, Node
from hookgen.schema.events import check_rewrite
from hookgen.schema.model import Event, Form, Host, Message, Wire, WireKey
from hookgen.schema.resolving import resolved


def describe_hosts(document: Document, events: dict[str, Event]) -> dict[str, Host]:
    nodes = document.root.child("x-hosts").members()
    named: dict[str, str] = {}
    for node in nodes.values():
        for lender in node.child("config").child("borrows").items():
            lender.must_be_in(nodes, "host")
        _check_mcp_pattern(node.child("tools").child("mcp"))
        for event, wire in node.child("events").members().items():
            wire.must_be_in(events, "event", event)
            for name in (form.child("name") for form in wire.child("forms").items()):
                if named.setdefault(name.value, event) != event:
                    raise name.error(f"{name.value} already stands for {named[name.value]}.")
    return {name: _host(name, node, events) for name, node in nodes.items()}


def _check_mcp_pattern(node: Node) -> None:
    if node.value and "tool" not in re.compile(node.value).groupindex:
        raise node.error("the pattern needs the group (?P<tool>...), and may have (?P<server>...).")


def _host(name: str, node: Node, events: dict[str, Event]) -> Host:
    wires = node.child("events").members()
    return Host(
        name=name,
        title=node.get("title"),
        version=node.get("version"),
        description=node.get("description", ""),
        notes=node.get("notes", []),
        recognition=node.get("recognition"),
        answers=node.get("answers"),
        config=node.get("config"),
        loading=node.get("loading", {}),
        tools=node.get("tools"),
        wires={event: _wire(wire, events[event], node) for event, wire in wires.items()},
    )


def _wire(node: Node, event: Event, host: Node) -> Wire:
    for equivalent in node.child("equivalents").items():
        check_rewrite(equivalent, event.outputs)
        if equivalent.get("for"):
            equivalent.child("for").must_be_in(event.outputs, "output field")
    channel = node.get("channel", {})
    for field in filter(None, (channel.get("text"), channel.get("exit", {}).get("stderr"))):
        node.child("channel").must_be_in(event.outputs, "output field", field)
    return Wire(
        forms=[_form(form, event, host) for form in node.child("forms").items()],
        answer=_message(node.child("output"), event.outputs),
        equivalents=node.get("equivalents", []),
        channel=channel,
        callback=node.get("callback"),
        arrives_as=node.get("arrives_as"),
        process={**host.get("answers").get("process", {}), **node.get("process", {})},
        notes=node.get("notes", []),
    )


def _form(node: Node, event: Event, host: Node) -> Form:
    derives = [*node.child("derives").items(), *host.child("derives").items()]
    for derive in derives:
        derive.must_be_in(event.inputs, "input field", derive.get("field").partition(".")[0])
    also = node.child("also_obeys")
    return Form(
        name=node.get("name"),
        spelling=node.get("spelling"),
        payload=_message(node.child("input"), event.inputs),
        also_obeys=_message(also, event.outputs) if also.value else None,
        derives=[derive.value for derive in derives],
    )


def _message(node: Node, fields: Collection[str]) -> Message:
    schema = resolved(node)
    return Message(schema, list(_keys(node, schema, (), fields)))


def _keys(
    node: Node, schema: Json, path: tuple[str, ...], fields: Collection[str]
) -> Iterator[WireKey]:
    for name, inner in node.properties().items():
        own = schema["properties"][name]
        if "x-evidence" in own:
            if "x-field" in own:
                inner.must_be_in(fields, "field of this event", own["x-field"])
            yield WireKey((*path, name), own, name in schema.get("required", []))
        elif "properties" in own and "x-field" not in own:
            yield from _keys(inner, own, (*path, name), fields)
        else:
            raise inner.error("say how this key is known, with x-evidence.")
