"""Lists what changed between two schemas, and what each change breaks."""

from hookgen.diff.events import event_changes
from hookgen.diff.hosts import host_changes
from hookgen.diff.kinds import SchemaChange
from hookgen.schema.model import Schema


def changes_between(old: Schema, new: Schema) -> list[SchemaChange]:
    """The breaking ones first."""
    changes = [*event_changes(old, new), *host_changes(old, new)]
    return sorted(changes, key=lambda change: not change.breaks)
