#!/usr/bin/env python3
"""Log prompts and tool calls as JSON lines by session, with secrets masked."""

from __future__ import annotations

import json
import os
import re
import time
from pathlib import Path
from typing import Any

from hookgen_events import (
    PreToolUseInput,
    UserPromptSubmitInput,
    on_pre_tool_use,
    on_user_prompt_submit,
)
from hookgen_runtime import run

LOGS = ".agents/logs/audit"  # in the project; git ignores it
LONGEST_TEXT = 2000
SECRET_NAME = r"(?i:password|passwd|secret|token|api[_-]?key|authorization)"
SCHEME = r"(?i:bearer |basic |token )?"
VALUE = r""""[^"]*"|'[^']*'|\S+"""
SECRETS = [
    rf"""({SECRET_NAME}\w{{0,30}}["']?[ :=]{{1,4}}{SCHEME})({VALUE})""",
    rf"(\s(?:-u|--user)[ =]?['\"]?[^\s:]{{1,99}}:)({VALUE})",
    rf"(\b(?:mysql\w*|mariadb)\b[^\n;|]{{0,200}}?\s-p|\bsshpass\s-p\s?)({VALUE})",
    r"(://[^\s:/@]{1,99}:)[^\s@/]+(?=@)",
    r"()\b(gh[pousr]_|github_pat_|glpat-|sk-|[sr]k_live_|xox[a-z]-|AKIA|AIza|eyJ)[\w.-]{12,}",
    r"(?s)()-----BEGIN [A-Z ]{0,20}PRIVATE KEY.*",
]


# A denied call is logged too. With on_error="deny", no call would run unlogged.
@on_pre_tool_use(on_error="ignore")
def log_call(event: PreToolUseInput) -> None:
    log(event, tool=event.tool.name, kind=event.tool.kind, arguments=event.tool_input)


@on_user_prompt_submit()
def log_prompt(event: UserPromptSubmitInput) -> None:
    log(event, prompt=event.prompt)


def masked(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            k: "***" if re.search(SECRET_NAME, k) else masked(v)
            for k, v in value.items()
        }
    if isinstance(value, list):
        return [masked(item) for item in value]
    if isinstance(value, str):
        value = value[: LONGEST_TEXT * 2]  # a secret on the cut is still seen whole
        for pattern in SECRETS:
            value = re.sub(pattern, r"\1***", value)
        return value[:LONGEST_TEXT]
    return value


def log(event: PreToolUseInput | UserPromptSubmitInput, **details: Any) -> None:
    folder = Path(event.project_dir, LOGS)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / ".gitignore").write_text("*\n")
    now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    record = {"time": now, "host": event.host, "event": event.hook_event_name}
    line = json.dumps({**record, **masked(details)}) + "\n"
    name = re.sub(r"[^\w-]", "_", event.session_id)[:80] or "unknown"
    # One write to a file in append mode: lines from parallel hooks never mix.
    file = os.open(
        folder / f"{name}.jsonl", os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600
    )
    os.write(file, line.encode())
    os.close(file)


if __name__ == "__main__":
    run(log_call, log_prompt)
