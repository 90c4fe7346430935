"""A payload that changes a little keeps its host."""

import json

import pytest

import hookgen_events
from hookgen_events._catalog import CATALOG
from hookgen_runtime._wire.payloads import recognise
from support.payloads import CAPTURES, HOST_OF, event_of, label

GAINED = {
    "timestamp": "2026-01-01T00:00:00.000Z",
    "model": "m",
    "permission_mode": "default",
    "new": 1,
    "agent_id": "a",
}
OPTIONAL = [
    "transcript_path",
    "timestamp",
    "permission_mode",
    "model",
    "tool_use_id",
    "cwd",
    "effort",
    "prompt_id",
    "turn_id",
]
OWN_CONFIG = {"vscode": ["vscode", "copilot"], "copilot": ["vscode", "copilot"]}


def mutations(raw):
    yield from ({**raw, key: value} for key, value in GAINED.items() if key not in raw)
    yield from ({k: v for k, v in raw.items() if k != key} for key in OPTIONAL if key in raw)
    yield {**raw, "transcript_path": None} if "transcript_path" in raw else raw
    yield dict(sorted(raw.items()))


@pytest.mark.parametrize("path", CAPTURES, ids=label)
def test_under_its_own_entry_and_in_any_hosts_shell(path, monkeypatch):
    host = HOST_OF[path.parent.name]
    wires = getattr(hookgen_events, f"{event_of(path)}Input")._event["wires"]
    for variable in (name for table in CATALOG["hosts"].values() for name in table["environment"]):
        monkeypatch.setenv(variable, "1")
    for raw in mutations(json.loads(path.read_bytes())):
        assert recognise(CATALOG, wires, raw, OWN_CONFIG.get(host, [host])).host == host, raw
