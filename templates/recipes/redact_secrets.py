#!/usr/bin/env python3
"""Hide tokens, private keys and passwords in results before the model reads them.

If this script fails, the result is withheld. VS Code lets no hook change a result, and
Claude Code none of a command that exits non-zero. Add the scan-writes recipe, which
keeps the model from writing a mask over the secret that it stands for.
"""

from __future__ import annotations

from hookgen_events import PostToolUseInput, PostToolUseOutput, on_post_tool_use
from hookgen_runtime import hide_secrets, run


@on_post_tool_use(on_error="deny")
def redact(event: PostToolUseInput) -> PostToolUseOutput | None:
    original = event.tool.result_text
    text = hide_secrets(original)
    return None if text == original else PostToolUseOutput(modified_result=text)


if __name__ == "__main__":
    run(redact)
