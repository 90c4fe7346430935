"""Reads a generated password whole, whatever signs it holds.

Such a value may hold anything that elsewhere ends a value or marks a template. So its end is
taken from the syntax around it, and it is judged by how random it is as a whole.
"""

from __future__ import annotations

import re

from .randomness import looks_generated
from .values import is_stand_in, is_template, pair_scores

_LONGEST = 300
_SHORTEST = 8
_BARE_IN_A_STRING = r"""(?:[^"\\]|\\[^nrtu])*"""
# In JSON within JSON, a line break and a closing quote have more backslashes.
_BARE_IN_NESTED_STRINGS = r"""(?:[^\s"\\\x1b]|\\\\(?![nrt"\\])|\\[^\s"\\nrtu])*"""
# Names, calls and subscripts. Code has no other signs, or spaces stand around them.
_CODE = (
    r"[=*&!$@(\[{]{0,2}[A-Za-z_]"
    r"(?:[\w.,()\[\]'\"]|->|::|(?<=\()\*\*?|\?\.|(?<=[a-z]{2})=)*[!?]?[,;:]?"
)
_NEXT_SETTING = r";(?:[A-Z]?[a-z_]{3,20}|[A-Z_]{3,20})(?:[A-Z][A-Za-z]+)?(?: [A-Za-z]+){0,3}="


def generated_value(
    text: str, name_start: int, start: int, quote: str | None, *, is_vague: bool
) -> int | None:
    """Where the value at `start` ends, if it looks generated."""
    head = text[max(0, name_start - 200) : name_start].rpartition("\n")[2]
    run = re.split(r"[\s\x1b]", text[start : start + _LONGEST], maxsplit=1)[0]
    if len(head) == 200:  # The line's start is out of sight, so it may be in a string.
        head = '\\"' + head
    after = text[start + len(run) : start + len(run) + 40]
    value = _quoted(run, quote, head) if quote else _bare(run, head, text[name_start:start], after)
    if not (12 if is_vague else _SHORTEST) <= len(value) < _LONGEST - 1 or not value.isascii():
        return None
    if not re.search(r"[^\w+/=.-]", value) and (is_vague or is_stand_in(value)):
        return None
    if is_template(value):
        return None
    is_literal = (
        quote or text.startswith("--", name_start) or text[name_start:start].rstrip("=").isupper()
    )
    may_be_code = not quote and re.fullmatch(_CODE, value)
    has_operator = re.search(r"[.(\[>:]", value[:-1])
    is_expression = may_be_code and has_operator and _is_balanced(value.rstrip(",;"))
    if sum(map(str.isalnum, value)) < max(2, len(value) / 5):
        return None
    judged = value.removeprefix("django-insecure-")
    if is_vague and not is_literal and re.search(r"[;)]|\w[,=]", head.rpartition("\\n")[2]):
        return None  # minified code looks as random as a key
    if is_vague:
        return start + len(value) if looks_generated(judged, 20 if is_expression else 4) else None
    needed = -4 if len(value) >= 12 and (is_literal or not may_be_code) else 2
    if may_be_code:
        needed += 12 if is_expression else 4 * ("_" in value or value.endswith(tuple("([,;")))
    return None if sum(pair_scores(judged)) < needed else start + len(value)


def _quoted(run: str, quote: str, head: str) -> str:
    """Up to the closing quote. A doubled quote and the shell's `'\\''` close nothing."""
    if quote != '"' and '"' in head:  # inside a JSON string, which must stay whole
        run = re.split(r'(?<!\\)(?:\\\\)*"', run)[0]
    mark = re.escape(quote)
    inner = r"""'\\''|'"'"'|''|""" if quote == "'" else r"\\\\\\\"|" if quote == '\\"' else ""
    closing = rf"""(?!{inner}\0){mark}(?=$|[,;:)\]}}<>`]|/>|\\+[rn"]|["']\W*$|\.[a-z]{{3}}|\.$)"""
    # A script that wrote the value may not have escaped a quote in it.
    stop = mark if quote[-1] in head else closing
    # In single quotes, the shell, YAML and TOML take a backslash for itself.
    for escape in (r"\\.|(?!\\)", ""):
        found = re.match(rf"((?:{inner}(?!{stop})(?:{escape}.))*){closing}", run)
        if found and (escape or quote == "'"):
            return found[1]
    return ""


def _bare(run: str, head: str, given: str, after: str) -> str:
    """A value with no quotes fills its line, or runs to the next setting."""
    if '"' in head or "\\n" in head:
        is_nested = '\\"' in head or '"' not in head or "\\\\n" in head
        found = re.match(_BARE_IN_NESTED_STRINGS if is_nested else _BARE_IN_A_STRING, run)
        length = found.end() if found else 0
        run, after = run[:length], run[length:] + after
    if re.match(r"""[(\[]?[bfru]?\\*(["'`]).*\1\W{0,3}$|\\*["'`]{3}""", run):  # a string after all
        return ""
    if head.endswith("${"):  # a variable's default
        return run.rpartition("}")[0]
    if head.count("'") % 2 and "'" in run:
        run, after = run[: run.rfind("'")], "\n"
    if given.endswith((">", "CDATA[")):  # an XML element
        return run.partition("</")[0].removesuffix("]]>") if "</" in run else ""
    if head.endswith(("?", "&")):
        return re.split(r"&[a-z_]+=|\)\]|[)>`]\.?$", run)[0]
    is_setting = given.startswith("--") or (given.endswith("=") and " " not in given)
    if is_setting and (head.endswith(";") or not head.strip()):
        # The name after the sign may be of two words, as in "Initial Catalog=".
        following = re.search(_NEXT_SETTING, run + after)
        if following and following.start() < len(run):
            return run[: following.start()]
        return run[:-1] if head.endswith(";") and run.endswith(";") else run
    if head.endswith("`"):
        return run.rpartition("`")[0]
    line = head.rpartition("\\n")[2]
    is_in_list = sum(map(line.count, "([{")) > sum(map(line.count, ")]}")) or "," in line[-2:]
    if is_in_list and not (given.startswith("--") or given.partition("=")[0].isupper()):
        # Among code's arguments, signs end a value. In YAML's {a: b}, only a comma or brace does.
        return _in_braces(run, after) if given.endswith(": ") else ""
    ends_line = re.match(r'[ \t]*(?:[\r\n]|\\+[rn]|\\*"|$)|[ \t]+[#;]', after)
    return run if is_setting or ends_line else ""


def _in_braces(run: str, after: str) -> str:
    """A value in YAML's `{a: b}`, without the comma or the braces after it."""
    if after.startswith(" }"):
        return run
    closing = re.search(r"(?:\}[\]}]{0,3},?|,)\Z", run)
    return run[: closing.start()] if closing else ""


def _is_balanced(code: str) -> bool:
    pairs = (code.count(opening) == code.count(closing) for opening, closing in ("()", "[]"))
    return all(pairs) and not (code.count("'") % 2 or code.count('"') % 2)
