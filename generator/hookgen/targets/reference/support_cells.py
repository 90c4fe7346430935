"""Puts what becomes of an answer into words, for the support table and the events' pages."""

import re
from dataclasses import dataclass

from hookgen.schema.model import Event, Host, Schema
from hookgen.schema.support import (
    NO_EFFECT,
    UNSUPPORTED,
    UNVERIFIED,
    Support,
    SupportRow,
    support_rows,
)

_EXPECTED = "should work"


@dataclass(frozen=True)
class Cell:
    row: SupportRow
    anchor: str  # of its row on the event's page
    outcome: str
    evidence: str
    key: str
    note: str
    has_caveat: bool  # the note says more than the outcome does

    @property
    def style(self) -> str:
        return self.outcome.replace(" ", "-")


def host_anchor(host: Host) -> str:
    return f"on-{host.name}"


def cell_rows(schema: Schema, event: Event) -> list[list[Cell]]:
    """A cell for each host that has the event. After the verbs come the best served fields."""
    hosts = schema.hosts_with(event)
    rows = [
        [_cell(host, row, row.on(host, event)) for host in hosts] for row in support_rows(event)
    ]
    return sorted(filter(None, rows), key=_rank)


def _rank(cells: list[Cell]) -> int:
    return -1 if cells[0].row.verb else sum(cell.outcome == UNSUPPORTED for cell in cells)


def _cell(host: Host, row: SupportRow, found: Support) -> Cell:
    note = found.note
    if found.level == UNSUPPORTED and not note:
        instead = f"It gets a plain {found.becomes}" if found.becomes else "Nothing is sent"
        note = (
            f"The host does not support this answer for this event. {instead}, and the hook warns."
        )
    return Cell(
        row,
        anchor=f"{host_anchor(host)}-" + re.sub(r"\W", "-", row.name),
        outcome=_EXPECTED if found.level in UNVERIFIED.values() else found.level,
        evidence=found.evidence or "not stated",
        key=found.key,
        note=note,
        has_caveat=bool(found.becomes or found.note not in ("", NO_EFFECT)),
    )
