"""Describes each host's dialect, and checks it against the neutral events."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from hookgen.errors import nearest
from hookgen.files.json_text import Json
from hookgen.resources import STOCK_SCHEMA
from hookgen.runtime import Channel, Derive, Rewrite, StatusToo
from hookgen.schema.document import Document
from hookgen.schema.load_events import check_rewrite
from hookgen.schema.model import (
    Answers,
    Caveat,
    Config,
    Equivalent,
    Event,
    ExitHandling,
    Form,
    Host,
    Limit,
    Loading,
    ManagedLayout,
    Order,
    PluginLayout,
    Recognition,
    Sdk,
    Tools,
    Transcripts,
    Wire,
    WireKey,
    WireMessage,
)
from hookgen.schema.model.building import from_json
from hookgen.schema.nodes import Node
from hookgen.schema.resolving import extensions, resolved


def describe_hosts(document: Document, events: dict[str, Event]) -> dict[str, Host]:
    nodes = document.root.child("x-hosts").members()
    named: dict[str, str] = {}
    for node in nodes.values():
        for lender in node.child("config").child("borrows").items():
            lender.must_be_in(nodes, "host")
        for key in ("mcp", "mcp_exact"):
            _check_mcp_pattern(node.child("tools").child(key))
        for event, wire in node.child("events").members().items():
            wire.must_be_in(events, "event", event)
            for name in (form.child("name") for form in wire.child("forms").items()):
                if named.setdefault(name.value, event) != event:
                    raise name.error(f"{name.value} already stands for {named[name.value]}.")
    return {name: _host(name, node, events) for name, node in nodes.items()}


def named_rewrites(document: Document) -> dict[str, Rewrite]:
    named = document.root.child("x-rewrites").members()
    return {name: from_json(node.value, Rewrite) for name, node in named.items()}


def _check_mcp_pattern(node: Node) -> None:
    if node.value and "tool" not in re.compile(node.value).groupindex:
        raise node.error("the pattern needs the group (?P<tool>...), and may have (?P<server>...).")


def _host(name: str, node: Node, events: dict[str, Event]) -> Host:
    sdk = _sdk(name, node)
    wires = {
        event: _wire(wire, events[event], node, has_sdk=sdk is not None)
        for event, wire in node.child("events").members().items()
    }
    return Host(
        name=name,
        title=node.get("title"),
        version=node.get("version"),
        description=node.get("description", ""),
        notes=node.get("notes", []),
        recognition=from_json(node.get("recognition"), Recognition),
        answers=from_json(node.get("answers"), Answers),
        sdk=sdk,
        config=from_json(node.get("config"), Config),
        plugin=from_json(node.get("plugin"), PluginLayout) if node.get("plugin") else None,
        managed=from_json(node.get("managed"), ManagedLayout) if node.get("managed") else None,
        loading=from_json(node.get("loading", {}), Loading),
        tools=_tools(node.get("tools")),
        wires=wires,
        limits=list(_limits(node, events)),
        order=_order(node.child("order"), wires, events),
        transcripts=_transcripts(node.get("transcripts")),
    )


def _transcripts(layout: Json | None) -> Transcripts | None:
    return from_json(layout, Transcripts) if layout else None


def _refuse_a_misspelling(
    node: Node, name: str, names: Collection[str], kind: str, cutoff: float = 0.85
) -> None:
    """An overlay may remove what a host's file speaks of, but the file may not misspell it."""
    if name not in names and nearest(name, names, cutoff=cutoff):
        node.must_be_in(names, kind, name)


def _order(node: Node, events: Collection[str], all_events: Collection[str]) -> Order | None:
    if not node.value:
        return None
    for item in node.child("events").items():
        _refuse_a_misspelling(item, item.value, all_events, "event", cutoff=0.95)
    return Order([name for name in node.get("events") if name in events], node.get("evidence"))


def _sdk(name: str, host: Node) -> Sdk | None:
    """A schema that release 0.1.0 printed has callbacks but no `sdk`. It gets the stock host's."""
    sdk = host.get("sdk")
    if not sdk and any(wire.get("callback") for wire in host.child("events").members().values()):
        sdk = Document.read(STOCK_SCHEMA).root.child("x-hosts").child(name).get("sdk")
    return from_json(sdk, Sdk) if sdk else None


def _limits(host: Node, events: dict[str, Event]) -> Iterator[Limit]:
    """Those for every event, then each event's own."""
    owners = [([], host), *(([e], wire) for e, wire in host.child("events").members().items())]
    outputs = {name for event in events.values() for name in event.outputs}
    for names, owner in owners:
        for node in owner.child("limits").items():
            limit = from_json({**node.value, "events": names}, Limit)
            if (limit.unit in ("characters", "bytes")) != bool(limit.field):
                raise node.error(
                    "a limit in characters or bytes must name a field, and other limits must not."
                )
            if limit.field:
                _refuse_a_misspelling(node.child("field"), limit.field, outputs, "output field")
            yield limit


def _tools(tools: Json) -> Tools:
    """One JSON object fills both a dataclass and the runtime's table inside it."""
    names = {name: {**tool, "view": tool} for name, tool in tools["names"].items()}
    return from_json({**tools, "names": names, "naming": tools}, Tools)


def _wire(node: Node, event: Event, host: Node, *, has_sdk: bool) -> Wire:
    channel = node.get("channel", {})
    for field in filter(None, (channel.get("text"), channel.get("exit", {}).get("stderr"))):
        node.child("channel").must_be_in(event.outputs, "output field", field)
    for name, caveat in node.child("caveats").members().items():
        _refuse_a_misspelling(caveat, name, [*event.verbs, *event.outputs], "verb or output field")
    process = from_json(
        host.get("answers").get("process", {}) | node.get("process", {}), ExitHandling
    )
    return Wire(
        forms=[_form(form, event, host) for form in node.child("forms").items()],
        answer=_message(node.child("output"), event.outputs),
        equivalents=[_equivalent(item, event) for item in node.child("equivalents").items()],
        channel=from_json(channel, Channel),
        channel_evidence=channel.get("evidence"),
        skipped=node.get("skipped", []),
        callback=node.get("callback") if has_sdk else None,
        arrives_as=node.get("arrives_as"),
        process=process,
        status_too=_status_too(event, process),
        notes=node.get("notes", []),
        caveats=from_json(node.get("caveats", {}), dict[str, Caveat]),
    )


def _status_too(event: Event, process: ExitHandling) -> StatusToo | None:
    """An ask and a changed result count as refusals: if they are lost, a refusal is next best."""
    when = [verb.sets for name, verb in event.verbs.items() if name in ("deny", "ask", "block")]
    outputs = event.outputs.items()
    when += [
        {name: {}} for name, one in outputs if one.behaviour.get("replaces") == "tool_response"
    ]
    if when and process.refusals_on_stderr and process.blocking_exits:
        return {"when": when, "stderr": process.refusals_on_stderr}
    return None


def _equivalent(node: Node, event: Event) -> Equivalent:
    """A rule's name, a rule that is `like` a named one, or a whole rule."""
    own = {"like": node.value} if isinstance(node.value, str) else node.value
    if "like" in own:
        named = node.document.root.child("x-rewrites").members()
        node.must_be_in(named, "rule in x-rewrites", own["like"])
        node = replace(node, value=named[own["like"]].value | own)
    check_rewrite(node, event.outputs)
    for name, condition in node.child("input").members().items():
        condition.must_be_in(event.inputs, "input field", name)
    if node.get("for"):
        node.child("for").must_be_in(event.outputs, "output field")
    rule = from_json(node.value, Rewrite)
    return Equivalent(rule, node.get("for"), node.get("convert"), node.get("gap", False))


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
        derives=[from_json(derive.value, Derive) for derive in derives],
    )


def _message(node: Node, fields: Collection[str]) -> WireMessage:
    schema = resolved(node)
    return WireMessage(schema, list(_keys(node, schema, (), fields)))


def _keys(
    node: Node, schema: Json, path: tuple[str, ...], fields: Collection[str]
) -> Iterator[WireKey]:
    for name, inner in node.properties().items():
        own = schema["properties"][name]
        if "x-evidence" in own:
            if "x-field" in own:
                inner.must_be_in(fields, "field of this event", own["x-field"])
            place = {"path": (*path, name), "required": name in schema.get("required", [])}
            yield from_json(
                {**extensions(own), **place, "schema": own, "const": own.get("const")}, WireKey
            )
        elif "properties" in own and "x-field" not in own:
            yield from _keys(inner, own, (*path, name), fields)
        else:
            raise inner.error("say how this key is known, with x-evidence.")
