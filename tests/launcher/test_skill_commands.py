"""A skill's inline command raises an event of its own, and PreToolUse handlers judge it too."""

import json

from support.payloads import shell_call
from support.repository import GUARD

EVENT = "PreSkillShellCommand"
OTHERS = """
@on_pre_tool_use()
def advise(event):
    return PreToolUseOutput(additional_context="No key for this.", system_message=repr(type(event)))

@on_pre_skill_shell_command()
def own(event):
    if event.command_name == "deploy":
        return PreSkillShellCommandOutput.ask("Deploy?")
"""
BASH = """#!/bin/sh
# hookgen: PreToolUse tools=shell
grep -q risky && echo '{"permission_decision": "deny", "permission_decision_reason": "Bash."}'
exit 0
"""


def answer(repo, command, name="review"):
    fields = {"hook_event_name": EVENT, "command_name": name, "invoked_by": "claude"}
    done = repo.call("claude", shell_call("claude", command) | fields, EVENT)
    return json.loads(done.out)


def test_the_handlers_of_both_events_answer(repo):
    repo.write(".agents/hooks/screen.sh", BASH)
    repo.install("--host", "claude", guard=GUARD, others=OTHERS)
    assert answer(repo, "touch forbidden")["hookSpecificOutput"] == {
        "hookEventName": EVENT,
        "permissionDecision": "deny",
        "permissionDecisionReason": "Ask the platform team.",
    }
    assert answer(repo, "risky")["hookSpecificOutput"]["permissionDecisionReason"] == "Bash."
    assert answer(repo, "ls", "deploy")["hookSpecificOutput"]["permissionDecision"] == "ask"
    (message,) = answer(repo, "ls").values()
    assert "PreToolUseInput" in message


def test_a_guard_that_fails_to_import_denies_it(repo):
    repo.install("--host", "claude", guard=GUARD)
    repo.script("guard", "import absent\n" + GUARD)
    assert answer(repo, "ls")["hookSpecificOutput"]["permissionDecision"] == "deny"
