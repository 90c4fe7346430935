"""Splits a shell line into the commands that it starts, for guards to look at.

It reads text and expands nothing, so a script, an alias, a variable or a glob gets past it. It
never fails on a line that a shell would refuse, and in doubt it names one command too many.
"""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_SHELLS = {"sh", "bash", "zsh", "dash", "ksh", "eval", "su", "ssh", "pwsh", "powershell"}
# Each has its own options, so any of their arguments may be the program that they start.
_WRAPPERS = {"sudo", "doas", "env", "command", "exec", "nohup", "nice", "time", "timeout", "xargs"}
_WRAPPERS |= {"find", "watch", "busybox", "docker", "kubectl", "stdbuf", "setsid"}
_MOST_WRAPPED = 200
_KEYWORDS = {"if", "then", "elif", "else", "while", "until", "do", "!", "{"}

_QUOTED = r"""\\(.)|"([^"\\]*(?:\\.[^"\\]*)*)"|'([^']*)'"""
_TOKEN = re.compile(
    rf"#[^\n]*|(?P<redirect>[\d&]?[<>]+[&|]?)|(?P<sign>[;&|()`\n])|(?:{_QUOTED}|[^\s;&|()`<>])+",
    re.DOTALL,
)
_HERE_DOCUMENT = re.compile(r"""(?ms)(?<!<)<<-?[ \t]*\\?(['"]?)(\w+)\1([^\n]*)\n(.*?)^\t*\2\r?$""")


class ShellCommand:
    """One program and its arguments, with their quotes taken off."""

    __slots__ = ("arguments", "program", "reads", "stdin", "writes")

    program: str
    """In lower case, without its folder or `.exe`. Empty if there are only redirections."""
    arguments: list[str]
    reads: list[str]
    """The files after `<`."""
    writes: list[str]
    """The files after `>` or `>>`."""
    stdin: str
    """The text of its here-document."""

    def __init__(self, words: list[str]) -> None:
        self.program, self.arguments, self.reads, self.writes, self.stdin = "", [], [], [], ""
        for word in words:
            self._add(word)

    def _add(self, word: str) -> None:
        if self.program:
            self.arguments.append(word)
        elif word not in _KEYWORDS and not re.match(r"\w+=", word):
            self.program = word.rpartition("/")[2].lower().removesuffix(".exe")

    def _redirect(self, sign: str, word: str) -> None:
        if sign == "<<<":
            self.stdin += word
        elif "<<" not in sign and not (sign.endswith("&") and re.fullmatch(r"\d+|-", word)):
            (self.writes if ">" in sign else self.reads).append(word)

    def __repr__(self) -> str:
        return f"ShellCommand({[self.program, *self.arguments]!r})"


def shell_commands(line: str) -> list[ShellCommand]:
    """Each command of a line, with those inside `sudo`, `sh -c`, `$(...)` and the like."""
    return list(_commands(line, set()))


def _commands(line: str, seen: set[str]) -> Iterator[ShellCommand]:
    if line in seen:
        return
    seen.add(line)
    plain, substitutions = _split(line)
    for text in substitutions:
        yield from _commands(text, seen)
    for outer in plain:
        for command in _unwrapped(outer):
            yield command
            for text in _scripts(command, plain) if command.program in _SHELLS else ():
                yield from _commands(text, seen)


def _unwrapped(command: ShellCommand) -> Iterator[ShellCommand]:
    yield command
    arguments = command.arguments if command.program in _WRAPPERS else []
    for start, word in enumerate(arguments[:_MOST_WRAPPED]):
        if not word.startswith("-"):
            inner = ShellCommand(arguments[start:])
            inner.stdin = command.stdin
            yield inner


def _scripts(shell: ShellCommand, line: list[ShellCommand]) -> list[str]:
    """What a shell may run: its arguments or, with none, whatever may be piped to it."""
    given = [word for word in shell.arguments if not word.startswith("-")]
    piped = [] if given else [text for one in line for text in (one.stdin, *one.arguments)]
    rest = shell.arguments[shell.arguments.index(given[0]) :] if given else []
    joined = [" ".join(rest), " ".join(rest[1:])]  # as eval and ssh take them
    return [text for text in (*given, *joined, shell.stdin, *piped) if re.search(r"[\s<>]", text)]


def _split(line: str) -> tuple[list[ShellCommand], list[str]]:
    """The simple commands, and the substitutions that stand inside double quotes."""
    commands, substitutions = [ShellCommand([])], []
    current, redirect = commands[0], ""
    outside: list[tuple[str, ShellCommand]] = []
    for token in _TOKEN.finditer(_HERE_DOCUMENT.sub(_as_one_word, line.replace("\\\n", ""))):
        text = token[0]
        if token["redirect"]:
            redirect = text
        elif outside and text == outside[-1][0]:
            current = outside.pop()[1]
        elif token["sign"]:
            if text in "(`":
                outside.append((")" if text == "(" else text, current))
            current, redirect = ShellCommand([]), ""
            commands.append(current)
        elif not text.startswith("#"):
            word = re.sub(_QUOTED, _unquoted, text, flags=re.DOTALL)
            current._redirect(redirect, word) if redirect else current._add(word)
            redirect = ""
            live = re.sub(_QUOTED, lambda part: part[2] or "", text, flags=re.DOTALL)
            substitutions += re.findall(r"(?s)(?<!\\)(?:\$\(|`).*", live)
    return [one for one in commands if one.program or one.writes or one.reads], substitutions


def _as_one_word(document: re.Match[str]) -> str:
    """An apostrophe in its text must not hide the commands after it."""
    body = re.sub(r"""['"`]""", "", document[4]).replace("$(", "(")
    return f" <<< '{body}' {document[3]}"


def _unquoted(part: re.Match[str]) -> str:
    return part[1] or part[3] or re.sub(r'\\(["\\$`])', r"\1", part[2] or "")
