"""Reads the syntax of PowerShell."""

from __future__ import annotations

import re

from .command import ShellCommand
from .reader import Limits, Reader, redirect
from .words import Quoted, joined, quoted, variable, without_start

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
_NAME = r"(?:(?i:env|script|global|local):)?\w+"
_MOST_TARGETS = 20  # of `$a = $b = ...`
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
        terms: list[tuple[str, str]] = []  # of an expression, each as written and as a word
        target = ""  # the variable that the expression is assigned to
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
                target = ""
                if not (words or command.writes):  # a statement may follow `if (a) { }` at once
                    self.end(command, words)
                    command = self.begin()
            elif words and self.take("--% "):
                words += self.until("\r\n|").replace('"', "").split()
            elif words:
                if not (command._is_cmdlet and self.take(",")):
                    words.append(self._word("," if command._is_cmdlet else ""))
            elif terms and self.take(","):
                terms.append((",", ","))
            elif self.take("="):
                is_expression, command._literal = False, ""
                target, terms = _start_assignment(command, terms), []
            else:
                word = self._word("=#" if is_expression or self.peek() in "$['\"" else "=")
                written = self.text[start : self.at].lower()
                self._skip_blanks()
                if written in ("return", "throw", "exit", "in") and not is_called:
                    is_expression = False
                    target, terms = _start_assignment(command, terms), []
                elif is_called or (is_first and self._is_program(written)):
                    words.append(ALIASES.get(word.lower(), word))
                    command._set_words(words)
                    command._alias = word.lower() if word.lower() in ALIASES else ""
                else:
                    is_expression = True
                    terms.append((written, word))
                    group += stream.sources if (stream := getattr(word, "stream", None)) else []
                    if written[-1:] in "'\"@" and is_first:
                        command._literal = f"{word}\n"
                    elif written[:1] in ("'", '"'):
                        self.limits.spend(len(command._literal))
                        command._literal += f"{word}\n"
        else:
            sign = ""
        if target and sign != "|":
            command._sets = [(target, _joined_path(words) if words else _items(terms))]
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
                is_literal = quote[1] == "'"
                text = Quoted(self.through("\n'@")) if is_literal else self._expanded('\n"@')
                parts.append(without_start(text, 1))
            elif quote := self.take("'", '"'):
                is_whole_word = self.at == start + 1
                while quote:  # a doubled quote stands for itself
                    parts.append(Quoted(self.through("'")) if quote == "'" else self._expanded('"'))
                    parts.append(quote := self.take(quote))
                if is_whole_word:
                    return joined(parts)
            else:
                parts.append(self._expansion())
                if self.text[start] == "$" and self.peek() in (".", "["):  # a member or an item
                    parts[-1] = parts[-1] if hasattr(parts[-1], "stream") else variable(parts[-1])

    def _expanded(self, closer: str) -> str:
        parts = [self.until(closer[0] + "`$")]
        while self.peek() and not self.take(closer):
            parts += [self.take("\n") or self._expansion(), self.until(closer[0] + "`$")]
        return quoted(parts)

    def _expansion(self) -> str:
        start, sign = self.at, self.take("`", "$(", "${", "$", "@")
        if sign == "`":
            char = "" if self.peek(3) == '\n"@' else self.next()
            return Quoted(_ESCAPES.get(char, char))
        if sign == "$(":
            return self.substitution(start, self.block(")"))
        if sign == "${":
            name = self.through("}")
        elif sign == "$" and (found := re.compile(_NAME).match(self.text, self.at)):
            name, self.at = found[0], found.end()
        else:
            return sign
        return variable(self.text[start : self.at], _plain_name(name))


def _plain_name(name: str) -> str:
    name = name.lower()
    return name if name.startswith("env:") else name.rpartition(":")[2]


def _start_assignment(command: ShellCommand, terms: list[tuple[str, str]]) -> str:
    """Makes the variables before an `=` unknown. Returns the name, if it is a plain assignment."""
    left = " ".join(written for written, _ in terms).replace("{", "").replace("}", "")
    names = [_plain_name(name) for name in re.findall(rf"\$({_NAME})", left)]
    is_first = not command._sets
    command._sets = [*command._sets[:_MOST_TARGETS], *((name, None) for name in names)]
    return names[0] if is_first and left[:1] == "$" and re.fullmatch(_NAME, left[1:]) else ""


def _items(terms: list[tuple[str, str]]) -> list[str] | None:
    """The value of an expression that is a string, a variable, or a list of those."""
    items, follows_a_comma = [], True
    for written, word in terms:
        if written == ",":
            follows_a_comma = True
        else:
            is_string = written[0] in "'\"@" and written[-1] in "'\"@"
            is_variable = written[0] == "$" and re.fullmatch(_NAME, written[1:])
            if not (follows_a_comma and (is_string or is_variable)):
                return None
            items.append(word)
            follows_a_comma = False
    return items


def _joined_path(words: list[str]) -> list[str] | None:
    """What `Join-Path a b` gives."""
    if words[0].lower() != "join-path" or any(word[:1] == "-" for word in words):
        return None
    return [joined([part for word in words[1:] for part in ("/", word)][1:])]
