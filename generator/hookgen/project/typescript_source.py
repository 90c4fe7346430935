"""Finds the answers that a TypeScript hook gives, by its text alone."""

import re
from collections.abc import Iterator
from typing import Any

from hookgen.project.scripts import OutputUse
from hookgen.runtime import camel
from hookgen.schema.model import Event

_COMMENT_OR_STRING = re.compile(
    r"""//.*|/\*[\s\S]*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`"""
)
_USE = re.compile(
    r"\brun\(\s*(?P<handled>\w+)|\b(?P<owner>\w+)\.(?P<verb>\w+)\(|[{,]\s*(?P<key>\w+)(?=\s*[:,}])"
)


def uses_in(source: bytes, events: list[Event]) -> Iterator[OutputUse]:
    """Each call of a verb, and each other output field that is a key after its event's `run`."""
    by_name = {event.name: event for event in events}
    text = source.decode(errors="replace")
    code = _COMMENT_OR_STRING.sub(lambda found: "\n" * found[0].count("\n"), text)
    current = events[0] if len(by_name) == 1 else None
    line, counted = 1, 0
    for found in _USE.finditer(code):
        line, counted = line + code.count("\n", counted, found.end()), found.end()
        current = by_name.get(found["handled"], current)
        event = by_name.get(found["owner"]) if found["verb"] else current
        if event and (values := _values(event, found["verb"], found["key"])):
            yield OutputUse(event, line, values)


def _values(event: Event, called: str | None, key: str | None) -> dict[str, Any]:
    for verb in event.verbs.values():
        if camel(verb.name) == called:
            return dict.fromkeys(verb.fills, ...) | verb.sets
    # Any object may have a key of one word, and a decision's key says nothing without its value.
    spoken_for = {name for verb in event.verbs.values() for name in verb.fills}
    free = (name for name in event.outputs if "_" in name and name not in spoken_for)
    return {name: ... for name in free if camel(name) == key}
