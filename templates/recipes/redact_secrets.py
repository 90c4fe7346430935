#!/usr/bin/env python3
"""Hide tokens, private keys and passwords in results before the model reads them.

If this script fails, the result is withheld. VS Code lets no hook change a result, and
Claude Code none of a command that exits non-zero.
"""

from __future__ import annotations

import re

from hookgen_events import PostToolUseInput, PostToolUseOutput, on_post_tool_use
from hookgen_runtime import run

MASK = "[REDACTED]"
NAMES = "password|passwd|secret|token|api[_-]?key|access[_-]?key"
VALUE = r""""[^"\n]{1,500}"|'[^'\n]{1,500}'|[^\s=]\S*"""
# What the first group matches stays. To keep the time linear, a repeat that can be
# followed by a failure has a bound.
SECRETS = [
    r"(?s)()-----BEGIN [A-Z ]{0,20}PRIVATE KEY.*?(?:-----END [A-Z ]{0,40}-----|\Z)",
    r"()\b(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|pypi-|xox[a-z]-)[\w-]{16,}",
    r"()\b(?:sk-|[sr]k_(?:live|test)_|AIza)[\w-]{16,}",
    r"()\b(?:AKIA|ASIA)[0-9A-Z]{16}\b",
    r"()\beyJ[\w-]{10}[\w.-]{20,}",
    r"(?i)(\b(?:bearer|authorization: basic) )[\w.~+/=-]{12,}",
    r"(://[^\s:/@]{0,99}:)[^\s@/]{1,200}(?=@)",
    rf"""(?i)((?:{NAMES})(?:_key)?["']?[ \t]{{0,9}}[:=][ \t]{{0,9}})(?:{VALUE})""",
]


@on_post_tool_use(on_error="deny")
def redact(event: PostToolUseInput) -> PostToolUseOutput | None:
    text = original = event.tool.result_text
    for pattern in SECRETS:
        text = re.sub(pattern, lambda found: found[1] + masked(found), text)
    return None if text == original else PostToolUseOutput(modified_result=text)


def masked(found: re.Match[str]) -> str:
    """Quotes stay, so that JSON stays JSON."""
    quote = found[0][-1] if found[0][-1] == found[0][len(found[1])] in "\"'" else ""
    return quote + MASK + quote


if __name__ == "__main__":
    run(redact)
