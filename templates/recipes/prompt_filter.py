#!/usr/bin/env python3
"""Block a prompt that holds a secret or matches a pattern, and say why."""

from __future__ import annotations

import re

from hookgen_events import (
    UserPromptSubmitInput,
    UserPromptSubmitOutput,
    on_user_prompt_submit,
)
from hookgen_runtime import find_secrets, run, setting

# Your own patterns and their reasons, such as {r"\bCUST-\d+": "it names a customer"}.
BLOCKED: dict[str, str] = setting("blocked_prompts", {}, of="regexes")


@on_user_prompt_submit(on_error="deny")
def screen(event: UserPromptSubmitInput) -> UserPromptSubmitOutput | None:
    text = event.prompt
    reasons = [f"it holds a {s.kind} on line {s.line}" for s in find_secrets(text)]
    reasons += [why for pattern, why in BLOCKED.items() if re.search(pattern, text)]
    if not reasons:
        return None
    return UserPromptSubmitOutput.block(f"The prompt was not sent: {reasons[0]}.")


if __name__ == "__main__":
    run(screen)
