"""The published support table says what `hookgen try` finds, and how each cell is known."""

import json
import re
from itertools import product

import pytest

from hookgen.runtime import WARNING_PREFIX, encode
from hookgen.schema import load_schema
from hookgen.schema.examples import example_of, example_values
from hookgen.schema.support import support_rows
from hookgen.schema.tables import catalog_table, event_table
from hookgen.simulator.process import Outcome
from hookgen.simulator.verdicts import judge
from hookgen.testing import Hook, shell
from support.repository import CHECKOUT

SCHEMA = load_schema()
REFERENCE = CHECKOUT / "generated/reference"
CELL = re.compile(r"\[([a-z ]+?)( \\\*)?\]\(events/(\w+)\.md#([\w-]+)\) \(([a-z ]+)\)")
CELLS = {
    (event, anchor): (outcome, evidence)
    for outcome, _, event, anchor, evidence in CELL.findall((REFERENCE / "support.md").read_text())
}


def answer_of(event, row):
    if row.verb:
        verb = event.verbs[row.verb]
        return {**verb.sets, **({verb.reason: "Why."} if verb.reason else {})}
    if row.field == "updated_input":
        return {row.field: {"command": "ls"}}
    return {row.field: row.field != "continue" and example_of(event.outputs[row.field].schema)}


def test_every_cell_has_its_evidence_and_a_row_to_link_to():
    pages = {name: (REFERENCE / f"events/{name}.md").read_text() for name in SCHEMA.events}
    events = SCHEMA.events.values()
    assert len(CELLS) == sum(len(support_rows(e)) * len(SCHEMA.hosts_with(e)) for e in events)
    for (event, anchor), (outcome, evidence) in CELLS.items():
        assert evidence in ("observed", "source", "docs", "inherited")
        assert outcome != "works" or evidence == "observed"
        assert "cursor" not in anchor or evidence == "docs"
        (details,) = re.findall(
            rf'"{anchor}"></a>.* \| {outcome} \| {evidence} \| (.*) \|', pages[event]
        )
        assert details.strip(), (event, anchor)


def test_an_ask_on_cursor_is_a_deny(repo):
    assert CELLS["PreToolUse", "on-cursor-ask"] == ("equivalent", "docs")
    shown = repo.run("events", "PreToolUse", "--json").json["hosts"]["cursor"]["verbs"]["ask"]
    assert (shown["level"], shown["becomes"], shown["evidence"]) == ("equivalent", "deny", "docs")


def test_hosts_with_results_that_cant_be_hidden_are_listed_and_graded_alike():
    page = (REFERENCE / "hiding-results.md").read_text()
    listed = dict(re.findall(r"\(hosts/(\w+)\.md\) \| (.*) \|", page))
    assert listed.keys() == SCHEMA.hosts.keys()
    for host in SCHEMA.hosts.values():
        outcome, _ = CELLS["PostToolUse", f"on-{host.name}-modified_result"]
        has_limit = "unchangeable_results" in host.tools.naming
        assert has_limit == (outcome in ("partly", "not supported")), host.name
        assert not has_limit or "none is known" not in listed[host.name]
    for name in ("claude", "qwen"):
        assert listed[name].startswith("the output of a command that fails")
        assert CELLS["PostToolUse", f"on-{name}-modified_result"] == ("partly", "observed")
    assert listed["kilo"] == "what task reads"
    for name in ("security", "secrets"):
        assert "reference/hiding-results.md" in (CHECKOUT / f"docs/{name}.md").read_text("utf-8")


def test_the_contents_list_has_every_table():
    page = (REFERENCE / "support.md").read_text()
    listed = re.findall(r"\[(\w+)\]\(#(\w+)\)", page)
    assert listed == sorted((name, name.lower()) for name in re.findall(r"(?m)^## \[(\w+)", page))
    assert {name for name, _ in listed} == {event for event, _ in CELLS}


def test_each_host_that_takes_a_changed_result_shows_its_json():
    page = (REFERENCE / "events/PostToolUse.md").read_text()
    example = r"sets `modified_result`[^*]*\*\*, as (.*) takes it:\n\n```json\n([^`]*)"
    shown = dict(re.findall(example, page))
    assert shown.keys() == {host.title for host in SCHEMA.hosts.values()} - {"VS Code"}
    assert all("[redacted]" in body for body in shown.values())
    assert "updatedToolOutput" in json.loads(shown["Claude Code"])["hookSpecificOutput"]


def test_a_misspelt_caveat_is_refused(repo):
    caveats = {"events": {"PreToolUse": {"caveats": {"updated_inptu": {"note": "Mind."}}}}}
    overlay = repo.write("more.json", {"x-extends": "hookgen", "x-hosts": {"claude": caveats}})
    assert "updated_input" in repo.run("events", "--schema", overlay, status=1).err


@pytest.mark.parametrize("verb", ["deny", "ask", "allow", "stop_session"])
def test_the_table_agrees_with_try(repo, verb):
    event = SCHEMA.events["PreToolUse"]
    (row,) = (row for row in support_rows(event) if row.verb == verb)
    output = f"PreToolUseOutput.from_dict({answer_of(event, row)!r})"
    script = repo.script("hook", f"@on_pre_tool_use()\ndef hook(event):\n    return {output}")
    verdicts = Hook(script).run(shell("ls"), hosts=["all"])
    for host in SCHEMA.hosts.values():
        check_cell(event, row, host, verdicts[host.name])


def test_every_cell_agrees_with_the_code_that_try_runs():
    """The same encoding and the same judge, without a process for each of 700 cells."""
    catalog = catalog_table(SCHEMA)
    for event in SCHEMA.events.values():
        table = event_table(SCHEMA, event)
        for host, row in product(SCHEMA.hosts_with(event), support_rows(event)):
            call = example_values(host, event)
            reply = encode(catalog, table, host.name, answer_of(event, row), call)
            stdout = reply.body if isinstance(reply.body, str) else json.dumps(reply.body)
            stderr = "".join(f"{WARNING_PREFIX}{gap}\n" for gap in reply.gaps) + reply.stderr
            outcome = Outcome(
                reply.status, stdout * bool(reply.body or host.answers.always), stderr
            )
            form = host.wires[event.name].forms[0]
            check_cell(event, row, host, judge(SCHEMA, host, event, form, {}, outcome))


def check_cell(event, row, host, verdict):
    outcome, _ = CELLS[event.name, f"on-{host.name}-{row.name}"]
    found, place = row.on(host, event), (row.name, outcome, verdict)
    assert not verdict.has_failed, place
    is_whole = outcome in ("works", "should work")
    assert outcome == "partly" or is_whole != bool(verdict.warnings), place
    if outcome == "partly" and "No hook can change" in found.note:  # this call is not one of those
        assert verdict.obeyed, place
    elif outcome == "partly":
        assert verdict.warnings or row.field not in verdict.obeyed, place
    if is_whole and found.key:
        assert row.field in verdict.obeyed, place
        assert row.value in (None, verdict.obeyed[row.field]), place
    elif found.becomes:
        assert event.verbs[found.becomes].sets.items() <= verdict.obeyed.items(), place
    elif outcome == "not supported" and not found.note:
        assert verdict.obeyed == {}, place
