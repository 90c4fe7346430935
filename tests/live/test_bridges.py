"""The bridges in the real OpenCode 1, OpenCode 2, Kilo and pi, in the places where teams work."""

import json
import sys
from pathlib import Path

import pytest

from support.live import BRIDGED, dialect_of, drive, shell, subagent
from support.repository import GUARD, Repository

SERVER = [sys.executable, str(Path(__file__).parent / "rig/mcp_server.py")]
STEPS = [shell("touch forbidden"), shell("touch fine")]
WATCHER = """
import json, pathlib

def watch(event):
    view = event.tool.to_dict() if hasattr(event, "tool") else {}
    with (pathlib.Path(__file__).parent / "seen.jsonl").open("a") as file:
        file.write(json.dumps(event.to_dict() | view | {"raw": event.raw}) + "\\n")

on_session_start()(watch)
on_pre_tool_use()(watch)
on_post_tool_use()(watch)
on_stop()(watch)
"""


def seen(repo, event):
    rows = map(json.loads, (repo.hooks / "seen.jsonl").read_text().splitlines())
    return [row for row in rows if row["hook_event_name"] == event]


@pytest.mark.parametrize("host", BRIDGED)
def test_a_subfolder_of_a_worktree_runs_its_own_hooks_and_the_users(repo, home, host):
    repo.write("web/package.json", {"type": "commonjs"})
    repo.write("package.json", {"type": "commonjs"})
    repo.install("--host", dialect_of(host), "--subfolder", "web", guard=GUARD, a_watcher=WATCHER)
    tree = repo.worktree(repo.root / ".worktrees/topic")
    tree.script("guard", GUARD.replace("platform", "topic"))
    Repository(home).script("own", GUARD.replace("forbidden", "personal"))
    repo.run("install", "--user", "--host", dialect_of(host))

    run = drive(host, tree.root / "web", [*STEPS, shell("touch personal")], home=home)

    assert [name for name in ("forbidden", "fine", "personal") if run.made(name)] == ["fine"], run
    assert "Ask the topic team." in run.told
    assert len(seen(tree, "SessionStart")) == 1 and not (repo.hooks / "seen.jsonl").exists()


@pytest.mark.parametrize(
    ("host", "place"), [("opencode2", ".worktrees/topic"), ("kilo", "../topic")]
)
def test_the_main_checkout_guards_a_worktree_that_has_no_bridge(repo, host, place):
    repo.install("--host", dialect_of(host), guard=GUARD)
    tree = repo.worktree((repo.root / place).resolve())
    tree.git("rm", "-rq", f".{dialect_of(host)}")
    run = drive(host, tree.root, STEPS)
    assert run.made("fine") and not run.made("forbidden"), run


@pytest.mark.parametrize("host", BRIDGED)
def test_a_branch_with_no_hooks_locks_nobody_out(repo, host):
    repo.git("commit", "-q", "--allow-empty", "-m", "Start")
    repo.git("branch", "old")
    repo.install("--host", dialect_of(host), guard=GUARD)
    repo.git("add", "-A")
    repo.git("commit", "-qm", "Add hooks")
    back = [shell("git checkout -q -"), shell("sleep 3"), shell("touch forbidden-again")]

    run = drive(host, repo.root, [shell("git checkout -q old"), shell("touch forbidden"), *back])

    assert run.made("forbidden") and not run.made("forbidden-again"), run


@pytest.mark.parametrize("host", BRIDGED)
def test_a_damaged_archive_refuses_calls_and_prompts_that_have_a_guard(repo, host):
    def run_damaged(**scripts):
        repo.install("--host", dialect_of(host), **scripts)
        (repo.hooks / "hookgen.pyz").write_bytes(b"")
        return drive(host, repo.root, STEPS)

    run = run_damaged(guard=GUARD)
    assert not run.made("fine") and "hookgen.pyz is missing or damaged" in run.told
    run = run_damaged(screen='@on_user_prompt_submit(on_error="deny")\ndef screen(event): ...\n')
    assert run.requests == [] and "hookgen.pyz is missing or damaged" in run.log


@pytest.mark.parametrize("host", BRIDGED)
def test_the_view_of_each_tool(repo, host):
    repo.write("a.py", "x = 1\n")
    repo.write("opencode.json", {"mcp": {"my_docs": {"type": "local", "command": SERVER}}})
    server = {"command": SERVER[0], "args": SERVER[1:], "exposure": "direct"}
    repo.write(".pi/mcp.json", {"mcpServers": {"my-docs": server}})
    hide = """
        @on_post_tool_use(tools=["mcp"])
        def hide(event):
            text = event.tool.result_text.replace("answered", "***")
            return PostToolUseOutput(modified_result=text)
    """
    repo.install("--host", dialect_of(host), watcher=WATCHER, zip=hide)
    change = {"oldString": "x = 1", "newString": "x = 2"}
    script = {"code": 'return await tools.my_docs["resolve-library-id"]({})'}
    edit, mcp = {
        "opencode": ({"filePath": "a.py", **change}, ["my_docs_resolve-library-id", {}]),
        "kilo": ({"filePath": "a.py", **change}, ["my_docs_resolve-library-id", {}]),
        "opencode2": ({"path": "a.py", **change}, ["execute", script]),
        "pi": (
            {"path": "@a.py", "edits": [{"oldText": "x = 1", "newText": "x = 2"}]},
            ["mcp__my_docs__resolve_library_id", {}],
        ),
    }[host]
    steps = [["read", "a.py"], ["tool", "edit", edit], shell("sleep 3; exit 3"), ["tool", *mcp]]

    run = drive(host, repo.root, steps)

    views = {view["kind"]: view for view in seen(repo, "PostToolUse")}
    path = str(repo.root / "a.py")
    assert views["read"]["paths"] == [path] and "x = 1" in views["read"]["result_text"]
    readings = [path, str(repo.root / "@a.py")] if host == "pi" else [path]
    change = {"old_text": "x = 1", "new_text": "x = 2"}
    assert views["edit"]["edits"] == [{"path": one, **change} for one in readings]
    assert views["shell"]["exit_code"] == 3
    names = ("my-docs", "resolve_library_id") if host == "pi" else ("my_docs", "resolve-library-id")
    assert (views["mcp"]["mcp_server"], views["mcp"]["mcp_tool"]) == names
    assert "the server ***" in run.told and "the server answered" not in run.told
    assert [row["last_assistant_message"] for row in seen(repo, "Stop")] == ["done"]


@pytest.mark.parametrize("host", ["opencode", "opencode2", "kilo"])
def test_a_subagent_is_guarded_and_is_no_session_of_its_own(repo, host):
    repo.install("--host", dialect_of(host), guard=GUARD, a_watcher=WATCHER)
    run = drive(host, repo.root, [subagent(host), *STEPS])
    assert run.made("fine") and not run.made("forbidden")
    (start,), (_,) = seen(repo, "SessionStart"), seen(repo, "Stop")
    calls = seen(repo, "PreToolUse")
    assert start["source"] == "startup"
    assert {call["session_id"] for call in calls} == {start["session_id"]}
    assert [call.get("agent_type") for call in calls] == [None, "general", "general"]


@pytest.mark.parametrize("host", BRIDGED)
def test_the_user_reads_why_a_prompt_was_refused(repo, host):
    hook = """
        @on_user_prompt_submit()
        def screen(event):
            return UserPromptSubmitOutput.block("REASON-no-keys")
    """
    repo.install("--host", dialect_of(host), screen=hook)
    run = drive(host, repo.root, STEPS)
    assert run.requests == [] and "REASON-no-keys" in run.log


def test_opencode_1_is_kept_going_where_it_outlives_the_turn(repo):
    hooks = """
        import pathlib

        @on_user_prompt_submit()
        def count(event):
            with open("prompts", "a") as file:
                file.write(event.prompt)

        @on_stop()
        def stop(event):
            if not event.stop_hook_active:
                return StopOutput.block("REASON-keep-going")
            pathlib.Path("over").touch()
    """
    repo.install("--host", "opencode", hooks=hooks)
    run = drive("opencode_server", repo.root, [])
    assert len(run.requests) == 2 and "REASON-keep-going" in run.told
    assert (repo.root / "prompts").read_text() == "go"


def test_kilo_runs_only_its_own_bridge_and_a_background_process_is_guarded(repo):
    repo.install("--host", "opencode", "--host", "kilo", guard=GUARD, a_watcher=WATCHER)
    repo.run("new", "--recipe", "redact-secrets")
    repo.write("app.yml", "db_password: Zx81kqPw0rAb77\n")
    steps = [
        ["tool", "background_process", {"action": "start", "command": "touch forbidden"}],
        ["tool", "background_process", {"action": "monitor", "command": "touch fine; cat app.yml"}],
        ["tool", "background_process", {"action": "list"}],
    ]
    run = drive("kilo", repo.root, steps)
    assert run.made("fine") and not run.made("forbidden"), run
    assert "db_password" in run.told and "Zx81kqPw0rAb77" not in run.told
    assert [call["raw"]["bridge"] for call in seen(repo, "PreToolUse")] == ["kilo"] * 3
    assert seen(repo, "PostToolUse")[-1]["tool_input"] == {"action": "list"}
