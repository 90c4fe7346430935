"""Finds words that look generated, wherever they stand. Only logs mask these.

A log can't know which option of which program takes a password, and a masked build number costs
it little. Each word is judged by its most random stretch, and the plain words at its ends stay.
"""

from __future__ import annotations

import os
import re

from .formats import end_of
from .randomness import costs_as_text, randomness

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .formats import Spans

# The randomness, in bits, from which text counts as generated. A stretch can be chosen anywhere in
# a word, so it needs more than a value that the word's own signs set apart.
_ENOUGH_FOR_A_VALUE, _ENOUGH_FOR_A_NAME, _ENOUGH_FOR_A_STRETCH = 8, 16, 30
_USUAL_COST = 6.2  # of a generated character
_SHORTEST_VALUE, _LONGEST_VALUE = 8, 30  # a longer one is found as a stretch
_LONGEST_PATH = 400
_NEUTRAL = " "  # stands for each character that is known to be no secret
# These look like random text: dates, formats, patterns, escapes, versions, lists of codes, other
# alphabets, names such as libxml2 and i18n, and JSON's keys.
_NOTATION = (
    r"\d{4}-?\d\d-?\d\dT[\d:.]+Z?|(?:%[-+.\d]*[A-Za-z]{1,2}[-:/_,|T]?){3,}|%[YH][-:]?%[mM]|YYYY-MM-DD"
    r"|\[\^?(?:a-[zf]|A-[ZF]|0-9)+|\[\^.{1,3}\][+*]|\$\{?[A-Z]{3}[A-Z_]+\d?(?=[}/:\"']|$)"
    r"|\\[dswSW][+*]|\\(?:e|033)\[[\d;?]*[a-z]|(?:[@v]|[=<>~^]=?)?\d{1,4}\.\d{1,4}\.\d+(?:-?(?:rc|a|b)\d+)?"
    r"|(?:[A-Z]{1,3}\d{3,4}(?:,|$)){2,}|[^\0-\x7f]|\*?\.\{[a-z,]{3,}\}|^-X[a-z]{2}\d+[kmg]$"
    r"|(?<![^-/=_.])(?:[a-z]{3,}\d{1,3}|[a-z]\d\d?[a-z])(?=[-/_.,]|$)|[-/]v\d\d?(?=/|$)"
    r'|[{,]"[a-z]{2}[A-Za-z_]+":'
)
# A value may follow a quote, an option, a name or a user, and may end at a quote or a host.
_VALUE_STARTS = (r"""["']?""", r"-[a-zA-Z]", r"""["']?[\w.-]*[/:%=]["']?""")
_VALUE_ENDS = r"""["'][;,]?$|@[\w.:/-]+["']?$|$"""
# A password that a person made to satisfy a policy, such as Summer2024!
_CHOSEN = (
    r"""(?:^|[=:"'])(?=.*[a-z]{2})(?=.*[A-Z])(?=.*\d)(?=.*[!@#$%^&*])"""
    r"""([A-Za-z][\w!@#$%^&*]{7,})["']?$"""
)
_HEX = r"(?<![\da-f])(?=[a-f]*\d)[\da-f]{12,}"
_COMMIT_ID = r"""(?<![^"'`=:./@#(])(?:[\da-f]{7,12}|[\da-f]{40}|[\da-f]{64})(?![^"'`:./^~),;])"""
_NAME_BEFORE = r"""["']?(?:--?[a-z][a-z-]+=|[A-Z][A-Z_]{2,}=|[a-z]{2,}://|{?"[a-z]\w*":)*["']?"""
_WORDS_BEFORE = r"(?:(?:[~.]*/)?[a-z]{3,}[./_:=?&-])+(?:(?<=/)|(?<=[a-z]{4}[=:]))"
_ABOUT_COMMITS = r"(?i)\b(?:git|gh|glab|jj|hg|github|commits?|sha|head|rev|ref)\b[^;|&\n]*$"


def generated_words(text: str, cwd: str, context: str = "") -> Spans:
    """`context` is what stands before the text, such as its key in a JSON object."""
    for match in re.finditer(r"\S{8,}", text):
        word, at = match[0], match.start()
        if word.isalpha() and len(word) < 14 and (word[1:].islower() or word.isupper()):
            continue
        before = (context + text[max(0, at - 200) : at])[-200:]
        stretches = [
            (start, end)
            for start, end in _random_stretches(_without_commit_ids(word, before))
            if not _is_in_a_path(text, at + start, at + end, cwd)
        ]
        if stretches:
            start, end = _without_plain_ends(word, min(stretches)[0], max(e for _, e in stretches))
            yield "generated word", at + start, at + end


def _blank(found: re.Match[str]) -> str:
    return _NEUTRAL * len(found[0])


def _without_commit_ids(word: str, before: str) -> str:
    """A long ID has the shape of some tokens, so it counts only after a word such as `git`."""

    def blank_if_id(found: re.Match[str]) -> str:
        about = re.search(_ABOUT_COMMITS, before + word[max(0, found.start() - 99) : found.start()])
        is_about_commits = about and not re.search("(?i)secret|token|auth(?!or)|pass", about[0])
        return _blank(found) if len(found[0]) < 12 or is_about_commits else found[0]

    return re.sub(_COMMIT_ID, blank_if_id, word)


def _random_stretches(word: str) -> list[tuple[int, int]]:
    """The parts of the word that look generated. `_NEUTRAL` in it counts neither way."""
    judged = re.sub(_NOTATION, _blank, word)
    costs = costs_as_text(judged)
    stretches = [found.span() for found in re.finditer(_HEX, judged) if not found[0].isdigit()]
    start, end, total, best = 0, 0, 0.0, 0.0
    for at, cost in enumerate([*costs[:-1], float("-inf")]):
        total += -1 if judged[at : at + 1] == _NEUTRAL else cost - _USUAL_COST
        if total > best:
            best, end = total, at + 1
        if total <= 0 or total < best - _ENOUGH_FOR_A_STRETCH:
            if best >= _ENOUGH_FOR_A_STRETCH and _is_mixed(judged[start:end]):
                stretches.append((start, end))
            start, total, best = at + 1, 0.0, 0.0
    if stretches := stretches or _random_values(judged):
        return stretches
    chosen = re.search(_CHOSEN, judged[-100:])
    skipped = max(0, len(word) - 100)
    return [(skipped + chosen.start(1), skipped + chosen.end(1))] if chosen else []


def _random_values(word: str) -> list[tuple[int, int]]:
    """The most random of the values that the word could hold, if it is random enough."""
    starts = {0, *(end_of(pattern, word, 0) for pattern in _VALUE_STARTS)}
    tail = max(0, len(word) - 2 * _LONGEST_VALUE)
    ends = {found.start() for found in re.compile(_VALUE_ENDS).finditer(word, tail)}

    judged = [
        (randomness(value) - _bits_needed(value), start, end)
        for start in starts
        for end in ends
        if end - start <= _LONGEST_VALUE and _is_mixed(value := word[start:end])
    ]
    spare_bits, start, end = max(judged, default=(-1, 0, 0))
    return [(start, end)] if spare_bits >= 0 else []


def _bits_needed(value: str) -> int:
    """Short words, paths and the names of packages are far more common than passwords."""
    value = value.replace(_NEUTRAL, "")
    is_like_a_name = re.fullmatch(r"[a-z\d@]*[-_./][a-z\d_./@,-]*", value)
    return _ENOUGH_FOR_A_NAME if len(value) < 12 or is_like_a_name else _ENOUGH_FOR_A_VALUE


def _is_mixed(stretch: str) -> bool:
    """Whether it is long enough to judge, and is not all signs as a pattern may be."""
    stretch = stretch.replace(_NEUTRAL, "")
    return len(stretch) >= _SHORTEST_VALUE and sum(map(str.isalnum, stretch)) >= len(stretch) / 4


def _is_in_a_path(text: str, start: int, end: int, cwd: str) -> bool:
    """Whether the stretch is in the name of a file or folder that exists."""
    head = text[max(0, start - _LONGEST_PATH) : start + 1]
    name = re.split(r"""[/\\"'\n]""", text[end - 1 : end + _LONGEST_PATH].lstrip("/"))[0]
    tails = {name, re.split(r"[\s:;,)|&]", name)[0], name.partition(" ")[0].rstrip(".")}
    heads = {re.split(signs, head)[-1] for signs in (r"""[\s"'=<>(]""", r"""["'\n]""")}
    for path in {a + text[start + 1 : end - 1] + b for a in heads for b in tails}:
        # Asking after a Windows share would reach the network.
        is_local = not path.replace("\\", "/").startswith("//") and path.isprintable()
        path = os.path.expanduser(path) if path.startswith("~/") else path
        if is_local and os.path.lexists(os.path.join(cwd, path)):
            return True
    return False


def _without_plain_ends(word: str, start: int, end: int) -> tuple[int, int]:
    """All of the word, less an option's name, a host or the like before and after the stretch."""
    after_name = end_of(_NAME_BEFORE, word[: end - 4], 0)
    kept = word[: end_of(_WORDS_BEFORE, word[: max(start + 1, after_name)], after_name)]
    if randomness(kept.strip("\"'=:/")) > 0:  # a password can begin as a name does
        kept = word[: end_of("[\"']", word, 0)]
    host = r"(?:@[a-z][a-z.-]+(?:[:/][a-z\d/]+)?)?" if kept.endswith((":", "/")) else ""
    ending = re.search(host + r"""(?:"}+)?(?:["'][;.,]?)?$""", word[max(end - 3, len(word) - 80) :])
    return len(kept), len(word) - len(ending[0] if ending else "")
