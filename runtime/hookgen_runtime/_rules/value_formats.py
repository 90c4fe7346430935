"""A check for each `format` of the rule files' schema. Each raises ValueError with the fix.

They also refuse a pattern that is legal but could never match what its author meant.
"""

from __future__ import annotations

import re
import warnings

from .._shell.patterns import check_pattern

_ESCAPES_AND_SETS = r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]"
_NEWER_THAN_PYTHON_39 = r"\(\?>|(?:[*+?]|\{\d*,?\d*\})\+"


def _check_regex(text: str) -> None:
    if "\b" in text:
        raise ValueError(r"in double quotes, \b is a backspace. Use single quotes")
    if re.search(r"\[:[a-z]+:\]", text):
        raise ValueError(r"Python has no classes such as [:space:]. Write \s, \d, \w or [a-z]")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error")  # what one Python warns of, a later one refuses
            re.compile(text)
    except (re.error, Warning, OverflowError, RecursionError) as error:
        fix = "Write a Python regular expression, with a backslash before a literal ( [ * + or ?"
        raise ValueError(f"{error}. {fix}") from None
    if re.search(_NEWER_THAN_PYTHON_39, re.sub(_ESCAPES_AND_SETS, "x", text)):
        raise ValueError("Python 3.9 lacks (?>...) and repeats such as *+. Use the plain forms")


def _check_path(text: str) -> None:
    names = text.removeprefix("!").replace("\\", "/").split("/")
    if not text.isprintable():
        raise ValueError("it has a control character. Write one path in each item, with /")
    if text[0] == "#":
        raise ValueError(r"a pattern that starts with # is a comment. Write \# for the sign")
    if ".." in names or names[0][1:] == ":" or text[0] == "$":
        raise ValueError("write the path from the project's root, or start it with ~/")
    if not "".join(names).strip(". "):
        raise ValueError("it names nothing. Write * for every file")
    if re.search(r"\{[^{}]*,[^{}]*\}", text):
        raise ValueError('braces give no alternatives. Write a list, such as ["*.ts", "*.tsx"]')


def _check_domain(text: str) -> None:
    is_ipv6 = text.count(":") > 1 and re.fullmatch(r"[\da-fA-F:]+", text)
    if not (is_ipv6 or re.fullmatch(r"[\w*-]+(\.[\w*-]+)*", text)):
        raise ValueError("write only the domain, such as example.com, with no scheme, port or path")


def _check_mcp_tool(text: str) -> None:
    if text.startswith("mcp__") or "|" in text or "" in text.split("/"):
        raise ValueError("write SERVER or SERVER/TOOL, such as github/get_*, or a list of them")


FORMATS = {
    "command-pattern": check_pattern,
    "python-regex": _check_regex,
    "path-pattern": _check_path,
    "domain-pattern": _check_domain,
    "mcp-pattern": _check_mcp_tool,
}
