"""The page of a project's own hooks."""

from functools import partial

from hookgen.schema.model import Host, Schema
from hookgen.schema.support import EQUIVALENT, PARTLY, UNSUPPORTED
from hookgen.targets.listing import ListedEvent, Listing
from hookgen.targets.reference.support_cells import Cell, cell_rows
from hookgen.targets.rendering import render


def hooks_page(schema: Schema, listing: Listing) -> str:
    return render("site/hooks.md", listing=listing, schema=schema, limits=partial(_limits, schema))


def _limits(schema: Schema, listed: ListedEvent) -> list[tuple[Host, Cell]]:
    """The cells of the support table in which a host of the hook falls short of its answers."""
    if not listed.answers:
        return []
    event = schema.events[listed.event]
    return [
        (host, cell)
        for cells in cell_rows(schema, event)
        for host, cell in zip(schema.hosts_with(event), cells, strict=True)
        if host.name in listed.hosts
        and cell.row.name in listed.answers
        and cell.outcome in (UNSUPPORTED, PARTLY, EQUIVALENT)
    ]
