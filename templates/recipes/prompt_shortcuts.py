#!/usr/bin/env python3
"""Expand /fix and /test at the start of a prompt.

Where a host lets no hook change a prompt, hookgen sends the expansion as context.
"""

from __future__ import annotations

from hookgen_events import (
    UserPromptSubmitInput,
    UserPromptSubmitOutput,
    on_user_prompt_submit,
)
from hookgen_runtime import run, setting, typed_prompt

# A host's own slash command of the same name comes first. Any first word will do.
SHORTCUTS = setting(
    "shortcuts",
    {
        "/fix": "Find the cause of this problem, fix it, and add a test for it:",
        "/test": "Write tests for this, with its edge cases, and run them:",
    },
)


@on_user_prompt_submit()
def expand(event: UserPromptSubmitInput) -> UserPromptSubmitOutput | None:
    first, *rest = typed_prompt(event).split(maxsplit=1) or [""]
    if first not in SHORTCUTS:
        return None
    return UserPromptSubmitOutput(modified_prompt=" ".join([SHORTCUTS[first], *rest]))


if __name__ == "__main__":
    run(expand)
