"""Times `hookgen generate` on the stock schema, and on one with ten times its events.

Usage: python benchmarks/generation_scale.py [ROUNDS] [--quick]

Both run in this process, in turn, so that start-up does not flatter the ratio. The figures are
medians of CPU time. Exits 1 if the target is missed.
"""

import contextlib
import copy
import io
import json
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from options import run

from hookgen.cli import main as hookgen
from hookgen.schema import load_schema

SCALE = 10
TARGET = 12


def scaled(times: int) -> dict[str, Any]:
    schema = load_schema()
    document = copy.deepcopy(schema.document)
    for number in range(1, times):
        for name in schema.events:
            for side in ("Input", "Output"):
                document["$defs"][f"{name}V{number}{side}"] = document["$defs"][name + side]
            for host in document["x-hosts"].values():
                if wire := host["events"].get(name):
                    forms = [{**form, "name": f"{form['name']}V{number}"} for form in wire["forms"]]
                    host["events"][f"{name}V{number}"] = {**wire, "forms": forms}
    return document


def seconds_for(schema: Path) -> float:
    with tempfile.TemporaryDirectory() as out, contextlib.redirect_stdout(io.StringIO()):
        start = time.process_time()
        with contextlib.suppress(SystemExit):
            hookgen(["generate", "--schema", str(schema), "--out", out])
        if not Path(out, "reference").exists():
            raise RuntimeError("nothing was generated")
        return time.process_time() - start


def main(rounds: int, is_quick: bool) -> bool:
    scale = 2 if is_quick else SCALE
    with tempfile.TemporaryDirectory() as folder:
        paths = {times: Path(folder, f"{times}.json") for times in (1, scale)}
        for times, path in paths.items():
            path.write_text(json.dumps(scaled(times)))
        seconds_for(paths[1])  # pays for the imports
        timings = [[seconds_for(path) for path in paths.values()] for _ in range(rounds)]
    small, large = map(statistics.median, zip(*timings, strict=True))
    events = len(load_schema().events)
    print(f"{events} events: {small:.2f} s. {events * scale} events: {large:.2f} s.")
    print(f"Ratio {large / small:.1f}, target {TARGET}.")
    return bool(large / small <= TARGET)


if __name__ == "__main__":
    run(main, rounds=3)
