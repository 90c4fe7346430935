#!/usr/bin/env python3
"""Block a prompt that matches a pattern, and say why."""

from __future__ import annotations

import re

from hookgen_events import (
    UserPromptSubmitInput,
    UserPromptSubmitOutput,
    on_user_prompt_submit,
)
from hookgen_runtime import run

BLOCKED = {
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY": "it holds a private key",
    r"\b(gh[pousr]_\w{20}|AKIA[0-9A-Z]{16}|sk-[\w-]{20})": "it holds an access token",
    r"(?i)\bpassword\s{0,3}[:=]\s{0,3}\S": "it holds a password",
}


@on_user_prompt_submit(on_error="deny")
def screen(event: UserPromptSubmitInput) -> UserPromptSubmitOutput | None:
    for pattern, reason in BLOCKED.items():
        if re.search(pattern, event.prompt):
            return UserPromptSubmitOutput.block(f"The prompt was not sent: {reason}.")
    return None


if __name__ == "__main__":
    run(screen)
