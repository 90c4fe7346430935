#!/usr/bin/env python3
"""Hide tokens, private keys and passwords in results before the model reads them.

It also keeps the mask from being written over a secret. Where the host would let no
hook change a result, it looks first at the files that the call would print.
"""

from __future__ import annotations

from hookgen_events import (
    PostToolUseInput,
    PostToolUseOutput,
    PreToolUseInput,
    PreToolUseOutput,
    on_post_tool_use,
    on_pre_tool_use,
)
from hookgen_runtime import (
    UNIQUE_MASK,
    hide_secrets,
    run,
    setting,
    unmaskable_secret,
    unseen_part_may_leak,
    writes_mask,
)

# Files whose secrets are made up, as in .gitignore, such as "tests/fixtures/".
EXEMPT: list[str] = setting("files_with_secrets", [], of="paths")


@on_post_tool_use(on_error="deny")  # if this fails, the result is withheld
def redact(event: PostToolUseInput) -> PostToolUseOutput | None:
    original = event.tool.result_text
    text = hide_secrets(original, UNIQUE_MASK)
    if text == original and not unseen_part_may_leak(event, EXEMPT):
        return None
    return PostToolUseOutput(modified_result=text)


@on_pre_tool_use()
def guard(event: PreToolUseInput) -> PreToolUseOutput | None:
    if writes_mask(event):
        return PreToolUseOutput.deny(
            f"{UNIQUE_MASK} stands for a secret that you were not shown, and writing "
            "it would destroy that secret. Edit only the lines that must change."
        )
    secret = unmaskable_secret(event, EXEMPT)
    if secret is None:
        return None
    if secret.safe_input:
        return PreToolUseOutput(updated_input=secret.safe_input)
    way_on = "Leave that line out, or ask the user."
    if secret.safe_command:
        way_on = f"Run exactly this instead:\n{secret.safe_command}"
    return PreToolUseOutput.deny(
        f"Line {secret.line} of {secret.path} holds a {secret.kind}, which could not "
        f"be hidden in the result of this call. {way_on}"
    )


if __name__ == "__main__":
    run(redact, guard)
