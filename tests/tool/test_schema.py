"""The stock schema: complete, consistent, and read alike by hookgen and by jsonschema."""

import json
import random
from fnmatch import fnmatch

import pytest
from jsonschema import Draft202012Validator

import hookgen_events
from hookgen.schema.examples import example_of, example_payload
from hookgen.schema.resolving import lenient_rule, strict_rule
from hookgen_runtime._wire.json_rules import fault
from support.fuzz import mutated
from support.payloads import CAPTURES, HOST_OF, event_of, label
from support.probes import PROBES, SCHEMA, UNPROBED, claims, probes_for

PUBLISHED = {
    "SessionStart": ("source initial_prompt", "additional_context modified_config"),
    "SessionEnd": ("reason final_message error", "cleanup_actions session_summary"),
    "UserPromptSubmit": ("prompt", "modified_prompt additional_context decision reason"),
    "PreToolUse": (
        "tool_name tool_input tool_use_id",
        "permission_decision permission_decision_reason updated_input additional_context",
    ),
    "PostToolUse": (
        "tool_name tool_input tool_use_id tool_response",
        "decision reason additional_context modified_result",
    ),
    "PreCompact": ("trigger", ""),
    "SubagentStart": ("agent_id agent_type", "additional_context"),
    "SubagentStop": ("agent_id agent_type stop_hook_active", "decision reason"),
    "Stop": ("stop_hook_active", "decision reason"),
    "ErrorOccurred": (
        "error error_context recoverable",
        "error_handling retry_count user_notification",
    ),
}


@pytest.mark.parametrize("name", PUBLISHED)
def test_every_published_field_is_there(name):
    inputs, outputs = PUBLISHED[name]
    event = SCHEMA.events[name]
    assert set(f"timestamp cwd session_id transcript_path parent_agent_id {inputs}".split()) <= set(
        event.inputs
    )
    assert set(f"continue stop_reason system_message suppress_output {outputs}".split()) <= set(
        event.outputs
    )


def test_every_event_and_field_is_described():
    for event in SCHEMA.events.values():
        assert all(
            part.description for part in (event, *event.inputs.values(), *event.outputs.values())
        )


def test_each_host_has_all_of_its_events():
    counts = {name: len(host.wires) for name, host in SCHEMA.hosts.items()}
    counts["cursor"] = sum(len(wire.forms) for wire in SCHEMA.hosts["cursor"].wires.values())
    assert counts == {
        "vscode": 8,
        "copilot": 15,
        "claude": 35,
        "codex": 14,
        "gemini": 11,
        "cursor": 21,
        "qwen": 22,
        "opencode": 7,
        "pi": 7,
        "kilo": 7,
    }


def test_nothing_of_cursor_is_called_observed():
    assert "observed" not in json.dumps(SCHEMA.document["x-hosts"]["cursor"])


@pytest.mark.parametrize("path", CAPTURES, ids=label)
def test_a_capture_fits_its_wire_schema_and_has_no_unmapped_key(path):
    raw = json.loads(path.read_bytes())
    forms = SCHEMA.hosts[HOST_OF[path.parent.name]].wires[event_of(path)].forms
    schema = next(
        (form for form in forms if form.name == path.name.partition(".")[0]), forms[0]
    ).payload.schema
    Draft202012Validator(schema).validate(raw)
    assert set(raw) <= set(schema["properties"])


@pytest.mark.parametrize("host", SCHEMA.hosts.values(), ids=lambda host: host.name)
def test_each_example_payload_is_valid_and_is_taken_for_its_host(host):
    for name, wire in host.wires.items():
        for form in wire.forms:
            example = example_payload(host, SCHEMA.events[name], form)
            Draft202012Validator(form.payload.schema).validate(example)
            assert getattr(hookgen_events, f"{name}Input").from_dict(example).host == host.name, (
                example
            )


def test_the_hook_time_validator_agrees_with_jsonschema():
    chance = random.Random(7)
    constrained = {
        "type": "object",
        "properties": {
            "a": {"type": "integer", "minimum": 0, "maximum": 1},
            "b": {"type": "string", "minLength": 1, "maxLength": 5, "pattern": "^d"},
            "c": {"const": True},
        },
        "required": ["a"],
        "additionalProperties": False,
        "examples": [{"a": 1, "b": "deny", "c": True}],
    }
    fields = [
        field.schema
        for event in SCHEMA.events.values()
        for field in (*event.outputs.values(), *event.inputs.values())
    ]
    verdicts = []
    for schema in [*{json.dumps(one): one for one in fields}.values(), *[constrained] * 20]:
        strict, lenient = strict_rule(schema), lenient_rule(schema)
        assert fault(strict, example_of(schema)) is None
        for value in (mutated(chance, example_of(schema)) for _ in range(40)):
            verdicts.append(Draft202012Validator(schema).is_valid(value))
            assert (fault(strict, value) is None) == verdicts[-1], (schema, value)
            assert (fault(lenient, value) is None) == Draft202012Validator(lenient).is_valid(value)
    assert 0.1 < sum(verdicts) / len(verdicts) < 0.9


def test_every_observed_claim_has_a_probe_or_a_reason():
    unprobed = {
        f"{host}.{claim}"
        for host in [*SCHEMA.hosts, "opencode2", "codex_code"]
        for claim in claims(host) - {probe.name for probe in probes_for(host)}
    }
    assert {
        claim for claim in unprobed if not any(fnmatch(claim, known) for known in UNPROBED)
    } == set()
    assert [
        known for known in UNPROBED if not any(fnmatch(claim, known) for claim in unprobed)
    ] == []
    assert [
        probe.name
        for probe in PROBES
        if not any(probe in probes_for(host) for host in SCHEMA.hosts)
    ] == []
