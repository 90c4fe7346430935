"""What is wrong at one place in a payload or an answer."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from hookgen.errors import nearest
from hookgen.files.json_text import Json, Steps

if TYPE_CHECKING:
    from jsonschema import ValidationError

_LONGEST_VALUE = 60


@dataclass(frozen=True)
class Violation:
    steps: Steps
    expected: str
    fix: str

    @property
    def path(self) -> str:
        return json_path(self.steps)

    def __str__(self) -> str:
        return f"{self.path}: {self.expected}. {self.fix}."


def json_path(steps: Steps) -> str:
    plain = (isinstance(step, str) and step.isidentifier() for step in steps)
    return "$" + "".join(
        f".{s}" if p else f"[{json.dumps(s)}]" for s, p in zip(steps, plain, strict=True)
    )


def value_violations(schema: Json, value: Any, steps: Steps) -> Iterator[Violation]:
    from jsonschema import Draft202012Validator  # slow to import, and a silent hook needs none

    for error in Draft202012Validator(schema).iter_errors(value):
        yield Violation((*steps, *error.absolute_path), *_wording(error))


def _brief(value: Any) -> str:
    text = json.dumps(value)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."


def _wording(error: "ValidationError") -> tuple[str, str]:
    wanted: Any = error.validator_value
    found = _brief(error.instance)
    if error.validator in ("enum", "const"):
        choices = wanted if error.validator == "enum" else [wanted]
        close = nearest(
            str(error.instance), (choice for choice in choices if isinstance(choice, str))
        )
        fix = f"Write {json.dumps(close[0])}" if close else "Use that, or leave the key out"
        return f"expected {' or '.join(map(_brief, choices))}, found {found}", fix
    if error.validator == "type":
        kinds = " or ".join([wanted] if isinstance(wanted, str) else wanted)
        fix = "Leave the key out" if error.instance is None else f"Give a value of type {kinds}"
        return f"expected {kinds}, found {found}", fix
    return error.message.replace(repr(error.instance), found), "See `hookgen events` for this event"
