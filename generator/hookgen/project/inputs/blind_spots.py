"""Says where a script relies on a field or a tool that a host does not have."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from hookgen.project.inputs.python_reads import PythonReads
from hookgen.project.inputs.reads import Read
from hookgen.project.inputs.text_reads import text_reads
from hookgen.project.inputs.tools import lacking_tools, lacks_argument
from hookgen.project.scripts import DeclaredHandler, Script
from hookgen.schema.model import Event, Host, Schema

_UNSENT, _TOOL, _AS_TEXT = "unsent-field", "unknown-tool", "command-as-text"


@dataclass(frozen=True)
class BlindSpot:
    """A fault is sure to raise there, or to keep the handler from running on that host."""

    kind: str
    path: Path
    line: int
    problem: str  # `{hosts}` stands for the hosts that share it
    fix: str
    is_fault: bool = False

    def on(self, hosts: list[str]) -> str:
        return self.problem.replace("{hosts}", ", ".join(hosts), 1)


def blind_spots(
    schema: Schema, script: Script, hosts: list[Host], only: str | None = None
) -> dict[BlindSpot, list[str]]:
    """Each with the names of its hosts, in the order of the lines. `only` is an event's name."""
    is_python = script.path.suffix.lower() == ".py"
    python = PythonReads(script.path, script.handlers) if is_python else None
    found: dict[BlindSpot, dict[str, None]] = {}
    for handler in (h for h in script.handlers if only in (None, h.event.name)):
        for host in (host for host in hosts if handler.event.name in host.wires):
            spots = list(_in_options(schema, script, handler, host))
            if not any(spot.is_fault for spot in spots):
                reads = python.of(handler, host.name) if python else _in_text(script, handler, host)
                spots += _in_reads(schema, handler, host, reads)
            for spot in spots:
                found.setdefault(spot, {})[host.name] = None
    ordered = sorted(found, key=lambda spot: (spot.path, spot.line, spot.problem))
    return {spot: list(found[spot]) for spot in ordered}


def _in_text(script: Script, handler: DeclaredHandler, host: Host) -> list[Read]:
    """Text does not show which of a script's events a line is for."""
    wires = filter(None, (host.wires.get(other.event.name) for other in script.handlers))
    sent = {name for wire in wires for name in wire.fields}
    return [read for read in text_reads(script.path, handler.event) if read.name not in sent]


def _in_options(
    schema: Schema, script: Script, handler: DeclaredHandler, host: Host
) -> Iterator[BlindSpot]:
    if lacking := lacking_tools(schema, host, handler.tools):
        # A name that no host is known to have may be one of this host's.
        never_runs = len(lacking) == len(handler.tools)
        effect = "the handler never runs there" if never_runs else "the handler misses those calls"
        problem = f"On {{hosts}} no tool is named {' or '.join(lacking)}, so {effect}"
        kinds = sorted(set(lacking.values()))
        is_a_comment = script.path.suffix.lower() != ".py"
        option = ",".join(kinds) if is_a_comment else str(kinds).replace("'", '"')
        fix = f"Use a kind, as in tools={option}"
        yield BlindSpot(_TOOL, script.path, handler.line, problem, fix, never_runs)


def _in_reads(
    schema: Schema, handler: DeclaredHandler, host: Host, reads: list[Read]
) -> Iterator[BlindSpot]:
    event = handler.event
    compared = {read.name for read in reads if read.part == "tool name"}
    lacking = lacking_tools(schema, host, compared)
    # Of several keys that are tried in turn, one that the host has is enough.
    served = {(r.path, r.line, r.part) for r in reads if not _lacks_key(schema, handler, host, r)}
    for read in reads:
        place, name = (read.path, read.line), read.name
        if read.part == "field":
            yield from _unsent_field(schema, event, host, read)
        elif read.part == "command as text":
            problem = "A command of event.tool.commands is not a string, so this test never matches"
            yield BlindSpot(_AS_TEXT, *place, problem, f"Write {name}", is_fault=True)
        elif read.part == "exit code" and not host.tools.naming.get("exit_code"):
            problem = f"On {{hosts}} a command's status is never sent, so {name} is empty there"
            yield BlindSpot(_UNSENT, *place, problem, "")
        elif read.part == "tool name" and name in lacking:
            fix = f'Test for event.tool.kind == "{lacking[name]}"'
            yield BlindSpot(_TOOL, *place, f"On {{hosts}} no tool is named {name}", fix)
        elif (*place, read.part) in served:
            continue
        elif read.part == "raw key":
            problem = f"On {{hosts}} the payload of {event.name} has no key {name}"
            yield BlindSpot(_UNSENT, *place, problem, "Read a field of the event, not of raw")
        else:
            problem = f"On {{hosts}} none of these tools is known to have the argument {name}"
            yield BlindSpot(_UNSENT, *place, problem, "Read it from event.tool, not tool_input")


def _lacks_key(schema: Schema, handler: DeclaredHandler, host: Host, read: Read) -> bool:
    if read.part == "argument":
        return lacks_argument(schema, host, handler.tools, read.name)
    senders = {
        other.name
        for other in (schema.hosts_with(handler.event) if read.part == "raw key" else ())
        for key in other.wires[handler.event.name].forms[0].payload.keys
        if key.path[0] == read.name
    }
    return bool(senders) and host.name not in senders


def _unsent_field(schema: Schema, event: Event, host: Host, read: Read) -> Iterator[BlindSpot]:
    # The runtime fills in the event's name, and reads a field that no host maps by its own name.
    if read.name in {*host.wires[event.name].fields, "hook_event_name"}:
        return
    if read.name in schema.mapped_fields:
        field = event.inputs[read.name]
        raises = read.needs_value and field.default is None
        effect = "this code raises an error" if raises else "it is always empty there"
        problem = f"On {{hosts}}, {event.name} never has {field.attribute}, so {effect}"
        fix = "Handle None, or test event.host" if raises else ""
        yield BlindSpot(_UNSENT, read.path, read.line, problem, fix, raises)
