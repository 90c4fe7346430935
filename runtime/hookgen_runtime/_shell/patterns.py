"""Matches a command against a pattern such as `git push --force` or `kubectl apply -n prod*`.

A pattern is a program, then its subcommands and operands in order from the first, and options in
any order and spelling. The command may have more of both. Any word may have `*`, the word `**`
stands for any number of operands, and `a|b` gives alternatives.

The word after an option that the table lacks may be that option's value, or an operand. Both
readings are tried, so that no deny is lost. A strict match, for `allow`, makes no such guess.

Most commands fail on their program or on a missing word, before the table is loaded.
"""

from __future__ import annotations

import re

from .words import fits, program_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .arguments import CommandWords

_VERSIONED = ("python", "pip")  # `pip3` and `python3.12` are these programs too
_RUN_SCRIPTS = {"sh", "bash", "zsh", "dash", "ksh", "source", "pwsh", "powershell", "python", "py"}
_RUN_SCRIPTS |= {"node", "bun", "tsx", "ruby", "perl", "php"}
_RUNS_NO_SCRIPT = ("-n", "-c", "-l", "--check")
_WORD = r"""(?:"[^"]*"|'[^']*'|[^\s"'])+"""
_SHELL_SIGNS = ("|", "||", "&&", "&", ";", ">", ">>", "<")


def matches(command: CommandWords, patterns: Iterable[str]) -> bool:
    for program, *words in map(_words_of, patterns):
        for one in command._expanded:
            if _is_program(one, program, is_strict=False) and _has_arguments(
                one, words, is_strict=False
            ):
                return True
            if _is_spelt_otherwise(one, program, words):
                return True
    return False


def _is_spelt_otherwise(command: CommandWords, program: str, words: list[str]) -> bool:
    """`bash deploy.sh` runs `deploy.sh`, and Compose has two names, and so has a pushed branch."""
    if (command.program, program) == ("git", "git") and "push" in command._words:
        may_be_push = not words or not words[0].isalpha() or words[0] == "push"
        pushes = _plain_pushes(command, words) if may_be_push else ()
        return any(_has_arguments(one, words, is_strict=False) for one in pushes)
    if (command.program, program, words[:1]) == ("docker-compose", "docker", ["compose"]):
        return _has_arguments(command, words[1:], is_strict=False)
    if (command.program, program) == ("docker", "docker-compose"):
        return _has_arguments(command, ["compose", *words], is_strict=False)
    if ("." in program or "/" in program) and command.program.rstrip("0123456789.") in _RUN_SCRIPTS:
        given = command._words
        at = next(
            (at for at, word in enumerate(given) if program_in(word) == program_in(program)), -1
        )
        before = given[: max(at, 0)]
        if at >= 0 and all(word[:1] == "-" and word not in _RUNS_NO_SCRIPT for word in before):
            script = command._with_words(given[at:])
            return _has_arguments(script, words, is_strict=False)
    return False


def _plain_pushes(git: CommandWords, pattern: list[str]) -> Iterator[CommandWords]:
    """A push for each refspec, by its target's short name: `+HEAD:main` is `--force main`."""
    operands = [(at, value) for at, name, value in git._parts([]) if not name]
    if not operands or operands[0][1] != "push":
        return
    start, specs = operands[0][0] + 1, dict(operands[2:])
    rest = [word for at, word in enumerate(git._words) if at >= start and at not in specs]
    seen = set()  # refspecs that the pattern can't tell apart are tried once, for linear time
    for spec in specs.values():
        source, colon, target = spec.lstrip("+").rpartition(":")
        options = ["--force"] * spec.startswith("+")
        options += ["--delete"] * bool(colon and target and not source)
        name = target.removeprefix("refs/").removeprefix("heads/").removeprefix("tags/")
        if (kind := (*options, *(fits(name, word) for word in pattern))) not in seen:
            seen.add(kind)
            yield git._with_words(["git", *git._words[:start], *options, *rest, name])


def matches_strictly(command: CommandWords, pattern: str) -> bool:
    """No option that the pattern doesn't name may come before or between its subcommands."""
    program, *words = _words_of(pattern)
    return not command.is_guess and all(
        _is_program(one, program, is_strict=True) and _has_arguments(one, words, is_strict=True)
        for one in command._expanded
    )


def check_pattern(text: str) -> None:
    """Raises ValueError, with the fix, for a pattern that can't match what it seems to mean."""
    if ("'" in text or '"' in text) and re.sub(_WORD, "", text).strip():
        raise ValueError(f"`{text}` has a quote that never closes. Close it or take it out")
    program, *words = _words_of(text)
    if not program:
        raise ValueError("the pattern is empty. Name a program, as in `npm install`")
    if sign := next((word for word in text.split() if word in _SHELL_SIGNS), ""):
        raise ValueError(
            f"`{text}` has `{sign}`, but a pattern matches one command. Give each command a "
            "pattern of its own, and write alternatives without spaces, as in `npm install|i`"
        )
    if program[0] == "-" or "=" in program:
        raise ValueError(f"`{text}` must start with a program. Write `*` for any program")
    if re.match(r"\w+\(", program) or program.endswith(":*"):
        raise ValueError(
            f"`{text}` is a host's permission. Write only the command, as in `npm install`"
        )
    if program[0] in "^(" or ".*" in program:
        raise ValueError(f"`{text}` is a regular expression. Write plain words, with `*` and `|`")
    for word in (program, *words):
        first, *others = word.split("|")
        if others and not all((first, *others)):
            raise ValueError(f"`{word}` has an empty alternative. Take out the extra `|`")
        has_value = False
        for one in (first, *others):
            if (one[:1] == "-") != (first[:1] == "-") and not has_value:
                raise ValueError(f"`{word}` mixes options and operands. Write a pattern for each")
            has_value = "=" in one if one[:1] == "-" else has_value


def _words_of(pattern: str) -> list[str]:
    if "'" not in pattern and '"' not in pattern:
        return pattern.split() or [""]
    words = re.findall(_WORD, pattern)
    return [re.sub(r"""(["'])(.*?)\1""", r"\2", word) for word in words] or [""]


def _is_program(command: CommandWords, word: str, *, is_strict: bool) -> bool:
    program, word = command.program, word.lower()
    if "/" in word or "\\" in word or "." in word:  # `./gradlew` and `npm.cmd`
        word = "|".join(program_in(one) for one in word.split("|"))
    if not program or fits(program, word):
        return bool(program)
    plain = program.rstrip("0123456789.")
    other = plain if plain in _VERSIONED and not is_strict else command._alias
    return bool(other) and fits(other, word)


def _lacks_a_word(given: list[str], words: list[str]) -> bool:
    """A quick test of the pattern's words up to its first option, after which a value may come."""
    for word in words:
        if not (word[:1].isalpha() or word[:1] == "*"):
            return (
                word[:1] == "-"
                and word not in ("-", "--")
                and not any(one[:1] == "-" for one in given)
            )
        if word != "**" and not any(fits(one, word) for one in given):
            return True
    return False


def _has_arguments(command: CommandWords, words: list[str], *, is_strict: bool) -> bool:
    if not words:
        return True
    if command.shell == "posix" and not command._is_cmdlet and _lacks_a_word(command._words, words):
        return False
    from .pattern_arguments import ArgumentMatcher

    return ArgumentMatcher(command, is_strict=is_strict).match(words)
