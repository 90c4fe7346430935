#!/usr/bin/env python3
"""Log prompts and tool calls as JSON lines by session, with secrets masked."""

from __future__ import annotations

from hookgen_events import (
    PreToolUseInput,
    UserPromptSubmitInput,
    on_pre_tool_use,
    on_user_prompt_submit,
)
from hookgen_runtime import SessionLog, run, setting

LOGS = ".agents/logs/audit"  # in the project; git ignores it
LONGEST_TEXT = setting("longest_logged_text", 2000)


# A denied call is logged too. With on_error="deny", no call would run unlogged.
@on_pre_tool_use(on_error="ignore")
def log_call(event: PreToolUseInput) -> None:
    tool = event.tool
    details = {"tool": tool.name, "kind": tool.kind, "arguments": event.tool_input}
    SessionLog(event, LOGS).append(details, longest_text=LONGEST_TEXT)


@on_user_prompt_submit()
def log_prompt(event: UserPromptSubmitInput) -> None:
    SessionLog(event, LOGS).append({"prompt": event.prompt}, longest_text=LONGEST_TEXT)


if __name__ == "__main__":
    run(log_call, log_prompt)
