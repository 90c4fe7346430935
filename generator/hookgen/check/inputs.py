"""Checks what a script asks of the chosen hosts: fields, names of tools, and time."""

from collections.abc import Iterator

from hookgen.check.findings import Finding
from hookgen.project.inputs.blind_spots import blind_spots
from hookgen.project.location import Project
from hookgen.project.scripts import Script
from hookgen.runtime import DEFAULT_TIMEOUT


def input_findings(project: Project, script: Script) -> Iterator[Finding]:
    spots = blind_spots(project.schema, script, project.hosts)
    for spot, hosts in spots.items():
        # A handler for one host's tool is a choice, as long as some chosen host has that tool.
        events = [handler.event.name for handler in script.handlers if handler.line == spot.line]
        others = (host for host in project.hosts if host.name not in hosts)
        is_choice = spot.kind == "unknown-tool" and any(
            e in h.wires for h in others for e in events
        )
        is_note = is_choice or not spot.is_fault
        place, problem = f"line {spot.line}", spot.on(hosts)
        yield Finding(spot.kind, spot.path, place, problem, spot.fix, tuple(hosts), is_note)
    yield from _timeouts(project, script)


def _timeouts(project: Project, script: Script) -> Iterator[Finding]:
    for handler in (one for one in script.handlers if one.timeout != DEFAULT_TIMEOUT):
        for host in project.hosts:
            for limit in host.limits_on(handler.event.name):
                if limit.unit == "seconds" and handler.timeout > limit.most:
                    problem = (
                        f"On {host.name} the handler is stopped after {limit.most} s, although "
                        f"its timeout is {handler.timeout:g} s"
                    )
                    place = f"line {handler.line}"
                    yield Finding("host-limit", script.path, place, problem, "", (host.name,), True)
