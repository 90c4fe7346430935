"""Entries fire where they are put, and once."""

import pytest

from support.live import TERMINAL_HOSTS, drive, shell, subagent
from support.repository import GUARD

AUDIT = """
@on_pre_tool_use(tools=["shell"])
def audit(event):
    with open(event.project_dir + "/calls.log", "a") as log:
        log.write(event.host + "\\n")
"""
STEPS = [shell("touch forbidden"), shell("touch harmless")]
BORROWING = {"chat.useClaudeHooks": True}


def assert_guarded(run):
    assert run.made("harmless") and not run.made("forbidden"), run
    assert "Ask the platform team" in run.told


def test_vscode_runs_a_hook_once_when_it_also_reads_claudes_file(repo):
    repo.write(".vscode/settings.json", BORROWING)
    repo.install(audit=AUDIT, guard=GUARD)
    assert_guarded(drive("vscode", repo.root, STEPS))
    assert (repo.root / "calls.log").read_text().split() == ["vscode", "vscode"]


@pytest.mark.parametrize("host", ["copilot", "vscode"])
def test_a_hook_for_claude_alone_guards_those_that_borrow_its_file(repo, host):
    repo.write(".vscode/settings.json", BORROWING)
    repo.install("--host", "claude", audit=AUDIT, guard=GUARD)
    assert_guarded(drive(host, repo.root, STEPS))
    assert (repo.root / "calls.log").read_text().split() == [host, host]


@pytest.mark.parametrize("host", TERMINAL_HOSTS)
def test_a_users_own_hook(repo, home, host):
    repo.run("new", "PreToolUse", "--user", "--host", host, "--name", "guard")
    script = repo.script("guard", GUARD)
    script.replace(home / ".agents/hooks/guard.py")
    repo.run("install", "--user")
    assert_guarded(drive(host, repo.root, STEPS, home=home))


@pytest.mark.parametrize("host", TERMINAL_HOSTS)
def test_in_a_worktree_and_another_folder(repo, tmp_path, host):
    repo.write("team's hooks/guard.py", repo.script("guard", GUARD).read_text())
    repo.run("install", "--host", host, "--dir", "team's hooks")
    repo.clone(tmp_path / "unused")
    repo.git("worktree", "add", "--detach", tmp_path / "work $tree")
    assert_guarded(drive(host, tmp_path / "work $tree", STEPS))


@pytest.mark.parametrize("host", ["claude", "gemini"])
def test_with_no_shell(repo, host):
    repo.install("--host", host, "--no-shell", guard=GUARD)
    assert_guarded(
        drive(
            host, repo.root, [shell("cd .agents"), shell("cd .."), *STEPS][2 * (host != "claude") :]
        )
    )


def test_with_a_directory_and_variables_of_its_own(repo):
    repo.write("sub/file", "")
    where = "import os\n@on_pre_tool_use()\ndef where(event): open(os.environ['NAME'], 'w')\n"
    repo.install(
        "--host", "copilot", "--cwd", "sub", "--env", "NAME=here", guard=GUARD, where=where
    )
    run = drive("copilot", repo.root, STEPS)
    assert_guarded(run)
    assert run.made("sub/here")


def test_a_custom_agents_stop_hook_and_a_moved_config_in_vscode(repo):
    agent = repo.write(
        ".github/agents/tester.agent.md", "---\nname: tester\ndescription: Tests\n---\nTest it.\n"
    )
    repo.write(".vscode/settings.json", {"chat.hookFilesLocations": {"policy": True}})
    repo.install("--host", "vscode", "--config-dir", "policy", guard=GUARD)
    stop = """
        @on_stop()
        def stop(event):
            if not event.stop_hook_active:
                return StopOutput.block("REASON-" + event.raw["hook_event_name"])
    """
    repo.install("--agent", agent, "--script", "its_own.py", its_own=stop)
    run = drive("vscode", repo.root, [*STEPS, subagent("vscode", "tester")])
    assert_guarded(run)
    assert "REASON-SubagentStop" in run.told
    assert "REASON-Stop" not in run.told
