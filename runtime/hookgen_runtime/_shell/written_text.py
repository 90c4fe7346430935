"""The text that a command puts into the files that it writes, as far as the line spells it out.

What only selects text is left out, such as the pattern of `sed`, and so are the names of files.
"""

from __future__ import annotations

import re

from .printing import printed_by
from .reader import Limits, PastLimits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .command import ShellCommand

_PASS_ON = ("sponge", "dd", "out-file", "set-content", "add-content", "new-item")
_MOST_STAGES = 20  # of a pipeline, that are followed back
_ADDRESS = r"(?:[\d$~+,!\s{};]|/(?:\\.|[^\\/\n])*/[IM]?)*"
_STRING = r'"((?:\\.|[^\\"])*)"'


def text_written_by(command: ShellCommand, stages: int = _MOST_STAGES) -> str:
    if command._group and stages:  # as in `{ echo a; echo b; } > file`
        return "\n".join(text_written_by(one, 0) for one in command._group if not one.writes)
    texts = (text for one in command._expanded for text in _texts(one, stages))
    return "\n".join(dict.fromkeys(filter(None, texts)))


def _texts(command: ShellCommand, stages: int) -> Iterator[str]:
    program = command.program
    if program in ("sed", "gsed"):
        for script in command.option_values("-e") or [*filter(None, command.operands())][:1]:
            yield from _added_by_sed(script)
    elif program == "perl":
        for code in command.option_values("-e", "-E", valued="-M -I"):
            for start in re.finditer(r"(?<![\w$@])s(?=[^\w\s])", code[:10_000]):
                yield _replacement(code, start.end())[0]
    elif program in ("awk", "gawk"):
        yield from map(_unescaped, re.findall(_STRING, "".join(command.operands("-F -v -f")[:1])))
    elif program in ("jq", "yq"):
        yield from command.operands()
    elif program in ("set-content", "add-content", "new-item"):
        has_path = command.has_option("-Path", "-LiteralPath")
        yield from command.option_values("-Value") or command.operands()[0 if has_path else 1 :]
    elif inner := [one for one in command._family[1:] if one.parent and not one.writes][:stages]:
        yield from (text_written_by(one, 0) for one in inner)  # as in `sudo echo a > file`
    # A filter that selects lines may be there to take that very text out.
    if program in ("grep", "egrep", "sed", "gsed"):
        return
    if command.piped_from and stages and (program in _PASS_ON or program in ("cat", "tee")):
        yield text_written_by(command.piped_from, stages - 1) or command.stdin
    elif program in _PASS_ON:
        yield command.stdin
    else:
        try:
            yield printed_by(command, Limits(" ".join(command._words)))
        except PastLimits:
            yield from command._words


def _added_by_sed(script: str) -> Iterator[str]:
    """The replacement of each `s`, and the text of each `a`, `i` and `c`."""
    address, at = re.compile(_ADDRESS), 0
    rest_of_line, rest_of_command = re.compile(r"(?s)(?:\\.|[^\\\n])*"), re.compile(r"[^;\n]*")

    def end_of(pattern: re.Pattern[str], start: int) -> int:
        found = pattern.match(script, start)
        return found.end() if found else start

    while (at := end_of(address, at)) < len(script):
        letter, at = script[at], at + 1
        if letter in "aic":
            start, at = at, end_of(rest_of_line, at)
            yield _unescaped(script[start:at].lstrip().removeprefix("\\"))
            continue
        if letter == "s":
            text, at = _replacement(script, at)
            yield text
        at = end_of(rest_of_command, at)


def _replacement(script: str, at: int) -> tuple[str, int]:
    """The second part of `/a/b/` or of Perl's `{a}{b}`, and the place after it."""
    closer = re.escape({"{": "}"}.get(script[at : at + 1], script[at : at + 1]) or "/")
    part = rf"((?:\\.|[^\\{closer}])*)"
    between = r"\s*\{" if script[at : at + 1] == "{" else ""
    found = re.compile(rf"(?s).{part}{closer}{between}{part}{closer}").match(script, at)
    return (_unescaped(found[2]), found.end()) if found else ("", len(script))


def _unescaped(text: str) -> str:
    return re.sub(r"(?s)\\(.)", lambda sign: {"n": "\n", "t": "\t"}.get(sign[1], sign[1]), text)
