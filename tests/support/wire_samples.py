"""Inputs and answers, each with the plain schema that must take it."""

import itertools
import json

from hookgen.runtime import decode, encode
from hookgen.schema import load_schema
from hookgen.schema.examples import example_of, example_values
from hookgen.schema.tables import catalog_table, event_table
from hookgen.targets.wire_schemas import file_name
from support.payloads import CAPTURES, HOST_OF, event_of

SCHEMA = load_schema()
CATALOG = catalog_table(SCHEMA)
# Every keyword that a field may use, in the ways that strict validators dislike.
ODD_FIELDS = {
    "x-trace": {"type": "string", "format": "made-up", "default": "x-"},
    "no_type": {"minimum": 1, "maxLength": 2},
    "two_types": {"type": ["string", "integer"], "minimum": 3, "pattern": "^a"},
    "mixed": {"enum": ["a", 1, None]},
    "narrowed": {"type": ["string", "integer", "null"], "enum": ["a", None]},
    "needs": {"type": "object", "required": ["key"], "additionalProperties": {"type": "string"}},
    "either": {"type": "string", "anyOf": [{"minLength": 3}, {"const": "a"}]},
    "rows": {"type": "array", "items": {"properties": {"a": {"const": True}}}},
}
ODD_OVERLAY = {"x-extends": "hookgen", "$defs": {"StopInput": {"properties": ODD_FIELDS}}}
WRONG_ANSWERS = [
    ("claude", "PreToolUse", {"permissionDecision": "deny"}),
    ("claude", "PreToolUse", {"hookSpecificOutput": {"permissionDecision": "deny"}}),
    ("claude", "Stop", {"hookSpecificOutput": {"hookEventName": "Stop", "decision": "block"}}),
    ("claude", "Stop", {"decision": "deny"}),
    ("vscode", "PreToolUse", {"permissionDecision": "deny"}),
    ("vscode", "Stop", {"decision": "block", "reason": "Go on."}),
    ("codex", "PreToolUse", {"permission_decision": "deny"}),
    ("copilot", "PreToolUse", {"decision": "block"}),
    ("gemini", "PreToolUse", {"hookSpecificOutput": {"permissionDecision": "deny"}}),
    ("cursor", "PreToolUse", {"permissionDecision": "deny"}),
]


def captured_inputs():
    """Each capture as it came, and in the neutral form."""
    for path in CAPTURES:
        host, event = SCHEMA.hosts[HOST_OF[path.parent.name]], SCHEMA.events[event_of(path)]
        raw, forms = json.loads(path.read_bytes()), host.wires[event.name].forms
        form = next((f for f in forms if f.name == path.name.partition(".")[0]), forms[0])
        yield file_name(event, "input", host, form), raw
        yield file_name(event, "input"), decode(CATALOG, event_table(SCHEMA, event), host.name, raw)


def values_of(field):
    schema = field.schema
    if schema.get("type") == "boolean":
        return [True, False]
    return schema.get("enum") or [example_of(one) for one in schema.get("anyOf", [schema])]


def neutral_answers(event):
    """Each verb and each value of each field: alone, in every pair, and with all other fields."""
    parts = [{name: v} for name, field in event.outputs.items() for v in values_of(field)]
    parts += [v.sets | ({v.reason: "Why."} if v.reason else {}) for v in event.verbs.values()]
    everything = {name: values_of(field)[0] for name, field in event.outputs.items()}
    pairs = (one | other for one, other in itertools.combinations(parts, 2))
    return [{}, *parts, *pairs, *(everything | part for part in parts)]


def sent_answers():
    """What the runtime's own encoder makes of them, under each name of each event."""
    for event in SCHEMA.events.values():
        table, answers = event_table(SCHEMA, event), neutral_answers(event)
        yield from ((file_name(event, "output"), answer) for answer in answers)
        for host in SCHEMA.hosts_with(event):
            wire, call = host.wires[event.name], example_values(host, event)
            for form in wire.forms:
                bodies = {
                    json.dumps(encode(CATALOG, table, host.name, answer, call, spelt).body)
                    for spelt in {form.name, wire.arrives_as}
                    for answer in answers
                }
                for body in map(json.loads, sorted(bodies)):
                    if not ("text" in wire.channel and isinstance(body, str)):
                        yield file_name(event, "output", host, form), body


def wrong_answers():
    for host, event, body in WRONG_ANSWERS:
        yield file_name(SCHEMA.events[event], "output", SCHEMA.hosts[host]), body
