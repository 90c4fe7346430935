"""Tells a name that a programmer chose from a path, an address, an ID, a sentence or a secret."""

import re
from functools import lru_cache

from hookgen.runtime import hide_secrets
from hookgen.schema.naming import snake

_LONGEST_NAME = 64
_LONGEST_WORD = 20
_LONGEST_WORD_IN_A_TOOL = 32  # a host may put a namespace before a tool, with no separator
_MOST_WORDS = 7
_MOST_WORDS_IN_A_VALUE = 4
# Such as 24h, v2 and sha256. Other words with digits are more often IDs or passwords.
_WORD_WITH_DIGITS = r"\d{1,3}[a-z]{1,2}|[a-z]\d{1,2}|(sha|md|utf|base|ipv|http|oauth|int)\d{1,3}"


def is_top_level_name(text: str) -> bool:
    """A payload's own keys are the host's, so they may be spelt more freely than others."""
    is_spelt_well = re.fullmatch(r"[$@]?\w+(-\w+)*([. :]\w+)?", text)
    return bool(is_spelt_well) and _is_words(re.sub(r"(?<=[^\W\d])_?\d{1,2}$", "", text))


def is_key_name(text: str) -> bool:
    return bool(re.fullmatch(r"\w+(-\w+)*", text, re.ASCII)) and _is_words(text)


def is_value_name(text: str) -> bool:
    """Several words with hyphens between them are more often a title or a passphrase."""
    is_short = len(words_of(text)) <= _MOST_WORDS_IN_A_VALUE and text.count("-") <= 1
    return is_short and is_key_name(text)


def is_tool_name(text: str) -> bool:
    """Hosts join an MCP server's name to its tool's with `mcp`, two underscores or a sign."""
    is_plain = re.fullmatch(r"\w+", text, re.ASCII) and not re.search(r"(?i)^mcp|__", text)
    return bool(is_plain) and _is_words(text, _LONGEST_WORD_IN_A_TOOL)


def words_of(name: str) -> list[str]:
    return snake(name).split("_")


@lru_cache(maxsize=4096)
def _is_words(text: str, longest_word: int = _LONGEST_WORD) -> bool:
    words = words_of(text[: _LONGEST_NAME + 1])
    if len(text) > _LONGEST_NAME or max(map(len, words)) > longest_word:
        return False
    # Random letters of both cases fall apart into many short words.
    is_scattered = sum(len(word) <= 2 for word in words) > max(2, len(words) / 2)
    if is_scattered or len(words) > _MOST_WORDS or not all(map(_is_word, words)):
        return False
    return hide_secrets(text, for_log=True) == text


def _is_word(word: str) -> bool:
    if not word.isalpha():
        return bool(re.fullmatch(_WORD_WITH_DIGITS, word))
    return not re.search(r"[b-df-hj-np-tv-xz]{6}", word)  # few words have six consonants in a row
