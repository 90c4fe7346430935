"""Tells a generated word from an ordinary one, even at twelve characters.

A generator picks each character with the same chance. In ordinary text, a character is likely or
unlikely by what stands before it, and `word_costs.py` has those chances as bits. A word's
randomness is its cost as ordinary text less its cost as generated text. So at 10 bits, a generator
is a thousand times as likely to have written it as a person.
"""

from __future__ import annotations

from .word_costs import LETTER_COSTS, SHAPE_COSTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

LETTERS = "abcdefghijklmnopqrstuvwxyz"
# A character's shape is `a`, `A`, `0`, the sign itself, or a space for the word's start and end.
SHAPES = "aA0 !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
_USUAL_SIGNS = "!@#$%^&*(-_=+)./"  # most generators keep to these
_DIGIT_BITS = 3.3
_JUDGED = 100


def _shape(character: str) -> str:
    if not "!" <= character <= "~":
        return " "
    if character.isalpha():
        return "a" if character.islower() else "A"
    return "0" if character.isdigit() else character


def steps(word: str) -> Iterator[tuple[str, str, str, str]]:
    """For each character and the word's end: the shapes before it, its shape, and the same two
    for letters. A letter that starts a word, as in camelCase, has a space before it.
    """
    shapes = f"  {''.join(map(_shape, word))} "
    for at, shape in enumerate(shapes[2:]):
        last_two, last = shapes[at : at + 2], shapes[at + 1]
        letter = word[at].lower() if shape in "aA" else ""
        goes_on = last in "aA" and last + shape != "aA"
        before = last_two if last_two in ("aa", "AA", "Aa", "00") else last
        yield before, shape, word[at - 1].lower() if goes_on else " ", letter


def costs_as_text(word: str) -> list[float]:
    """In bits, for each character and then for the word's end."""
    costs = []
    for shape_before, shape, letter_before, letter in steps(word):
        half_bits = int(SHAPE_COSTS[shape_before][SHAPES.index(shape)], 36)
        if letter:
            half_bits += int(LETTER_COSTS[letter_before][LETTERS.index(letter)], 36)
        costs.append(half_bits / 2 + _DIGIT_BITS * (shape == "0"))
    return costs


def _cost_as_generated(word: str) -> float:
    """In bits for each character, by the smallest usual alphabet that has all of the word's."""
    signs = {character for character in word if not character.isalnum()}
    if not signs.issubset(_USUAL_SIGNS):
        return 6.55  # 94 characters
    return 5.64 if word == word.lower() else 6.1 if signs else 5.95  # 50, 70 and 62


def randomness(word: str) -> float:
    """In bits. Ordinary words have less than 0, and twelve generated characters about 40.

    Spaces count for nothing, so a caller can blank out the parts that it knows.
    """
    each, costs = _cost_as_generated(word.replace(" ", "")), costs_as_text(word)
    return costs[-1] + sum(cost - each for cost, one in zip(costs, word) if one != " ")


def looks_generated(value: str, bits: int = 4) -> bool:
    """Whether it is one random word of twelve characters or more.

    It needs `bits` at twelve characters. Generated text gains about three bits with each further
    character, so a longer word must show more.
    """
    is_one_word = len(value) >= 12 and value.isascii() and " " not in value
    return is_one_word and randomness(value[:_JUDGED]) >= bits + 1.5 * min(len(value) - 12, 12)
