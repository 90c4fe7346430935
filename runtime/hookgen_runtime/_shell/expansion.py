"""Puts the values of variables into words, as the shell would. `variables.py` finds the values."""

from __future__ import annotations

import re
from itertools import product

from .words import Quoted, Substitution, Variable, has_tilde, joined, pieces_of, variable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping

    from .command import ShellCommand

    # The value that each variable is taken to have.
    Choice = Mapping[str, "str | None"]

MOST_VALUES = 64
_TEMPORARY_FOLDER, _TEMPORARY_NAME = "/tmp", "tmp.XXXXXXXXXX"


def expanded(command: ShellCommand) -> list[ShellCommand]:
    """The command, once for each choice of values."""
    found = []
    for choice in choices(command._all_words()):
        words = [command._name, *command._words]
        one = command._with_words([new for word in words for new in fields(word, choice, command)])
        one.reads = [whole(word, choice) for word in command._read_words]
        one.writes = [whole(word, choice) for word in command._written_words]
        if command._document:
            one.stdin = whole(command._document.text or "", choice)
        found.append(one)
    return found


def choices(words: Iterable[str]) -> list[Choice]:
    """Each combination of values. Of too many, enough to try every value, and one with none."""
    pieces = (piece for word in words for piece in pieces_of(word))
    values = {_key(one): one.values for one in pieces if isinstance(one, Variable)}
    count = 1
    for some in values.values():
        count = min(count * len(some), MOST_VALUES + 1)
    if count <= MOST_VALUES:
        return [dict(zip(values, chosen)) for chosen in product(*values.values())]
    turns = range(max(map(len, values.values())))
    return [{}, *({key: some[at % len(some)] for key, some in values.items()} for at in turns)]


def _key(use: Variable) -> str:
    """`$a` and `${a}` have the same value, but `${a:-b}` may have another."""
    return use.name if use.name and not use.operator else str(use)


def whole(word: str, choice: Choice) -> str:
    """The word where the shell doesn't split it, as in an assignment."""
    return joined(piece for piece, _ in _pieces(word, choice))


def fields(word: str, choice: Choice, command: ShellCommand) -> list[str]:
    """The words that it becomes: none, one or several."""
    found: list[list[str]] = [[]]
    for piece, is_split in _pieces(word, choice):
        if not (is_split and isinstance(piece, Quoted)):
            found[-1].append(_for_windows(piece) if command.shell != "posix" else piece)
            continue
        for part in filter(None, re.split(r"([ \t\n]+|[*?[])", piece)):
            if part[0] in " \t\n":
                found.append([])
            else:
                found[-1].append(part if part in "*?[" else Quoted(part))
    return [joined(pieces) for pieces in found if pieces]


def _for_windows(piece: str) -> str:
    """There a program expands wildcards and `~` itself, so quotes change nothing."""
    if not isinstance(piece, Quoted):
        return piece
    parts = re.split(r"(^~|[*?])", piece)
    return joined(part if at % 2 else Quoted(part) for at, part in enumerate(parts))


def _pieces(word: str, choice: Choice) -> Iterator[tuple[str, bool]]:
    """Each piece with its value, and whether the shell splits that at blanks."""
    for at, piece in enumerate(pieces_of(word)):
        value = choice.get(_key(piece)) if isinstance(piece, Variable) else None
        if isinstance(piece, Substitution):
            value = _printed_path(piece)
        if value is None:  # what is left of a variable has no values of its own
            yield variable(piece) if isinstance(piece, Variable) else piece, False
            continue
        first, *rest = pieces_of(value)
        if at and has_tilde(first):  # a `~` means nothing in the middle of a word
            first = joined([variable("${HOME}"), first[1:]])
        is_split = getattr(piece, "is_split", False)
        yield from ((one, is_split) for one in (*pieces_of(first or Quoted()), *rest))


def _printed_path(word: Substitution) -> str | None:
    """What `mktemp` or `pwd` prints."""
    programs = {source.program for source in word.stream.sources}
    if programs == {"pwd"} and (folder := word.stream.sources[0].cwd or "")[:1] == "/":
        return Quoted(folder)
    if programs != {"mktemp"}:
        return None
    paths = [_made_by(mktemp) for mktemp in expanded(word.stream.sources[0])]
    paths = [path for path in paths if not path.startswith("${TMPDIR:-")] or paths
    return paths[0] if len(paths) == 1 else None


def _made_by(mktemp: ShellCommand) -> str:
    names = mktemp.operands()
    folders = [one for one in mktemp.option_values("-p") if one]
    if mktemp.has_option("--tmpdir"):  # its value is optional, so only a joined one counts
        folders = [one[9:] for one in mktemp.arguments if one.startswith("--tmpdir=")]
    if not folders and (not names or mktemp.has_option("-t", "--tmpdir")):
        folders = [_TEMPORARY_FOLDER]
    parts = [*folders[-1:], "/" * bool(folders), names[0] if names else _TEMPORARY_NAME]
    return as_value(joined(parts))


def as_value(word: str) -> str:
    """The word as a variable holds it: a `*` in it is only text, but a leading `~` is expanded."""
    pieces = pieces_of(word)
    home = ["~"] if has_tilde(word) else []
    pieces = [pieces[0][1:], *pieces[1:]] if home else pieces
    is_text = (type(piece) is str and "$" not in piece for piece in pieces)
    return joined([*home, *(Quoted(one) if text else one for one, text in zip(pieces, is_text))])
