"""Finds the calls in a short program, and works out their arguments where the text says.

Python, JavaScript, Perl, Ruby, PHP and PowerShell's .NET calls are alike enough for one reader.
A value is a list of texts: one, or each item of a list. As in a shell word, `${unknown}` stands
for a part that only running the program could tell, and `${HOME}` for a variable of the
environment. Comments hold no calls, and strings only in a hole such as `f"{open(name)}"`.
"""

from __future__ import annotations

import re

UNKNOWN = "${unknown}"
_NEW_TEMPORARY = "/tmp/tmp.XXXXXXXXXX"
_MOST_VALUES, _LONGEST_VALUE, _MOST_NESTING = 100, 10_000, 60
_LONGEST_LOOK_AHEAD = 200
_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ON_ONE_LINE = r"""'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*\""""
_BACKTICKS = r"`(?:\\.|[^`\\])*`"
# Perl's `s/a/b/` and `s{a}{b}` are passed over as a comment is.
_REPLACEMENT = r"(?<![\w$@.])s(?:([/|#,!~])(?:(?:\\.|(?!\1)[^\\])*\1){2}|(?:\{[^{}]*\}\s*){2})"
# A language's comments and its strings.
_SYNTAX = {
    "python": (r"#[^\n]*", rf"""[rRbBfFuU]{{0,2}}(?:'''.*?'''|\"\"\".*?\"\"\"|{_ON_ONE_LINE})"""),
    "javascript": (r"//[^\n]*|/\*.*?(?:\*/|\Z)", f"{_ON_ONE_LINE}|{_BACKTICKS}"),
    "powershell": (r"#[^\n]*", r"""@'.*?\n'@|@".*?\n"@|'[^']*'|"[^"]*\""""),
    "script": (
        rf"{_REPLACEMENT}|#[^\n]*",
        rf"{_QUOTED}|{_BACKTICKS}|(?:%x|qx)(?:\([^()]*\)|\{{[^{{}}]*\}})",
    ),
}
_HOLES = {
    "python": r"\{([^{}]*)\}",
    "javascript": r"\$\{((?:[^{}]|\{[^{}]*\})*)\}",  # a call in it may take an object
    "script": r"#\{([^{}]*)\}|(\$ENV\{\w+\}|\$\w+)",
}
_NAME_OR_SIGN = r"(?P<name>\$env:\w+|[$@]?\w+)|(?P<sign>::|->|=>|[=!]=|\S|\n)"
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_JOINS = {"join", "resolve", "path", "purepath", "joinpath", "combine", "catfile", "catdir"}
_KEEPS = {"expanduser", "expandvars", "abspath", "realpath", "normpath", "str", "absolute", "split"}
_KEEPS |= {"expand_path", "fspath", "as_posix", "sorted", "list", "tostring", "name", "strip"}
_CONSTANTS = {
    **dict.fromkeys(("home", "homedir"), "~"),
    **dict.fromkeys(("getcwd", "cwd", "pwd", "__dirname"), "."),
    **dict.fromkeys(("gettempdir", "tmpdir", "gettemppath", "sys_get_temp_dir"), "/tmp"),
    **dict.fromkeys(("mkdtemp", "temporarydirectory", "mktmpdir", "tempdir"), _NEW_TEMPORARY),
    **dict.fromkeys(("mkstemp", "mktemp", "namedtemporaryfile", "maketempdirsync"), _NEW_TEMPORARY),
}
_LISTINGS = {"iterdir": "/*", "listdir": "/*", "scandir": "/*", "readdirsync": "/*"}


class CodeCall:
    """`name` is in lower case. `owner` is the name before its dot, and `receiver` that value."""

    def __init__(self, name: str, owner: str, receiver: list[str]) -> None:
        self.name, self.owner, self.receiver = name, owner, receiver
        self.arguments: list[list[str]] = []
        self.named: dict[str, list[str]] = {}  # keyword arguments, and the keys of an object
        self.starts_with_a_list = False
        self.folder = "."  # as the program's own `chdir` left it


class CodeReader:
    def __init__(self, code: str, language: str, outer: CodeReader | None = None) -> None:
        """`outer` reads the program that has this code in a hole of a string."""
        comment, string = _SYNTAX[language]
        token = rf"(?s){comment}|(?P<text>{string})|{_NAME_OR_SIGN}"
        found = (one for one in re.finditer(token, code) if one.lastgroup)
        self._tokens = [(one.lastgroup, one[0]) for one in found]
        self._language, self._at, self._depth = language, 0, 0
        self._folder: str = outer._folder if outer else "."
        self._variables: dict[str, list[str]] = outer._variables if outer else {}
        self._imported_as: dict[str, str] = outer._imported_as if outer else {}
        self._is_ahead = False
        self._lists: set[str] = set()
        self.calls: list[CodeCall] = []
        while self._at < len(self._tokens):
            self._statement()

    def _peek(self, ahead: int = 0) -> str:
        return self._tokens[self._at + ahead][1] if self._at + ahead < len(self._tokens) else ""

    def _kind(self) -> str | None:
        return self._tokens[self._at][0] if self._at < len(self._tokens) else None

    def _take(self, *signs: str) -> str:
        sign = self._peek() if self._peek() in signs else ""
        self._at += bool(sign)
        return sign

    def _statement(self) -> list[str]:
        """Reads an assignment, the head of a loop, or an expression. It always moves on."""
        start, name = self._at, self._peek()
        if self._kind() == "name" and self._peek(1) in ("=", "in", "of"):
            is_loop, self._at = self._peek(1) != "=", self._at + 2
            self._lists.discard(name)
            if self._peek() == "[" and not is_loop:
                self._lists.add(name)
            is_a_walk = is_loop and self._peek(2) == "walk" and start >= 4
            self._variables[name] = value = self._expression()
            tops = self.calls[-1].arguments if is_a_walk and self.calls else []
            if tops and ("name", "if") not in self._tokens:  # a condition may spare any file
                folder = self._tokens[start - 4][1]  # of `for folder, _, names in os.walk(top)`
                self._variables |= {folder: _paths(tops[0], ["**"]), name: ["*"]}
            return value
        value = self._expression()
        if self._take("as"):
            self._variables[self._peek()] = value
            if self._at == start + 2:  # as in `import subprocess as s`
                self._imported_as[self._peek()] = name
        self._at += self._at == start
        return value

    def _expression(self) -> list[str]:
        value = self._term()
        while sign := self._take("+", "/", "%", "."):
            right = self._term()
            if sign == "%":
                value = [re.sub(r"%[sdr]", lambda _: UNKNOWN, one) for one in value]
            else:
                value = _paths(value, right) if sign == "/" else _product(value, right)
        return value

    def _term(self) -> list[str]:
        self._take("await", "new")
        kind, word, owner = self._kind(), self._peek(), ""
        if kind == "text":
            value = [""]
            while self._kind() == "text":
                value = _product(value, self._string(self._peek()))
                self._at += 1
        elif word in _CLOSERS:
            self._read_loop_ahead()
            group = self._group(CodeCall("", "", []))
            owner = self._peek(-2) if word == "[" else ""  # `File` of PowerShell's `[IO.File]`
            value = [one for values in group.arguments for one in values][:_MOST_VALUES]
        elif kind == "name":
            is_import = word in ("require", "__import__") and self._peek(1) == "("
            owner = self._peek(2).strip("'\"") if is_import else word
            value = self._name("", [UNKNOWN])
        else:
            return [UNKNOWN]
        while True:
            is_member = self._peek() in (".", "::", "->") and self._peek(1)[:1].isidentifier()
            if is_member:
                self._at += 1
                member = self._peek()
                value, owner = self._name(owner or "?", value), member
            elif self._peek() == "[" or (self._peek() == "{" and owner == "$ENV"):
                key = self._group(CodeCall("", "", [])).arguments
                is_variable = owner.lower() in ("environ", "env", "$env", "$_env") and key
                value = [f"${{{one}}}" for one in key[0]] if is_variable else [UNKNOWN]
            else:
                return value or [UNKNOWN]

    def _name(self, owner: str, receiver: list[str]) -> list[str]:
        """Reads a variable, a member or a call."""
        word = self._peek()
        self._at += 1
        name = word if owner else self._imported_as.get(word, word)
        call = CodeCall(name.lower(), self._imported_as.get(owner, owner).lower(), receiver)
        call.folder = self._folder
        if call.name in ("foreach", "map", "each"):  # its function's first name gets each item
            names = (one for kind, one in self._tokens[self._at : self._at + 5] if kind == "name")
            item = next((one for one in names if one not in ("do", "function", "async")), "")
            self._variables[item] = receiver
        if self._peek() == "(":
            self._group(call)
        elif self._language == "script" and word.isidentifier() and self._starts_an_argument():
            self._arguments(call, "")  # Perl and Ruby need no brackets
        elif word.lower() in ("true", "$true"):
            return ["true"]
        elif owner == "env":
            return [f"${{{word}}}"]
        elif not owner and word in self._variables:
            return self._variables[word]
        elif not owner and self._language == "powershell" and word[0] == "$":
            return [word]
        else:
            return self._result(call)
        self.calls.append(call)
        if call.name == "chdir" and call.arguments:
            self._folder = _paths([self._folder], call.arguments[0])[0]
        return self._result(call)

    def _read_loop_ahead(self) -> None:
        """In `[remove(f) for f in files]`, the variable is set after its use."""
        start, depth, known_calls = self._at, 0, len(self.calls)
        for at, (_, word) in enumerate(self._tokens[start : start + _LONGEST_LOOK_AHEAD], start):
            depth += (word in _CLOSERS) - (word in _CLOSERS.values())
            if depth == 1 and word == "for" and not self._is_ahead:
                self._at, self._is_ahead = at + 1, True
                self._statement()
                self._at, self._is_ahead = start, False
                del self.calls[known_calls:]
            if depth == 0:
                break

    def _starts_an_argument(self) -> bool:
        is_value = self._peek()[:1] in ("$", "@") or self._peek()[:1].isupper()
        is_keyword = self._tokens[self._at - 1][1] in ("my", "our", "use", "if", "unless", "for")
        return not is_keyword and (self._kind() == "text" or is_value or self._peek() == "glob")

    def _group(self, call: CodeCall) -> CodeCall:
        closer = _CLOSERS[self._peek()]
        self._at += 1
        self._arguments(call, closer)
        return call

    def _arguments(self, call: CodeCall, closer: str) -> None:
        self._depth += 1
        if self._depth > _MOST_NESTING:
            raise RecursionError
        is_new = True  # and not more of the argument before
        while self._peek() and not self._take(closer):
            if not closer and not is_new and self._peek() != ",":
                break
            if sign := self._take(",", "\n"):
                is_new |= sign == ","
            elif is_new and self._kind() == "name" and self._peek(1) in ("=", ":"):
                key, self._at = self._peek(), self._at + 2
                call.named[key] = self._expression()
                if closer == "}":  # a block of statements, in which this sets a variable
                    self._variables[key] = call.named[key]
                is_new = False
            elif is_new and self._peek() == "{":
                call.named.update(self._group(CodeCall("", "", [])).named)
                is_new = False
            else:
                is_list = self._peek() == "[" or self._peek() in self._lists
                call.starts_with_a_list |= is_list and not call.arguments
                value = self._statement()
                if is_new:
                    call.arguments.append(value)
                elif call.arguments:
                    call.arguments[-1] = [UNKNOWN]
                is_new = False
        self._depth -= 1

    def _result(self, call: CodeCall) -> list[str]:
        name, given = call.name, call.arguments
        known = [] if call.receiver == [UNKNOWN] else [call.receiver]
        if name in _CONSTANTS:
            return [_CONSTANTS[name]]
        if name in ("getenv", "get", "fetch") and given and "env" in name + call.owner:
            return [f"${{{one}}}" for one in given[0]]
        if name == "mkdtempsync" and given:
            return _product(given[0], ["XXXXXX"])
        if name in _JOINS and (parts := [*(known if name != "join" else []), *given]):
            value = parts[0]
            for part in parts[1:]:
                value = _paths(value, part)
            return value
        if name in ("glob", "iglob", "rglob", "globsync") and given:
            start = _paths(known[0], ["**"]) if known and name == "rglob" else [*known, ["."]][0]
            return _paths(start, given[0])
        if name in _LISTINGS and (known or given):
            return _product([*given, *known][0], [_LISTINGS[name]])
        if name == "format" and known:
            return [re.sub(r"\{\w*\}", lambda _: UNKNOWN, one) for one in known[0]]
        return [*known, *given, [UNKNOWN]][0] if name in _KEEPS else [UNKNOWN]

    def _string(self, token: str) -> list[str]:
        if self._language == "powershell":
            return [token.strip("@")[1:-1]]
        body = token.lstrip("rRbBfFuU%qx")
        prefix, quote = token[: -len(body)].lower(), body[0]
        width = 3 if len(body) >= 6 and body[:3] == quote * 3 else 1
        text = body[width:-width]
        if "r" not in prefix:
            text = re.sub(r"""\\([\\'"`n])""", lambda one: one[1].replace("n", "\n"), text)
        has_holes = {"python": "f" in prefix, "javascript": quote == "`", "script": quote != "'"}
        value, end = [""], 0
        for hole in re.finditer(_HOLES[self._language], text) if has_holes[self._language] else ():
            before, code = text[end : hole.start()], hole[hole.lastindex or 0]
            if "(" in code and not before.endswith(("{", "\\")):  # these make the hole plain text
                self.calls += CodeReader(code, self._language, self).calls
            value, end = _product(_product(value, [before]), self._hole(code)), hole.end()
        value = _product(value, [text[end:]])
        if self._language == "script" and (quote == "`" or "x" in prefix):
            self.calls.append(CodeCall("system", "", [UNKNOWN]))
            self.calls[-1].arguments.append(value)
        return value

    def _hole(self, code: str) -> list[str]:
        """The value of what a string has inside it, as in `f"{folder}/a"`."""
        if variable := re.search(r"(?:ENV|env|environ)\W+(\w+)", code):
            return [f"${{{variable[1]}}}"]
        if (call := re.fullmatch(r"(?:\w+\.)*(\w+)(?:\(\))?", code)) and call[1] in _CONSTANTS:
            return self._variables.get(code, [_CONSTANTS[call[1]]])
        return self._variables.get(code.strip(), [UNKNOWN])


def _product(left: list[str], right: list[str]) -> list[str]:
    texts = [one + other for one in left for other in right][: _MOST_VALUES + 1]
    is_too_much = len(texts) > _MOST_VALUES or sum(map(len, texts)) > _LONGEST_VALUE
    return [UNKNOWN] if is_too_much and left != [""] and right != [""] else texts


def _paths(folders: list[str], names: list[str]) -> list[str]:
    if all(name.startswith(("/", "~")) for name in names):
        return names
    return _product(_product(folders, ["/"]), names)
