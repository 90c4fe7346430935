"""Keeps text from a schema as text in Markdown."""

import json
import re
from typing import Any

from hookgen.files.text import without_controls


def text(prose: str) -> str:
    """Prose on one line, fit for a table's cell. Only its `code spans` are markup."""
    parts = re.split(r"(`[^`]+`)", " ".join(without_controls(prose).split()))
    return "".join(
        code(part[1:-1])
        if index % 2
        else re.sub(r"([\\`*\[\]|#~]|\{(?=[\w:+-]+\}$)|^[-+:%(]|\b_|_\b)", r"\\\1", _html(part))
        for index, part in enumerate(parts)
    )


def _html(prose: str) -> str:
    return prose.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def code(value: object) -> str:
    source = " ".join(str(value).split())
    if "`" in source or "\\|" in source:
        return "<code>" + re.sub(r"[^\w ]", lambda c: f"&#{ord(c[0])};", source) + "</code>"
    return "`" + source.replace("|", "\\|") + "`" if source else ""


def json_block(value: Any) -> str:
    return f"```json\n{json.dumps(value, indent=2)}\n```"
