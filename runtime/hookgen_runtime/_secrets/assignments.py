"""Reads the value that is given to a name. The plainer the name, the less a value must prove."""

from __future__ import annotations

import re

from .formats import end_of
from .generated_values import generated_value
from .randomness import looks_generated
from .values import (
    JUDGED,
    REACH,
    has_long_run,
    is_like_a_password,
    is_random,
    is_stand_in,
    is_template,
    words_of,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_TYPES = ("Key", "Array", "String", "Str", "Bytes", "Token", "Secret", "Password", "Type")
_QUOTE = r"""\\{0,7}["'`]"""
_SPACE = r"(?:[ \t]|\\t|\\u001b\[[\d;]*[mK]|\x1b\[[\d;]*[mK]){0,60}"
_BREAK = r"(?:\r?\n|(?:\\{1,4}r)?\\{1,4}n)[ \t]{0,60}(?:\d{1,7}[\t:→-][ \t]{0,60})?"
_TYPE = r"(?:: ?[\w&'.|\[\]<>? ]{1,40}?| (?:As )?[sS]tring|\[\d*\])"
# What may stand between a name and its value. A backslash before a quote or an n is JSON's.
_GIVEN = (
    rf"(?P<closed>{_QUOTE})?(?:"
    # The value is a field of its own: <add key="NAME" value=, or name: NAME above value:
    rf"(?:[ ,]|{_BREAK}){{1,9}}(?:{_QUOTE})?[vV]alue(?:{_QUOTE})? ?[:=] ?"
    # An assignment, with a type or without.
    rf"|{_TYPE} = |\]?\*{{0,2}}{_SPACE}(?P<sign>=>|[:?]?=(?!=)|:(?!:)-?|<-)(?:\*\* )?"
    r"|(?P<tag>(?: [a-z:-]{1,30}=[^<>\n]{1,80})?>|</key>[^<]{0,60}<string>)"
    r"(?:\s{0,60}<!\[CDATA\[)?"
    # An argument, a default, or just the next word.
    rf"|(?P<loose>(?:,|\(|\)? (?:\|\||\?\?|or)|, default=)(?= {{0,30}}{_QUOTE})"
    r"|\s{1,9}\{\s{1,9}default +=|(?: is:?| +\|| --body)?(?=[ \t])))"
    # Then the value may be on the next line, in a call, in quotes, and after a header's scheme.
    rf"{_SPACE}(?P<below>(?:[|>(\[\\]-?)?{_BREAK}(?:- )?)?"
    r"(?:(?P<call>[\w.\[\]:]{1,30}[(\[](?:default=)?|\[)?"
    rf"[bru@]?(?P<quote>{_QUOTE})(?:(?P=quote){{2}})?)?"
    r"(?P<scheme>(?i:bearer|basic|token|bot|apikey) (?=[\w+/]))?"
)
# The next item of a list, after a comma or in YAML's block form.
_NEXT_ITEM = (
    rf"(?:{_QUOTE})?(?:,(?:{_BREAK}| ?)(?={_QUOTE})|{_BREAK}- )(?:{_QUOTE})?"
    r"""([^\s"'`\\,]{12,300})(?=[\s,]|\\+[rn]|\\*["'`](?![:\w])|\Z)"""
)
_ENDS_A_SETTING = r"""(?!(?:[\s\d\\:→-]|(?<=\\)[rnt])*[)}])(?: +#|\\+[rn]|[\r\n]|\\*"|\Z)"""
_PATTERN = r"""[^\s"']*(?:\([^\s)]*\||\[[^\s\]]*\][+*])"""  # (a|b) or [ab]+
_DOTTED_NAME = r"(?:[a-z\d_-]{1,5}[./]){3,}[a-z\d]{1,5}"  # such as btn.ok.lbl.v2
_WIDE = r"""(?:(?![;&,][\w -]{1,30}=|</|\]\]>)[^\s"'`\\\x1b])"""
_NARROW = r"""[^\s"'`\\\x1b,;&<>(){}\[\]]"""


def secret_after(
    text: str, at: int, name: str, rank: str, before: str, *, vague: bool
) -> tuple[int, int] | None:
    given = re.compile(_GIVEN).match(text, at)
    is_bare = not (given and given["quote"])
    if "." in name and is_bare and _follows_code(text, at - len(name)):
        return None
    if not given and text.startswith("==", at):  # a comparison, or a value that begins with =
        end = generated_value(text, at - len(name), at + 1, None, is_vague=vague)
        return (at + 1, end) if end else None
    if not given or (given[0] == ":" and "." in name):  # as after a file's name, from grep
        return None
    is_raw = given["quote"] and given[0].endswith("r" + given["quote"])
    if is_raw and re.match(_PATTERN, text[given.end() : given.end() + JUDGED]):
        return None
    whole = _generated_after(text, at - len(name), given, vague=vague)
    if whole:
        return whole
    start, quote, option = given.end(), given["quote"], name.startswith("--")
    # NAME=value, --name=value and ?name=value are not code, so a bare word there is a literal.
    setting = given[0] == "=" and (name.isupper() or option or before.endswith((";", "?", "&")))
    wide = setting and not before.endswith(("?", "&"))
    end = _quoted_end(text, start, quote) if quote else _bare_end(text, start, wide, given)
    value, after = text[start : min(end, start + JUDGED)], text[end : end + 80]
    if not value or (not (quote or setting) and value.endswith(_TYPES)):
        return None
    if given["tag"] and len(value) < JUDGED and not after.lstrip().startswith(("</", "]]>")):
        return None
    direct = given["loose"] is None and not given["call"] and not given["below"]
    literal = direct and bool(quote or setting or given["tag"]) and not before[:-1].endswith("? ")
    header = name.lower().endswith("authorization") and given["scheme"] and given["sign"]
    if vague:
        is_just_key = rank == "key" and len(words_of(name)) == 1
        digest = is_just_key and not value[-32:].lower().strip("0123456789abcdef-")
        found = has_long_run(value[: max(0, at + REACH - start)]) and is_random(value)
        fills_its_place = quote or setting or after.removeprefix(".")[:1] in "\r\n\\"
        if not (found or is_just_key) and given["loose"] is None and fills_its_place:
            whole_value = value + "." * after.startswith(".")  # a full stop was left out of it
            found = looks_generated(whole_value) and not is_template(value)
            found = found and not re.fullmatch(_DOTTED_NAME, value)
        is_plainly_given = direct or bool(quote) or given[0].endswith("- ")
        found &= "\\" not in value and (rank == "token" or (not digest and is_plainly_given))
    elif header or (literal and (rank == "password" or (setting and name.lower() != "auth"))):
        found = not (value.isdigit() and len(value) < 4)
    elif rank == "password" and given[0] in (": ", "=") and re.fullmatch("[a-z]{6,}", value):
        # A word that ends its line is YAML's or a .properties file's, unless a bracket closes next.
        found = is_random(value) or bool(re.match(_ENDS_A_SETTING, after))
    elif direct and value.lstrip("-").isdigit():
        # After a type, a number is an option's or an error's code.
        is_typed = given[0].startswith(":") and " = " in given[0]
        found = len(value) > 4 and (rank == "password" or name == "token") and not is_typed
    elif literal or option or (rank == "password" and (direct or _introduces(text, at, name))):
        variable = "_" in value or value.lower().rstrip("0123456789") in name.lower()
        found = is_random(value) or (is_like_a_password(value) and (bool(quote) or not variable))
        found = found or looks_generated(value, 12)
    else:
        found = has_long_run(value) and is_random(value)
    if not found or (is_stand_in(value) and not (header and set(value) == {"x"})):
        return None
    return start, end if quote or len(value) < JUDGED else end_of(_NARROW + "*", text, end)


def later_items(text: str, name_end: int, first: tuple[int, int]) -> Iterator[tuple[int, int]]:
    """The other random values of a list whose first item is a secret."""
    end, opening = first[1], text[name_end : first[0]]
    if "[" not in opening and "- " not in opening:
        return
    while (item := re.compile(_NEXT_ITEM).match(text, end)) and is_random(item[1]):
        if is_stand_in(item[1]) or item[1].endswith(":") or re.match(r"[A-Z_]{3,}=", item[1]):
            return
        yield item.span(1)
        end = item.end()


def _follows_code(text: str, start: int) -> bool:
    """Whether `a.b=c` here is a statement, as in minified JavaScript, and not a property."""
    return bool(re.search(r"(?:[;)}]|&&|\|\||\breturn )\Z", text[max(0, start - 8) : start]))


def _generated_after(
    text: str, name_start: int, given: re.Match[str], *, vague: bool
) -> tuple[int, int] | None:
    """A generated value may itself begin like a call, a quote or the rest of `=>`."""
    readings = []
    if given["quote"]:
        readings.append((given.end(), given["quote"]))
    if given["sign"] and not given["closed"] and not (given["below"] and given["quote"]):
        sign = re.compile(r"(?:=> |:= |:-|: &\w+ |[=:]) *").match(text, given.start("sign"))
        readings.append(
            (sign.end() if sign and not (given["below"] or given["scheme"]) else given.end(), None)
        )
    elif given["tag"] and given["quote"]:
        readings.append((given.end("tag"), None))
    elif given["loose"] == "":  # the next word, as after an option or in netrc
        readings.append((given.end("loose") + 1, None))
        vague = vague or not (given["quote"] or text.startswith("--", name_start))
    elif not given["quote"] and given["loose"] is None:
        readings.append((given.end(), None))
    for start, quote in readings:
        end = generated_value(text, name_start, start, quote, is_vague=vague)
        if end:
            return start, end
    return None


def _introduces(text: str, at: int, name: str) -> bool:
    """Whether the word "password" stands before one, as in netrc, SQL or a sentence."""
    follows = text.startswith((" '", " is "), at) or "login " in text[max(0, at - 100) : at]
    return name.lower() == "password" and follows


def _quoted_end(text: str, start: int, quote: str) -> int:
    """Where the string ends, or `start` if the quote rather closed one, as in `"Password: "`."""
    body = rf"""(?:(?!{re.escape(quote)}|"\s{{0,9}}[,:\]}}])(?:\\\\\\"|\\.|[^\\\r\n]))*"""
    end = end_of(body, text, start)
    value = text[start : min(end, start + JUDGED)]
    doubtful = value[:1] in " \t,:;)]}+.%" or not text.startswith(quote, end)
    code = not is_random(value) or value.islower() or "(" in value or value.isdigit()
    return start if doubtful and code else end


def _bare_end(text: str, start: int, wide: bool, given: re.Match[str]) -> int:
    """Signs belong to a value in a setting, or if it fills its line. Else they are code's."""
    end = end_of(f"{_WIDE}{{0,{JUDGED}}}", text, start)
    value, after, trailing = text[start:end], text[end : end + 2], ",;)}"
    called = re.match(r"[*&!(\[{]*[a-zA-Z_$][\w.]*(?=[(\[])", value)
    code = value.endswith(tuple("()[],;")) or value.islower()
    if called and not is_random(called[0]) and (code or not is_random(value)):
        return start
    last = after[:1] in "\r\n" or after in ("\\n", "\\r", "</")
    if not wide and (not last or given["closed"] or value.endswith(tuple(",;)]}:{."))):
        end, trailing = end_of(f"{_NARROW}{{0,{JUDGED}}}", text, start), ".:"
        if text.startswith(("(", "["), end):
            return start
    return end if end - start == JUDGED else start + len(text[start:end].rstrip(trailing))
