"""Reads an entry's matcher as its host does."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .tables import MatcherTable


def is_list_of_names(style: MatcherTable, matcher: str) -> bool:
    return "list" in style and re.fullmatch(style["list"], matcher) is not None


def selects(style: MatcherTable, matcher: str, name: str) -> bool:
    """Raises `re.error` for a matcher that is no regular expression."""
    if matcher in ("", *style.get("everything", ())):
        return True
    if is_list_of_names(style, matcher):
        return name in re.split(style.get("separator", r"\|"), matcher.strip())
    if style.get("pattern") == "literal":
        return matcher == name
    find = re.search if style.get("pattern") == "search" else re.fullmatch
    return find(matcher, name) is not None
