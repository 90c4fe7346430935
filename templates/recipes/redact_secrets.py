#!/usr/bin/env python3
"""Hide tokens, private keys and passwords in results before the model reads them.

If this script fails, the result is withheld. VS Code lets no hook change a result, and
Claude Code none of a command that exits non-zero.
"""

from __future__ import annotations

import json
import re

from hookgen_events import PostToolUseInput, PostToolUseOutput, on_post_tool_use
from hookgen_runtime import run

MASK = "[REDACTED]"
NAMES = "password|passwd|secret|token|api[_-]?key|access[_-]?key"
NAME = rf"(?i:(?:{NAMES})(?:_key|_key_base)?)"
# A token starts a word, or follows an escape such as \n or a colour code.
START = r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=[\d\[]m))"
VALUE = r""""[^"\n]{1,500}"|'[^'\n]{1,500}'|(?!null\b|true\b|false\b)[^\s=>]\S*"""
# What the first group matches stays. To keep the time linear, a repeat that can be
# followed by a failure has a bound.
SECRETS = [
    r"(?s)()-----BEGIN [A-Z ]{0,20}PRIVATE KEY.*?(?:-----END [A-Z ]{0,40}-----|\Z)",
    rf"(){START}(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|pypi-|xox[a-z]-)[\w-]{{16,}}",
    rf"(){START}(?:sk-|[sr]k_(?:live|test)_|AIza)[\w-]{{16,}}",
    rf"(){START}(?:AKIA|ASIA)[0-9A-Z]{{16}}\b",
    rf"(){START}eyJ[\w-]{{10}}[\w.-]{{20,}}",
    r"(?i)(\b(?:bearer|authorization: (?:basic|token)) )[\w.~+/=-]{12,}",
    r"(://[^\s:/@]{0,99}:)[^\s@/]{1,200}(?=@)",
    rf"""({NAME}\\?["']?[ \t]{{0,9}}(?:=>|[:=])[ \t]{{0,9}})(?:{VALUE})""",
]
JSON_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'
JSON_SECRET = rf'({NAME}"\s{{0,9}}:\s{{0,9}})(?:"(?:[^"\\]|\\.){{1,5000}}"|-?\d[\d.]*)'


@on_post_tool_use(on_error="deny")
def redact(event: PostToolUseInput) -> PostToolUseOutput | None:
    original = event.tool.result_text
    text = hidden(original)
    return None if text == original else PostToolUseOutput(modified_result=text)


def hidden(text: str) -> str:
    """JSON stays JSON, since a host may take a result only in its own shape."""
    text = re.sub(JSON_SECRET, rf'\1"{MASK}"', text)
    if is_json(text):
        return re.sub(JSON_STRING, hidden_in_json, text)
    for pattern in SECRETS:
        text = re.sub(pattern, masked, text)
    return text


def is_json(text: str) -> bool:
    try:
        return isinstance(json.loads(text), (dict, list))
    except (ValueError, RecursionError):
        return False


def hidden_in_json(string: re.Match[str]) -> str:
    original = json.loads(string[0])
    text = hidden(original)
    return string[0] if text == original else json.dumps(text, ensure_ascii=False)


def masked(found: re.Match[str]) -> str:
    quote = found[0][-1] if found[0][-1] == found[0][len(found[1])] in "\"'" else ""
    return found[1] + quote + MASK + quote


if __name__ == "__main__":
    run(redact)
