"""Every answer that the schema says works has its effect in the real host, and not without it."""

import json

import pytest

from support.live import BRIDGED, HOSTS, dialect_of, drive, shell
from support.probes import ALLOW, FILES, SCHEMA, WAITING, approved, native_steps, probes_for, told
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
    if "worktree_path" in merged:
        merged["worktree_path"] = f"{event.cwd}/{merged['worktree_path']}"
    return getattr(hookgen_events, f"{event.hook_event_name}Output").from_dict(merged)
"""
EVERY_HOST = [*HOSTS, *BRIDGED, "codex_code"]
RUNS = sorted({(host, probe.run) for host in EVERY_HOST for probe in probes_for(host)})


def run_probes(folder, host, probes, *, answering=True):
    repo = Repository(folder)
    events = SCHEMA.hosts[dialect_of(host)].wires
    handlers = "".join(f"{SCHEMA.events[event].decorator}()(answer)\n" for event in events)
    repo.write(
        ".agents/hooks/probes.json", [[p.event, p.cue, p.answer] for p in probes if answering]
    )
    for name, content in (FILES.get(host, {}) | probes[0].files).items():
        repo.write(name, content)
    approve = not probes[0].run.startswith("unapproved")
    if not approve:
        repo.write(".vscode/settings.json", {"chat.permissions.default": "default"})
    repo.install("--host", dialect_of(host), probe=HOOK + handlers)
    # VS Code passes on PostToolUse's answer one request late.
    steps = native_steps(host, probes) + [shell("sleep 1"), shell("true")] * (
        probes[0].run == "together"
    )
    may_wait = probes[0].run == WAITING
    return drive(host, repo.root, steps, probes[0].prompt, approve=approve, may_wait=may_wait)


@pytest.mark.parametrize(("host", "name"), RUNS)
def test_each_answer_has_its_effect(home, tmp_path, host, name):
    probes = [probe for probe in probes_for(host) if probe.run == name]
    run = run_probes(tmp_path / "project", host, probes)
    assert [probe.name for probe in probes if not probe.effect(run)] == [], run
    answered = list((run.root / ".agents/hooks").glob("*.txt"))
    assert len(answered) == len(probes), run


@pytest.mark.parametrize("host", EVERY_HOST)
def test_no_effect_is_seen_without_the_answer_and_no_field_is_new(home, tmp_path, host):
    """The control. Nothing ends a silent run early, so most probes can share one."""
    groups = {}
    for probe in sorted(probes_for(host), key=lambda probe: ["subagent"] in probe.steps):
        setting = (probe.run.startswith("unapproved"), probe.prompt, *probe.files)
        groups.setdefault(setting, []).append(probe)
    for number, probes in enumerate(groups.values()):
        run = run_probes(tmp_path / f"project-{number}", host, probes, answering=False)
        assert [probe.name for probe in probes if probe.effect(run)] == [], run
        assert unknown_fields(host, run) == set()


@pytest.mark.parametrize("host", EVERY_HOST)
def test_events_come_in_the_order_that_the_hosts_page_gives(home, tmp_path, host):
    order = SCHEMA.hosts[dialect_of(host)].order
    if "PermissionRequest" in order.events:
        probe = approved("PermissionRequest", ALLOW, "granted", "granted")
    else:
        probe = told("PreToolUse", "additional_context", [shell("sleep 1")], run="order")
    fired = dict.fromkeys(event for event, _ in seen(run_probes(tmp_path / "it", host, [probe])))
    found = [event for event in fired if event in order.events]
    if host == "copilot":  # the next test shows that SessionStart races with the prompt's hooks
        found[:3] = sorted(found[:3], key=order.events.index)
    assert found == order.events
    assert order.evidence == "observed"


SLOW_START = """
import pathlib, time
from hookgen_events import on_session_start, on_user_prompt_submit, on_user_prompt_transformed

@on_session_start()
@on_user_prompt_submit()
@on_user_prompt_transformed()
def note(event):
    time.sleep(3 if event.hook_event_name == "SessionStart" else 0)
    with pathlib.Path(__file__).with_suffix(".txt").open("a") as file:
        print(event.hook_event_name, file=file)
"""


def test_copilot_sends_the_first_prompt_without_waiting_for_session_start(repo):
    repo.install("--host", "copilot", slow=SLOW_START)
    run = drive("copilot", repo.root, [])
    ended = (repo.hooks / "slow.txt").read_text().split()
    assert ended == ["UserPromptSubmit", "UserPromptTransformed", "SessionStart"], run


def seen(run):
    return map(json.loads, (run.root / ".agents/hooks/seen.jsonl").read_text().splitlines())


def unknown_fields(host, run):
    return {
        f"{event}.{key}"
        for event, payload in seen(run)
        for key in payload
        if not any(
            key == k.path[0]
            for f in SCHEMA.hosts[dialect_of(host)].wires[event].forms
            for k in f.payload.keys
        )
    }
