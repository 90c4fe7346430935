#!/usr/bin/env python3
"""Deny a write whose text holds a secret that the file doesn't hold yet.

It sees file tools, MCP tools, and text that a command spells out and writes to a file.
"""

from __future__ import annotations

from hookgen_events import PreToolUseInput, PreToolUseOutput, on_pre_tool_use
from hookgen_runtime import run, secret_masked, secret_written, setting

# Files that may hold secrets, as in .gitignore, such as "tests/fixtures/".
EXEMPT: list[str] = setting("files_with_secrets", [], of="paths")


@on_pre_tool_use(tools=["edit", "shell", "mcp"])
def guard(event: PreToolUseInput) -> PreToolUseOutput | None:
    if any(command.is_guess for command in event.tool.commands):
        return PreToolUseOutput.deny("This command is too deeply nested to check.")
    if lost := secret_masked(event):
        return PreToolUseOutput.deny(
            f"{lost.path} holds a secret, which a mask would replace. "
            "Edit only the lines that must change."
        )
    if new := secret_written(event, EXEMPT):
        return PreToolUseOutput.deny(
            f"Line {new.line} of the text for {new.path or 'a file'} holds a "
            f"{new.kind}. Read it from the environment, or write a placeholder."
        )
    return None


if __name__ == "__main__":
    run(guard)
