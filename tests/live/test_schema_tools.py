"""Stock Node tools can use the plain schemas."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from hookgen.schema import load_schema
from hookgen.targets.wire_schemas import file_name, wire_schema, wire_schema_files
from support import wire_samples
from support.wire_samples import ODD_OVERLAY, SCHEMA

FILES = {name: json.loads(text) for name, text in wire_schema_files(SCHEMA).items()}
DECLARED = {
    "typescript": r'(?m)^"?([\w-]+)"?\??: ',
    "go": r'`json:"([\w-]+)[,"]',
    "csharp": r'\[JsonProperty(?:Name)?\("([\w-]+)"',
}


def run_tools(job, schemas, samples=()):
    done = subprocess.run(
        ["node", Path(__file__).with_name("schema_tools.cjs")],
        input=json.dumps({"job": job, "schemas": schemas, "samples": samples}),
        env=os.environ | {"NODE_PATH": f"{os.environ['HOOKGEN_HOSTS']}/schema-tools/node_modules"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def keys_by_file():
    """From the description, so that a key which the plain schema lost is missed too."""
    for event in SCHEMA.events.values():
        yield file_name(event, "input"), set(event.inputs)
        yield file_name(event, "output"), set(event.outputs)
        for host in SCHEMA.hosts_with(event):
            wire = host.wires[event.name]
            for form in wire.forms:
                for side, message in (("input", form.payload), ("output", wire.answer)):
                    steps = {step for key in message.keys for step in key.path}
                    yield file_name(event, side, host, form), steps


def test_strict_ajv_takes_every_capture_and_every_sent_answer_but_no_wrong_one():
    right = [*wire_samples.captured_inputs(), *wire_samples.sent_answers()]
    samples = [*right, *wire_samples.wrong_answers()]
    verdicts = run_tools("ajv", FILES, samples)
    assert [s for s, passes in zip(samples, verdicts, strict=True) if not passes] == samples[
        len(right) :
    ]


def test_strict_ajv_takes_an_overlays_odd_fields(repo):
    event = load_schema(repo.write("overlay.json", ODD_OVERLAY)).events["Stop"]
    samples = [("odd", {"two_types": value}) for value in ("a", 3, "b", 2)]
    verdicts = run_tools("ajv", {"odd": wire_schema(event, "input")}, samples)
    assert verdicts == [True, True, False, False]


@pytest.mark.parametrize("language", DECLARED)
def test_a_generator_gets_every_field(language):
    code = run_tools(language, FILES)
    lost = {
        name: keys - set(re.findall(DECLARED[language], code[name]))
        for name, keys in keys_by_file()
    }
    assert lost.keys() == FILES.keys()
    assert {name: keys for name, keys in lost.items() if keys} == {}
