"""Reads the syntax of PowerShell."""

from __future__ import annotations

from .command import ShellCommand
from .reader import Limits, Reader, joined, redirect

_ALIASES_OF = {
    "add-content": "ac", "clear-content": "clc", "clear-item": "cli", "copy-item": "copy cp cpi",
    "export-csv": "epcsv", "foreach-object": "% foreach", "format-hex": "fhx",
    "get-childitem": "dir gci ls", "get-command": "gcm", "get-content": "cat gc type",
    "get-item": "gi", "get-location": "gl pwd", "get-process": "gps ps", "import-csv": "ipcsv",
    "invoke-command": "icm", "invoke-expression": "iex", "invoke-item": "ii",
    "invoke-restmethod": "irm", "invoke-webrequest": "iwr", "mkdir": "md",
    "move-item": "mi move mv", "new-item": "ni", "pop-location": "popd", "push-location": "pushd",
    "remove-item": "del erase rd ri rm rmdir", "remove-itemproperty": "rp",
    "rename-item": "ren rni", "resolve-path": "rvpa", "select-object": "select",
    "select-string": "sls", "set-content": "sc", "set-item": "si", "set-itemproperty": "sp",
    "set-location": "cd chdir sl", "start-job": "sajb", "start-process": "saps start",
    "stop-process": "kill spps", "tee-object": "tee", "where-object": "? where",
    "write-output": "echo write",
}  # fmt: skip
ALIASES = {alias: name for name, aliases in _ALIASES_OF.items() for alias in aliases.split()}
_KEYWORDS = {"if", "elseif", "else", "for", "while", "do", "until", "switch", "try", "catch"}
_KEYWORDS |= {"finally", "trap", "function", "filter", "param", "begin", "process", "end", "class"}
_BLANKS = (" ", "\t", "\xa0", "`\n")
_WORD_ENDS = " \t\xa0\r\n;|&(){}<>"
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
# PowerShell takes typographic quotes and dashes for plain ones.
_PLAIN = str.maketrans("\u2018\u2019\u201a\u201b\u201c\u201d\u201e", "''''\"\"\"")
_DASHES = ("\u2013", "\u2014", "\u2015")


class PowerShellReader(Reader):
    shell = "powershell"

    def __init__(self, text: str, limits: Limits) -> None:
        super().__init__(text.translate(_PLAIN), limits)

    def stage(self, closer: str) -> tuple[list[ShellCommand], str]:
        command, is_called, is_expression = self.begin(), False, False
        words: list[str] = []
        group: list[ShellCommand] = []
        while self._skip_blanks():
            start, is_first = self.at, not (words or is_expression or is_called)
            if is_first and self.peek(2) != "&&" and self.take("&", ". "):
                is_called = True
            elif sign := self.take("&&", "||", *"\r\n;|&)}"):
                sign = "\n" if sign.isspace() else sign
                break
            elif self.peek() in "123456*" and self.peek(2)[1:] == ">":
                self.next()
            elif sign := self.take(">>", ">&", ">", "<"):
                self._skip_blanks()
                redirect(command, sign, self._word(""))
            elif self.take("{", "@{"):
                group += self.block("}")
                is_expression = is_called = False
                if not (words or command.writes):  # a statement may follow `if (a) { }` at once
                    self.end(command, words)
                    command = self.begin()
            elif words and self.take("--% "):
                words += self.until("\r\n|").replace('"', "").split()
            elif words:
                if not (command._is_cmdlet and self.take(",")):
                    words.append(self._word("," if command._is_cmdlet else ""))
            elif self.take("="):
                is_expression, command._literal = False, ""
            else:
                word = self._word("=#" if is_expression or self.peek() in "$['\"" else "=")
                written = self.text[start : self.at].lower()
                self._skip_blanks()
                if written in ("return", "throw", "exit", "in") and not is_called:
                    is_expression = False
                elif is_called or (is_first and self._is_program(written)):
                    words.append(ALIASES.get(word.lower(), word))
                    command._set_words(words)
                    command._alias = word.lower() if word.lower() in ALIASES else ""
                else:
                    is_expression = True
                    group += stream.sources if (stream := getattr(word, "stream", None)) else []
                    if written[-1:] in "'\"@" and is_first:
                        command._literal = f"{word}\n"
                    elif written.lstrip(",")[:1] in ("'", '"'):
                        self.limits.spend(len(command._literal))
                        command._literal += f"{word.lstrip(',')}\n"
        else:
            sign = ""
        return group + self.end(command, words), sign

    def _is_program(self, word: str) -> bool:
        """Whether the word that was just read starts a command, and not an expression."""
        is_keyword = word in _KEYWORDS or (word == "foreach" and self.peek() == "(")
        is_number = word.replace(".", "").isdigit()
        return not (word[:1] in "$@(['\"-+!," or is_keyword or is_number or self.peek() == "=")

    def _skip_blanks(self) -> bool:
        """Passes comments too. Returns whether any text is left."""
        while sign := self.take(*_BLANKS, "<#", "#"):
            if sign == "<#":
                self.through("#>")
            elif sign == "#":
                self.until("\r\n")
        return self.at < len(self.text)

    def _word(self, more_ends: str) -> str:
        start, ends = self.at, _WORD_ENDS + more_ends
        if self.take("(", "@("):
            return self.substitution(start, self.block(")"))
        parts = ["-" if self.take(*_DASHES) else ""]
        while True:
            parts.append(self.until(ends + "'\"`$@"))
            if self.peek() in ends or self.text.startswith(_BLANKS, self.at):
                return joined(parts)
            if quote := self.take("@'\n", '@"\n'):
                self.at -= 1  # the closer of an empty here-string starts with this line break
                text = self.through("\n'@") if quote[1] == "'" else self._expanded('\n"@')
                parts.append(text[1:])
            elif quote := self.take("'", '"'):
                is_whole_word = self.at == start + 1
                while quote:  # a doubled quote stands for itself
                    parts.append(self.through("'") if quote == "'" else self._expanded('"'))
                    parts.append(quote := self.take(quote))
                if is_whole_word:
                    return joined(parts)
            else:
                parts.append(self._expansion())

    def _expanded(self, closer: str) -> str:
        parts = [self.until(closer[0] + "`$")]
        while self.peek() and not self.take(closer):
            parts += [self.take("\n") or self._expansion(), self.until(closer[0] + "`$")]
        return joined(parts)

    def _expansion(self) -> str:
        start, sign = self.at, self.take("`", "$(", "${", "$", "@")
        if sign == "`":
            return "" if self.peek(3) == '\n"@' else _ESCAPES.get(char := self.next(), char)
        if sign == "$(":
            return self.substitution(start, self.block(")"))
        if sign == "${":
            self.through("}")
        return self.text[start : self.at]
