#!/usr/bin/env python3
"""Log prompts and tool calls as JSON lines by session, with secrets masked."""

from __future__ import annotations

import json
import os
import time

from hookgen_events import (
    PreToolUseInput,
    UserPromptSubmitInput,
    on_pre_tool_use,
    on_user_prompt_submit,
)
from hookgen_runtime import hide_secrets, run, setting

LOGS = ".agents/logs/audit"  # in the project; git ignores it
LONGEST_TEXT = setting("longest_logged_text", 2000)


# A denied call is logged too. With on_error="deny", no call would run unlogged.
@on_pre_tool_use(on_error="ignore")
def log_call(event: PreToolUseInput) -> None:
    log(event, tool=event.tool.name, kind=event.tool.kind, arguments=event.tool_input)


@on_user_prompt_submit()
def log_prompt(event: UserPromptSubmitInput) -> None:
    log(event, prompt=event.prompt)


def masked(value: object) -> object:
    """As one JSON text, since it is often a value's key that tells it is a secret."""
    longer = cut(value, LONGEST_TEXT * 2)  # a secret on the cut is still seen whole
    text = hide_secrets(json.dumps(longer, ensure_ascii=False))
    return cut(json.loads(text), LONGEST_TEXT)


def cut(value: object, length: int) -> object:
    if isinstance(value, dict):
        return {key: cut(item, length) for key, item in value.items()}
    if isinstance(value, list):
        return [cut(item, length) for item in value]
    return value[:length] if isinstance(value, str) else value


def log(event: PreToolUseInput | UserPromptSubmitInput, **details: object) -> None:
    if event.rehearsal in ("try", "check", "replay"):
        return
    folder = os.path.join(event.project_dir, LOGS)
    os.makedirs(folder, mode=0o700, exist_ok=True)
    if not os.path.exists(f"{folder}/.gitignore"):
        append(f"{folder}/.gitignore", "*")
    now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    record = {"time": now, "host": event.host, "event": event.hook_event_name}
    safe = {name: masked(value) for name, value in details.items()}
    name = "".join(c if c.isalnum() or c == "-" else "_" for c in event.session_id[:80])
    append(f"{folder}/{name or 'unknown'}.jsonl", json.dumps({**record, **safe}))


def append(path: str, line: str) -> None:
    """One write to a file in append mode: lines from parallel hooks never mix."""
    file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
    os.write(file, f"{line}\n".encode())
    os.close(file)


if __name__ == "__main__":
    run(log_call, log_prompt)
