"""Compares two parts of the description field by field, so that a new field is never missed."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, get_type_hints

from hookgen.diff.kinds import SchemaChange, change
from hookgen.files.json_text import Steps
from hookgen.runtime import Rewrite
from hookgen.schema.model.building import NON_BREAKING


@dataclass
class Differences:
    """The names of what differs. A change of an `informing` one breaks no hook."""

    acting: list[str] = field(default_factory=list)
    informing: list[str] = field(default_factory=list)

    def changes(
        self, steps: Steps, acting_kind: str, informing_kind: str = "HOST_KNOWLEDGE_CHANGED"
    ) -> Iterator[SchemaChange]:
        """One change, of the graver kind."""
        if self.acting:
            yield change(acting_kind, steps, ", ".join(self.acting))
        elif self.informing:
            yield change(informing_kind, steps, ", ".join(self.informing))


def differences(old: Any, new: Any, *, apart: Collection[str] = ()) -> Differences:
    """Compare two dataclasses of one type. The caller compares the fields that it sets `apart`."""
    found = Differences()
    for name, informs in _fields_of(old.__class__).items():
        if name not in apart and getattr(old, name) != getattr(new, name):
            (found.informing if informs else found.acting).append(name)
    return found


def without_note(rule: Rewrite) -> dict[str, object]:
    """What a rule does. Its note is only shown to people."""
    return {key: value for key, value in rule.items() if key != "note"}


def differing_keys(old: Mapping[str, object], new: Mapping[str, object]) -> list[str]:
    return [key for key in {**old, **new} if old.get(key) != new.get(key)]


@cache
def _fields_of(kind: Any) -> dict[str, bool]:
    hints = get_type_hints(kind, include_extras=True)
    return {
        f.name: NON_BREAKING in getattr(hints[f.name], "__metadata__", ()) for f in fields(kind)
    }
