"""`hookgen schema --event`: plain JSON Schemas that agree with the hosts and with the runtime."""

import json
import random

import pytest
from jsonschema import Draft202012Validator

from hookgen.schema import load_schema
from hookgen.targets.wire_schemas import wire_schema, wire_schema_files
from support import wire_samples
from support.fuzz import random_json
from support.payloads import CAPTURES, payload, shell_call
from support.repository import GUARD
from support.wire_samples import ODD_FIELDS, ODD_OVERLAY, SCHEMA

FILES = {name: json.loads(text) for name, text in wire_schema_files(SCHEMA).items()}
VALIDATORS = {name: Draft202012Validator(schema) for name, schema in FILES.items()}


def refused(samples):
    return [(name, e.message) for name, body in samples for e in VALIDATORS[name].iter_errors(body)]


def printed(repo, *options):
    return Draft202012Validator(repo.run("schema", *options).json)


def test_each_is_valid_and_self_contained_and_has_a_name_of_its_own():
    for schema in FILES.values():
        Draft202012Validator.check_schema(schema)
        assert not any(word in json.dumps(schema) for word in ('"x-', '"$ref"', '"allOf"'))
    forms = sum(len(wire.forms) for host in SCHEMA.hosts.values() for wire in host.wires.values())
    assert len({name.lower() for name in FILES}) == 2 * (forms + len(SCHEMA.events))


def test_every_capture_passes_even_with_a_new_key():
    samples = [(name, body | {"new": 1}) for name, body in wire_samples.captured_inputs()]
    assert len(samples) == 2 * len(CAPTURES) and refused(samples) == []


def test_every_answer_that_the_runtime_sends_passes():
    samples = list(wire_samples.sent_answers())
    assert {name for name, _ in samples} == {name for name in FILES if ".output." in name}
    assert refused(samples) == []


@pytest.mark.parametrize(("name", "body"), list(wire_samples.wrong_answers()))
def test_an_answer_that_the_host_would_ignore_fails(name, body):
    assert not VALIDATORS[name].is_valid(body)


@pytest.mark.parametrize("host", ["vscode", "copilot", "claude", "codex", "gemini"])
def test_a_registered_guards_deny_passes(repo, host):
    repo.install("--host", host, guard=GUARD)
    answer = repo.call(host, shell_call(host, "forbidden")).json
    assert answer
    printed(repo, "--host", host, "--event", "PreToolUse", "--as", "output").validate(answer)


def test_the_events_spelling_chooses_the_form(repo):
    call = payload("copilot-pascal/PreToolUse.Bash")
    nested = {"hookSpecificOutput": {"permissionDecision": "deny"}}
    for event, fits in (("PreToolUse", True), ("preToolUse", False)):
        options = ["--host", "copilot", "--event", event, "--as"]
        assert printed(repo, *options, "input").is_valid(call) == fits
        assert printed(repo, *options, "output").is_valid(nested) == fits


def test_with_no_host_it_is_the_neutral_form(repo):
    validator = printed(repo, "--event", "pre-tool-use", "--as", "output")
    assert validator.is_valid({"permission_decision": "deny", "system_message": "No."})
    assert not validator.is_valid({"decision": "block"})


@pytest.mark.parametrize(
    ("options", "status", "said"),
    [
        ("--host claude", 2, "both --event and --as"),
        ("--event Stop", 2, "both --event and --as"),
        ("--event Stopp --as input", 2, "Did you mean"),
        ("--event Stop --as input --host nobody", 2, "The hosts are"),
        ("--event Setup --as input --host codex", 1, "has no Setup event"),
    ],
)
def test_wrong_options(repo, options, status, said):
    assert said in repo.run("schema", *options.split(), status=status).err


def test_making_a_field_plain_does_not_change_what_it_takes(repo):
    event = load_schema(repo.write("overlay.json", ODD_OVERLAY)).events["Stop"]
    plain = wire_schema(event, "input")["properties"]
    chance = random.Random(5)
    values = [random_json(chance) for _ in range(200)]
    values += ["a", "ab", "abc", "b", 0, 1, 3, 1.5, True, None, {"key": "a"}, {"key": 1}]
    values += [[{"a": True}], [{"a": False}], [1]]
    for name, field in ODD_FIELDS.items():
        before, after = Draft202012Validator(field), Draft202012Validator(plain[name])
        assert [v for v in values if before.is_valid(v) != after.is_valid(v)] == [], name


def test_events_shows_an_overlays_input_field(repo):
    overlay = repo.write("overlay.json", ODD_OVERLAY)
    shown = repo.run("events", "Stop", "--host", "claude", "--schema", overlay).out
    rows = {line.split()[0]: line.split()[1:] for line in shown.splitlines() if line}
    assert rows["two_types"] == ["if", "sent", "string", "|", "integer"]
    assert "loop_count" not in rows


def test_events_shows_an_overlays_field_whose_name_other_events_have(repo):
    added = {"PreToolUseInput": {"properties": {"duration_ms": {"type": "integer"}}}}
    overlay = repo.write("overlay.json", {"x-extends": "hookgen", "$defs": added})
    shown = repo.run("events", "PreToolUse", "--host", "claude", "--schema", overlay).out
    assert ["duration_ms", "if", "sent", "integer"] in map(str.split, shown.splitlines())
