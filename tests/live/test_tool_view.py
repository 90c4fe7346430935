"""What the tool view shows of real calls."""

import json
import re

import pytest

from hookgen import testing
from support.live import DRIVE, HOSTS, TERMINAL_HOSTS, drive, shell

LOGGING = """
import json

def log(event):
    with open(event.project_dir + "/seen.jsonl", "a") as file:
        about = {"event": event.hook_event_name, "rehearsal": event.rehearsal}
        print(json.dumps({**event.tool.to_dict(), **about}), file=file)
"""
BEFORE = """
@on_pre_tool_use()
def before(event):
    log(event)
    return PreToolUseOutput.%s
"""
COPILOTS_NAMES = {"Write": "create", "Edit": "edit", "WebFetch": "web_fetch"}  # for the model
SERVER = {"command": "python3", "args": [str(DRIVE.with_name("mcp_server.py"))]}


def watch(repo, host, *events):
    handlers = "".join(f"\n@on_{name}()\ndef {name}(event):\n    log(event)\n" for name in events)
    repo.install("--host", host, watch=LOGGING + handlers)


def seen(repo):
    return [json.loads(line) for line in (repo.root / "seen.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("host", HOSTS)
def test_the_text_of_a_write_and_the_status_of_a_command(repo, host):
    watch(repo, host, "post_tool_use", *["post_tool_use_failure"] * (host in ("claude", "qwen")))
    drive(host, repo.root, [["write", "a.txt", "one\n"], shell("echo hi"), shell("sh -c 'exit 3'")])
    written, *ran = seen(repo)
    assert written["edits"] == [
        {"path": str(repo.root / "a.txt"), "old_text": "", "new_text": "one\n"}
    ]
    assert written["rehearsal"] is None
    statuses = [None, None] if host in ("codex", "vscode") else [0, 3]
    assert [call["exit_code"] for call in ran] == statuses
    assert [one["program"] for one in ran[1]["commands"]] == ["sh", "exit"]


@pytest.mark.parametrize("host", [*HOSTS, "opencode", "pi"])
def test_a_made_up_call_is_one_that_the_host_takes_and_shows_alike(repo, host):
    """Each is denied, so nothing is written or fetched."""
    repo.write("old.txt", "old\n")
    repo.install("--host", host, watch=LOGGING + BEFORE % "deny('No.')")
    hook = testing.Hook(repo.hooks / "watch.py", cwd=repo.root)
    calls = [testing.write("a.txt", text="one\n"), testing.edit("old.txt", "old", "new")]
    if host not in ("codex", "vscode", "pi"):  # here they offer no tool that fetches
        calls.append(testing.fetch("http://127.0.0.1/a"))
    steps = []
    for call in calls:
        made = hook.run_on(host, call).payload
        name, arguments = made["tool_name"], made["tool_input"]
        called = COPILOTS_NAMES[name] if host == "copilot" else name
        steps.append(["tool", called, arguments["command"] if host == "codex" else arguments])
    rehearsed = seen(repo)
    (repo.root / "seen.jsonl").unlink()

    drive(host, repo.root, steps)

    assert seen(repo) == [{**view, "rehearsal": None} for view in rehearsed]
    assert [view["new_text"].strip() for view in rehearsed[:2]] == ["one", "new"]


@pytest.mark.parametrize("host", [*TERMINAL_HOSTS, "opencode", "pi"])
def test_a_made_up_status_comes_in_the_event_and_the_words_of_a_real_one(repo, host):
    watch(repo, host, "post_tool_use", *["post_tool_use_failure"] * (host in ("claude", "qwen")))
    hook = testing.Hook(repo.hooks / "watch.py", cwd=repo.root)
    endings = {"echo hi": 0, "echo hi; sh -c 'exit 3'": 3}
    for command, status in endings.items():
        hook.run_on(host, testing.shell(command, result="hi", exit_code=status))

    drive(host, repo.root, [shell(command) for command in endings])

    facts = [
        (
            one["event"],
            one["exit_code"],
            re.sub(r"(shellId|PGID): (\d+|\(none\))", "", one["result_text"]).strip(),
        )
        for one in seen(repo)
    ]
    assert facts[:2] == facts[2:]


@pytest.mark.parametrize(
    ("host", "file", "server", "name"),
    [
        ("copilot", ".mcp.json", "context7", "context7-resolve-library-id"),
        ("copilot", ".github/mcp.json", "my.docs", "my-docs-resolve-library-id"),
        ("gemini", ".gemini/settings.json", "my_docs", "mcp_my_docs_resolve-library-id"),
        ("claude", ".mcp.json", "my__docs", "mcp__my__docs__resolve-library-id"),
        ("qwen", ".qwen/settings.json", "my__docs", "mcp__my__docs__resolve-library-id"),
    ],
)
def test_an_mcp_call_has_its_two_names(repo, host, file, server, name):
    repo.write(file, {"mcpServers": {server: SERVER}})
    repo.install("--host", host, watch=LOGGING + BEFORE % "allow()")
    run = drive(host, repo.root, [["tool", name, {}]])
    assert "the server answered" in run.told
    (call,) = seen(repo)
    assert (call["mcp_server"], call["mcp_tool"]) == (server, "resolve-library-id")
