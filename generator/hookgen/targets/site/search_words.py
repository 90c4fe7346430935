"""Chooses the page that a search for a field or a wire key should find first."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from hookgen.schema.model import Schema, Wire

_PLAIN_NAME = re.compile(r"[A-Za-z]\w*")


def search_words(schema: Schema) -> dict[str, list[str]]:
    """By event: the names that more hosts use there than anywhere else."""
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for event in schema.events.values():
        for host in schema.hosts_with(event):
            for name in set(_names(host.wires[event.name])):
                uses[name][event.name] += 1
    words: dict[str, list[str]] = {name: [] for name in schema.events}
    for name, counts in sorted(uses.items()):
        words[counts.most_common(1)[0][0]].append(name)
    return words


def _names(wire: Wire) -> Iterator[str]:
    """A single word, such as `reason`, is left to the search of the text."""
    keys = [*wire.answer.keys, *(key for form in wire.forms for key in form.payload.keys)]
    for key in keys:
        for name in (key.path[-1], key.field or ""):
            if _PLAIN_NAME.fullmatch(name) and ("_" in name or not name.islower()):
                yield name
