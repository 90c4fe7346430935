"""A call that is read from a real transcript is the call that the hook got."""

import json

import pytest

from hookgen.schema import load_schema
from support.live import DRIVE, dialect_of, drive, shell, subagent

WATCH = """
import json

@on_pre_tool_use()
def watch(event):
    view = {**event.tool.to_dict(), "input": event.tool_input, "cwd": event.cwd}
    view |= {"session": event.session_id, "agent": event.agent_id}
    with open(f"{event.project_dir}/{event.rehearsal or 'real'}.jsonl", "a") as file:
        print(json.dumps(view, sort_keys=True), file=file)
    if event.tool.command == "echo forbidden":
        return PreToolUseOutput.deny("No.")
"""
SERVER = {"command": "python3", "args": [str(DRIVE.with_name("mcp_server.py"))]}
COMMON = [shell("echo 'é' \"$HOME\""), ["write", "a.txt", "one\n"], ["read", "a.txt"]]
COMMON += [shell("echo forbidden")]
# Codex's subagent runs beside its parent, so each takes one of these.
WAITS = [shell("sleep 2; echo one"), shell("sleep 2; echo two")]
SCRIPT = """
await tools.exec_command({cmd: `pwd`, workdir: 'sub'});
await tools.mcp__docs__resolve_library_id({});
"""


def own_steps(host, root):
    """An edit, another folder, an MCP tool and a subagent, as each host spells them."""
    path = str(root / "a.txt")
    edit = {"file_path": path, "old_string": "one", "new_string": "two"}
    if host == "claude":
        tools = [["tool", "Edit", edit], ["tool", "mcp__docs__resolve-library-id", {}]]
        return [*tools, shell("cd sub"), subagent(host), shell("pwd")]
    if host == "copilot":
        return [
            ["tool", "edit", {"path": path, "old_str": "one", "new_str": "two"}],
            ["tool", "grep", {"pattern": "two"}],
            ["tool", "docs-resolve-library-id", {}],
            subagent(host),
            shell("pwd"),
        ]
    if host == "gemini":
        return [
            ["tool", "replace", {**edit, "instruction": "Count on."}],
            ["tool", "run_shell_command", {"command": "pwd", "dir_path": "sub"}],
            ["tool", "mcp_docs_resolve-library-id", {}],
            ["tool", "invoke_agent", {"agent_name": "generalist", "prompt": "look"}],
            shell("pwd"),
            ["tool", "complete_task", {"result": {"response": "Done."}}],
        ]
    if host == "codex":
        return [
            ["tool", "exec_command", {"cmd": "pwd", "workdir": "sub"}],
            ["tool", "mcp__docs::resolve_library_id", {}],
            ["tool", "multi_agent_v1::spawn_agent", {"message": "look"}],
            *WAITS,
        ]
    fork = ["tool", "collaboration::spawn_agent", {"message": "look", "task_name": "look"}]
    return [["tool", "exec", SCRIPT], ["tool", "wait", {"cell_id": "1"}], fork, *WAITS]


def views(repo, name):
    lines = (repo.root / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in sorted(lines)]


@pytest.mark.parametrize("host", ["claude", "codex", "codex_code", "copilot", "gemini"])
def test_a_transcript_gives_the_calls_that_the_hook_got(repo, home, host):
    repo.write("sub/file", "")
    for name in (".mcp.json", ".gemini/settings.json"):
        repo.write(name, {"mcpServers": {"docs": SERVER}})
    server = "".join(f"{key} = {json.dumps(value)}\n" for key, value in SERVER.items())
    repo.write(".codex/config.toml", f"[mcp_servers.docs]\n{server}")
    repo.install("--host", dialect_of(host), watch=WATCH)
    steps = [*COMMON, *own_steps(host, repo.root)]
    drive(host, repo.root, steps, keep_home=home)

    done = repo.run("replay", "--history", "--json")

    assert views(repo, "replay") == views(repo, "real")
    assert len(done.json) >= len(steps) - 1
    assert [one["command"] for one in done.json if one["decision"]] == ["echo forbidden"]
    assert done.err == ""


@pytest.mark.parametrize(
    ("host", "again"),
    [
        ("claude", ["--continue", "--fork-session"]),
        ("codex", ["resume", "--last"]),
        ("copilot", ["--continue"]),
        ("gemini", ["--resume", "latest"]),
    ],
)
def test_a_session_that_goes_on_in_a_moved_folder_has_each_call_once(
    repo, home, monkeypatch, host, again
):
    variable = load_schema().hosts[host].transcripts.variable
    repo.write("sub/file", "")
    repo.install("--host", host, watch=WATCH)
    setup = {"keep_home": home, "folder_variables": {variable: "moved"}}
    drive(host, repo.root, [shell("echo first")], **setup)
    for index in home.glob("moved/state_*.sqlite*"):  # Codex's has the paths of the first HOME
        index.unlink()
    second = drive(
        host, repo.root, [shell("echo second")], home=home, last_arguments=again, **setup
    )
    assert "echo first" in second.told

    assert repo.run("replay", "--history", "--json").json == []
    monkeypatch.setenv(variable, str(home / "moved"))
    calls = repo.run("replay", "--history", "--json").json
    assert [one["command"] for one in calls] == ["echo first", "echo second"]
