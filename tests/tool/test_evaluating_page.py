"""The page for someone who decides gives each host the limits that the schema gives it."""

import re

import pytest

from hookgen.schema import load_schema
from hookgen.schema.unchangeable import unchangeable_results
from hookgen.targets.reference.support_cells import cell_rows
from support.repository import CHECKOUT

SCHEMA = load_schema()
PAGE = (CHECKOUT / "docs/evaluating.md").read_text("utf-8")
TABLE = PAGE.partition("| Host | A hook can't | Also know |\n|---|---|---|\n")[2].split("\n\n")[0]
ROWS = dict(re.findall(r"(?m)^\| (.*?) \| (.*) \|$", TABLE))
ANSWERS = {
    "Ask the user": ("PreToolUse", "ask", "equivalent"),
    "Skip the permission prompt from PreToolUse": ("PreToolUse", "allow", "not supported"),
    "Stop the session from a tool call": ("PreToolUse", "stop_session", "not supported"),
    "Change a call's arguments": ("PreToolUse", "updated_input", "equivalent"),
    "Add context before a tool call": ("PreToolUse", "additional_context", "not supported"),
    "Show the user a message at a tool call": ("PreToolUse", "system_message", "not supported"),
    "Add context to a prompt": ("UserPromptSubmit", "additional_context", "not supported"),
    "Change or hide a result": ("PostToolUse", "modified_result", "not supported"),
    "Keep the agent going under": ("Stop", "block", "partly"),
}


def outcome(host, event_name, answer):
    event = SCHEMA.events[event_name]
    (cells,) = (cells for cells in cell_rows(SCHEMA, event) if cells[0].row.name == answer)
    return cells[SCHEMA.hosts_with(event).index(host)].outcome


def works(host, event_name, answer):
    return outcome(host, event_name, answer) in ("works", "should work")


@pytest.mark.parametrize("host", SCHEMA.hosts.values(), ids=lambda host: host.name)
def test_a_hosts_row_agrees_with_the_schema(host):
    (row,) = (text for title, text in ROWS.items() if host.title.startswith(title))
    gaps, _, also = row.partition(" | ")
    expected = [words for words, (*cell, gap) in ANSWERS.items() if outcome(host, *cell) == gap]
    if outcome(host, "PostToolUse", "modified_result") == "partly":
        expected.append(f"Change {unchangeable_results(host)[0].what}")
    shown = [re.sub(r"(?<=going under) .*", "", gap) for gap in gaps.split(". ")]
    assert sorted(shown) == sorted(expected)
    assert ("--subfolder" in also) == host.loading.start_folder_only
    assert ("No plugin or managed policy" in also) == (not host.plugin and not host.managed)
    assert ("must approve" in also) == bool(host.config.approval)


def test_what_the_page_says_of_all_hosts():
    hosts = SCHEMA.hosts.values()
    assert len(ROWS) == len(hosts)
    assert all(works(host, "PreToolUse", "deny") for host in hosts)
    assert all(works(host, "UserPromptSubmit", "block") for host in hosts)
    named = re.search(r"Only (.*) let a hook replace the user's prompt", PAGE)[1]
    able = {host.title for host in hosts if works(host, "UserPromptSubmit", "modified_prompt")}
    assert set(re.split(", | and ", named)) == able
