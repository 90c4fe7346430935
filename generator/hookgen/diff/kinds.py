"""The kinds of change. Their IDs are stable.

Direction matters. People's code reads inputs, so it breaks when an input gains a type. It writes
outputs, so it breaks when an output takes less.

An input's new enum value breaks nothing. Only the types of inputs are checked, so a hook gets the
value as soon as a host sends it, whether or not the schema lists it.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from hookgen.files.json_text import Steps
from hookgen.schema.nodes import pointer

_Part = TypeVar("_Part")

PYTHON = "python"  # scripts that ran or passed the type checker may no longer
WIRE = "wire"  # a payload is read, or an answer is sent or registered, in another way

BREAKS: dict[str, tuple[str, ...]] = {
    "EVENT_ADDED": (),
    "EVENT_REMOVED": (PYTHON, WIRE),
    "EVENT_BEHAVIOUR_CHANGED": (WIRE,),
    "DESCRIPTION_CHANGED": (),
    "INPUT_FIELD_ADDED": (),
    "INPUT_FIELD_REMOVED": (PYTHON,),
    "INPUT_FIELD_NOW_REQUIRED": (PYTHON, WIRE),
    "INPUT_FIELD_NO_LONGER_REQUIRED": (),
    "INPUT_FIELD_MAY_BE_NONE": (PYTHON,),
    "INPUT_DEFAULT_ADDED": (),
    "INPUT_DEFAULT_CHANGED": (PYTHON,),
    "INPUT_TYPE_WIDENED": (PYTHON,),
    "INPUT_TYPE_NARROWED": (WIRE,),
    "INPUT_VALUE_ADDED": (),
    "INPUT_VALUE_REMOVED": (),
    "INPUT_LIMIT_CHANGED": (),
    "OUTPUT_FIELD_ADDED": (),
    "OUTPUT_FIELD_REMOVED": (PYTHON,),
    "OUTPUT_TYPE_WIDENED": (),
    "OUTPUT_TYPE_NARROWED": (PYTHON,),
    "OUTPUT_VALUE_ADDED": (),
    "OUTPUT_VALUE_REMOVED": (PYTHON,),
    "OUTPUT_LIMIT_LOOSENED": (),
    "OUTPUT_LIMIT_TIGHTENED": (PYTHON,),
    "FIELD_BEHAVIOUR_CHANGED": (WIRE,),
    "VERB_ADDED": (),
    "VERB_REMOVED": (PYTHON,),
    "VERB_CHANGED": (PYTHON, WIRE),
    "HOST_ADDED": (),
    "HOST_REMOVED": (PYTHON, WIRE),
    "HOST_CONFIG_CHANGED": (WIRE,),
    "HOST_KNOWLEDGE_CHANGED": (),
    "HOST_EVENT_ADDED": (),
    "HOST_EVENT_REMOVED": (WIRE,),
    "HOST_EVENT_CHANGED": (WIRE,),
    "WIRE_KEY_ADDED": (),
    "WIRE_KEY_REMOVED": (WIRE,),
    "WIRE_KEY_CHANGED": (WIRE,),
    "TOOL_ADDED": (),
    "TOOL_REMOVED": (WIRE,),
    "TOOL_EXTENDED": (),
    "TOOL_CHANGED": (WIRE,),
}


@dataclass(frozen=True)
class SchemaChange:
    """A field that comes in by `allOf` is located in each model that has it."""

    id: str
    location: str
    detail: str

    @property
    def breaks(self) -> tuple[str, ...]:
        return BREAKS[self.id]


def change(kind: str, steps: Steps, detail: str) -> SchemaChange:
    return SchemaChange(kind, f"#{pointer(steps)}", detail)


def came_and_went(
    noun: str,
    steps: Steps,
    old: Mapping[str, _Part],
    new: Mapping[str, _Part],
    words: Callable[[str, _Part], str],
) -> Iterator[SchemaChange]:
    """`words` says what a part is, given its name and itself."""
    for verb, parts, others in (("REMOVED", old, new), ("ADDED", new, old)):
        for name, part in parts.items():
            if name not in others:
                yield change(f"{noun}_{verb}", (*steps, name), words(name, part))
