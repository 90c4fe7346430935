#!/usr/bin/env python3
"""Keep files of secrets from being read or written, and the hooks from being changed.

It sees file tools, MCP tools and shell commands, not a program that opens files itself.
"""

from __future__ import annotations

from hookgen_events import PreToolUseInput, PreToolUseOutput, on_pre_tool_use
from hookgen_runtime import hook_setup_changed, run, secret_file_used, setting

# Patterns as in .gitignore. They add to hookgen's own lists, and take nothing away.
MORE_SECRETS: list[str] = setting("more_secret_files", [], of="paths")
MORE_READ_ONLY: list[str] = setting("more_read_only", [], of="paths")


@on_pre_tool_use()
def guard(event: PreToolUseInput) -> PreToolUseOutput | None:
    if any(command.is_guess for command in event.tool.commands):
        return PreToolUseOutput.deny("This command is too deeply nested to check.")
    if path := secret_file_used(event, MORE_SECRETS):
        return PreToolUseOutput.deny(
            f"{path} is protected: it holds secrets. Leave it out, or ask the user."
        )
    if target := hook_setup_changed(event, MORE_READ_ONLY):
        return PreToolUseOutput.deny(
            f"{target} is protected in this project. Ask the user to make this change."
        )
    return None


if __name__ == "__main__":
    run(guard)
