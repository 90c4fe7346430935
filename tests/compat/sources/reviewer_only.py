from __future__ import annotations

from hookgen_events import PreToolUseInput, PreToolUseOutput, on_pre_tool_use


@on_pre_tool_use
def review(event: PreToolUseInput) -> PreToolUseOutput | None:
    return PreToolUseOutput.deny("Reviewers only read.") if "touch" in event.tool.command else None
