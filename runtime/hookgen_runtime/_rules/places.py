"""Finds the line of a mistake in a rule file. The TOML parser keeps no line numbers."""

from __future__ import annotations

import re

_HEADER = r"""\s*\[+\s*["']?([^\]"'.]*)["']?[^\],]*\]+\s*(#.*)?"""


def _rule_of_each_line(lines: list[str]) -> list[str]:
    names = [""]
    for line in lines:
        header = re.fullmatch(_HEADER, line[:200])
        names.append(header[1].strip() if header else names[-1])
    return names[1:]


def line_of(source: bytes, rule: str, key: str = "") -> int | None:
    """The line of a rule's key, or else of the rule's header."""
    lines = source.decode("utf-8-sig", errors="replace").split("\n")
    own = [at for at, name in enumerate(_rule_of_each_line(lines)) if name == rule]
    keys = (key, key.partition(".")[0]) if key else ()  # `examples.write` is in `examples = ...`
    starts = (at for one in keys for at in own if lines[at].partition("=")[0].strip() == one)
    found = next(starts, own[0] if own else None)
    return None if found is None else found + 1


def toml_mistake(text: str, complaint: str) -> tuple[str, int | None]:
    """The parser's complaint with its rule and a fix, and its line."""
    lines = text.split("\n")
    place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", complaint)
    if not place:
        return f"it is not valid TOML: {complaint}.", None
    number = int(place[1] or len(lines))
    line, rule = lines[number - 1], _rule_of_each_line(lines[:number])[-1]
    if line.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        fix = "Resolve the merge conflict."
    elif "\r" in line.rstrip("\r"):
        fix = "Save it with LF or CRLF line endings."
    elif odd := re.search("[\xa0\u200b\u2018\u2019\u201c\u201d\ufeff]", line.partition("#")[0]):
        fix = f"The line has the character U+{ord(odd[0]):04X}. Type its spaces and quotes again."
    elif line.startswith("```"):
        fix = "Remove the lines of backquotes."
    elif "\\" in complaint:
        fix = "Put a regular expression or a Windows path in single quotes."
    elif "twice" in complaint or "overwrite" in complaint:
        fix = "Give each rule its own name, and write several values of a key as one list."
    else:
        fix = 'Write a rule as [name], followed by lines such as key = "text".'
    subject = f"the rule [{rule}]" if rule else "it"
    return f"{subject} is not valid TOML: {complaint[: place.start()]}. {fix}", number


def too_slow(rule: str) -> str:
    return (
        f"the rule [{rule}] did not finish. If it has a regular expression that repeats a repeat, "
        "as (a+)+ does, simplify that."
    )
