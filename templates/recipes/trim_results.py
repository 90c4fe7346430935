#!/usr/bin/env python3
"""Shorten a long result, and tell the model where the whole of it is."""

from __future__ import annotations

from hookgen_events import (
    PostToolUseInput,
    PostToolUseOutput,
    PreToolUseInput,
    PreToolUseOutput,
    on_post_tool_use,
    on_pre_tool_use,
)
from hookgen_runtime import LongResults, run, setting

# Characters; half come from the start and half from the end.
LONGEST = setting("longest_result", 8000)
KEPT_IN = ".agents/logs/results"  # in the project; git ignores it
results = LongResults(LONGEST, KEPT_IN)


# Not file reads: the model must be able to read the whole result afterwards.
@on_post_tool_use(tools=["shell", "search", "web", "mcp"])
def trim(event: PostToolUseInput) -> PostToolUseOutput | None:
    text = results.shortened(event)
    return PostToolUseOutput(modified_result=text) if text else None


@on_pre_tool_use(tools=["edit", "shell", "mcp"], on_error="ignore")
def guard(event: PreToolUseInput) -> PreToolUseOutput | None:
    if not results.would_be_written(event):
        return None
    return PreToolUseOutput.deny(
        "This would write a shortened or masked result, and lose what was left out. "
        "Edit only the part that changes, or take the text from its source."
    )


if __name__ == "__main__":
    run(trim, guard)
