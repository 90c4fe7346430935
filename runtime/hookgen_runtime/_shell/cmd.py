"""Reads the syntax of cmd.exe."""

from __future__ import annotations

import re

from .command import ShellCommand
from .reader import Limits, Reader, redirect
from .words import Quoted, joined, variable, without_start

_BLANKS = (" ", "\t", "\r", "^\n")
# `%a%` and `!a!`, then those that aren't followed: `%a:b=c%`, and `%%i` or `%~dp0`.
_VARIABLE = r"(%\w+%|!\w+!|%\w+:[^%]*%|%%?~?[A-Za-z]\w*)"


class CmdReader(Reader):
    shell = "cmd"

    def __init__(self, text: str, limits: Limits) -> None:
        super().__init__(text, limits)
        self._just_set: set[str] = set()  # cmd expands a whole line before it runs any of it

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
        if words[1:] and words[0].lower() == "set":
            self._assign(command, words[1:])
        if sign == "\n" and not closer:
            self._just_set.clear()
        return group + self.end(command, words), sign

    def _assign(self, command: ShellCommand, words: list[str]) -> None:
        is_computed = words[0].lower() in ("/a", "/p")
        text = joined([part for word in words[is_computed:] for part in (" ", word)][1:])
        name, sign, _ = text.partition("=")
        if sign:
            value = without_start(text, len(name) + 1)
            name = f"env:{name.lower().rstrip('+-*/ ')}"
            command._sets = [(name, [value] if value and not is_computed else None)]
            self._just_set.add(name)

    def _with_variables(self, text: str) -> str:
        if "%" not in text and "!" not in text:
            return Quoted(text) if "$" in text else text
        pieces: list[str] = []
        for at, part in enumerate(re.split(_VARIABLE, text)):
            if at % 2:
                is_plain = part[-1] == part[0] and ":" not in part
                use = variable(part, f"env:{part[1:-1].lower()}" if is_plain else "")
                use.may_be_stale = part[0] == "!" or use.name in self._just_set
                pieces.append(use)
            else:
                pieces.append(Quoted(part))
        return joined(pieces)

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
        return self._with_variables("".join(parts))
