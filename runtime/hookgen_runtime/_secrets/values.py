"""Judges a value by its look: a stand-in, something that a person chose, or random."""

from __future__ import annotations

import re
from functools import cache
from operator import add

JUDGED = 100  # Only this much of a value is looked at, which keeps the time linear.
REACH = 160  # How far from a vague name its value may be.

# Each letter, then those that commonly follow it in the words of Python's standard library.
_FOLLOWERS = (
    "abcdgiklmnprstuvwy baeijlorsuy cacehiklorstu dadeilorsu eacdefgilmnopqrstvwxy faefilorsu "
    "gaehilnrsu haeiot iabcdefglmnoprstvxz keis ladefilostuy mabeimopsu nacdefgiklnostuv qu ze "
    "obcdfgiklmnoprstuvw paeiloprstuy racdegiklmnorstuy sacehilopstuy tacdehilmoprstuy vaei "
    "uabcefilmnprst waehior xcept ypst"
)
TOKEN_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
_RARE_SIGNS = "!#$%&*?@^~"
_MARKS = (
    "redacted example placeholder changeme change_me change-me ctrl+ shift+ xxxxx *** ... … "
    "${ {{ <% #{ (?: [^ a-z] a-za-z"  # templates and regular expressions
)
# These make a value a stand-in even with digits, as in "test-key-123".
_FAKE = "your my test fake dummy mock sample demo todo foo bar here invalid wrong replace oauth"
_ORDINARY = (
    "password passwort passwd pass pwd passphrase secret secrets token key apikey credentials "
    "null none nil undefined true false yes no on off empty required optional default auto env "
    "str string text bytes int bool boolean number value xxx xxxx hidden masked tbd unset user "
    "name postgres mysql root admin guest changeit the is be must not too auth authentication "
    "header incorrect missing expired changed updated accepted rejected failed unknown varchar "
    "confirm forgot reset change enter show hide new old current repeat "
    "hashed login plain basic enabled disabled latest"
)
# The word "password" in other languages, where it is ASCII. Catalogues give it to that very name.
_TRANSLATIONS = (
    "kennwort wachtwoord paswoord wagwoord passe senha contrasena contrasenya contrasinal clave "
    "pasahitza parola parole parool parol salasana adgangskode kodeord passord losenord lykilord "
    "heslo haslo geslo lozinka zaporka jelszo sifre slaptazodis fjalekalimi cyfrinair pasfhocal "
    "pasvorto sandi katalaluan laluan nenosiri nywila passwuert wachtwurd iphasiwedi tremen"
)
_CHOSEN = r"(?=.*[A-Za-z]{3})(?=.*[\d!@#])[A-Za-z\d][\w!@#$%^&*+/=-]{5,}"
_REFERENCE = (
    r"\$(?:\(|(?:env:)?[A-Z_\d]+\b|[a-z_][A-Za-z_]*\b|\d[a-z]?\$|argon|pbkdf)|\{[\w.()\[\]'!:]*\}"
    r"|<[\w .:/-]+>|\[[\w .:-]+\]$|%(?:[A-Za-z_]\w*%|\(\w+\)s|[a-z\d]$)|__\w+__$"
    r"|@\w+@$|ENC[\[(]|\\[\w{]"
    r"|(?:~|\.\.?)?/[a-z_.-]+(?:/|$)|[A-Z]:\\|[a-z+]+://|arn:|(?:pbkdf2_)?sha\d+[-:$]|pk_"
    r"|[~^>=v]*\d+\.\d+\.[\dx]+\b|\d{4}-\d\d-\d\d|[\w./-]+\.(?:pem|key|json|txt|p12|p8|zip)$"
    r"|<[a-z]+$|/(?:Users|Volumes)/|[~^]?\d\d?\.\d\d?$|(?:npm|workspace|catalog):"
)
# Each of these is a whole construct, which chance seldom spells.
_TEMPLATE = (
    r"\$\{(?:[A-Z_][A-Z_\d]+|[a-z_.]{2,})(?:[}:]|$)|^\$[A-Z][A-Z\d]+_[A-Z]{2}"
    r"|\{\{[\w.|]+\}\}|\{[a-z_.]{3,}(?:\}|[(\[].*\})"
    r"|^\$(?:\([a-z]{2,}(?:\)?$|[/_-])|\(<|(?:env:)?[A-Z_][A-Z_\d]+$|\{\w+\}$)|^<%.*%>$|^<[\w-]+>$"
    r"|^%[A-Za-z_]\w*%$|%\(\w+\)s|^[a-z]{3,}://|^arn:|^[A-Z]:\\|^(?:npm|workspace):"
    r"|(?:%[ds].?){3}"
    r"|^\$(?:\d[a-z]?\$|argon|pbkdf)|^ENC[\[(]|^pbkdf2_|^\{[A-Z]{3,}\d*\}|^sha\d+[:$]"  # hashes
    r"|\*{4}|(?i:abcdefgh|redacted)|\.{3}$|xxxxx|\\x[\da-f]{2}.*\\x|^[~^<>=]+\d+\.\d|^\d{4}-\d\d-"
    r"|\[[^\]]*(?:a-[zf]|A-[ZF]|0-9)|\\[wdsWS][+*]|^\^?\(\?(?::|P<|[aimsx]+\))"  # patterns
)


def words_of(name: str) -> list[str]:
    """The words of `snake_case`, `kebab-case` or `camelCase`, in lower case, without digits."""
    marked = (
        " " if not this.isalpha() else " " + this if last.islower() and this.isupper() else this
        for last, this in zip(" " + name, name)
    )
    return "".join(marked).lower().split()


@cache
def _common_pairs() -> set[str]:
    pairs = " ".join([group[0] + letter for group in _FOLLOWERS.split() for letter in group[1:]])
    return set(f"{pairs} {pairs.title()} {pairs.upper()}".split())


def runs_in(text: str, signs: str) -> list[bytes]:
    """Each unbroken run of a token's characters and these signs."""
    others = bytes(range(128)).translate(None, (TOKEN_CHARACTERS + signs).encode())
    blanks = bytes.maketrans(others, b" " * len(others))
    return text.encode("ascii", "replace").translate(blanks).split()


def is_random(value: str) -> bool:
    """Whether many neighbouring characters are pairs that words and identifiers seldom hold."""
    value = value[:JUDGED]
    if len(value) < (12 if value.isalpha() else 8) or " " in value or not value.isascii():
        return False
    parts = value.replace("_", "/").replace("-", "/").replace(".", "/").split("/")
    pairs = [pair for part in parts for pair in map(add, part, part[1:])]
    return len(pairs) - sum(map(_common_pairs().__contains__, pairs)) >= max(5, 0.42 * len(pairs))


def has_long_run(text: str) -> bool:
    """Whether it holds 16 letters in a row, or 12 characters of a token with a digit among them."""
    return any(
        len(run.translate(None, b"0123456789")) < len(run)
        or max(map(len, run.replace(b"_", b" ").split()), default=0) >= 16
        for run in runs_in(text, "+/")
        if len(run) >= 12
    )


def is_like_a_password(value: str) -> bool:
    """Whether it is random, or one word with digits or signs, such as `hunter2`."""
    return is_random(value) or bool(re.fullmatch(_CHOSEN, value[:JUDGED]))


def is_template(value: str) -> bool:
    """Whether it is a template, a reference, a hash or a pattern, however random it looks."""
    return bool(re.search(_TEMPLATE, value))


def is_stand_in(value: str) -> bool:
    """Whether it is a placeholder, a reference to a secret kept elsewhere, a hash or prose."""
    value = value[:JUDGED]
    lower = value.lower()
    # A generated value may by chance hold a mark such as "${", or begin as a reference does.
    has_signs = " " not in value and value.isascii() and any(map(value.__contains__, _RARE_SIGNS))
    if has_signs and sum(map(str.isalnum, value)) >= 5 and sum(pair_scores(value)) >= 8:
        return is_template(value)
    if any(map(lower.__contains__, _MARKS.split())) or not any(map(str.isalnum, value)):
        return True
    if re.match(_REFERENCE, value) or "abcdefgh" in lower or "00000000-0" in value:
        return True
    words, random = set(words_of(value)), is_random(value)
    if random and (len(value) >= 20 or max(map(len, words), default=0) < 4):
        return False
    if not random and not words.isdisjoint(_FAKE.split()):
        return True
    if " " in value and (not value.islower() or not lower.replace(" ", "").isalnum()):
        return True
    if not words.isdisjoint(_TRANSLATIONS.split()) and not re.search(r"[\d!@#]", value):
        return True
    plain = not (random or re.fullmatch(_CHOSEN, value))
    return plain and not (value.isascii() and words.isdisjoint(_ORDINARY.split()))


def _pair_score(first: str, second: str) -> float:
    """Roughly, in bits, how much likelier the pair is in generated text than in words or code."""
    if first.isalpha() and second.isalpha():
        return -2 if first + second in _common_pairs() else 2.5
    if first.isalnum() and second.isalnum():
        return -0.5 if first.isdigit() and second.isdigit() else 2.5
    if first in "_-./" or second in "_-./":
        return -0.5
    return 1.5 if first in _RARE_SIGNS or second in _RARE_SIGNS else 0.5


def pair_scores(value: str) -> list[float]:
    """A score for each two neighbours. Words add up to less than zero, generated text to more."""
    return list(map(_pair_score, value, value[1:]))
