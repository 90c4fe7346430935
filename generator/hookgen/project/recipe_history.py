"""Tells which recipe a script is, and from which release, whatever the file is called.

`templates/recipes/history` holds the data. `released.json` has fingerprints of each release's
recipes, and the release command writes it. `changes.json` says what each release changed.
"""

import hashlib
from collections import Counter
from dataclasses import dataclass
from functools import cache

from packaging.version import Version

from hookgen.files.json_text import Json, read_json
from hookgen.project.agents import without_marks
from hookgen.project.python_digest import python_digest
from hookgen.project.recipes import recipe_names, recipe_texts
from hookgen.resources import TEMPLATES, version

RELEASED = TEMPLATES / "recipes/history/released.json"
CHANGES = RELEASED.with_name("changes.json")
# An edited script is still a recipe if it has this share of the lines that only that recipe has.
_SHARE, _SHARE_UNDER_ITS_NAME = 0.5, 0.2


@dataclass(frozen=True)
class Edition:
    """One recipe as one release wrote it."""

    recipe: str
    release: str
    script: str  # this and the next are digests
    test: str
    lines: frozenset[str]  # a short digest of each line of the script


def digest(text: str) -> str:
    """Formatting, a BOM and the comment that names an agent don't count."""
    return python_digest(without_marks(text))


def _line_digests(text: str) -> frozenset[str]:
    lines = filter(None, (line.strip() for line in without_marks(text).splitlines()))
    return frozenset(hashlib.sha256(line.encode()).hexdigest()[:6] for line in lines)


def fingerprint(script: str, test: str) -> Json:
    """What `released.json` keeps of one recipe."""
    lines = " ".join(sorted(_line_digests(script)))
    return {"script": digest(script), "test": digest(test), "lines": lines}


@cache
def editions() -> list[Edition]:
    """Those of the recipes that still exist, the newest first."""
    current = {name: fingerprint(*recipe_texts(name)) for name in recipe_names()}
    released = sorted(read_json(RELEASED).items(), key=lambda item: Version(item[0]), reverse=True)
    return [
        Edition(name, release, one["script"], one["test"], frozenset(one["lines"].split()))
        for release, recipes in [(version(), current), *released]
        for name, one in recipes.items()
        if name in current
    ]


def editions_of(recipe: str) -> list[Edition]:
    return [one for one in editions() if one.recipe == recipe]


def edition_of(stem: str, text: str) -> Edition | None:
    """The edition that this script is, or else the one that it was most likely edited from."""
    whole, lines = digest(text), _line_digests(text)
    if exact := next((one for one in editions() if one.script == whole), None):
        return exact

    def is_alike(edition: Edition) -> bool:
        own = edition.lines - _common_lines()
        has_its_name = stem.lower().replace("_", "-") == edition.recipe
        return len(own & lines) > len(own) * (_SHARE_UNDER_ITS_NAME if has_its_name else _SHARE)

    recipes = {one.recipe for one in editions() if is_alike(one)}
    candidates = (one for one in editions() if one.recipe in recipes)
    return min(candidates, key=lambda one: len(one.lines ^ lines), default=None)


@cache
def _common_lines() -> set[str]:
    """Those that several recipes have, such as imports and decorators."""
    pairs = {(line, one.recipe) for one in editions() for line in one.lines}
    return {line for line, count in Counter(line for line, _ in pairs).items() if count > 1}


def changes_since(edition: Edition) -> str:
    sentences = (
        recipes.get(edition.recipe, "")
        for release, recipes in read_json(CHANGES).items()
        if Version(release) > Version(edition.release)
    )
    return " ".join(filter(None, sentences))
