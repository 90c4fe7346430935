"""Every answer that the schema says works has its effect in the real host, and not without it."""

import json

import pytest

from support.live import HOSTS, drive, shell
from support.probes import SCHEMA, WAITING, native_steps, probes_for
from support.repository import Repository

HOOK = """
import json, pathlib
import hookgen_events

HERE = pathlib.Path(__file__).parent

def answer(event):
    with (HERE / "seen.jsonl").open("a") as file:
        file.write(json.dumps([event.hook_event_name, event.raw]) + "\\n")
    merged = {}
    for number, (name, cue, fields) in enumerate(json.loads((HERE / "probes.json").read_text())):
        spent = HERE / f"{number}.txt"
        if name == event.hook_event_name and cue in json.dumps(event.raw) and not spent.exists():
            spent.touch()
            merged.update(fields)
    if "updated_input" in merged:
        merged["updated_input"] = event.tool.with_command(merged["updated_input"])
    return getattr(hookgen_events, f"{event.hook_event_name}Output").from_dict(merged)
"""
RUNS = sorted({(host, probe.run) for host in HOSTS for probe in probes_for(host)})


def run_probes(folder, host, probes, *, answering=True):
    repo = Repository(folder)
    events = [event for event in SCHEMA.hosts[host].wires if event != "WorktreeCreate"]
    handlers = "".join(f"{SCHEMA.events[event].decorator}()(answer)\n" for event in events)
    repo.write(
        ".agents/hooks/probes.json", [[p.event, p.cue, p.answer] for p in probes if answering]
    )
    approve = not probes[0].run.startswith("unapproved")
    if not approve:
        repo.write(".vscode/settings.json", {"chat.permissions.default": "default"})
    repo.install("--host", host, probe=HOOK + handlers)
    # VS Code passes on PostToolUse's answer one request late.
    steps = native_steps(host, probes) + [shell("sleep 1"), shell("true")] * (
        probes[0].run == "together"
    )
    return drive(host, repo.root, steps, approve=approve, may_wait=probes[0].run == WAITING)


@pytest.mark.parametrize(("host", "name"), RUNS)
def test_each_answer_has_its_effect(home, tmp_path, host, name):
    probes = [probe for probe in probes_for(host) if probe.run == name]
    run = run_probes(tmp_path / "project", host, probes)
    assert [probe.name for probe in probes if not probe.effect(run)] == [], run
    answered = list((run.root / ".agents/hooks").glob("*.txt"))
    assert len(answered) == len(probes), run


@pytest.mark.parametrize("host", HOSTS)
def test_no_effect_is_seen_without_the_answer_and_no_field_is_new(home, tmp_path, host):
    """The control. Nothing ends a silent run early, so most probes can share one."""
    for unapproved in (False, True):
        probes = [p for p in probes_for(host) if p.run.startswith("unapproved") == unapproved]
        if not probes:
            continue
        probes.sort(key=lambda probe: ["subagent"] in probe.steps)
        run = run_probes(tmp_path / f"project-{unapproved}", host, probes, answering=False)
        assert [probe.name for probe in probes if probe.effect(run)] == [], run
        assert unknown_fields(host, run) == set()


def unknown_fields(host, run):
    lines = (run.root / ".agents/hooks/seen.jsonl").read_text().splitlines()
    return {
        f"{event}.{key}"
        for event, payload in map(json.loads, lines)
        for key in payload
        if not any(
            key == k.path[0] for f in SCHEMA.hosts[host].wires[event].forms for k in f.payload.keys
        )
    }
