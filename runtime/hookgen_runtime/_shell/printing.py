"""What a command prints, where the line itself says so."""

from __future__ import annotations

import re

from .command import ShellCommand
from .reader import Limits

# In doubt, a filter leaves its input as it is.
_FILTERS = {"cat", "tee", "envsubst", "sed", "tr", "grep", "head", "tail", "sort", "uniq", "pv"}
_FILTERS |= {"out-string", "tee-object"}
_ESCAPE = r"(?s)\\(x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{1,4}|U000[0-9a-fA-F]{5}|[0-7]{1,3}|.)"
_LETTERS = dict(zip("abefnrtv\\'\"", "\a\b\x1b\f\n\r\t\v\\'\""))


def printed_by(command: ShellCommand, limits: Limits) -> str:
    program, words = command.program, command._words
    if program == "echo" and command.shell == "posix":
        options = (word[:1] == "-" and not word[1:].strip("neE") for word in words)
        start = next((at for at, is_option in enumerate(options) if not is_option), len(words))
        text = " ".join(words[start:])
        # Even with no `-e`, the echo of dash and zsh takes `\n` for a line break.
        text = unescaped(text) if "e" in "".join(words[:start]) else text.replace("\\n", "\n")
        return text + "\n" * ("n" not in "".join(words[:start]))
    if program in ("echo", "write-output"):
        return (" " if program == "echo" else "\n").join(words) + "\n"
    if program == "printf" and (words := words[words[:1] == ["--"] :]):
        return _formatted(words[0], words[1:], limits)
    if program in ("which", "get-command") or (program == "command" and words[:1] == ["-v"]):
        return " ".join(words[-1:])
    if program == "base64" and words in (["-d"], ["-D"], ["--decode"]):
        return _decoded(command.stdin)
    return command.stdin if program in _FILTERS else command._literal


def _decoded(text: str) -> str:
    from binascii import a2b_base64

    try:
        return a2b_base64(text).decode("utf-8", "replace")
    except ValueError:
        return ""


def unescaped(text: str) -> str:
    """Reads the backslashes of `$'...'`, `echo -e` and `printf`."""
    return re.sub(_ESCAPE, _character, text) if "\\" in text else text


def _character(escape: re.Match[str]) -> str:
    code = escape[1]
    if code[0] in "01234567":
        return chr(int(code, 8))
    return chr(int(code[1:], 16)) if code[1:] else _LETTERS.get(code, escape[0])


def _formatted(form: str, values: list[str], limits: Limits) -> str:
    first, *fields = unescaped(form).replace("%%", "\0").split("%")
    parts = []
    for start in range(0, len(values), len(fields)) if fields and values else [0]:
        limits.spend(len(form))
        given = iter(values[start : start + len(fields)])
        parts.append(first)
        for field in (field.lstrip("-+ #.0123456789") for field in fields):
            value = next(given, "")
            parts += [unescaped(value) if field[:1] == "b" else value, field[1:]]
    return "".join(parts).replace("\0", "%")
