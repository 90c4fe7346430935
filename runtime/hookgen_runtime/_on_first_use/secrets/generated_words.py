"""Finds words that look generated, wherever they stand. Only logs mask these.

A log can't know which option of which program takes a password, and a masked build number costs
it little. Each word is judged by its most random stretch, and the plain words at its ends stay.
"""

from __future__ import annotations

import os
import re

from .values import pair_scores

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .formats import Spans

_ENOUGH = 10  # the score from which a stretch counts as generated
_LONGEST_PATH = 400
# A double quote is part of a word only where it can't be JSON's. An escape is never split.
_WORD = (
    r"""\\+(?:[nrt]|u00[01][\da-f](?:\[[\d;]*m)?)|\x1b\[[\d;]*m"""
    r"""|((?:[^\s"\\\x1b]|\\+(?:u[\da-f]{4}|[^\s"\\nrtu])|(?:\\\\)+(?![nrt"\\])"""
    r"""|(?<=[^\s{\[,:=("\\])\\*"(?=[^\s,:\]})"\\]))+)|\\+"""
)
# These score as random text does: dates, formats, patterns, variables and other alphabets.
_NOTATION = (
    r"\d{4}-?\d\d-?\d\dT[\d:.]+Z?|(?:%[-+.\d]*[A-Za-z]{1,2}[-:/_,|T]?){2,}"
    r"|\[\^?(?:a-[zf]|A-[ZF]|0-9)+|\$\{?[A-Z][A-Z_\d]{2,}(?![a-z\d])|\\[bdswSW]|[^\0-\x7f]"
)
# A password that a person made to satisfy a policy, such as Summer2024!
_CHOSEN = r"(?=.*[a-z]{2})(?=.*[A-Z])(?=.*\d)(?=.*(?:[!#$%^&*]|@(?!\d+$)))[A-Za-z][\w!@#$%^&*]{7,}"
_PLAIN_START = (
    r"'?(?:--?[a-z][a-z-]+=|[A-Z][A-Z_]{2,}=|[a-z]{2,}://|(?:[~.]*/)?[a-z]{3,}(?:[./_:=?&-]|$))*'?"
)
_ABOUT_COMMITS = r"(?i)\b(?:git|gh|glab|jj|hg|github|commits?|sha\d*|rev|revision|ref)\b[^;|&\n]*$"


def generated_words(text: str, cwd: str) -> Spans:
    for match in re.finditer(_WORD, text):
        word = match[1] or ""
        if not _could_be_generated(word):
            continue
        stretches = [
            (start, end)
            for start, end in _random_stretches(word)
            if not _is_in_a_path(text, match.start() + start, match.start() + end, cwd)
        ]
        if stretches and _is_generated_without_commit_ids(text, match.start(), word):
            start, end = _without_plain_ends(word, stretches[0][0], stretches[-1][1])
            yield "generated word", match.start() + start, match.start() + end


def _could_be_generated(word: str) -> bool:
    is_one_case = word.isalpha() and (word[1:].islower() or word.isupper())
    return len(word) >= (14 if is_one_case else 8) and sum(map(str.isalnum, word)) >= 5


def _random_stretches(word: str) -> list[tuple[int, int]]:
    """Each stretch whose pairs add up to enough, found in one pass."""
    judged = re.sub(_NOTATION, lambda found: "_" * len(found[0]), word)
    stretches = []
    start, end, total, best = 0, 0, 0.0, 0.0
    for at, score in enumerate([*pair_scores(judged), float("-inf")]):
        total += score
        if total > best:
            best, end = total, at + 2
        if total <= 0 or total < best - _ENOUGH:
            if best >= _ENOUGH and _is_mixed(judged[start:end]):
                stretches.append((start, end))
            start, total, best = at + 1, 0.0, 0.0
    value = re.split("[=:]", judged.rstrip("';"))[-1].lstrip("'")
    if not stretches and re.fullmatch(_CHOSEN, value[:100]):
        return [(judged.rfind(value), judged.rfind(value) + len(value))]
    return stretches


def _is_mixed(stretch: str) -> bool:
    """Patterns and scripts are mostly signs, and abbreviations are short and of one case."""
    letters_and_digits = sum(map(str.isalnum, stretch))
    if any(map(str.isdigit, stretch)) or not (stretch.islower() or stretch.isupper()):
        return letters_and_digits >= max(5, 0.45 * len(stretch))
    return letters_and_digits >= max(9, 0.6 * len(stretch))


def _is_generated_without_commit_ids(text: str, at: int, word: str) -> bool:
    """A whole ID has the shape of some tokens, so it counts only after a word such as `git`."""
    before = text[max(0, at - 200) : at] + word[:200]
    about = re.search(_ABOUT_COMMITS, before.partition(word[-12:])[0])
    is_whole_allowed = about and not re.search("(?i)secret|token|auth|pass", about[0])
    lengths = r"[\da-f]{7,12}|[\da-f]{40}|[\da-f]{64}" if is_whole_allowed else r"[\da-f]{7,12}"
    rest = re.sub(rf"(?<![^'=:./@#^~(-])(?:{lengths})(?![^':./^~),;])", "_", word)
    return rest == word or bool(_random_stretches(rest))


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
    plain = re.match(_PLAIN_START, word[: start + 1] + "\0")
    ending = re.search(r"(?:@[a-z][a-z.-]+(?:[:/][a-z\d/]+)?|\.[a-z]{2,4})?(?:';?)?$", word[-80:])
    kept = len(ending[0]) if ending else 0
    return plain.end() if plain else 0, len(word) - kept if len(word) - kept >= end - 2 else len(
        word
    )
