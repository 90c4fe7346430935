"""Puts the values of variables into words, as the shell would. `variables.py` finds the values."""

from __future__ import annotations

import re
from itertools import product

from .words import Array, Quoted, Substitution, Variable, has_tilde, joined, pieces_of, variable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping

    # The value that each variable is taken to have.
    Choice = Mapping[str, "str | None"]

MOST_VALUES = 64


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


def fields(word: str, choice: Choice, shell: str) -> list[str]:
    """The words that it becomes: none, one or several."""
    found: list[list[str]] = [[]]
    for piece, is_split in _pieces(word, choice):
        if not (is_split and isinstance(piece, Quoted)):
            found[-1].append(_for_windows(piece) if shell != "posix" else piece)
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
            value = piece.value
        if isinstance(value, Array) != (isinstance(piece, Variable) and piece.operator == "[@]"):
            value = None
        if value is None:  # what is left of a variable has no values of its own
            yield variable(piece) if isinstance(piece, Variable) else piece, False
            continue
        is_split = getattr(piece, "is_split", False)
        for place, item in enumerate(value.items or () if isinstance(value, Array) else [value]):
            first, *rest = pieces_of(item)
            if place:
                yield Quoted(" "), True  # each item is a word, even between quotes
            elif at and has_tilde(first):  # a `~` means nothing in the middle of a word
                first = joined([variable("${HOME}"), first[1:]])
            yield from ((one, is_split) for one in (*pieces_of(first or Quoted()), *rest))


def as_value(word: str) -> str:
    """The word as a variable holds it: a `*` in it is only text, but a leading `~` is expanded."""
    pieces = pieces_of(word)
    home = ["~"] if has_tilde(word) else []
    pieces = [pieces[0][1:], *pieces[1:]] if home else pieces
    is_text = (type(piece) is str and "$" not in piece for piece in pieces)
    return joined([*home, *(Quoted(one) if text else one for one, text in zip(pieces, is_text))])
