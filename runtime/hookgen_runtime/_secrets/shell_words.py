"""Reads a password on a command line as the shell would, whatever quotes and signs it holds."""

from __future__ import annotations

import re

from .randomness import looks_generated
from .values import is_template

_IN_QUOTES = {"'": r"""(?:'\\''|'"'"'|[^'\s])*(?=')""", '"': r"""(?:\\\S|[^"\\\s])*(?=")"""}
_LONGEST = 200


def password_at(text: str, command_start: int, start: int) -> tuple[int, int] | None:
    """The rest of the shell word at `start`, if it looks generated or is made of signs alone."""
    before = text[max(0, command_start - _LONGEST) : command_start].rpartition("\n")[2]
    if len(before) == _LONGEST or '"' in before or before.count("'") % 2 or before.count("`") % 2:
        return None  # The command is itself in a string, as in JSON, whose end must stay.
    # The quote stands before the user's name, as in 'app:PASSWORD', or before the password.
    opened = re.search(r"""(["'])[^\s"':]*:\Z""", text[command_start:start])
    quote = opened[1] if opened else ""
    if not quote and text.startswith(("'", '"'), start):
        quote, start = text[start], start + 1
    found = re.compile(_IN_QUOTES.get(quote, r"[^\s\x1b]*")).match(text, start, start + _LONGEST)
    value = found[0] if found else ""
    is_all_signs = len(set(value)) >= 5 and value.isascii() and not any(map(str.isalnum, value))
    if is_all_signs or (looks_generated(value) and not is_template(value)):
        return start, start + len(value)
    return None
