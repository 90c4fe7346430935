#!/usr/bin/env python3
"""Deny every tool that is not listed."""

from __future__ import annotations

from hookgen_events import PreToolUseInput, PreToolUseOutput, on_pre_tool_use
from hookgen_runtime import run, setting

# Kinds of tools (shell, read, edit, search, web, agent, mcp, other), or exact names.
ALLOWED = setting("allowed_tools", {"read", "search", "edit", "shell"}, of="tools")


@on_pre_tool_use()
def guard(event: PreToolUseInput) -> PreToolUseOutput | None:
    if ALLOWED & {event.tool.kind, event.tool.name}:
        return None  # not allow(): the host's own prompt still applies
    listed = ", ".join(sorted(ALLOWED))
    return PreToolUseOutput.deny(
        f"{event.tool.name} is not on the allow list: {listed}."
    )


if __name__ == "__main__":
    run(guard)
