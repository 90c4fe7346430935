#!/usr/bin/env python3
"""Tell the model of the linter's new findings in each file that it edits.

Where a host reports an edit before it is on disk, the findings keep the agent going
once when the turn ends.
"""

from __future__ import annotations

from hookgen_events import (
    PostToolUseInput,
    PostToolUseOutput,
    PreToolUseInput,
    StopInput,
    StopOutput,
    on_post_tool_use,
    on_pre_tool_use,
    on_stop,
)
from hookgen_runtime import Linters, run, setting

# The file's path is added to the command. A linter that is not installed is skipped.
LINTERS = setting(
    "linters",
    {
        ".py .pyi": "ruff check --no-fix --force-exclude -q --output-format=concise",
        ".js .jsx .mjs .cjs .ts .tsx": "eslint --quiet",
        ".sh .bash": "shellcheck --format=gcc",
    },
    of="suffixes",
)
LONGEST_REPORT = 4000
linters = Linters(LINTERS)


@on_pre_tool_use(tools=["edit"], timeout=60, on_error="ignore")
def remember(event: PreToolUseInput) -> None:
    linters.before_edit(event)


@on_post_tool_use(tools=["edit"], timeout=60)
def lint_now(event: PostToolUseInput) -> PostToolUseOutput | None:
    found = linters.after_edit(event)
    return PostToolUseOutput(additional_context=report(found)) if found else None


@on_stop(timeout=120)
def lint_later(event: StopInput) -> StopOutput | None:
    found = linters.at_stop(event)
    if not found or event.stop_hook_active:
        return None
    return StopOutput.block(report(found))


def report(found: str) -> str:
    return f"The linter reports:\n{found[:LONGEST_REPORT]}"


if __name__ == "__main__":
    run(remember, lint_now, lint_later)
