"""Every captured and reported payload is read with the right host and values."""

import json
import re

import pytest

import hookgen_events
from hookgen_events._catalog import CATALOG
from hookgen_runtime._wire.payloads import event_of as told_event
from support.payloads import CAPTURES, HOST_OF, PAYLOADS, REPORTED, event_of, label

READABLE = [entry for entry in REPORTED if entry["expect"]]
TRIMMED = ("10-", "12-")  # cut down by their reporters until no host can be told


def model(event):
    return getattr(hookgen_events, f"{event}Input")


@pytest.mark.parametrize("path", CAPTURES, ids=label)
def test_a_capture(path):
    raw = json.loads(path.read_bytes())
    event = model(event_of(path)).from_dict(raw)

    assert told_event(CATALOG, raw) == event_of(path) == event.hook_event_name
    assert event.host == HOST_OF[path.parent.name]
    assert event.session_id == (raw.get("session_id") or raw["sessionId"])
    assert (event.cwd, event.raw) == (raw["cwd"], raw)
    assert "timestamp" not in raw or re.fullmatch(r"20\d\d-\d\d-\d\dT[\d:.]+Z", event.timestamp)
    again = type(event).from_dict(event.to_dict("camel"), event.host)
    assert again == event and again.to_dict() == event.to_dict()


@pytest.mark.parametrize("path", [p for p in CAPTURES if "ToolUse" in event_of(p)], ids=label)
def test_the_tool_view_of_a_capture(path):
    event = model(event_of(path)).from_dict(json.loads(path.read_bytes()))
    arguments = event.tool_input if isinstance(event.tool_input, dict) else {}
    is_shell = re.fullmatch(
        "(?i)bash|shell|run_in_terminal|run_shell_command|background_process", event.tool_name
    )

    assert (event.tool.kind == "shell") == bool(is_shell)
    assert event.tool.command == (arguments.get("command", "") if is_shell else "")
    assert (event.tool.kind == "mcp") == ("demo" in event.tool_name)
    if event.tool.kind in ("edit", "read"):
        assert event.tool.paths and all(path.startswith("/") for path in event.tool.paths)
    if event.tool.kind == "mcp":
        assert event.tool.mcp_server == "demo" and event.tool_name.endswith(event.tool.mcp_tool)


@pytest.mark.parametrize("entry", READABLE, ids=lambda entry: entry["file"])
def test_a_reported_payload(entry):
    raw = json.loads((PAYLOADS / "reported" / entry["file"]).read_text("utf-8").lstrip("\ufeff"))
    event = model(entry["event"]).from_dict(raw)
    found = {
        k: getattr(event.tool if k in ("command", "paths") else event, k) for k in entry["expect"]
    }
    assert found == entry["expect"]
    assert event.host == entry["host"] or entry["file"].startswith(TRIMMED)


def test_the_published_envelope_reads_as_the_real_one():
    call = {
        "timestamp": "2026-01-01T00:00:00.000Z",
        "cwd": "/p",
        "tool_name": "editFiles",
        "tool_input": {"files": ["a"]},
    }
    published = model("PreToolUse").from_dict(
        {**call, "sessionId": "1", "hookEventName": "PreToolUse"}
    )
    real = model("PreToolUse").from_dict(
        {**call, "session_id": "1", "hook_event_name": "PreToolUse"}
    )
    assert published == real
    assert (published.host, published.tool.paths) == ("vscode", ["/p/a"])


CURSOR = {"conversation_id": "1", "cursor_version": "3.9.16", "workspace_roots": ["/p"]}


@pytest.mark.parametrize(
    ("name", "fields", "view"),
    [
        ("beforeShellExecution", {"command": "ls", "cwd": ""}, ("shell", "ls", [], "")),
        ("afterShellExecution", {"command": "ls", "output": "a"}, ("shell", "ls", [], "a")),
        ("beforeReadFile", {"file_path": "a"}, ("read", "", ["/p/a"], "")),
        ("afterFileEdit", {"file_path": "/a", "edits": []}, ("edit", "", ["/a"], "")),
        (
            "beforeMCPExecution",
            {"tool_name": "Read", "tool_input": "{}", "mcp_server_name": "s", "command": "npx s"},
            ("mcp", "", [], ""),
        ),
        (
            "postToolUse",
            {
                "tool_name": "Shell",
                "tool_input": {"command": "ls"},
                "tool_output": '{"output": "a"}',
            },
            ("shell", "ls", [], "a"),
        ),
    ],
)
def test_cursors_own_events_are_tool_events(name, fields, view):
    raw = {**CURSOR, "hook_event_name": name, **fields}
    event = model(told_event(CATALOG, raw)).from_dict(raw)
    assert (event.tool.kind, event.tool.command, event.tool.paths, event.tool.result_text) == view
    assert (event.host, event.cwd, event.session_id) == ("cursor", "/p", "1")


def test_cursors_loop_count_says_whether_a_stop_hook_is_active():
    stops = [{**CURSOR, "hook_event_name": "stop", "loop_count": count} for count in (0, 2)]
    assert [model("Stop").from_dict(raw).stop_hook_active for raw in stops] == [False, True]
