"""Prints each optional host's tables in a module of its own.

The catalog and the event modules hold the other hosts alone. So a project that has not chosen an
optional host neither copies it nor loads it.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from hookgen.schema.model import Host, Schema
from hookgen.schema.tables import catalog_table, wire_table
from hookgen.targets.python.tables import TablePrinter, rewrites_used


def module_of(host: str) -> str:
    return f"_host_{host}"


def with_only(schema: Schema, optional_hosts: Collection[str] = ()) -> Schema:
    """The schema without its other optional hosts, and without the events that only those have."""
    hosts = {
        name: host
        for name, host in schema.hosts.items()
        if not host.optional or name in optional_hosts
    }
    events = {
        name: event
        for name, event in schema.events.items()
        if not schema.hosts_with(event) or any(name in host.wires for host in hosts.values())
    }
    return replace(schema, hosts=hosts, events=events)


def module_values(schema: Schema, host: Host) -> dict[str, Any]:
    """What the template of the host's module prints."""
    printer = TablePrinter(replace(schema, hosts={host.name: host}))
    rewrites = rewrites_used(schema.rewrites, [host])
    usual: dict[str, Any] = {**catalog_table(with_only(schema))}
    whole: dict[str, Any] = {**catalog_table(with_only(schema, [host.name]))}
    added: dict[str, Any] = {
        key: [item for item in items if item not in usual[key]]
        for key, items in whole.items()
        if isinstance(items, list)
    }
    added["names"] = {k: name for k, name in whole["names"].items() if k not in usual["names"]}
    type_names = ["Catalog", "HostTable", "WireTable"]
    type_names += ["Rewrite"] * bool(rewrites) + ["Write"] * bool(printer.usual_writes)
    return {
        "host": host,
        "host_table": whole["hosts"][host.name],
        "wires": {name: printer.wire(wire_table(w)) for name, w in host.wires.items()},
        "rewrites": rewrites,
        "usual_writes": printer.usual_writes,
        "added": added,
        "type_names": sorted(type_names),
    }
