"""Runs one turn in a real host, with a collector in the same loopback-only network namespace.

Usage: unshare -n python with_collector.py HOST PROJECT STEPS HOME. It sets the project's
`otlp_endpoint`, and prints the lines that the collector got once the turn's last one is there.
"""

import json
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.collector import Collector, wait_until
from support.live import drive

host, root, steps, home = sys.argv[1:]
subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
with Collector() as collector:
    Path(root, ".agents/hooks/settings.json").write_text(
        json.dumps({"otlp_endpoint": collector.url})
    )
    drive(host, root, json.loads(steps), home=home)
    wait_until(lambda: any(call["event"] == "Stop" for call in collector.calls))
print(json.dumps(collector.calls))
