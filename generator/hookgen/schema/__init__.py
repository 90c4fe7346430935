"""Reads a schema once into the typed description that everything else is printed from."""

import json
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path

from hookgen.resources import STOCK_SCHEMA
from hookgen.schema.document import Document
from hookgen.schema.load_events import describe_events
from hookgen.schema.load_hosts import describe_hosts, named_rewrites
from hookgen.schema.model import Schema

STOCK = Path("stock")  # in place of a file, it names the schema that ships with hookgen


def load_schema(path: Path | None = None) -> Schema:
    """The schema at `path`, checked, or the stock one."""
    if path is None or path == STOCK:
        return _stock()
    document = Document.read(path)
    return _checked(_Content(json.dumps(document.root.value), document))


@dataclass(frozen=True)
class _Content:
    """Equal for files that say the same, so that they are checked and described only once."""

    text: str
    document: Document = field(compare=False)


@lru_cache(maxsize=4)
def _checked(content: _Content) -> Schema:
    from hookgen.schema.meta import check_structure, check_values

    check_structure(content.document)
    schema = _describe(content.document)
    check_values(content.document, schema)
    return schema


@cache
def _stock() -> Schema:
    # Its structure is checked when it is generated from, which spares every command jsonschema.
    return _describe(Document.read(STOCK_SCHEMA))


def _describe(document: Document) -> Schema:
    events = describe_events(document)
    hosts = describe_hosts(document, events)
    defaults = document.root.child("x-default-hosts", list(hosts))
    for name in defaults.items():
        name.must_be_in(hosts, "host")
    return Schema(document.root.value, events, hosts, defaults.value, named_rewrites(document))
