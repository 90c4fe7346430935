"""One command of a line, and the questions that a guard can ask of it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

KEYWORDS = {"if", "then", "elif", "else", "while", "until", "do", "!", "{"}
_CMDLET_VERBS = {"add", "clear", "copy", "export", "foreach", "format", "get", "import", "invoke"}
_CMDLET_VERBS |= {"move", "new", "out", "remove", "rename", "select", "set", "start", "stop"}
_CMDLET_VERBS |= {"expand", "pop", "push", "resolve", "tee", "test", "where", "write"}


class Stream:
    """Text on its way to a command: written out in the line, or printed by other commands."""

    def __init__(self, sources: list[ShellCommand], text: str | None = None) -> None:
        self.sources, self.text = sources, text


class Substitution(str):
    """A word that stands for what other commands print. Its text is as it was written."""

    stream: Stream
    is_argument = True


class ShellCommand:
    """One program and its arguments, with their quotes taken off.

    Only a guard knows which of a program's options take a value. It names them in `valued`, with
    spaces between them, so that a value is taken for neither an option nor an operand.
    """

    program: str
    """In lower case, without its folder or Windows suffix. Empty if there are only redirections."""
    arguments: list[str]
    reads: list[str]
    """The files after `<`."""
    writes: list[str]
    """The files after `>` or `>>`."""
    stdin: str = ""
    """The text of its here-document or here-string, or of an `echo` that is piped to it."""
    piped_from: ShellCommand | None = None
    shell: str
    """The shell that it was read in."""
    is_guess: bool = False
    """The line was past the reader's limits, so any of its words was taken for a program."""
    cwd: str | None = None
    """The folder that it starts in. None if only the shell can tell, or on another machine."""
    _likely_cwd: str | None = None  # also where `cwd` is in doubt, unless on another machine
    _opens: tuple[str, ...] = ()  # the kinds of the spans that start here, the outermost first
    _closes = 0  # how many spans end here
    _stream: Stream | None = None
    _literal = ""  # what a PowerShell string prints when it stands alone
    _alias = ""  # the name that a cmdlet was called by

    def __init__(self, words: list[str], *, shell: str = "posix") -> None:
        self.reads, self.writes, self.shell = [], [], shell
        self._set_words(words)

    def _set_words(self, words: list[str]) -> None:
        start = next((at for at, word in enumerate(words) if _may_be_program(word)), len(words))
        self._name, *self._words = words[start:] or [""]
        name = self._name.replace("\\", "/").rpartition("/")[2].lower()
        self.program = name[:-4] if name.endswith((".exe", ".cmd", ".bat", ".com")) else name
        self.arguments = [str(word) for word in self._words if getattr(word, "is_argument", True)]
        self._is_cmdlet = name.count("-") == 1 and name.partition("-")[0] in _CMDLET_VERBS

    def has_option(self, *names: str, valued: str = "") -> bool:
        """Whether any is given. Spell each in full: `-r`, `--force`, `-Recurse`, `-exec`, `/s`."""
        others = set(valued.split()).difference(names)  # these are short for nothing
        return any(
            self._means(option, name) and option not in others and value.lower() != "$false"
            for _, option, value in self._parts(valued.split(), names)
            for name in names
        )

    def option_values(self, *names: str, valued: str = "") -> list[str]:
        """The value of each use of these options, joined to it or in the next word."""
        parts = self._parts([*names, *valued.split()], names)
        return [value for _, given, value in parts if any(self._means(given, n) for n in names)]

    def operands(self, valued: str = "") -> list[str]:
        """The arguments that are neither options nor their values."""
        return [value for _, option, value in self._parts(valued.split()) if not option]

    def subcommand(self, valued: str = "") -> ShellCommand:
        """The command from its first operand on: `push -f` of `git -C a push -f`."""
        starts = (at for at, option, _ in self._parts(valued.split()) if not option)
        rest = ShellCommand(self._words[next(starts, len(self._words)) :], shell=self.shell)
        rest.cwd = self.cwd
        return rest

    def _parts(
        self, valued: list[str], asked: tuple[str, ...] = ()
    ) -> Iterator[tuple[int, str, str]]:
        """The place, name and value of each option. An operand has no name."""
        known = [*valued, *asked]
        has_slashes = self.shell == "cmd" or any(name[:1] == "/" for name in known)
        # What looks short for a valued option may be a flag, as curl's `--head` is by `--header`.
        may_be_short = [name for name in valued if self._is_cmdlet or name in asked]
        words, has_ended = enumerate(self._words), False
        for at, word in words:
            if word == "--" and not has_ended:
                has_ended = True
            elif has_slashes and (switches := _switches(word)):
                yield from ((at, f"/{one[:1]}", one[2:]) for one in switches)
            elif has_ended or word[:1] != "-" or word == "-":
                yield at, "", word
            elif self._is_cmdlet or word[1] == "-" or word in known:
                option, sign, value = word.partition(":" if self._is_cmdlet else "=")
                is_valued = option in valued or any(self._means(option, n) for n in may_be_short)
                if is_valued and not sign:
                    value = next(words, (at, ""))[1]
                yield at, option, value
            else:
                for end, letter in enumerate(word[1:], 2):
                    if f"-{letter}" in valued:
                        yield at, f"-{letter}", word[end:] or next(words, (at, ""))[1]
                        break
                    yield at, f"-{letter}", ""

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


def _switches(word: str) -> list[str]:
    """cmd's `/s`, `/s/q` and `/a:h`, and Git Bash's `//s`. A path has longer parts."""
    parts = word.lstrip("/").split("/") if word[:1] == "/" else []
    return parts if all(len(part.partition(":")[0]) == 1 for part in parts) else []
