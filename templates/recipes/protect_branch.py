#!/usr/bin/env python3
"""Deny commits, rewrites and pushes on the main branch, and skipping git's own hooks.

This is a guard rail. Only the server's branch protection binds every client.
"""

from __future__ import annotations

from hookgen_events import PreToolUseInput, PreToolUseOutput, on_pre_tool_use
from hookgen_runtime import branches_changed, matches_any, run, setting, skips_git_hooks

# Patterns, such as "release/*".
PROTECTED = setting("protected_branches", ["main", "master"], of="branches")


@on_pre_tool_use(tools=["shell"])
def guard(event: PreToolUseInput) -> PreToolUseOutput | None:
    if any(command.is_guess for command in event.tool.commands):
        return PreToolUseOutput.deny("This command is too deeply nested to check.")
    if skips_git_hooks(event.tool):
        return PreToolUseOutput.deny("Git's hooks must run. Fix what they report.")
    for branch in branches_changed(event.tool):
        if matches_any(branch, PROTECTED):
            reason = f"{branch} is protected. Work on a branch: git switch -c NAME"
            return PreToolUseOutput.deny(reason)
    return None


if __name__ == "__main__":
    run(guard)
