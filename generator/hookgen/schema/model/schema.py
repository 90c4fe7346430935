"""A whole schema, and how to look things up in it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from hookgen.errors import UsageError, did_you_mean
from hookgen.files.json_text import Json
from hookgen.runtime import Rewrite
from hookgen.schema.model.events import Event, Field
from hookgen.schema.model.hosts import Host
from hookgen.schema.naming import letters


@dataclass(frozen=True, eq=False)  # compared by identity, so that it can be a cache's key
class Schema:
    document: Json  # self-contained
    events: dict[str, Event]
    hosts: dict[str, Host]
    default_hosts: list[str]
    rewrites: dict[str, Rewrite]  # the rules that host files use by name

    def hosts_with(self, event: Event) -> list[Host]:
        return [host for host in self.hosts.values() if event.name in host.wires]

    @cached_property
    def mapped_fields(self) -> set[str]:
        """The input fields that some host sends on some event. Others are read by their names."""
        wires = (wire for host in self.hosts.values() for wire in host.wires.values())
        return {name for wire in wires for name in wire.fields}

    def is_unmapped(self, event: Event, field: str) -> bool:
        """Whether no host is known to send an input field, as with one that an overlay adds.

        A field that the event only inherits does not count if other events are sent it.
        """
        if any(field in base.fields for base in event.input.bases):
            return field not in self.mapped_fields
        return not any(field in host.wires[event.name].fields for host in self.hosts_with(event))

    @cached_property
    def _field_counts(self) -> Counter[str]:
        return Counter(repr(f) for event in self.events.values() for f in event.inputs.values())

    def is_common(self, field: Field) -> bool:
        """Whether most events have this very input field."""
        return self._field_counts[repr(field)] > max(1, len(self.events) / 2)

    def wire_names(self) -> dict[str, str]:
        """Every host's name for an event, to the neutral one."""
        wires = (item for host in self.hosts.values() for item in host.wires.items())
        return {form.name: event for event, wire in wires for form in wire.forms}

    def event(self, word: str) -> Event:
        """The event that `word` names, in any case, with or without `on`, or in a host's terms."""
        names = {**self.wire_names(), **{name: name for name in self.events}}
        known = {letters(spelling): name for spelling, name in names.items()}
        name = known.get(letters(word)) or known.get(letters(word).removeprefix("on"))
        if name is None:
            hint = did_you_mean(word, self.events, cutoff=0.4)
            raise UsageError(
                f"There is no event named {word!r}.{hint} `hookgen events` lists them."
            )
        return self.events[name]

    def host(self, word: str) -> Host:
        for host in self.hosts.values():
            if letters(word) in (letters(host.name), letters(host.title)):
                return host
        raise UsageError(f"There is no host named {word!r}. The hosts are {', '.join(self.hosts)}.")
