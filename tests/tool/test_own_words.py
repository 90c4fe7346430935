"""The tool takes decisions, reasons and tools' names from the schema, however they are spelt."""

import json

import pytest

from hookgen.check.matchers import matcher_fault
from hookgen.project.gaps import loses_a_decision
from hookgen.project.scripts import OutputUse
from hookgen.schema import load_schema
from hookgen.simulator.process import Outcome
from hookgen.simulator.verdicts import judge
from hookgen.testing import Verdict
from support.schemas import small_schema


@pytest.fixture(scope="module")
def schema(tmp_path_factory):
    """Stop has `deny`, which only Claude Code takes, and its MCP tools have other names."""
    document = small_schema()
    output, claude = document["$defs"]["StopOutput"], document["x-hosts"]["claude"]
    output["properties"] |= {
        "ruling": {"enum": ["no"]},
        "why": {"type": "string", "x-explains": "ruling"},
        "decision_log": {"type": "string"},
    }
    output["x-verbs"]["deny"] = {"description": "No.", "sets": {"ruling": "no"}, "reason": "why"}
    claude["events"]["Stop"]["output"].setdefault("properties", {}).update(
        {name: {"x-field": name, "x-evidence": "docs"} for name in ("ruling", "why")}
    )
    claude["tools"] |= {
        "mcp": "ext--(?P<server>.+?)--(?P<tool>.+)",
        "mcp_name": "ext--{server}--{tool}",
    }
    path = tmp_path_factory.mktemp("schema") / "schema.json"
    path.write_text(json.dumps(document))
    return load_schema(path)


def test_a_verdict_has_the_verbs_action_and_reason(schema):
    host, outcome = schema.hosts["claude"], Outcome(0, '{"ruling": "no", "why": "Late."}')
    verdict = judge(schema, host, schema.events["Stop"], host.wires["Stop"].forms[0], {}, outcome)
    assert (verdict.action, verdict.reason, verdict.effects) == ("deny", "Late.", {})


def test_a_verdict_that_a_person_builds_has_the_stock_words():
    obeyed = {"continue": False, "stop_reason": "Enough.", "decision": "block", "reason": "No."}
    verdict = Verdict("claude", "Stop", obeyed)
    assert (verdict.summary, verdict.reason) == ("block + continue", "No.")


@pytest.mark.parametrize(("field", "is_lost"), [("ruling", True), ("decision_log", False)])
def test_a_lost_decision_is_not_told_by_its_name(schema, field, is_lost):
    use = OutputUse(event=schema.events["Stop"], line=1, values={field: "no"})
    assert loses_a_decision(schema.hosts["gemini"], use) == is_lost


@pytest.mark.parametrize(
    ("host", "matcher", "is_dead"),
    [
        ("claude", "ext--demo", True),
        ("claude", "ext--demo--find", False),
        ("codex", "mcp__demo", True),
        ("codex", "mcp__demo__find", False),
        ("copilot", "mcp_demo-find", False),
    ],
)
def test_a_matcher_that_names_only_an_mcp_server(schema, host, matcher, is_dead):
    fault = matcher_fault(schema, schema.hosts[host], "PreToolUse", "PreToolUse", matcher)
    assert bool(fault) == is_dead


def test_a_description_is_no_reference(repo):
    definitions = {"DeployInput": {"description": "#/$defs/DeployInput"}}
    document = small_schema()
    document["$defs"] |= definitions
    repo.write("schema.json", document)
    assert "Add DeployOutput" in repo.run("events", "--schema", "schema.json", status=1).err
