#!/usr/bin/env python3
"""Shorten a long result, and tell the model where the whole of it is."""

from __future__ import annotations

import hashlib
from pathlib import Path

from hookgen_events import PostToolUseInput, PostToolUseOutput, on_post_tool_use
from hookgen_runtime import hide_secrets, run, setting

# Characters; half come from the start and half from the end.
LONGEST = setting("longest_result", 8000)
KEPT_IN = ".agents/logs/results"  # in the project; git ignores it


# Not file reads: the model must be able to read the whole result afterwards.
@on_post_tool_use(tools=["shell", "search", "web", "mcp"])
def trim(event: PostToolUseInput) -> PostToolUseOutput | None:
    text = event.tool.result_text
    if len(text) <= LONGEST or KEPT_IN in event.tool.command:
        return None
    folder = Path(event.project_dir, KEPT_IN)
    data = hide_secrets(text).encode(errors="replace")
    whole = folder / f"{hashlib.sha256(data).hexdigest()[:16]}.txt"
    if event.rehearsal not in ("try", "check"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / ".gitignore").write_text("*\n")
        whole.write_bytes(data)
    gap = (
        f"\n[{len(text) - LONGEST} characters are left out. All of it is in {whole}]\n"
    )
    half = LONGEST // 2
    return PostToolUseOutput(modified_result=text[:half] + gap + text[-half:])


if __name__ == "__main__":
    run(trim)
