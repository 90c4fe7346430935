"""A project's own schema, and models for other libraries."""

import dataclasses
import importlib.util
import json
import subprocess
import sys

import msgspec
import pytest

import hookgen_events
from support.archive import packed_text
from support.payloads import CAPTURES, shell_call
from support.repository import denial
from support.schemas import small_schema, with_fields

RISK = {"risk_score": {"type": "number", "description": "How risky."}}
OVERLAY = {"x-extends": "hookgen", "$defs": {"PreToolUseInput": {"properties": RISK}}}
CAUTIOUS = """
@on_pre_tool_use()
def guard(event: PreToolUseInput) -> PreToolUseOutput | None:
    score: float = event.risk_score or 0
    return PreToolUseOutput.deny("risky") if score > 0.5 else None
"""


@pytest.mark.all_stubs
def test_a_project_remembers_its_schema(repo):
    repo.run("new", "Stop")
    repo.write("old.json", small_schema())
    repo.write("new.json", with_fields("PreToolUseInput", RISK))
    repo.run("generate", "--schema", "new.json")
    repo.install(guard=CAUTIOUS)

    assert denial("claude", repo.call("claude", shell_call("claude", risk_score=0.9))) == "risky"
    subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "guard.py"], cwd=repo.hooks, check=True
    )
    repo.run("try", repo.hooks / "guard.py", "--field", "risk_score=1", "--expect", "deny")
    assert (
        "expected number"
        in repo.run(
            "validate", repo.write("p.json", shell_call("claude", risk_score="x")), status=1
        ).out
    )
    repo.run("generate", "--check")
    repo.run("generate", "--check", "--schema", "old.json", status=1)

    (repo.root / "new.json").unlink()
    assert "install --schema" in repo.run("uninstall", status=1).err
    repo.run("install", "--schema", "stock")
    assert "risk_score" not in packed_text(repo.hooks, "hookgen_events/pre_tool_use.py")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"x-extends": "other"}, "overlay.json#/x-extends: "),
        ({"$defs": {"PreTooUseInput": {}}}, "Did you mean PreToolUseInput"),
        ({"$defs": {"PreToolUseInptu": {}}}, "no $ref refers to it. Did you mean PreToolUseInput"),
        ({"$defs": {"StopInput": {"properties": {"cwd": None}}}}, "cwd: null removes a key"),
        ({"x-hosts": {"a": {"$ref": "https://example.invalid/a.json"}}}, "fetches nothing"),
        ({"x-hosts": {"a": {"$ref": "a.json"}}}, "a.json is missing"),
        ({"x-hosts": {"a": {"title": "A"}}}, "overlay.json#/x-hosts/a: "),
        ({"x-hosts": {"claude": None}}, "there is no host named 'claude'"),
    ],
)
def test_a_bad_overlay(repo, changes, message):
    repo.write("overlay.json", OVERLAY | changes)
    assert message in repo.run("events", "--schema", "overlay.json", status=1).err


def test_watch_outlives_a_broken_save(repo):
    schema = repo.write("schema.json", small_schema())
    command = [sys.executable, "-m", "hookgen", "generate", "--schema", schema, "--watch"]
    with subprocess.Popen(
        command, cwd=repo.root, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        try:
            said = []
            for content in ("{", with_fields("StopInput", RISK), None):
                said.append(process.stdout.readline())
                assert process.stdout.readline().startswith("Watching")
                if content:
                    repo.write("draft", content).replace(schema)
        finally:
            process.kill()
    assert "schema.json:1:2" in said[1]
    assert "risk_score" in (repo.root / "generated/hookgen_events/stop.py").read_text()


FLAVOURS = {
    "pydantic": (lambda model, data: model.model_validate(data), lambda value: value.model_dump()),
    "dataclass": (lambda model, data: model(**data), dataclasses.asdict),
    "typeddict": (lambda model, data: model(**data), dict),
    "msgspec": (lambda model, data: msgspec.convert(data, model), msgspec.to_builtins),
}


@pytest.mark.parametrize("flavour", FLAVOURS)
def test_a_flavour_takes_every_capture_and_answers_back(repo, monkeypatch, flavour):
    hostile = {
        name: {"type": "string", "description": 'a """ \\ {{ x }} "'}
        for name in ("class", "self", "str", "x-y")
    }
    repo.write(
        "overlay.json", {"x-extends": "hookgen", "$defs": {"StopOutput": {"properties": hostile}}}
    )
    repo.run("generate", "--models", flavour, "--schema", "overlay.json")
    subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "generated/hookgen_models"],
        cwd=repo.root,
        check=True,
    )
    spec = importlib.util.spec_from_file_location(
        "hookgen_models", repo.root / "generated/hookgen_models/__init__.py"
    )
    models = importlib.util.module_from_spec(spec)
    monkeypatch.setitem(sys.modules, "hookgen_models", models)
    spec.loader.exec_module(models)
    load, dump = FLAVOURS[flavour]

    for path in CAPTURES:
        event = hookgen_events.read_input(json.loads(path.read_bytes()))
        assert (
            event.to_dict().items()
            <= dump(load(getattr(models, type(event).__name__), event.to_dict())).items()
        )

    answer = load(
        models.PreToolUseOutput, {"permission_decision": "deny", "permission_decision_reason": "no"}
    )
    event = hookgen_events.read_input(shell_call("gemini"))
    assert hookgen_events.PreToolUseOutput.from_dict(dump(answer)).to_host(event) == {
        "decision": "block",
        "reason": "no",
    }
