"""Reads the syntax of cmd.exe."""

from __future__ import annotations

from .command import ShellCommand
from .reader import Reader, redirect

_BLANKS = (" ", "\t", "\r", "^\n")


class CmdReader(Reader):
    shell = "cmd"

    def stage(self, closer: str) -> tuple[list[ShellCommand], str]:
        command = self.begin()
        words: list[str] = []
        group: list[ShellCommand] = []
        while self._skip_blanks(*(() if words else "@,;=")):
            if sign := self.take("&&", "||", "&", "|", "\n", closer):
                break
            if self.peek().isdigit() and self.peek(2)[1:] in ("<", ">"):
                self.next()
            elif sign := self.take(">>", ">&", ">", "<&", "<"):
                redirect(command, sign, self._word(closer))
            elif words:
                words.append(self._word(closer))
            elif self.take("("):
                group += self.block(")")
            elif self.take("::"):
                self.until("\n")
            else:
                words = self._start(closer)
        else:
            sign = ""
        return group + self.end(command, words), sign

    def _start(self, closer: str) -> list[str]:
        """The first word of a command, or nothing if a keyword's clause stood here."""
        is_path = self.peek() in "./" or self.peek(3)[1:] == ":/"
        word = self._word(closer + ("" if is_path else "/(,;="))  # as in `rd/s/q`
        keyword = word.lower()
        if keyword == "rem":
            self.until("\n")
        elif keyword == "if":
            while (test := self._word("=").lower()) in ("/i", "not"):
                pass
            if test not in ("exist", "defined", "errorlevel") and self._skip_blanks():
                _operator = self.take("==") or self._word("")
            self._word("")
        elif keyword == "for":
            self.until("(\n")
            items = self.until(")\n").strip("( ")
            if items[:1] in ("'", "`"):  # `for /f` runs this
                inner = CmdReader(items.strip("'`").replace("^", ""), self.limits)
                inner.begun, inner.ended = self.begun, self.ended
                inner.block()
            self.take(")")
        elif keyword.startswith("echo."):
            return ["echo", word[5:]]
        elif keyword not in ("do", "else"):
            return [word]
        return []

    def _skip_blanks(self, *more: str) -> bool:
        while self.take(*_BLANKS, *more):
            pass
        return self.at < len(self.text)

    def _word(self, more_ends: str) -> str:
        self._skip_blanks()
        ends = ' \t\r\n&|<>"^' + more_ends
        parts = [self.until(ends)]
        while sign := self.take('"', "^\n", "^"):
            if sign == '"':
                parts.append(self.until('"\n'))
                self.take('"')
            elif sign == "^":
                parts.append(self.next())
            parts.append(self.until(ends))
        return "".join(parts)
