"""What the readers of all shells share: a place in the text, pipes, and the limits."""

from __future__ import annotations

from .command import ShellCommand, Stream, Substitution

MOST_NESTING = 40
MOST_READINGS = 16
_SPARE_CHARACTERS = 50_000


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

    def stage(self, closer: str) -> tuple[list[ShellCommand], str]:
        """Reads one stage of a pipeline. Returns its commands, and the sign that ended it."""
        raise NotImplementedError

    def block(self, closer: str = "") -> list[ShellCommand]:
        """Reads up to the closer or the end. Returns the commands that share its stdin."""
        members: list[ShellCommand] = []
        pipe, sign = None, ";"
        with self.limits:
            while sign not in ("", closer):
                stage, sign = self.stage(closer)
                members += feed(stage, pipe)
                if stage or sign not in ("\n", "|"):  # a pipeline may go on in the next line
                    pipe = Stream(stage) if sign in ("|", "|&") else None
                elif sign == "|":
                    pipe = Stream(members[-1:])
        return members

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


def joined(parts: list[str]) -> str:
    """A word that is one substitution stays one."""
    parts = [part for part in parts if part]
    return parts[0] if len(parts) == 1 else "".join(parts)


def redirect(command: ShellCommand, sign: str, target: str) -> None:
    if target and not (sign[-1] == "&" and (target == "-" or target.rstrip("-").isdigit())):
        for arrow, files in (("<", command.reads), (">", command.writes)):
            if arrow in sign:
                files.append(str(target))
