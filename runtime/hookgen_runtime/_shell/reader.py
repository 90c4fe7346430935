"""What the readers of all shells share: a place in the text, pipes, and the limits.

A reader also marks spans of commands, which tell how far a `cd` or an assignment reaches:

    subshell  a `cd` ends with it            list  commands joined by `&&` and `||`
    maybe     it may not run                 and   what follows `&&`
    loop      it may run many times          or    what follows `||`
    later     a function's body, or a trap   then  the start of a branch, after its condition
    group     none of these                  elif, else  the start of another branch
"""

from __future__ import annotations

import re

from .command import ShellCommand, Stream
from .words import Substitution

MOST_NESTING = 40
MOST_READINGS = 16
_SPARE_CHARACTERS = 50_000
_BRANCHES = ("then", "elif", "else")
_PIPES = ("|", "|&")
# The kind of a block, by its shell and its closer.
_BLOCK_KINDS = {
    "posix": {")": "subshell", "": "subshell", "fi": "maybe", ";;": "maybe", "done": "loop"},
    "powershell": {"}": "maybe"},
}
# The kind of a stage, by its shell and how it starts.
_STAGE_STARTS = {
    "posix": r"[ \t]*(?:(?P<branch>then|else|elif)\s|(?P<head>(while|until|for|select)\s)"
    r"|(?P<later>function\s|[\w:.-]+ ?\( ?\)))",
    "powershell": r"(?i)[ \t]*(?:(?P<later>function\s)|"
    r"(?P<loop>(for|foreach|foreach-object|%|while|do) ?[({]))",
    "cmd": r"(?i)[ \t@]*(?:(?P<maybe>if\s)|(?P<loop>for\s))",
}
# Most lines have none of these, which spares them the compiling of those patterns.
_SIGNS_OF_A_KIND = ("(", "%", "if", "then", "else", "while", "until", "for", "select", "do", "func")


class PastLimits(Exception):
    pass


class Limits:
    """Keeps the time linear. Text that is read again is paid for; `with` is a level of nesting."""

    def __init__(self, line: str) -> None:
        self._depth, self._left = 0, MOST_READINGS * len(line) + _SPARE_CHARACTERS

    def spend(self, characters: int) -> None:
        self._left -= characters
        if self._left < 0 or self._depth > MOST_NESTING:
            raise PastLimits

    def __enter__(self) -> None:
        self._depth += 1
        self.spend(0)

    def __exit__(self, *_: object) -> None:
        self._depth -= 1


class Reader:
    shell: str

    def __init__(self, text: str, limits: Limits) -> None:
        limits.spend(len(text))
        self.text, self.at, self.limits = text.replace("\r\n", "\n"), 0, limits
        # Commands are listed as they begin, but one needs the output of those that end before it.
        self.begun: list[ShellCommand] = []
        self.ended: list[ShellCommand] = []
        has_kinds = any(map(text.lower().__contains__, _SIGNS_OF_A_KIND))
        self._stage_start = re.compile(_STAGE_STARTS[self.shell]) if has_kinds else None

    def stage(self, closer: str) -> tuple[list[ShellCommand], str]:
        """Reads one stage of a pipeline. Returns its commands, and the sign that ended it."""
        raise NotImplementedError

    def block(self, closer: str = "", *, is_whole_text: bool = False) -> list[ShellCommand]:
        """Reads up to the closer or the end. Returns the commands that share its stdin."""
        members: list[ShellCommand] = []
        pipe, sign, joiner = None, ";", ""
        block_start = list_start = len(self.ended)
        list_place = self.at
        with self.limits:
            while sign not in ("", closer):
                stage_start, place = len(self.ended), self.at
                stage, sign = self.stage(closer)
                self._mark_stage(stage_start, place, joiner, sign)
                if stage or sign != "\n":  # a list, too, may go on in the next line
                    joiner = sign if sign in ("&&", "||", *_PIPES) else ""
                if not joiner or sign in ("", closer):
                    self._mark_list(list_start, list_place, sign)
                    list_start, list_place = len(self.ended), self.at
                members += feed(stage, pipe)
                if stage or sign not in ("\n", "|"):  # a pipeline may go on in the next line
                    pipe = Stream(stage) if sign in ("|", "|&") else None
                elif sign == "|":
                    pipe = Stream(members[-1:])
        if not is_whole_text:
            self._mark(block_start, _BLOCK_KINDS.get(self.shell, {}).get(closer, "group"))
        return members

    def _mark_stage(self, start: int, place: int, joiner: str, sign: str) -> None:
        if (kind := self._kind_at(place)) not in ("", "head", *_BRANCHES):
            self._mark(start, kind)
        # What the head of a loop sets, as in `a | while read x`, must reach the loop's body.
        is_piped = kind != "head" and (joiner in _PIPES or sign in _PIPES)
        if is_piped and self.shell != "powershell":
            self._mark(start, "subshell")
        if joiner in ("&&", "||"):
            self._mark(start, "and" if joiner == "&&" else "or")

    def _mark_list(self, start: int, place: int, sign: str) -> None:
        self._mark(start, "list")
        if sign == "&" and self.shell != "cmd":
            self._mark(start, "subshell")
        if (kind := self._kind_at(place)) in _BRANCHES:
            self._mark(start, kind)

    def _kind_at(self, place: int) -> str:
        found = self._stage_start.match(self.text, place) if self._stage_start else None
        kind = (found and found.lastgroup) or ""
        return found[kind] if found and kind == "branch" else kind

    def _mark(self, start: int, kind: str) -> None:
        """Makes a span of the commands that have ended since `start`."""
        self.ended[start]._opens = (kind, *self.ended[start]._opens)
        self.ended[-1]._closes += 1

    def begin(self) -> ShellCommand:
        self.begun.append(ShellCommand([], shell=self.shell))
        return self.begun[-1]

    def end(self, command: ShellCommand, words: list[str]) -> list[ShellCommand]:
        if words:
            command._set_words(words)
        self.ended.append(command)
        return [command] if command.program or command._literal else []

    def substitution(self, start: int, sources: list[ShellCommand]) -> Substitution:
        word = Substitution(self.text[start : self.at])
        word.stream = Stream(sources)
        return word

    def peek(self, count: int = 1) -> str:
        return self.text[self.at : self.at + count]

    def next(self) -> str:
        char = self.peek()
        self.at += len(char)
        return char

    def take(self, *signs: str) -> str:
        """Passes the first of these that stands here."""
        if not self.text.startswith(signs, self.at):
            return ""
        sign = next(sign for sign in signs if self.text.startswith(sign, self.at))
        self.at += len(sign)
        return sign

    def until(self, stops: str) -> str:
        """Passes all before the next of these characters."""
        text, start, at, end = self.text, self.at, self.at, len(self.text)
        while at < end and text[at] not in stops:
            at += 1
        self.at = at
        return text[start:at]

    def through(self, closer: str) -> str:
        """Passes the next closer, and returns all before it."""
        start, end = self.at, self.text.find(closer, self.at)
        self.at = len(self.text) if end < 0 else end + len(closer)
        return self.text[start : self.at if end < 0 else end]

    def go_back(self, place: int) -> None:
        self.limits.spend(self.at - place)
        self.at = place


def feed(commands: list[ShellCommand], stream: Stream | None) -> list[ShellCommand]:
    """Gives the stream to those that have none of their own."""
    for command in commands:
        command._stream = command._stream or stream
    return commands


def redirect(command: ShellCommand, sign: str, target: str) -> None:
    if target and not (sign[-1] == "&" and (target == "-" or target.rstrip("-").isdigit())):
        for arrow, files, words in (
            ("<", command.reads, command._read_words),
            (">", command.writes, command._written_words),
        ):
            if arrow in sign:
                files.append(str(target))
                words.append(target)
