"""Reads the syntax of sh and bash."""

from __future__ import annotations

import re

from .command import KEYWORDS, ShellCommand, Stream
from .reader import Limits, Reader, feed, redirect
from .words import Array, Quoted, Substitution, Variable, joined, quoted, variable

_BLANKS = (" ", "\t", "\r", "\\\n")
_WORD_ENDS = " \t\r\n;&|()<>"
_REDIRECTIONS = ("&>>", "&>", "<<<", "<<-", "<<", "<>", "<&", ">>", ">&", ">|", "<", ">")
_SIGNS = (";;&", ";;", ";&", ";", "&&", "&", "||", "|&", "|", "\n", ")")
_CLOSERS = {"{": "}", "if": "fi", "do": "done"}
_RESERVED = {*KEYWORDS, *_CLOSERS.values(), "case", "esac", "function", "coproc", "[["}
_NAME = r"[A-Za-z_]\w*|[\d@*#?!-]|"
_IN_BRACES = r"(?s)\$\{([A-Za-z_]\w*)(?:(:?[-=?])(.*))?\}"


class PosixReader(Reader):
    shell = "posix"

    def __init__(self, text: str, limits: Limits) -> None:
        super().__init__(text, limits)
        self._documents: list[tuple[Stream, str, bool, bool]] = []  # they start in the next line

    def stage(self, closer: str) -> tuple[list[ShellCommand], str]:
        command = self.begin()
        words: list[str] = []
        group: list[ShellCommand] = []
        while self._skip_blanks():
            start = self.at
            if self.peek(2) not in ("<(", ">(") and (sign := self.take(*_REDIRECTIONS)):
                self._redirection(command, sign)
            elif sign := self._sign():
                if sign in (";;&", ";;", ";&") and closer == ";;":
                    sign = closer
                break
            elif self.take("("):
                if self._skip_blanks() and self.take(")"):
                    words = []  # they were a function's name
                elif not self._arithmetic(start + 1):
                    group += self.block(")")
            else:
                word = self._word(is_first=not words)
                written = self.text[start : self.at]
                if written in _RESERVED and _allows_reserved(words, written):
                    if written == closer or (written, closer) == ("esac", ";;"):
                        self.at, sign = start if written == "esac" else self.at, closer
                        break
                    command._keyword = written
                    group += self._compound(written, words)
                elif not (self.peek() in ("<", ">") and _is_descriptor(written)):
                    words.append(word)
        else:
            sign = ""
        command._group = group
        return feed(group, command._stream) + self.end(command, words), sign

    def _skip_blanks(self) -> bool:
        """Passes a comment too. Returns whether any text is left."""
        while self.take(*_BLANKS):
            pass
        if self.peek() == "#":
            self.until("\n")
        return self.at < len(self.text)

    def _sign(self) -> str:
        sign = self.take(*_SIGNS)
        if sign == "\n":
            documents, self._documents = self._documents, []
            for document in documents:
                self._here_document(*document)
        return sign

    def _compound(self, keyword: str, words: list[str]) -> list[ShellCommand]:
        """Reads what a reserved word opens."""
        if keyword in _CLOSERS:
            if words[:1] != ["for"]:
                words.clear()
            return self.block(_CLOSERS[keyword])
        if keyword == "case":
            return self._case()
        if keyword == "function" and self._skip_blanks():
            self._word()
        elif keyword == "coproc":
            words.append(keyword)
        elif keyword == "[[":  # in it, `<`, `&&` and brackets are a test's operators
            words[:] = [keyword]
            while words[-1] != "]]" and self._skip_blanks() and self.peek() != ";":
                if self.peek() == "\n" and words[-1] not in ("[[", "&&", "||", "("):
                    break
                words.append(self._word() or self._sign() or self.take("(", "<", ">"))
                if words[-1] == "\n":
                    words.pop()
        return []

    def _case(self) -> list[ShellCommand]:
        members: list[ShellCommand] = []
        while self._skip_blanks():
            start = self.at
            self._word()
            if self.text[start : self.at] == "esac":
                break
            if self.at == start and (self._sign() or self.next()) == ")":
                members += self.block(";;")
        return members

    def _redirection(self, command: ShellCommand, sign: str) -> None:
        self._skip_blanks()
        start, target = self.at, self._word()
        if sign == "<<<":
            command._stream = command._document = Stream([], target)
        elif sign.startswith("<<"):
            command._stream = command._document = Stream([], "")
            expands = not any(quote in self.text[start : self.at] for quote in "'\"\\")
            self._documents.append((command._stream, target, sign == "<<-", expands))
        elif isinstance(target, Substitution) and target.startswith("<("):
            command._stream = target.stream
        else:
            redirect(command, sign, target)

    def _here_document(self, stream: Stream, end: str, drops_tabs: bool, expands: bool) -> None:
        start, lines, is_continued = self.at, [], False
        while self.at < len(self.text):
            place, line = self.at, self.through("\n")
            line = line.lstrip("\t") if drops_tabs else line
            if line == end and not is_continued:
                break
            if line.startswith(f"{end})"):  # bash lets `$(` close here
                self.go_back(self.text.index(")", place))
                break
            lines.append(f"{line}\n")
            is_continued = expands and (len(line) - len(line.rstrip("\\"))) % 2 == 1
        else:
            self.go_back(start)  # it never ends, so perhaps `<<` meant something else
        body = "".join(lines)
        stream.text = self._reader_of(body)._expanded("") if expands else Quoted(body)

    def _reader_of(self, text: str) -> PosixReader:
        reader = PosixReader(text, self.limits)
        reader.begun, reader.ended = self.begun, self.ended
        return reader

    def _word(self, is_first: bool = False) -> str:
        start, parts = self.at, []
        while True:
            parts.append(self.until(_WORD_ENDS + "\\'\"$`"))
            place, last = self.at, parts[-1][-1:]
            if self.take("<(", ">("):
                parts.append(self._substituted(place, ")"))
            elif self.peek() == "(" and last == "=":
                parts.append(self._array())
            elif self.peek() == "(" and last and last in "@!?*+" and not is_first:
                self._balanced(self.next(), ")", has_words=True)  # a pattern such as `!(a|b)`
                parts.append(self.text[place : self.at])
            elif self.peek() in _WORD_ENDS:
                break
            else:
                parts.append(self._quoted())
        word = joined(parts)
        if isinstance(word, Substitution):
            word.is_argument = self.text[start] != "`"
        return word

    def _array(self) -> Array:
        start, items = self.at, []
        self.next()
        with self.limits:
            while self._skip_blanks() and self.peek() not in ";&|()<>[":
                if not self.take("\n"):
                    items.append(self._word())
        if not (is_plain := self.take(")")):
            self._balanced("(", ")", has_words=True)
        array = Array(self.text[start : self.at])
        array.items = items if is_plain else None
        return array

    def _quoted(self) -> str:
        """Reads the part of a word that starts with a quote, a backslash or a dollar."""
        if self.take("\\"):
            return Quoted(self.next().strip("\n"))
        if self.take("$'"):
            from .printing import unescaped

            return Quoted(unescaped(self._escaped_through("'")))
        if not (quote := self.take("'", '"', '$"')):
            return self._expansion(is_quoted=False)
        start = self.at
        text = Quoted(self.until("'")) if quote == "'" else self._expanded('"')
        if self.next():
            return text
        self.go_back(start)  # a quote that never closes must not hide the rest
        return quote

    def _escaped_through(self, closer: str) -> str:
        parts = [self.until(closer + "\\")]
        while self.next() == "\\":
            parts += ["\\", self.next(), self.until(closer + "\\")]
        return "".join(parts)

    def _expanded(self, closer: str) -> str:
        """Reads the inside of double quotes or, with no closer, of a here-document."""
        parts = [self.until(closer + "\\$`")]
        while self.peek() not in ("", closer):
            if not self.take("\\"):
                parts.append(self._expansion(is_quoted=True))
            elif not self.take("\n"):
                parts.append(self.take("\\", "$", "`", closer) or "\\")
            parts.append(self.until(closer + "\\$`"))
        return quoted(parts)

    def _expansion(self, is_quoted: bool) -> str:
        start = self.at
        sign = self.take("`", "$(", "${ ", "${", "$$", "$")
        if sign == "`":
            parts = self._escaped_through("`").split("\\\\")
            for char in '`$"' if is_quoted else "`$":
                parts = [part.replace(f"\\{char}", char) for part in parts]
            return self.substitution(start, self._reader_of("\\".join(parts)).block())
        if sign == "${ " or (sign == "$(" and not self._arithmetic(self.at)):
            return self._substituted(start, ")" if sign == "$(" else "}")
        if sign == "${":
            self._balanced("", "}", is_quoted)
        elif sign == "$" and (name := re.compile(_NAME).match(self.text, self.at)):
            self.at = name.end()
        text = self.text[start : self.at]
        return text if text == "$" else _variable(text, is_quoted)

    def _substituted(self, start: int, closer: str) -> Substitution:
        waiting, self._documents = self._documents, []
        word = self.substitution(start, self.block(closer))
        waiting += self._documents
        self._documents = waiting
        return word

    def _arithmetic(self, start: int) -> bool:
        """Passes the rest of `((1 << 2))`, but not of `((a); b)`."""
        if self.at == start and self.take("("):
            self._balanced("(", ")")
            if self.take(")"):
                return True
            self.go_back(start)
        return False

    def _balanced(
        self, opener: str, closer: str, is_quoted: bool = False, has_words: bool = False
    ) -> None:
        """Passes text that holds no commands, except in its substitutions."""
        depth = 1
        with self.limits:
            while depth and self.at < len(self.text):
                self.until(opener + closer + "\\'\"$`#<")
                if sign := self.take(closer, opener):
                    depth += 1 if sign == opener else -1
                elif has_words and self.peek() == "#" and self.text[self.at - 1] in " \t\n":
                    self.until("\n")
                elif is_quoted and self.take("'"):  # here they don't stop a substitution
                    self.until("'$`}")
                    self.take("'")
                elif has_words and self.take("<("):
                    self._substituted(self.at, ")")
                elif self.peek() and not self.take("#", "<"):
                    self._quoted()


def _variable(text: str, is_quoted: bool) -> Variable:
    found = variable(text, text[1:] if text[1:].isidentifier() else "")
    found.is_split = not is_quoted
    if text.endswith(("[@]}", "[@]}" if is_quoted else "[*]}")) and text[2:-4].isidentifier():
        found.name, found.operator = text[2:-4], "[@]"
    elif text[1:2] == "{" and (parts := re.fullmatch(_IN_BRACES, text)):
        found.name, found.operator, default = parts.groups("")
        if set(default).isdisjoint("'\"\\`"):
            found.default = Quoted(default) if is_quoted and "$" not in default else default
    return found


def _allows_reserved(words: list[str], word: str) -> bool:
    """Whether a reserved word is one after these words, and not an argument."""
    if not words or len(words) > 2:
        return not words
    if words[0] in ("for", "select"):
        return word == "do" or (word == "{" and len(words) == 1)
    return words in (["time"], ["time", "-p"]) or (words[0] == "coproc" and word in _CLOSERS)


def _is_descriptor(word: str) -> bool:
    return word.isdigit() or (word[:1] + word[-1:] == "{}" and word[1:-1].isidentifier())
