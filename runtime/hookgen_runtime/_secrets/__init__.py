"""Finds and masks secrets: by their own format, or by the name that they are given to.

It runs on every tool result in a new process, where compiling a pattern costs more than the
search. So each pattern stays a string until a substring shows that it could match.
"""

from __future__ import annotations

import re

from .formats import in_known_places, private_keys, provider_tokens
from .names import named_values

MASK = "[REDACTED]"
_MOST_PASSES = 4


class Secret:
    """A secret that `find_secrets` found. Its value is `text[start:end]`."""

    __slots__ = ("end", "kind", "line", "start")

    kind: str
    """Such as "password" or "GitHub token"."""
    start: int
    """The index of its first character."""
    end: int
    """The index after its last character."""
    line: int
    """The number of the line on which it starts, from 1."""

    def __init__(self, kind: str, start: int, end: int, line: int) -> None:
        self.kind, self.start, self.end, self.line = kind, start, end, line

    def __repr__(self) -> str:
        return f"Secret({self.kind!r}, start={self.start}, end={self.end}, line={self.line})"


def find_secrets(text: str) -> list[Secret]:
    """The secrets in the text, in order. Those that overlap count as one."""
    return _joined(text, _spans(_without_masks(text, MASK)))


def hide_secrets(
    text: str, mask: str = MASK, *, for_log: bool = False, cwd: str | None = None
) -> str:
    """The text with `mask` in place of each secret.

    `for_log` also masks each word that looks generated, unless it is a commit ID or a path that
    exists. Relative paths start from `cwd`, or else from the current folder.
    """
    # Where secrets run into one another, masking one can bring the next into view.
    for _ in range(_MOST_PASSES):
        found = _joined(text, _spans(_without_masks(text, mask)))
        if not found:
            break
        text = _masked(text, found, mask)
    return _hide_generated_words(text, mask, cwd or "") if for_log else text


def _hide_generated_words(text: str, mask: str, cwd: str) -> str:
    import json

    from .generated_words import generated_words

    def hidden(plain: str, context: str = "") -> str:
        words = generated_words(plain.replace(mask, " " * len(mask)), cwd, context)
        return _masked(plain, _joined(plain, list(words)), mask)

    def hidden_string(found: re.Match[str]) -> str:
        plain = json.loads(found[0])
        masked = hidden(plain, text[max(0, found.start() - 20) : found.start()])
        return found[0] if masked == plain else json.dumps(masked, ensure_ascii=found[0].isascii())

    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return hidden(text)
    # A word may hold quotes and backslashes, so JSON is masked one string at a time.
    return re.sub(r'"(?:[^"\\]|\\.)*"', hidden_string, text)


def _without_masks(text: str, mask: str) -> str:
    """Stars in place of each mask, whose own words and signs could read as a secret's name."""

    def stars(found: str) -> str:
        return f"[{'*' * (len(found) - 2)}]"

    if "[hookgen:" in text:
        text = re.sub(r"\[hookgen:[\w :-]{1,60}\]", lambda found: stars(found[0]), text)
    # A short mask may occur by chance inside a secret.
    return text.replace(mask, stars(mask)) if len(mask) >= 8 else text


def _spans(text: str) -> list[tuple[str, int, int]]:
    # One character for each of the text's, which str.lower() alone doesn't promise.
    lower = text.encode("ascii", "replace").lower().decode()
    spans = [*private_keys(text), *provider_tokens(text)]
    return [*spans, *in_known_places(text, lower), *named_values(text, lower)]


def _joined(text: str, spans: list[tuple[str, int, int]]) -> list[Secret]:
    found: list[Secret] = []
    line, counted = 1, 0
    for kind, start, end in sorted(spans, key=lambda span: span[1]):
        if found and start < found[-1].end:
            found[-1].end = max(found[-1].end, end)
        else:
            line, counted = line + text.count("\n", counted, start), start
            found.append(Secret(kind, start, end, line))
    return found


def _masked(text: str, found: list[Secret], mask: str) -> str:
    pieces, done = [], 0
    for secret in found:
        before = text[done : secret.start]
        # JSON must stay JSON, so the mask of a number gets the quotes of its key.
        key = re.search(r'(\\*")\s*:\s*\Z', before[-20:])
        quote = key[1] if key and text[secret.start] in "-0123456789" else ""
        pieces += [before, quote, mask, quote]
        done = secret.end
    return "".join(pieces) + text[done:]
