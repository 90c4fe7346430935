"""How a part of the description is built from JSON, and how `hookgen diff` weighs it."""

from typing import Annotated, TypeVar

import msgspec

_Part = TypeVar("_Part")

NON_BREAKING = "non-breaking"
NonBreaking = Annotated[_Part, NON_BREAKING]
"""Marks a field whose change breaks no hook. A change of an unmarked field counts as a break."""


def from_json(value: object, kind: type[_Part]) -> _Part:
    """Build a dataclass or a TypedDict from JSON. Keys that it does not declare are left out."""
    return msgspec.convert(value, kind, strict=False)  # JSON Schema takes 1.0 for an integer
