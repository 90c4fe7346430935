"""Finds words that look generated, wherever they stand. Only logs mask these.

A log can't know which option of which program takes a password, and a masked build number costs
it little. Each word is judged by its most random stretch, and the plain words at its ends stay.
"""

from __future__ import annotations

import os
import re

from .formats import end_of
from .values import pair_scores

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .formats import Spans

_ENOUGH = 10  # the score from which a stretch counts as generated
_LONGEST_PATH = 400
# These score as random text does: dates, formats, patterns, variables, other alphabets, and
# names such as libxml2, E501 and jdbc.
_NOTATION = (
    r"\d{4}-?\d\d-?\d\dT[\d:.]+Z?|(?:%[-+.\d]*[A-Za-z]{1,2}[-:/_,|T]?){2,}"
    r"|\[\^?(?:a-[zf]|A-[ZF]|0-9)+|\$\{?[A-Z][A-Z_\d]{2,}(?![a-z\d])|\\[bdswSW]|[^\0-\x7f]"
    r"|(?<![^-/=_.])[a-z]{2,}\d{1,3}(?=[-/_.]|$)|(?:[A-Z]{1,3}\d{3,4}(?:,|$)){2,}"
    r"|(?<![A-Za-z\d])(?:jdbc|(?:my|p|postgre)?sql|https?|xml|html|json|pkg|cfg|tmp|src|db)\b"
)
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
            start, end = _without_plain_ends(word, stretches[0][0], stretches[-1][1])
            yield "generated word", at + start, at + end


def _blank(found: re.Match[str]) -> str:
    return "_" * len(found[0])


def _without_commit_ids(word: str, before: str) -> str:
    """A long ID has the shape of some tokens, so it counts only after a word such as `git`."""

    def blank_if_id(found: re.Match[str]) -> str:
        about = re.search(_ABOUT_COMMITS, before + word[max(0, found.start() - 99) : found.start()])
        is_about_commits = about and not re.search("(?i)secret|token|auth(?!or)|pass", about[0])
        return _blank(found) if len(found[0]) < 12 or is_about_commits else found[0]

    return re.sub(_COMMIT_ID, blank_if_id, word)


def _random_stretches(word: str) -> list[tuple[int, int]]:
    """Each stretch whose pairs add up to enough, found in one pass."""
    judged = re.sub(_NOTATION, _blank, word)
    scores = pair_scores(judged)
    stretches = [found.span() for found in re.finditer(_HEX, judged) if not found[0].isdigit()]
    start, end, total, best = 0, 0, 0.0, 0.0
    for at, score in enumerate([*scores, float("-inf")]):
        total += score
        if total > best:
            best, end = total, at + 2
        if total <= 0 or total < best - _ENOUGH:
            if best >= _ENOUGH and _is_mixed(judged[start:end]):
                stretches.append((start, end))
            start, total, best = at + 1, 0.0, 0.0
    if stretches:
        return sorted(stretches)
    # A word with no such stretch may still be irregular all through, or follow a policy.
    if len(word) >= 12 and sum(scores) >= _ENOUGH / 2 and _is_mixed(judged):
        return [(0, len(word))]
    chosen = re.search(_CHOSEN, judged[-100:])
    skipped = max(0, len(word) - 100)
    return [(skipped + chosen.start(1), skipped + chosen.end(1))] if chosen else []


def _is_mixed(stretch: str) -> bool:
    """Patterns and scripts are mostly signs, and abbreviations are short and of one case."""
    letters_and_digits = sum(map(str.isalnum, stretch))
    if any(map(str.isdigit, stretch)) or not (stretch.islower() or stretch.isupper()):
        return len(stretch) >= 7 and letters_and_digits >= max(5, 0.35 * len(stretch))
    return letters_and_digits >= max(9, 0.5 * len(stretch))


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
    host = r"(?:@[a-z][a-z.-]+(?:[:/][a-z\d/]+)?)?" if kept.endswith((":", "/")) else ""
    ending = re.search(host + r"""(?:"}+)?(?:["'][;.,]?)?$""", word[max(end - 3, len(word) - 80) :])
    return len(kept), len(word) - len(ending[0] if ending else "")
