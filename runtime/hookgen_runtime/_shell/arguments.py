"""Tells a command's options from their values and from its operands."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Protocol

    from .options import Option, Row

    class CommandWords(Protocol):
        """The members of a `ShellCommand` that its arguments are read and matched by."""

        program: str
        shell: str
        is_guess: bool
        _words: list[str]
        _alias: str
        _is_cmdlet: bool

        @property
        def _row(self) -> Row: ...
        @property
        def _expanded(self) -> Sequence[CommandWords]: ...
        def _parts(self, valued: list[str]) -> Iterator[tuple[int, str, str]]: ...
        def _means(self, given: str, name: str) -> bool: ...
        def _with_words(self, words: list[str]) -> CommandWords: ...


class Part:
    """An option with its value, or an operand, which has no name."""

    def __init__(self, at: int, row: Row, name: str, value: str, option: Option | None) -> None:
        self.at, self.name, self.value = at, name, value
        self.row = row  # the row that holds where it stands
        self.option = option  # None if the table lacks it


def read_arguments(
    command: CommandWords, row: Row, valued: Sequence[str] = (), asked: Sequence[str] = ()
) -> Iterator[Part]:
    """`valued` take a value whatever the row says. `asked` are the options that are looked for."""
    known, is_cmdlet = [*valued, *asked], command._is_cmdlet
    has_slashes = command.shell == "cmd" or any(name[:1] == "/" for name in known)
    has_slashes |= "slashes" in row.traits
    # What looks short for a valued option may be a flag, as curl's `--head` is by `--header`.
    may_be_short = [name for name in valued if is_cmdlet or name in asked]

    def takes_value(name: str, option: Option | None) -> bool:
        if option:
            return option.takes_value or any(one in valued for one in option.spellings)
        return name in valued or any(command._means(name, one) for one in may_be_short)

    words, has_ended, may_be_subcommand = enumerate(command._words), False, True
    for at, word in words:
        if word == "--" and not has_ended:
            has_ended = True
        elif has_slashes and (found := switches(word, row)):
            yield from (Part(at, row, name, value, row.find(name)) for name, value in found)
        elif has_ended or word[:1] != "-" or word == "-":
            yield Part(at, row, "", word, None)
            if may_be_subcommand:  # unless this is the value of an option that the table lacks
                before = command._words[at - 1] if at else ""
                may_be_value = before[:1] == "-" and "=" not in before and not row.find(before)
                may_be_subcommand = row.has_subcommand(word) or may_be_value
                row = row if may_be_value and not row.has_subcommand(word) else row.below(word)
        elif is_cmdlet or word in known or is_one_option(word, row):
            name, sign, value = word.partition(":" if is_cmdlet else "=")
            option = row.find(name, is_cmdlet=is_cmdlet)
            if not sign and takes_value(name, option):
                value = next(words, (at, ""))[1]
            yield Part(at, row, name, value, option)
        else:
            for end, letter in enumerate(word[1:], 2):
                name, option = f"-{letter}", row.options.get(f"-{letter}")
                if takes_value(name, option):
                    yield Part(at, row, name, word[end:] or next(words, (at, ""))[1], option)
                    break
                if option and option.may_join_value:
                    yield Part(at, row, name, word[end:], option)
                    break
                yield Part(at, row, name, "", option)


def is_one_option(word: str, row: Row) -> bool:
    """Whether it is one option, and not a group of letters such as `-rf`."""
    name = word.partition("=")[0]
    return word[1] == "-" or "whole-words" in row.traits or (len(name) > 2 and name in row.options)


def switches(word: str, row: Row) -> list[tuple[str, str]]:
    """The names and values in `/s`, `/s/q`, `/a:h` and Git Bash's `//s`. None are in a path."""
    parts = [one.partition(":") for one in word.lstrip("/").split("/")] if word[:1] == "/" else []
    found = [(f"/{name}", value) for name, _, value in parts]
    return found if all(len(name) == 2 or row.find(name) for name, _ in found) else []
