"""One command of a line, and the questions that a guard can ask of it."""

from __future__ import annotations

from .words import Quoted, Substitution, Variable, pieces_of, program_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence

    from .arguments import Part
    from .options import Row

KEYWORDS = {"if", "then", "elif", "else", "while", "until", "do", "!", "{"}
_CMDLET_VERBS = {"add", "clear", "copy", "export", "foreach", "format", "get", "import", "invoke"}
_CMDLET_VERBS |= {"move", "new", "out", "remove", "rename", "select", "set", "start", "stop"}
_CMDLET_VERBS |= {"expand", "pop", "push", "resolve", "tee", "test", "where", "write"}


class Stream:
    """Text on its way to a command: written out in the line, or printed by other commands."""

    def __init__(self, sources: list[ShellCommand], text: str | None = None) -> None:
        self.sources, self.text = sources, text
        self.plain_text: str | None = None  # `text` without its pieces, made once


class ShellCommand:
    """One command of a shell line: a program and its arguments, without their quotes.

    hookgen knows which options of the common programs take a value, so the `-n` in `git commit -m
    -n` is not read as an option. For another program, pass `valued`: its options that take a value,
    separated by spaces.
    """

    program: str
    """In lower case, without its folder or `.exe`. Empty if there are only redirections."""
    path: str
    """The program as it was typed, such as `./node_modules/.bin/jest`."""
    arguments: list[str]
    """The words after the program. A variable is expanded if the line gives it just one value."""
    reads: list[str]
    """The files after `<`."""
    writes: list[str]
    """The files after `>` or `>>`."""
    stdin: str = ""
    """The text of its here-document or here-string, or of an `echo` that is piped to it."""
    piped_from: ShellCommand | None = None
    """The command before this one in a pipeline."""
    parent: ShellCommand | None = None
    """The command that starts this one, as `sudo` or `uv run` does."""
    shell: str
    """The shell whose syntax applies: "posix", "powershell" or "cmd"."""
    is_guess: bool = False
    """True if the line was too complex to parse. A guard should then deny the call."""
    cwd: str | None = None
    """The folder that it starts in. None if that can't be known, or is on another machine."""
    _likely_cwd: str | None = None  # also where `cwd` is in doubt, unless on another machine
    _opens: tuple[str, ...] = ()  # the kinds of the spans that start here, the outermost first
    _runs_later = False  # it is in a function or a trap
    _spans: tuple[tuple[str, int], ...] = ()  # the kind and number of each span around it
    _branches: tuple[int, ...] = ()  # the numbers of those that may not run
    _keyword = ""  # the reserved word just before it, such as `!` or `until`
    _closes = 0  # how many spans end here
    _stream: Stream | None = None
    _family: Sequence[ShellCommand] = ()  # itself, and all that it starts
    _group: Sequence[ShellCommand] = ()  # of `{ a; b; } > file`, the commands in the braces
    _above: ShellCommand | None = None  # the command that it is a subcommand of
    _document: Stream | None = None  # its here-document or here-string
    _sets: Sequence[tuple[str, list[str] | None]] = ()  # by PowerShell or cmd: a name, its values
    _own_variables: Mapping[str, Sequence[str | None]] = {}  # those that stand before it
    _env: Mapping[str, str] = {}  # many commands may share it
    _expansions: list[ShellCommand] | None = None
    _with_values: ShellCommand | None = None  # the only one of `_expanded`
    _cleaned: list[str] | None = None  # what `git clean` would remove, once git has been asked
    _literal = ""  # what a PowerShell string prints when it stands alone
    _alias = ""  # the name that a cmdlet was called by

    def __init__(self, words: list[str], *, shell: str = "posix") -> None:
        self.reads, self.writes, self.shell = [], [], shell
        self._read_words: list[str] = []  # `reads` and `writes`, with their pieces
        self._written_words: list[str] = []
        self._set_words(words)

    def _set_words(self, words: list[str]) -> None:
        start = next((at for at, word in enumerate(words) if _may_be_program(word)), len(words))
        self._name, *self._words = words[start:] or [""]
        self._assignments = [word for word in words[:start] if is_assignment(word)]
        self.path = str(self._name)
        name = self.program = program_in(self._name)
        self.arguments = [str(word) for word in self._words if getattr(word, "is_argument", True)]
        self._is_cmdlet = name.count("-") == 1 and name.partition("-")[0] in _CMDLET_VERBS

    @property
    def env(self) -> dict[str, str]:
        """The variables that the line sets for it: before it, through `env`, or with `export`."""
        return dict(self._env)

    def matches(self, *patterns: str) -> bool:
        """Whether it matches any of these patterns, written like `command` in a rule file."""
        from .patterns import matches

        return matches(self, patterns)

    def has_option(self, *names: str, valued: str = "") -> bool:
        """Whether it has any of these options. Spell each in full: `-r`, `--force`, `/s`."""
        others = set(valued.split()).difference(names)  # these are short for nothing
        return self._may_have_options() and any(
            self._is_one_of(part, names)
            and part.name not in others
            and part.value.lower() != "$false"
            for part in self._read(valued, asked=names)
        )

    def option_values(self, *names: str, valued: str = "") -> list[str]:
        """The values given to these options, as `--name=value` or as `--name value`."""
        if not self._may_have_options():
            return []
        parts = self._read(valued, asked=names, asked_take_values=True)
        return [part.value for part in parts if self._is_one_of(part, names)]

    def operands(self, valued: str = "") -> list[str]:
        """The arguments that are neither options nor their values."""
        return [value for _, name, value in self._parts(valued.split()) if not name]

    def subcommand(self, valued: str = "") -> ShellCommand:
        """The command from its first operand on. For `git -C web push -f`, that is `push -f`."""
        words = (self._with_values or self)._words
        if words and words[0].startswith(("-", "/")):
            starts = (part.at for part in self._read(valued) if not part.name)
            words = words[next(starts, len(words)) :]
        rest = ShellCommand(words, shell=self.shell)
        rest.cwd, rest._above = self.cwd, self
        return rest

    @property
    def _expanded(self) -> list[ShellCommand]:
        """The command as the shell would run it, once for each value of its variables."""
        if self._expansions is None:
            self._expansions = self._expand()
        return self._expansions

    def _take_values(self) -> None:
        """Once the line is read: show the values of the variables, if there is no choice."""
        if self._has_values() and len(self._expanded) == 1:
            (self._with_values,) = self._expanded
            self.arguments = [str(word) for word in self._with_values._words]
            self.reads = [str(word) for word in self._with_values.reads]
            self.writes = [str(word) for word in self._with_values.writes]

    def _expand(self) -> list[ShellCommand]:
        pieces = [piece for word in self._all_words() for piece in pieces_of(word)]
        if all(type(piece) is str for piece in pieces):
            return [self]
        if self.shell == "posix" and all(type(piece) in (str, Quoted) for piece in pieces):
            return [self._with_words([self._name, *self._words])]
        from .expansion import choices, fields, whole

        found = []
        for choice in choices(self._all_words()):
            words = (fields(word, choice, self.shell) for word in (self._name, *self._words))
            one = self._with_words([word for some in words for word in some])
            one.reads = [whole(word, choice) for word in self._read_words]
            one.writes = [whole(word, choice) for word in self._written_words]
            if self._document:
                one.stdin = whole(self._document.text or "", choice)
            found.append(one)
        return found

    def _all_words(self) -> list[str]:
        document = [self._document.text or ""] if self._document else []
        return [self._name, *self._words, *self._read_words, *self._written_words, *document]

    def _has_values(self) -> bool:
        """Whether the line tells the value of a variable in it."""
        pieces = (piece for word in self._all_words() for piece in pieces_of(word))
        uses = (piece for piece in pieces if isinstance(piece, Variable))
        return any(value is not None for use in uses for value in use.values)

    def _with_words(self, words: list[str]) -> ShellCommand:
        """A copy with other words, whose arguments keep their pieces."""
        copy = ShellCommand([])
        vars(copy).update(vars(self))
        copy._set_words(words)
        copy.arguments, copy._expansions = list(copy._words), [copy]
        copy.reads, copy.writes = list(self._read_words), list(self._written_words)
        return copy

    @property
    def _row(self) -> Row:
        """Its row of the option table."""
        from .options import row_of

        return self._above._row.below(self._name) if self._above else row_of(self.program)

    @property
    def _fed_by(self) -> list[ShellCommand]:
        """The commands whose output reaches it, through any number of pipes and substitutions."""
        found: dict[ShellCommand, None] = {}
        waiting, seen = [self], set()
        while waiting:
            command = waiting.pop()
            words = [word for one in (command, *command._expanded) for word in one._all_words()]
            words += [one.stdin for one in command._expanded]
            pieces = (piece for word in words for piece in pieces_of(word))
            streams = [piece.stream for piece in pieces if isinstance(piece, Substitution)]
            for stream in (command._stream, *streams):
                if stream and stream not in seen:
                    seen.add(stream)
                    new = [one for source in stream.sources for one in source._family]
                    waiting += [one for one in new if one not in found]
                    found.update(dict.fromkeys(new))
        return [one for one in found if one.program]

    def _may_have_options(self) -> bool:
        """If not, the option table need not be loaded."""
        return any(word.startswith(("-", "/")) for word in (self._with_values or self)._words)

    def _read(
        self, valued: str, asked: tuple[str, ...] = (), asked_take_values: bool = False
    ) -> Iterator[Part]:
        from .arguments import read_arguments
        from .options import NO_ROW

        names = [*valued.split(), *(asked if asked_take_values else ())]
        command = self._with_values or self
        return read_arguments(command, NO_ROW if valued else self._row, names, asked)

    def _parts(
        self, valued: list[str], asked: tuple[str, ...] = ()
    ) -> Iterator[tuple[int, str, str]]:
        """The place, name and value of each option. An operand has no name."""
        if not self._may_have_options():
            return ((at, "", word) for at, word in enumerate((self._with_values or self)._words))
        return ((one.at, one.name, one.value) for one in self._read(" ".join(valued), asked))

    def _is_one_of(self, part: Part, names: tuple[str, ...]) -> bool:
        if part.option is None:
            return any(self._means(part.name, name) for name in names)
        spellings = (part.name, *part.option.spellings)
        if self._is_cmdlet or part.name[0] == "/":
            return any(one.lower() == name.lower() for one in spellings for name in names)
        return any(name in spellings for name in names)

    def _means(self, given: str, name: str) -> bool:
        if given[:1] == "/":
            return given.lower() == name.lower()
        if self._is_cmdlet and given[:2] != "--":
            return len(given) > 1 and name.lower().startswith(given.lower())
        # `--rec` is short for `--recursive`, but `--force` is not for `--force-with-lease`.
        is_short = len(given) > 2 and name.startswith(given) and name[len(given) :][:1] != "-"
        return given == name or (given[:2] == "--" and is_short)

    def __repr__(self) -> str:
        return f"ShellCommand({[self.program, *self.arguments]!r})"


def is_assignment(word: str) -> bool:
    name, sign, _ = word.partition("=")
    return bool(sign) and name.rstrip("+").partition("[")[0].isidentifier()


def _may_be_program(word: str) -> bool:
    return bool(word) and word not in KEYWORDS and not is_assignment(word)
