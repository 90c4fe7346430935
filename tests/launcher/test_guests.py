"""Agents that run Claude Code's entry. Their payloads are as reported, and were not captured."""

import pytest

from support.payloads import shell_call
from support.repository import denial

GUARD = """
@on_pre_tool_use(tools=["shell", "edit", "mcp"])
def guard(event):
    subject = event.tool.command + event.tool.new_text + event.tool.mcp_tool
    if "forbidden" in subject:
        return PreToolUseOutput.deny("No.")
    if "doubtful" in subject:
        return PreToolUseOutput.ask("No.")
"""


def grok(name, arguments):
    envelope = {"hookEventName": "pre_tool_use", "sessionId": "s", "workspaceRoot": "/p"}
    when = {"timestamp": "2026-01-01T00:00:00Z"}
    return {**envelope, **when, "toolName": name, "toolInput": arguments}


def devin(name, arguments):
    return {"hook_event_name": "PreToolUse", "tool_name": name, "tool_input": arguments}


@pytest.mark.parametrize(
    ("agent", "shell", "edit", "word"),
    [(grok, "run_terminal_command", "search_replace", "deny"), (devin, "exec", "edit", "block")],
)
def test_a_deny_lands(repo, agent, shell, edit, word):
    repo.install("--host", "all", guard=GUARD)
    for call in (
        agent(shell, {"command": "forbidden"}),
        agent(shell, {"command": "doubtful"}),
        agent(edit, {"file_path": "a", "old_string": "b", "new_string": "forbidden"}),
        agent("mcp__db__forbidden", {}),
    ):
        answer = repo.call("claude", call).json
        assert (answer["decision"], answer["reason"]) == (word, "No.")
    assert repo.call("claude", agent(shell, {"command": "ls"})).out == ""


def test_claude_never_gets_a_word_that_would_void_its_answer(repo):
    repo.install("--host", "claude", guard=GUARD)
    call = shell_call("claude", tool_input={"command": "forbidden"})
    done = repo.call("claude", call, env={"GROK_HOOK_EVENT": "pre_tool_use"})
    assert denial("claude", done) == "No." and "decision" not in done.json
