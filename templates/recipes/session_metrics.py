#!/usr/bin/env python3
"""Report each session's duration, prompts, tool calls and reason for ending.

VS Code has no SessionEnd, nor has Qwen Code under -p, and OpenCode's may come hours
late. So there the report is rewritten after every turn.
"""

from __future__ import annotations

import json
import re
import time
from pathlib import Path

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
from hookgen_runtime import Input, run

REPORTS = ".agents/logs/metrics"  # in the project; git ignores it
REPORTS_AT_STOP = {"vscode", "qwen", "opencode"}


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
    if event.host in REPORTS_AT_STOP:
        report(event, "end of turn")


@on_session_end()
def end(event: SessionEndInput) -> None:
    report(event, event.reason)


def count(event: Input, prompts: int = 0, tool_calls: int = 0) -> None:
    with event.state.edit() as state:
        first = {"started": time.time(), "prompts": 0, "tool_calls": 0}
        metrics = state.setdefault("metrics", first)
        metrics["prompts"] += prompts
        metrics["tool_calls"] += tool_calls


def report(event: Input, reason: str | None) -> None:
    metrics = event.state.read().get("metrics")
    # Gemini CLI can end one session several times.
    if metrics is None or event.rehearsal in ("try", "check", "replay"):
        return
    metrics.update(
        seconds=round(time.time() - metrics.pop("started"), 1), reason=reason
    )
    folder = Path(event.project_dir, REPORTS)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / ".gitignore").write_text("*\n")
    name = re.sub(r"[^\w-]", "_", event.session_id)[:80] or "unknown"
    (folder / f"{name}.json").write_text(json.dumps(metrics) + "\n")
    print("Session metrics:", json.dumps(metrics))


if __name__ == "__main__":
    run(start, count_prompt, count_call, end_turn, end)
