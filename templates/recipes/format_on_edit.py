#!/usr/bin/env python3
"""Run the formatter for each file that the agent edits.

Where a host reports an edit before it is on disk, the file is formatted when the turn
ends.
"""

from __future__ import annotations

from hookgen_events import (
    PostToolUseInput,
    PreToolUseInput,
    StopInput,
    on_post_tool_use,
    on_pre_tool_use,
    on_stop,
)
from hookgen_runtime import Formatters, run, setting

# The file's path is added to the command. A formatter that is not installed is skipped.
FORMATTERS = setting(
    "formatters",
    {
        ".py .pyi": "ruff format --force-exclude --quiet",
        ".js .jsx .mjs .cjs .ts .tsx .css .json": "prettier --write",
        ".go": "gofmt -w",
        ".rs": "rustfmt",
    },
    of="suffixes",
)
formatters = Formatters(FORMATTERS)


@on_pre_tool_use(tools=["edit"], on_error="ignore")
def remember(event: PreToolUseInput) -> None:
    formatters.before_edit(event)


@on_post_tool_use(tools=["edit"], timeout=60)
def format_now(event: PostToolUseInput) -> None:
    formatters.after_edit(event)


@on_stop(timeout=120)
def format_later(event: StopInput) -> None:
    formatters.at_stop(event)


if __name__ == "__main__":
    run(remember, format_now, format_later)
