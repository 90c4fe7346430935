#!/usr/bin/env python3
"""Report each session's duration, prompts, tool calls and reason for ending.

Some hosts never report the end of a session, so the report is written after every turn.
"""

from __future__ import annotations

import json
import time

from hookgen_events import (
    PreToolUseInput,
    SessionEndInput,
    SessionStartInput,
    StopInput,
    UserPromptSubmitInput,
    on_pre_tool_use,
    on_session_end,
    on_session_start,
    on_stop,
    on_user_prompt_submit,
)
from hookgen_runtime import Input, SessionLog, run

REPORTS = ".agents/logs/metrics"  # in the project; git ignores it


@on_session_start()
def start(event: SessionStartInput) -> None:
    count(event)


@on_user_prompt_submit()
def count_prompt(event: UserPromptSubmitInput) -> None:
    count(event, prompts=1)


@on_pre_tool_use(on_error="ignore")
def count_call(event: PreToolUseInput) -> None:
    count(event, tool_calls=1)


@on_stop()
def end_turn(event: StopInput) -> None:
    report(event, "end of turn")


@on_session_end()
def end(event: SessionEndInput) -> None:
    report(event, event.reason)


def count(event: Input, prompts: int = 0, tool_calls: int = 0) -> None:
    with event.state.edit() as state:
        if "metrics" not in state:
            earlier = SessionLog(event, REPORTS).saved()  # of a session that is resumed
            state["metrics"] = {
                "started": time.time() - earlier.get("seconds", 0),
                "prompts": earlier.get("prompts", 0),
                "tool_calls": earlier.get("tool_calls", 0),
            }
        state["metrics"]["prompts"] += prompts
        state["metrics"]["tool_calls"] += tool_calls


def report(event: Input, reason: str | None) -> None:
    if metrics := event.state.read().get("metrics"):  # a host may end a session twice
        seconds = round(time.time() - metrics.pop("started"), 1)
        metrics.update(seconds=seconds, reason=reason)
        SessionLog(event, REPORTS).save(metrics)
        print("Session metrics:", json.dumps(metrics))


if __name__ == "__main__":
    run(start, count_prompt, count_call, end_turn, end)
