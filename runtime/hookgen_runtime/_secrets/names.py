"""Finds the names that sound like a secret's, and ranks them by how plainly they say it."""

from __future__ import annotations

import re

from .formats import places_of
from .values import REACH, has_long_run, pair_scores, words_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .formats import Spans

# Every secret-sounding name holds one of these.
STEMS = ("pass", "pw", "secret", "token", "key", "auth", "cred", "pat", "psk", "salt")
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789_-."
_PASSWORD = ("password", "passwd", "passphrase")
_TOKEN = ("secret", "token", "apikey", "accesskey", "secretkey", "privatekey", "authorization")
_SHORT = "pass pwd pw dbpass requirepass passcode auth credential cred"
_KEY_OF = "api access secret private account master signing encryption license auth client"
# With one of these before or after the word, the name is about a secret, or is no secret's.
_BEFORE = "public pub publishable idempotency continuation request hashed"
_AFTER = "id name file path dir url uri hash sha digest checksum fingerprint type length arn ref"
_FILE_ENDINGS = (".json", ".js", ".ts", ".py", ".md")
# These may follow the word and change nothing, as in DB_PASSWORD_PROD.
_SUFFIXES = "base prod production dev development staging qa live admin root"
_PLAIN_KEY = "cache primary foreign sort partition object data"


def named_values(text: str, lower: str) -> Spans:
    ranks: dict[str, str] = {}
    done = 0
    for at in sorted(at for stem in STEMS for at in places_of(lower, stem)):
        if at < done:
            continue
        done = at
        while done < len(lower) and lower[done] in _NAME_CHARACTERS:
            done += 1
        head = lower[max(0, done - 60) : done]
        start = done - len(head) + len(head.rstrip(_NAME_CHARACTERS))
        start += lower[start - 1 : start + 1] in ("\\n", "\\t")
        name, before = text[start:done], lower[max(0, start - 12) : start]
        if name.lower() == "key" and before.endswith(("api ", "access ", "secret ", "private ")):
            name = "api_key"
        if name == "PASS" and before.endswith("--- "):  # Go's report of a test
            continue
        if name not in ranks:
            ranks[name] = "" if name.endswith(_FILE_ENDINGS) else _rank(words_of(name))
        rank, rest = ranks[name], text[done : done + REACH]
        if rank and could_be_given(vague := _is_vague(name, rank, rest), rest):
            from .assignments import later_items, secret_after

            span = secret_after(text, done, name, rank, before, vague=vague)
            if span:
                kind = "password" if re.search("(?i)pass|pw", name) else "secret"
                spans = [span, *later_items(text, done, span)]
                done = spans[-1][1]
                yield from ((kind, *one) for one in spans)


def _rank(words: list[str]) -> str:
    """How plainly the name says "secret": password, token, hint, key, or "" for not at all."""
    for at in reversed(range(len(words))):
        word, last = words[at], set(words[at + 1 :]).issubset(_SUFFIXES.split())
        if word in ("token", "key") and at and words[at - 1] in ("page", "next"):
            return "token" if words[0] in ("fb", "facebook", "meta") else ""  # else a cursor
        if words[: at + 1][-3:] == ["public", "key", "token"]:  # names a .NET assembly's signer
            return ""
        if word in _AFTER.split() or (at and words[at - 1] in _BEFORE.split()):
            return ""
        if word.endswith(_PASSWORD) or words == ["secret"]:
            return "password" if last else "hint"
        if word.endswith(_TOKEN) or word in _SHORT.split():
            return "token" if last else "hint"
        if word == "key" and at and words[at - 1] in _KEY_OF.split():
            return "token" if last else "hint"
        if word[:-1].endswith(_PASSWORD + _TOKEN) or word in ("credentials", "creds"):
            return "hint"
        if word == "salt" and at and last:
            return "key"
        if word in ("key", "keys", "pat", "psk") and (last or len(words) > 2):
            return "" if at and words[at - 1] in _PLAIN_KEY.split() else "key"
    return ""


def _is_vague(name: str, rank: str, rest: str) -> bool:
    """Whether only a long, random value will do: the name is weak, or no sign follows it."""
    signed = rest.lstrip(" \t").startswith(tuple(":=>\"'`\\\x1b")) or name.startswith("--")
    return rank in ("key", "hint") or (rank == "token" and not signed)


def could_be_given(vague: bool, rest: str) -> bool:
    """Spares most source code the long pattern, since "key" and "pass" are everywhere."""
    words = rest.split(None, 2)[:2]
    is_generated = (len(word) >= 12 and sum(pair_scores(word[:50])) > -4 for word in words)
    return not vague or has_long_run(rest) or any(is_generated)
