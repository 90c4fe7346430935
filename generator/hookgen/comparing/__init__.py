"""Lists what changed between two schemas, and what each change breaks."""

from hookgen.comparing.events import event_changes
from hookgen.comparing.hosts import host_changes
from hookgen.comparing.kinds import Change
from hookgen.schema.model import Schema


def changes_between(old: Schema, new: Schema) -> list[Change]:
    """The breaking ones first."""
    changes = [*event_changes(old, new), *host_changes(old, new)]
    return sorted(changes, key=lambda change: not change.breaks)
