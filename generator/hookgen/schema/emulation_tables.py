"""Builds the tables with which the runtime emulates a host."""

from dataclasses import asdict

from hookgen.runtime import AnswerKey, AnswerTable, MatcherTable, SentKey, Toolbox, ToolProfile
from hookgen.schema.model import INERT, Event, Form, Host, ToolEntry, WireKey
from hookgen.schema.model.building import from_json
from hookgen.schema.resolving import strict_rule


def sent_key(event: Event, key: WireKey) -> SentKey:
    table = SentKey(path=list(key.path))
    if key.field:
        table["field"] = key.field
    if key.const is not None:
        table["const"] = key.const
    if key.values:
        table["values"] = key.values
    convert = event.inputs[key.field].behaviour.get("convert") if key.field else None
    if (convert, key.schema.get("type")) == ("iso_time", "integer"):
        table["sent_as"] = "milliseconds"
    if (convert, key.schema.get("type")) == ("json_text", "string"):
        table["sent_as"] = "json_text"
    return table


def answer_keys(host: Host, event: Event, form: Form) -> list[WireKey]:
    """Where two keys carry one field, the later wins."""
    own = sorted(host.wires[event.name].answer.keys, key=lambda key: key.written)
    return [*own, *(form.also_obeys.keys if form.also_obeys else [])]


def answer_table(host: Host, event: Event, form: Form) -> AnswerTable:
    wire, keys = host.wires[event.name], answer_keys(host, event, form)
    refuses = event.verbs.get("deny") or event.verbs.get("block")
    carried = {key.field for key in keys}
    table = {
        "keys": list(map(_answer_key, keys)),
        "refusal": refuses and refuses.sets,
        "refusal_reason": refuses and refuses.reason,
        "reasons": list(event.reasons),
        "implied": {
            verb.reason: verb.sets
            for verb in event.verbs.values()
            if verb.reason and carried.isdisjoint(verb.sets)
        },
        "text": wire.channel.get("text"),
        "arrives_as": wire.arrives_as,
        "unknown_keys": host.answers.unknown_keys,
        "nulls": host.answers.nulls,
        **asdict(wire.process),
    }
    return from_json({key: value for key, value in table.items() if value}, AnswerTable)


def _answer_key(key: WireKey) -> AnswerKey:
    table = {
        "path": list(key.path),
        "rule": strict_rule(key.schema),
        "required": key.required,
        "field": key.field,
        "values": key.values,
        "needs": key.needs,
        "inert": key.evidence in INERT,
    }
    stamp = {"stamp": key.const} if key.is_stamp else {}
    return from_json({name: value for name, value in table.items() if value} | stamp, AnswerKey)


def matcher_table(host: Host, spelt: str) -> MatcherTable:
    """Empty for an event on which the host ignores matchers."""
    style = next((style for style in host.loading.matchers if spelt in style.events), None)
    if style is None:
        return {}
    table = MatcherTable(
        field=style.events[spelt], pattern=style.pattern, everything=style.everything
    )
    return table | (MatcherTable(list=style.list, separator=style.separator) if style.list else {})


def toolbox(host: Host) -> Toolbox:
    naming = host.tools.naming.items()
    return Toolbox(
        tools={name: _tool(tool) for name, tool in host.tools.names.items()},
        mcp_name=host.tools.mcp_name,
        naming={key: value for key, value in naming if key in ("mcp_details", "mcp_spelling")},
    )


def _tool(tool: ToolEntry) -> ToolProfile:
    table = ToolProfile(view=tool.view)
    if tool.example is not None:
        table["example"] = tool.example
    if tool.example_result is not None:
        table["example_result"] = tool.example_result
    if tool.matches:
        table["matches"] = tool.matches
    return table
