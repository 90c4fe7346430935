"""A word of a command, which remembers how each of its pieces was written.

Every word is a string: its text without quotes, with variables and substitutions as they were
written. A plain `str` is text that stood outside any quotes.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any


class Quoted(str):
    """Text that stands for itself."""


class Substitution(str):
    """It stands for what other commands print."""

    stream: Any  # a `Stream` of commands, which are themselves made of words
    value: str | None = None  # what they print, where the line tells
    is_argument = True


class Variable(str):
    """It stands for a variable's value. With no name, it is an expansion that isn't followed."""

    name = ""
    is_split = False  # it stands outside quotes in a POSIX shell
    operator = ""  # `:-` of `${a:-b}`, or `[@]` for all the items of an array
    default: str | None = None  # `b` of `${a:-b}`
    may_be_stale = False  # the shell may expand it before an earlier assignment has run
    values: Sequence[str | None] = (None,)
    """Each value that it may have here. None is one that the line doesn't tell."""


class Array(str):
    """The brackets of `a=(b c)`, or the value that they give. None for items that aren't plain."""

    items: list[str] | None = None


class Word(str):
    """A word of several pieces."""

    pieces: list[str]


def variable(text: str, name: str = "") -> Variable:
    found = Variable(text)
    found.name = name
    return found


def pieces_of(word: str) -> list[str]:
    return word.pieces if isinstance(word, Word) else [word]


def joined(parts: Iterable[str]) -> str:
    pieces = [piece for part in parts if part for piece in pieces_of(part)]
    if len(pieces) == 1:
        return pieces[0]
    text = "".join(pieces)
    if all(type(piece) is str for piece in pieces):
        return text
    word = Word(text)
    word.pieces = pieces
    return word


def quoted(parts: Iterable[str]) -> str:
    """Joins what stood between double quotes."""
    return joined(Quoted(part) if type(part) is str else part for part in parts)


def without_start(word: str, count: int) -> str:
    """The word without its first characters."""
    kept = []
    for piece in pieces_of(word):
        if count <= 0:
            kept.append(piece)
        elif len(piece) > count:
            kept.append(Quoted(piece[count:]) if isinstance(piece, Quoted) else piece[count:])
        count -= len(piece)
    return joined(kept)


def program_in(word: str) -> str:
    """The program that a word names: in lower case, without its folder or Windows suffix."""
    name = word.replace("\\", "/").rpartition("/")[2].lower()
    return name[:-4] if name.endswith((".exe", ".cmd", ".bat", ".com")) else name


def fits(text: str, word: str) -> bool:
    """Whether the text fits a pattern's word, where `|` gives alternatives and `*` is any text."""
    if "*" not in word:
        return text in word.split("|")
    return any(_fits_one(text, one) for one in word.split("|"))


def _fits_one(text: str, word: str) -> bool:
    if "*" not in word:
        return text == word
    first, *middle, last = word.split("*")
    at = len(first) if text.startswith(first) else -1
    for piece in middle:
        if at >= 0 and (at := text.find(piece, at)) >= 0:
            at += len(piece)
    return 0 <= at <= len(text) - len(last) and text.endswith(last)


def is_known(word: str) -> bool:
    """Whether no variable or substitution is left in a word of `command._expanded`."""
    return all(
        isinstance(piece, Quoted) or (type(piece) is str and "$" not in piece.rstrip("$"))
        for piece in pieces_of(word)
    )


def has_glob(word: str) -> bool:
    """Whether the shell would expand a wildcard in it, or braces."""
    bare = "".join(piece for piece in pieces_of(word) if type(piece) is str)
    has_braces = "{" in bare and ("," in bare or ".." in bare)
    return has_braces or any(sign in bare for sign in "*?[")


def has_tilde(word: str) -> bool:
    """Whether it starts with a `~` that stands for a home folder."""
    first = pieces_of(word)[0]
    return type(first) is str and first[:1] == "~"
