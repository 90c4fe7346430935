"""Each kind of change has a before and an after, and is found at its place and nowhere else."""

import copy

import pytest

from hookgen.diff.kinds import BREAKS
from support.schemas import small_schema, with_fields

IN, OUT = "/$defs/StopInput", "/$defs/StopOutput"
X_IN, X_OUT = f"{IN}/properties/x", f"{OUT}/properties/x"
HOST = "/x-hosts/gemini"
WIRE = f"{HOST}/events/Stop"
KEY = f"{WIRE}/output/properties/x"
GONE = object()
TEXT, EITHER = {"type": "string"}, {"type": ["string", "boolean"]}
ONE, TWO = {"enum": ["a"]}, {"enum": ["a", "b"]}
VERB = {"description": "Go on.", "sets": {"decision": "block"}}
MAPPED = {"x-field": "reason", "x-evidence": "docs"}
RULE = {"when": {"decision": "block"}, "set": {"reason": "x"}}
BASE = with_fields("StopInput", {"x": TEXT}, small_schema(("Stop",)))
GEMINI = BASE["x-hosts"]["gemini"]
BASE["x-hosts"] = {"gemini": GEMINI, "codex": BASE["x-hosts"]["codex"]}  # quicker to check
BASE["x-default-hosts"] = ["codex"]
del GEMINI["order"]  # or the removal of an event would change that too

# The place, its value before and after, the change, and the change back.
FIXTURES = [
    (X_IN, GONE, TEXT, "INPUT_FIELD_ADDED", "INPUT_FIELD_REMOVED"),
    (X_OUT, GONE, TEXT, "OUTPUT_FIELD_ADDED", "OUTPUT_FIELD_REMOVED"),
    (X_IN, TEXT, EITHER, "INPUT_TYPE_WIDENED", "INPUT_TYPE_NARROWED"),
    (X_OUT, TEXT, EITHER, "OUTPUT_TYPE_WIDENED", "OUTPUT_TYPE_NARROWED"),
    (X_OUT, {"items": TEXT}, {"items": EITHER}, "OUTPUT_TYPE_WIDENED", "OUTPUT_TYPE_NARROWED"),
    (
        X_OUT,
        {"properties": {}},
        {"properties": {"y": TEXT}},
        "OUTPUT_FIELD_ADDED",
        "OUTPUT_FIELD_REMOVED",
    ),
    (X_IN, ONE, TWO, "INPUT_VALUE_ADDED", "INPUT_VALUE_REMOVED"),
    (X_OUT, ONE, TWO, "OUTPUT_VALUE_ADDED", "OUTPUT_VALUE_REMOVED"),
    (X_IN, {}, {"minimum": 1}, "INPUT_LIMIT_CHANGED", "INPUT_LIMIT_CHANGED"),
    (X_OUT, {}, {"maxLength": 1}, "OUTPUT_LIMIT_TIGHTENED", "OUTPUT_LIMIT_LOOSENED"),
    (X_IN, {}, {"default": 1}, "INPUT_DEFAULT_ADDED", "INPUT_FIELD_MAY_BE_NONE"),
    (X_IN, {"default": 1}, {"default": 2}, "INPUT_DEFAULT_CHANGED", "INPUT_DEFAULT_CHANGED"),
    (f"{IN}/required", [], ["cwd"], "INPUT_FIELD_NOW_REQUIRED", "INPUT_FIELD_NO_LONGER_REQUIRED"),
    (
        X_OUT,
        TEXT,
        {**TEXT, "x-merge": "join"},
        "FIELD_BEHAVIOUR_CHANGED",
        "FIELD_BEHAVIOUR_CHANGED",
    ),
    (f"{X_IN}/description", "a", "b", "DESCRIPTION_CHANGED", "DESCRIPTION_CHANGED"),
    (
        f"{OUT}/x-denial/by_default",
        False,
        True,
        "EVENT_BEHAVIOUR_CHANGED",
        "EVENT_BEHAVIOUR_CHANGED",
    ),
    (f"{OUT}/x-verbs/more", GONE, VERB, "VERB_ADDED", "VERB_REMOVED"),
    (f"{OUT}/x-verbs/more", VERB, {**VERB, "reason": "reason"}, "VERB_CHANGED", "VERB_CHANGED"),
    (
        "/$defs",
        BASE["$defs"],
        {**BASE["$defs"], "NewInput": {"$ref": "#/$defs/Envelope"}, "NewOutput": {}},
        "EVENT_ADDED",
        "EVENT_REMOVED",
    ),
    (HOST, GONE, GEMINI, "HOST_ADDED", "HOST_REMOVED"),
    (f"{HOST}/config/file", "a.json", "b.json", "HOST_CONFIG_CHANGED", "HOST_CONFIG_CHANGED"),
    (f"{HOST}/version", "1", "2", "HOST_KNOWLEDGE_CHANGED", "HOST_KNOWLEDGE_CHANGED"),
    (WIRE, GONE, GEMINI["events"]["Stop"], "HOST_EVENT_ADDED", "HOST_EVENT_REMOVED"),
    (f"{WIRE}/arrives_as", "A", "B", "HOST_EVENT_CHANGED", "HOST_EVENT_CHANGED"),
    (
        f"{WIRE}/equivalents",
        [{**RULE, "note": "a"}],
        [{**RULE, "note": "b"}],
        "HOST_KNOWLEDGE_CHANGED",
        "HOST_KNOWLEDGE_CHANGED",
    ),
    (
        f"{WIRE}/equivalents",
        [RULE],
        [{**RULE, "set": {}}],
        "HOST_EVENT_CHANGED",
        "HOST_EVENT_CHANGED",
    ),
    (
        f"{OUT}/x-rules",
        [RULE],
        [{**RULE, "note": "a"}],
        "DESCRIPTION_CHANGED",
        "DESCRIPTION_CHANGED",
    ),
    (KEY, GONE, MAPPED, "WIRE_KEY_ADDED", "WIRE_KEY_REMOVED"),
    (KEY, MAPPED, {**MAPPED, "x-field": "stop_reason"}, "WIRE_KEY_CHANGED", "WIRE_KEY_CHANGED"),
    (
        f"{HOST}/tools/names/x",
        GONE,
        {"kind": "web", "evidence": "docs"},
        "TOOL_ADDED",
        "TOOL_REMOVED",
    ),
    (f"{HOST}/tools/names/glob/kind", "search", "read", "TOOL_CHANGED", "TOOL_CHANGED"),
    (f"{HOST}/tools/names/glob/paths", ["a"], ["a", "b"], "TOOL_EXTENDED", "TOOL_CHANGED"),
    (f"{HOST}/tools/names/glob/paths", ["a", "b"], ["b", "a"], "TOOL_CHANGED", "TOOL_CHANGED"),
]


def edited(place, value):
    document = parent = copy.deepcopy(BASE)
    *steps, last = place.split("/")[1:]
    for step in steps:
        parent = parent[step]
    parent[last] = value
    if value is GONE:
        del parent[last]
    return document


@pytest.mark.parametrize(
    ("place", "before", "after", "forth", "back"), FIXTURES, ids=[row[3] for row in FIXTURES]
)
def test_a_change_and_its_reverse(repo, place, before, after, forth, back):
    files = [
        repo.write("old.json", edited(place, before)),
        repo.write("new.json", edited(place, after)),
    ]
    for pair, kind in ((files, forth), (files[::-1], back)):
        (change,) = repo.run(
            "diff", *pair, "--format", "json", status=int(bool(BREAKS[kind]))
        ).json["changes"]
        assert change["id"] == kind
        assert change["detail"].strip()
        assert change["location"].startswith("#" + "/".join(place.split("/")[:3]))


def test_every_kind_has_a_fixture():
    assert {kind for row in FIXTURES for kind in row[3:]} == set(BREAKS)


def test_an_added_field_is_compatible_and_its_removal_is_not(repo):
    repo.write(
        "more.json", {"x-extends": "hookgen", "$defs": {"StopInput": {"properties": {"x": TEXT}}}}
    )
    assert (
        repo.run("diff", "stock", "more.json").out
        == f"compatible: INPUT_FIELD_ADDED #{X_IN} (x: string)\n1 change, 0 breaking.\n"
    )
    assert (
        f"| python | `INPUT_FIELD_REMOVED` | `#{X_IN}` | x: string |"
        in repo.run("diff", "more.json", "stock", "--format", "markdown", status=1).out
    )


def test_a_gained_callback_is_no_break_and_a_lost_one_is(repo):
    lost = {"events": {"Stop": {"callback": None}}}
    repo.write("lost.json", {"x-extends": "hookgen", "x-hosts": {"claude": lost}})
    repo.run("diff", "lost.json", "stock")
    assert "(callback)" in repo.run("diff", "stock", "lost.json", status=1).out
