"""Matches a command's options and operands against the words of a pattern. See `patterns.py`."""

from __future__ import annotations

from .arguments import Part, is_one_option, read_arguments, switches
from .words import fits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .arguments import CommandWords
    from .options import Option, Row

    # An option's name, with the pattern of its value if it has one.
    Wanted = tuple[str, "str | None"]
    # The alternatives of one word. Each is the options that must all be given, as with `-rf`.
    Choice = list[list[Wanted]]

ANY_OPERANDS = "**"
# These take no value in any program. Nor does one that starts with `--no-`.
_FLAGS = {"--help", "--verbose", "--quiet", "--silent", "--debug", "--force", "--yes", "--all"}
_FLAGS |= {"--dry-run", "--recursive", "--global", "-q", "-y"}
_MOST_GROUPED = 4  # more letters than these, of options that the table lacks, are one option's name


class ArgumentMatcher:
    """Holds the arguments of one command."""

    def __init__(self, command: CommandWords, *, is_strict: bool) -> None:
        self._command, self._is_strict, self._row = command, is_strict, command._row
        self._ignores_case = command.shell != "posix" or command._is_cmdlet
        self._parts = list(read_arguments(command, self._row))
        self._options = [part for part in self._parts if part.name]
        self._last_row = self._row
        if self._parts:
            last = self._parts[-1]
            self._last_row = last.row if last.name else last.row.below(last.value)

    def match(self, words: list[str]) -> bool:
        return any(self._match(*reading) for reading in self._readings(words, [], [], self._row))

    def _readings(
        self, words: list[str], operands: list[str], choices: list[Choice], row: Row
    ) -> Iterator[tuple[list[str], list[Choice]]]:
        """Each way to read the rest of a pattern, as its operands and its options."""
        if not words or words[0] == "--":
            yield [*operands, *words[1:]], choices
            return
        word, *rest = words
        if not self._is_option(word):
            given = (one.value for one in self._parts if not one.name and fits(one.value, word))
            yield from self._readings(rest, [*operands, word], choices, row.below(next(given, "")))
            return
        choice = self._choice(word, row)
        name, value = choice[-1][-1]
        option = self._find(name, row)
        may_take_next = value is None and rest and not self._is_option(rest[0])
        may_take_next = may_take_next and rest[0] != ANY_OPERANDS and name[0] != "/"
        if may_take_next and (option.takes_value if option else not _is_a_flag(name)):
            valued = [[*all_of[:-1], (all_of[-1][0], rest[0])] for all_of in choice]
            yield from self._readings(rest[1:], operands, [*choices, valued], row)
            if option or self._is_strict:
                return
        yield from self._readings(rest, operands, [*choices, choice], row)

    def _is_option(self, word: str) -> bool:
        if word[:1] == "/" and (self._command.shell == "cmd" or "slashes" in self._row.traits):
            return bool(switches(word.partition("|")[0], self._row)) and word != "/*"
        return word[:1] == "-" and word != "-"

    def _find(self, name: str, row: Row) -> Option | None:
        is_cmdlet = self._command._is_cmdlet
        return row.find(name, is_cmdlet=is_cmdlet) or self._last_row.find(name, is_cmdlet=is_cmdlet)

    def _choice(self, word: str, row: Row) -> Choice:
        alternatives: list[str] = []
        for one in word.split("|"):
            if alternatives and one[:1] != word[0]:  # another value, as in `--context=a|b`
                alternatives[-1] += f"|{one}"
            else:
                alternatives.append(one)
        return [self._wanted(one, row) for one in alternatives]

    def _wanted(self, word: str, row: Row) -> list[Wanted]:
        if word[0] == "/":
            return [(name, value or None) for name, value in switches(word, row)] or [(word, None)]
        name, sign, value = word.partition("=")
        if self._command._is_cmdlet and not sign:
            name, sign, value = word.partition(":")
        whole: list[Wanted] = [(name, value if sign else None)]
        is_whole = len(name) <= 2 or is_one_option(word, row) or self._find(name, row)
        if is_whole or self._command._is_cmdlet:
            return whole
        letters: list[Wanted] = []
        is_known = True
        for end, letter in enumerate(word[1:], 2):
            option = self._find(f"-{letter}", row)
            if option and word[end:] and (option.takes_value or option.may_join_value):
                return [*letters, (f"-{letter}", word[end:])] if is_known else whole
            letters.append((f"-{letter}", None))
            is_known = is_known and option is not None
        return (
            letters if is_known or (word[1:].isalnum() and len(letters) <= _MOST_GROUPED) else whole
        )

    def _match(self, operands: list[str], choices: list[Choice]) -> bool:
        named: set[Part] = set()
        for choice in choices:
            uses = [[self._uses(*wanted) for wanted in all_of] for all_of in choice]
            if not any(map(all, uses)):
                return False
            named.update(part for all_of in uses for parts in all_of for part in parts)
        if not self._is_strict:
            return self._has_operands(operands, self._operands())
        # The value of a named option is no operand, even if the table lacks that option.
        valued = {name for one in choices for all_of in one for name, value in all_of if value}
        taken = {part.at + 1 for part in named if part.name in valued and self._may_take_next(part)}
        given = [part for part in self._operands() if part.at not in taken]
        count = max((at for at, word in enumerate(operands, 1) if word.strip("*")), default=0)
        end = given[:count][-1].at if given[:count] else 0
        is_plain = all(part in named for part in self._options if part.at < end)
        return is_plain and self._has_operands(operands, given)

    def _uses(self, name: str, value: str | None) -> list[Part]:
        """The command's uses of an option. In a strict match, all of them must have the value."""
        uses = [part for part in self._options if self._is_named(part, name)]
        if not uses and (option := self._last_row.find(name)) and option.short_for:
            each = [self._uses(one, None) for one in option.short_for]
            return [part for parts in each for part in parts] if all(each) else []
        if value is None:
            return [part for part in uses if not _is_switched_off(part)]
        fitting = [part for part in uses if self._fits(self._value(part, name), value)]
        return [] if self._is_strict and len(fitting) < len(uses) else fitting

    def _is_named(self, part: Part, name: str) -> bool:
        names = [part.name]
        if part.option:
            names += part.option.spellings
            for other in () if self._is_strict else part.option.short_for:
                names += found.spellings if (found := part.row.find(other)) else [other]
        elif part.name[1:2] != "-":  # `-auto-approve` was read as letters
            names.append(self._command._words[part.at].partition("=")[0])
        if self._command._is_cmdlet or name[0] == "/":
            if part.option and part.option is part.row.find(name, is_cmdlet=name[0] == "-"):
                return True
            is_short = not (part.option or self._is_strict) and self._command._means(
                part.name, name
            )
            return is_short or any(fits(one.lower(), name.lower()) for one in names)
        if "whole-words" in part.row.traits:
            return any(fits(one.lstrip("-"), name.lstrip("-")) for one in names)
        return any(fits(one, name) for one in names)

    def _value(self, part: Part, name: str) -> str:
        if part.option:  # `-n=prod` is `-n prod` to many programs
            return part.value.removeprefix("=") if len(part.name) == 2 else part.value
        word, following = [*self._command._words[part.at : part.at + 2], ""][:2]
        if part.value or "=" in word:
            return part.value or word.partition("=")[2]
        return word[2:] if len(name) == 2 and word.startswith(name) and word[2:] else following

    def _may_take_next(self, part: Part) -> bool:
        word = self._command._words[part.at]
        is_open = word[0] == "-" and "=" not in word and not part.value
        return is_open and part.option is None and not _is_a_flag(part.name)

    def _operands(self) -> list[Part]:
        operands = [part for part in self._parts if not part.name]
        if not self._command._is_cmdlet:
            return operands
        paths = [*self._uses("-Path", None), *self._uses("-LiteralPath", None)]
        return [part for part in paths if part.value] + operands

    def _has_operands(self, words: list[str], given: list[Part]) -> bool:
        last_options = {part.at: part for part in self._options}
        reached = self._past_any_operands({0}, words)  # the counts of words that are matched
        for part in given:
            if len(words) in reached or not reached:
                break
            before = last_options.get(part.at - 1)
            may_be_value = bool(before and self._may_take_next(before))
            may_be_value |= part.at == 0 and self._command.program == "cargo" and "+" in part.value
            may_skip = may_be_value and not (self._is_strict or part.row.has_subcommand(part.value))
            stay = {at for at in reached if may_skip or words[at] == ANY_OPERANDS}
            step = {at + 1 for at in reached if self._fits(part.value, words[at])}
            reached = self._past_any_operands(stay | step, words)
        return len(words) in reached

    @staticmethod
    def _past_any_operands(reached: set[int], words: list[str]) -> set[int]:
        for at, word in enumerate(words):
            if word == ANY_OPERANDS and at in reached:
                reached.add(at + 1)
        return reached

    def _fits(self, text: str, word: str) -> bool:
        if self._ignores_case:
            text, word = (one.lower().replace("\\", "/") for one in (text, word))
        return fits(text, word)


def _is_a_flag(name: str) -> bool:
    return name in _FLAGS or name.startswith("--no-")


def _is_switched_off(part: Part) -> bool:
    """As `--force=false` and `-Recurse:$false` are."""
    takes_value = part.option and part.option.takes_value
    return not takes_value and part.value.lower() in ("false", "$false")
