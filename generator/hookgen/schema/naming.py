"""Turns the schema's names into Python's."""

import keyword
import re
import unicodedata
from functools import cache

# A field with one of these names would hide a part of its model, or a type in an annotation.
_TAKEN = frozenset(
    {
        "self",
        "cls",
        "host",
        "raw",
        "state",
        "project_dir",
        "changed_files",
        "tool",
        "to_dict",
        "from_dict",
        "classmethod",
    }
    | {"str", "int", "float", "bool", "list", "dict"}
)


@cache
def snake(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name)
    return re.sub(r"\W+", "_", unicodedata.normalize("NFKC", spaced)).strip("_").lower()


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in snake(name).split("_"))


def attribute(name: str) -> str:
    """The Python name of a field."""
    python = snake(name)
    if not python.isidentifier():
        python = f"field_{re.sub(r'[^a-z0-9_]', '', python)}"
    return f"{python}_" if keyword.iskeyword(python) or python in _TAKEN else python


@cache
def letters(name: str) -> str:
    """What is left of a name without its case and separators."""
    return re.sub(r"[\W_]", "", name).lower()
