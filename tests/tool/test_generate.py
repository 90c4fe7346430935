import subprocess
import sys

import pytest

from support.repository import CHECKOUT, hookgen
from support.schemas import small_schema, with_fields

HOSTILE = 'a """ b \\ c \\N{x} {{ x }} | <script>alert(1)</script> \0 \r "'


def generate(repo, document, *options, status=0):
    repo.write("schema.json", document)
    return repo.run("generate", "--schema", "schema.json", "--out", "out", *options, status=status)


def python_in(folder, code):
    done = subprocess.run(
        [sys.executable, "-BW", "error", "-c", code],
        cwd=folder,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_committed_output_is_current(home):
    hookgen("generate", "--check", cwd=CHECKOUT)


def test_the_printed_schema_generates_the_same_bytes(repo):
    repo.write("schema.json", repo.run("schema").out)
    repo.run("generate", "--schema", "schema.json", "--out", CHECKOUT / "generated", "--check")


def test_check_sees_an_edit_a_loss_and_a_leftover(repo):
    generate(repo, small_schema(("PreToolUse", "Stop", "Setup")))
    repo.write("out/hookgen_events/stop.py", "edited")
    (repo.root / "out/reference/README.md").unlink()
    theirs = repo.write("out/reference/mine.md", "notes")
    report = generate(repo, small_schema(), "--check", status=1).out
    for line in (
        "update out/hookgen_events/stop.py",
        "create out/reference/README.md",
        "remove out/hookgen_events/setup.py",
        "mine.md",
    ):
        assert line in report

    generate(repo, small_schema())
    assert theirs.exists() and not (repo.root / "out/hookgen_events/setup.py").exists()
    theirs.unlink()
    generate(repo, small_schema(), "--check")


def test_a_page_of_someone_elses_is_not_overwritten(repo):
    theirs = repo.write("out/reference/README.md", "mine")
    assert "not hookgen's" in generate(repo, small_schema(), status=1).err
    assert theirs.read_text() == "mine"


def test_a_new_field_reaches_the_model_the_skeleton_and_the_reference(repo):
    generate(
        repo,
        with_fields(
            "PreToolUseInput", {"risk_score": {"type": "number", "description": "How risky."}}
        ),
    )
    repo.run("new", "PreToolUse", "--schema", "schema.json")
    assert (
        "risk_score: float | None" in (repo.root / "out/hookgen_events/pre_tool_use.py").read_text()
    )
    assert "event.risk_score: How risky." in (repo.hooks / "pre_tool_use.py").read_text()
    assert (
        "| `risk_score` | `float \\| None` | How risky. |"
        in (repo.root / "out/reference/events/PreToolUse.md").read_text()
    )
    event = "PreToolUseInput.from_dict({'toolName': 'x', 'riskScore': 0.5})"
    read = f"from hookgen_events import *; print({event}.risk_score)"
    assert python_in(repo.hooks, read) == "0.5\n"


@pytest.mark.all_stubs
def test_awkward_names_and_descriptions_stay_what_they_are(repo):
    names = ["class", "self", "str", "x-y", "host", "1st", "naïve", "to_dict"]
    fields = {name: {"type": "string", "description": HOSTILE} for name in names}
    fields["nested"] = {
        "type": "object",
        "properties": {
            "a-b": {"enum": ["it's", HOSTILE]},
            "c": {"type": "array", "items": {"properties": {"d": {"type": "integer"}}}},
        },
    }
    document = with_fields("StopOutput", fields, with_fields("StopInput", fields))
    document["$defs"]["StopInput"]["description"] = HOSTILE
    generate(repo, document)
    repo.run("new", "Stop", "--schema", "schema.json")

    code = f"""
import stop
from hookgen_events import *
data = dict.fromkeys({names!r}, "v")
event = StopInput.from_dict(data)
assert (event.class_, event.self_, event.str_, event.x_y, event.host_) == ("v",) * 5
assert data.items() <= event.to_dict().items() and StopOutput.from_dict(data).to_dict() == data
assert '{{{{ x }}}} | <script>' in StopInput.__doc__ and 'a \"\"\" b \\\\ c' in StopInput.__doc__
"""
    python_in(repo.hooks, code)
    subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "stop.py"], cwd=repo.hooks, check=True
    )
    page = (repo.root / "out/reference/events/Stop.md").read_text()
    assert "{{ x }} \\| &lt;script&gt;" in page


@pytest.mark.parametrize(
    ("fields", "place", "cause"),
    [
        ({"a": {"$ref": "#/$defs/Nowhere"}}, "a/$ref", "points at nothing"),
        ({"a": {"$ref": "#/$defs/StopInput/properties/a"}}, "a", "leads back to itself"),
        (
            {"a": {"items": {"$ref": "#/$defs/StopInput/properties/a"}}},
            "a/items",
            "leads back to itself",
        ),
        ({"a": {"$ref": "https://example.invalid/a.json"}}, "a/$ref", "same file"),
        ({"sessionId": {"type": "string"}}, "sessionId", "same name in Python"),
        ({"a": {"oneOf": []}}, "a/oneOf", "does not support the keyword 'oneOf'"),
        ({"a": {"type": "text"}}, "a/type", "'text'"),
        ({"a": {"pattern": "("}}, "a/pattern", "regex"),
        ({"a/b": 7}, "a~1b", "not of type 'object'"),
        ({"a": {"type": "integer", "default": "many"}}, "a", "default"),
    ],
)
def test_a_bad_schema_names_its_place_and_the_old_output_stays(repo, fields, place, cause):
    repo.write("out/hookgen_events/stop.py", "# @generated")
    message = generate(repo, with_fields("StopInput", fields), status=1).err
    assert f"schema.json#/$defs/StopInput/properties/{place}: " in message and cause in message
    assert [path.name for path in (repo.root / "out").rglob("*.*")] == ["stop.py"]


def test_an_error_in_a_host_file_names_that_file(repo):
    document = small_schema()
    host = document["x-hosts"].pop("gemini")
    text = repo.write("hosts/gemini.json", host).read_text().replace("#/x-hosts/gemini/", "#/")
    repo.write("hosts/gemini.json", text.replace('"x-field": "cwd"', '"x-field": "cdw"'))
    document["x-hosts"]["gemini"] = {"$ref": "hosts/gemini.json"}
    assert (
        "hosts/gemini.json#/$defs/envelope/properties/cwd: "
        in generate(repo, document, status=1).err
    )
