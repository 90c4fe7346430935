#!/usr/bin/env python3
"""Ask before sensitive tools, and approve those that you list as safe."""

from __future__ import annotations

from hookgen_events import PreToolUseInput, PreToolUseOutput, on_pre_tool_use
from hookgen_runtime import run, setting

# Kinds of tools (shell, read, edit, search, web, agent, mcp, other), or exact names.
SENSITIVE = setting("sensitive_tools", {"shell", "web", "mcp"}, of="tools")
# These skip the host's own prompt, so add only what is always harmless.
# They are no settings: in a plugin, any repository that you open could fill them.
SAFE: set[str] = set()
SAFE_COMMANDS: set[str] = set()  # whole commands, such as "git status"


@on_pre_tool_use()
def approve(event: PreToolUseInput) -> PreToolUseOutput | None:
    tool = event.tool
    if tool.name in SAFE or (tool.command and tool.command.strip() in SAFE_COMMANDS):
        return PreToolUseOutput.allow()
    if SENSITIVE & {tool.kind, tool.name}:
        return PreToolUseOutput.ask(f"{tool.name} needs your approval in this project.")
    return PreToolUseOutput.allow() if tool.kind in SAFE else None


if __name__ == "__main__":
    run(approve)
