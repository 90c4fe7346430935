"""Secrets that their own shape or their place gives away."""

from __future__ import annotations

import re

from .values import (
    JUDGED,
    TOKEN_CHARACTERS,
    is_like_a_password,
    is_random,
    is_stand_in,
    is_template,
    pair_scores,
    runs_in,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Spans = Iterator[tuple[str, int, int]]  # kind, start, end

# The kind, its prefixes, the fewest characters after one, and any others that a token may hold.
PROVIDERS = [
    ("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", 20, ""),
    ("GitLab token", "glpat- gldt- glrt- glptt- glcbt- gloas- glagent- GR1348941", 20, "."),
    ("Slack token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xoxc- xapp-", 16, ""),
    ("Stripe key", "sk_live_ sk_test_ rk_live_ rk_test_ whsec_", 16, "+/="),
    ("cloud access key", "AKIA ASIA LTAI", 16, ""),
    ("Google credential", "AIza GOCSPX- ya29. 1//0", 24, "."),
    ("model provider's key", "sk- hf_ gsk_ xai- pplx- r8_ nvapi- lsv2_ pcsk_ tvly-", 20, ""),
    ("package registry token", "npm_ pypi- rubygems_ dckr_pat_ AKCp CLOJARS_", 24, ""),
    ("hosting token", "dop_v1_ doo_v1_ dor_v1_ HRKU- nfp_ fo1_ sbp_ sb_secret_ dapi", 28, ""),
    ("hosting token", "ABSK fm2_ pscale_ pul- sha256~ tskey- atlasv1.", 28, "+/=."),
    ("secret store token", "hvs. hvb. dp.pt. dp.st. ops_eyJ AGE-SECRET-KEY-", 24, "+/=."),
    ("monitoring token", "glsa_ glc_ sntrys_ sntryu_ NRAK- dt0c01. squ_ sqp_", 24, "+/=."),
    ("mail service key", "SG. xkeysib-", 40, "."),
    ("shop token", "shpat_ shpca_ shppa_ shpss_ sq0atp- sq0csp-", 22, ""),
    ("service token", "ATATT lin_api_ ntn_ secret_ PMAK- figd_ sgp_ sk_ re_", 32, "="),
    ("Meta token", "EAAB EAAC EAAG EAAM", 96, ""),
]


def _has_parts(token: str) -> bool:
    """Without dots it is just JSON in base64, such as a source map."""
    return "." in token


def _is_cookie(cookies: str) -> bool:
    return any(len(one) > 20 and is_random(one.partition("=")[2]) for one in cookies.split())


def _is_generated(value: str) -> bool:
    is_placeholder = re.fullmatch(r"\W\W?[\w.-]+\W{0,2}", value)  # such as $PW or {pw}
    return sum(pair_scores(value)) >= (-4 if len(value) >= 12 else 2) and not is_placeholder


_WORD = r"""(?:\\*["'](?![\s,:\]}]))?((?<=["'])[^"'\\\n]+(?=\\*["'])|[^\s"'`\\]+)"""
_USER = r"""\\*["']?[^\s:"]{0,99}"""
_OPTIONS = r"[^\n;|&]{0,200}?\s"
_DASH_P = rf"-p(?!\d+:\d){_WORD}"  # mysql's password, and not docker's ports
# A password that nobody percent-encoded. It ends at the last @ before a host.
_SIGNS_IN_URL = (
    r"""://[\w.%+-]{0,99}:(?!\d{2,5}[/?])"""
    r"""((?:(?!://|\\+[nr]|"[,:\]}])\S){8,200})@(?=[\w\[$])"""
)
_BASE64 = r"[A-Za-z\d+/=]"
# The kind, what the text must hold, how the secret must look, and a pattern whose group it is.
PLACES = [
    ("password", ":// @", bool, r"""://[^\s:/@"'\\]{0,99}:(?!\d+[/?])([^\s/"'\\]{1,200})@"""),
    ("password", ":// @", is_random, r"://[\w.-]{1,99}:(?!\d+/)([\w+/=]{12,200})@"),
    ("password", ":// @", _is_generated, _SIGNS_IN_URL),
    ("password", "@tcp(", is_like_a_password, r"""\w:([^\s"]{1,200})@tcp\("""),
    ("password", "jdbc:oracle", bool, r"""jdbc:oracle:\w+:\w+/([^\s"]{1,200})@"""),
    ("token", ":// @", is_random, r"://([\w-]{20,200})(?::[\w-]{0,20})?@"),
    ("token", "bearer", is_like_a_password, r"(?i:bearer) +([\w.~+/=:|%-]*[\w=])"),
    ("cookie", "ookie:", _is_cookie, r"""ookie: ((?:[^\s"'\\]|(?<=;) )+)"""),
    ("password", "curl -u", bool, rf"curl{_OPTIONS}(?:-u|--user)[ =]?{_USER}:{_WORD}"),
    ("password", "mysql -p", bool, rf"(?<!lib/)mysql(?:dump|admin|sh)?(?= ){_OPTIONS}{_DASH_P}"),
    ("password", "mariadb -p", bool, rf"mariadb(?:-dump)?(?= ){_OPTIONS}{_DASH_P}"),
    ("password", "sshpass", bool, rf"sshpass\s-p ?{_WORD}"),
    ("password", "redis-cli", bool, rf"redis-cli{_OPTIONS}-a {_WORD}"),
    ("password", "login -p", is_like_a_password, rf"login{_OPTIONS}-p {_WORD}"),
    ("password", "identified", bool, rf"(?i:identified (?:with \w+ )?by) (?='){_WORD}"),
    ("password", "SecureString", bool, rf"""SecureString (?:-String )?(?=\\*["']){_WORD}"""),
    ("password", "auth=(", is_like_a_password, rf"auth=\([^,\n]{{1,60}}, ?(?=\W){_WORD}"),
    ("password", ":5432:", is_like_a_password, r""":5432:[\w*-]+:[\w*-]+:([^\s"'\\]+)"""),
    ("JSON web token", "eyJ", _has_parts, r"(eyJ[\w-]{10,}(?:\.+[\w-]{8,})*)"),
    ("webhook address", "hooks.slack", is_random, r"hooks\.slack\.com/[a-z]+/([\w/]{24,})"),
    ("webhook address", "/webhook", is_random, r"/webhook(?:s/\d+|b2)/([\w@/-]{30,})"),
    ("signed address", "sig=", is_random, r"[?&;]sig=([\w%+/=]{20,})"),
    ("signed address", "Signature=", is_random, r"[?&-]Signature=([\w%+/=~-]{20,})"),
    ("Telegram token", ":AA", is_random, r"(\d{8,12}:AA[\w-]{30,})"),
    ("Twilio key", "SK", is_random, r"(SK[\da-f]{32})\b"),
    ("client secret", "Q~", is_random, r"([\w~.]{3}\dQ~[\w~.-]{31,34})"),
    ("mail service key", "-us", is_random, r"([\da-f]{32}-us\d\d?)\b"),
    ("mail service key", "key-", is_random, r"(?<![_-])(key-[\da-f]{32})\b"),
    ("private key", "Private-Lines", bool, rf"Private-Lines: (\d+(?:[\s\\]+{_BASE64}{{8,}})+)"),
]  # fmt: skip
_KEY_MARK = r"-{4,5} ?(BEGIN|END) [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{0,5}"
# Lines of a key, each after whatever stands between two: a line number, quotes, a file's name.
_KEY_LINES = rf"(?s)(?:.{{1,120}}?{_BASE64}{{40,}})*"
_CUT_LINE = r"""(?:(?:\r?\n|\\n)[A-Za-z\d+/= ]*[A-Za-z\d+/=](?=\s*\Z|\\*"))?"""


def holds(text: str, clues: str) -> bool:
    """Whether the text holds the clue, or both of two."""
    first, _, second = clues.partition(" ")
    return first in text and second in text


def places_of(text: str, part: str) -> Iterator[int]:
    at = text.find(part)
    while at >= 0:
        yield at
        at = text.find(part, at + 1)


def provider_tokens(text: str) -> Spans:
    # A token has 20 characters or more, and little of a text is in such long words.
    long_words = b" ".join([word for word in runs_in(text, "+/=.~") if len(word) >= 20]).decode()
    for kind, prefixes, fewest, others in PROVIDERS if long_words else ():
        for prefix in filter(long_words.__contains__, prefixes.split()):
            end = 0
            for start in places_of(text, prefix):
                if start < end or not _starts_a_word(text[max(0, start - 7) : start]):
                    continue
                after = start + len(prefix)
                body = text[after : after + JUDGED]
                body = body[: len(body) - len(body.lstrip(TOKEN_CHARACTERS + others))]
                if len(body) >= fewest and is_random(body) and not is_stand_in(body):
                    end = end_of(rf"(?a)[\w{others}-]*(?<!\.)", text, after)
                    yield kind, start, end


def _starts_a_word(before: str) -> bool:
    """True too after an escape such as `\\n` or `%3D`, and after a terminal's colour code."""
    if before.endswith(("sha256=", "sha256-", "sha384-", "sha512-")):  # a digest, by chance
        return False
    if not (before[-1:].isalnum() and before[-1].isascii()):
        return True
    colour = before[-1] in "mK" and before[-2:-1] in tuple("[0123456789")
    return colour or before[-2:-1] == "\\" or before[-3:-2] == "%"


def in_known_places(text: str, lower: str) -> Spans:
    for kind, clues, looks_right, pattern in PLACES:
        if holds(lower if clues.islower() else text, clues):
            if looks_right is bool and pattern.endswith(_WORD):
                yield from _whole_words(text, pattern.removesuffix(_WORD))
            for found in re.finditer(pattern, text, re.ASCII):
                is_no_secret = is_template if looks_right is _is_generated else is_stand_in
                if looks_right(found[1]) and not is_no_secret(found[1].partition(" ")[0]):
                    yield kind, found.start(1), _end_in_single_quotes(text, found)


def _whole_words(text: str, command: str) -> Spans:
    for found in re.finditer(command, text, re.ASCII):
        from .shell_words import password_at

        if span := password_at(text, found.start(), found.end()):
            yield ("password", *span)


def _end_in_single_quotes(text: str, found: re.Match[str]) -> int:
    """In the shell's single quotes, a password goes on past a double quote or a backslash."""
    line = text[max(0, found.start(1) - 200) : found.start(1)].rpartition("\n")[2]
    may_be_json = '"' in line or len(line) == 200
    if may_be_json or not re.search(r"\s(?:-\w)?'(?:[\w.-]*:)?$", line):
        return found.end(1)
    return end_of(r"""(?:'\\''|'"'"'|[^'\s]){0,200}(?=')""", text, found.end(1))


def private_keys(text: str) -> Spans:
    """Whole keys, and what is left of one whose start or end was cut off."""
    marks = list(re.finditer(_KEY_MARK, text)) if holds(text, "PRIVATE KEY") else []
    end = 0
    for mark, following in zip(marks, [*marks[1:], None]):
        if mark[1] == "END":
            start = mark.start() - end_of(_KEY_LINES, text[end : mark.start()][::-1], 0)
            start, end = start + (text[start - 1 : start] == "\\"), mark.end()
        else:
            body = text[mark.end() : following.start() if following else len(text)]
            length = end_of(_KEY_LINES + _CUT_LINE, body, 0)
            start, end = mark.start(), mark.end() + length
            whole = len(body) - length < 400 if length else body.strip().isalnum()
            if following and following[1] == "END" and whole:
                end = following.end()
        if '"' in text[start:end]:  # Each line is a string, and their quotes must stay.
            lines = re.compile(rf"(?<!\\)(?:{_BASE64}{{16,}}|{_BASE64}{{2,15}}=)")
            yield from (("private key", *line.span()) for line in lines.finditer(text, start, end))
        elif (start, end) != mark.span():
            yield "private key", start, end


def end_of(pattern: str, text: str, start: int) -> int:
    found = re.compile(pattern).match(text, start)
    return found.end() if found else start
