"""A second opinion on the Codex dialect, from Codex's own JSON Schemas."""

import itertools
import json
import os
from pathlib import Path

import pytest
from jsonschema import validate

from hookgen.schema import load_schema
from hookgen.schema.examples import example_of, example_payload, example_values
from hookgen.schema.tables import catalog_table, event_table
from hookgen_runtime._wire.answers import encode

UPSTREAM = Path(os.environ["HOOKGEN_CORPUS"], "upstream/codex")
SCHEMA = load_schema()
CODEX = SCHEMA.hosts["codex"]
NEWER_THAN_THEIR_SCHEMAS = ("PreModelRequest", "PostModelRequest")
pytestmark = pytest.mark.parametrize(
    "event",
    [SCHEMA.events[name] for name in CODEX.wires if name not in NEWER_THAN_THEIR_SCHEMAS],
    ids=lambda event: event.name,
)


def theirs(event, side):
    path = UPSTREAM / f"{event.module.replace('_', '-')}.command.{side}.schema.json"
    return (
        json.loads(path.read_bytes()) if path.exists() or side == "input" else {"maxProperties": 0}
    )


def test_our_input_covers_their_fields(event):
    form = CODEX.wires[event.name].forms[0]
    assert set(theirs(event, "input")["properties"]) <= {
        key.dotted for key in form.payload.keys if key.field
    }
    validate(example_payload(CODEX, event, form), theirs(event, "input"))


def test_every_answer_of_up_to_three_fields_is_valid_for_them(event):
    choices = [
        (name, value)
        for name, f in event.outputs.items()
        for value in f.schema.get("enum", [example_of(f.schema)])
    ]
    tables = catalog_table(SCHEMA), event_table(SCHEMA, event)
    answers = (
        dict(chosen) for size in (1, 2, 3) for chosen in itertools.combinations(choices, size)
    )
    bodies = [
        encode(*tables, "codex", answer, example_values(CODEX, event)).body for answer in answers
    ]
    for body in {json.dumps(body): body for body in bodies}.values():
        validate(body, theirs(event, "output"))
