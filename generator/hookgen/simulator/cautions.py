"""What `try` says beyond one run: the script's blind spots, and a text past a host's limit."""

from dataclasses import replace
from pathlib import Path

from hookgen.errors import shown
from hookgen.project.inputs.blind_spots import blind_spots
from hookgen.project.scanner import read_script
from hookgen.runtime import past_limits
from hookgen.schema.model import Schema
from hookgen.schema.tables import catalog_table
from hookgen.simulator.verdicts import Verdict


def with_cautions(schema: Schema, path: Path, verdicts: list[Verdict]) -> list[Verdict]:
    script = read_script(schema, path.absolute(), path.read_bytes())
    if script is None:  # so no runtime has measured its answer
        hosts = catalog_table(schema)["hosts"]
        return [
            replace(v, cautions=past_limits(hosts[v.host], v.event, v.obeyed, v.obeyed))
            for v in verdicts
        ]
    told = []
    for verdict in verdicts:
        spots = blind_spots(schema, script, [schema.hosts[verdict.host]], verdict.event)
        texts = {s: f"{shown(s.path)}, line {s.line}: {s.on([verdict.host])}." for s in spots}
        faults = [text for spot, text in texts.items() if spot.is_fault]
        notes = [text for spot, text in texts.items() if not spot.is_fault]
        told.append(replace(verdict, cautions=faults, notes=notes))
    return told
