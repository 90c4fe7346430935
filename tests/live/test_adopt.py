"""Hooks that were written for one host, adopted, in the real others."""

import json
import os
import subprocess

import pytest
from hookgen.runtime._emulation.commands import process_arguments, variables_of

from hookgen.schema import load_schema
from hookgen.schema.host_profile import host_profile
from support.adoption import group, write_claudes_hooks, write_geminis_hook
from support.live import BRIDGED, HOSTS, drive, shell

STEPS = [shell("touch forbidden"), shell("touch harmless")]
WRITES = [["write", "key.txt", "PRIVATE\n"], ["write", "note.txt", "hello\n"]]


@pytest.mark.parametrize("host", HOSTS + BRIDGED)
def test_claudes_hooks_are_obeyed_and_run_once(repo, host):
    repo.write(".vscode/settings.json", {"chat.useClaudeHooks": True})
    write_claudes_hooks(repo)
    repo.run("adopt", "--host", "all")

    run = drive(host, repo.root, STEPS + WRITES)

    assert [run.made(name) for name in ("forbidden", "harmless")] == [False, True], run
    assert [run.made(name) for name in ("key.txt", "note.txt")] == [False, True], run
    # Codex drops a reason's last full stop.
    assert "Ask the platform team" in run.told and "No keys in files" in run.told
    runs = (repo.root / "runs.log").read_text().split()
    assert runs == ["shell", "shell", "key.txt", "note.txt"]


@pytest.mark.parametrize("host", ["claude", "gemini"])
def test_geminis_hook_is_obeyed(repo, host):
    write_geminis_hook(repo)
    repo.run("adopt")
    run = drive(host, repo.root, STEPS)
    assert run.made("harmless") and not run.made("forbidden"), run
    assert "Gemini's hook says no." in run.told


def test_before_adoption_claudes_hooks_are_inert_on_gemini(repo):
    write_claudes_hooks(repo)
    assert drive("gemini", repo.root, STEPS).made("forbidden")


def test_a_rewriting_hook_hides_no_command_from_claudes_guard(repo):
    """Claude Code gives both the first command, before the adoption and after it."""
    config = json.loads(write_claudes_hooks(repo).read_text())
    change = {"hookEventName": "PreToolUse", "updatedInput": {"command": "touch rewritten"}}
    rewrite = f"echo '{json.dumps({'hookSpecificOutput': change})}'"
    config["hooks"]["PreToolUse"].insert(0, group(rewrite, "Bash"))
    repo.write(".claude/settings.json", config)
    for _ in range(2):
        run = drive("claude", repo.root, STEPS[:1])
        assert "Ask the platform team." in run.told and not run.made("rewritten"), run
        repo.run("adopt", "--host", "claude")


def test_a_host_that_keeps_its_entries_tells_of_a_branch_from_before_the_adoption(repo):
    write_geminis_hook(repo)
    repo.install("--host", "gemini", quiet="@on_pre_tool_use()\ndef quiet(event): ...\n")
    for message in ("Before", "Adopt"):
        repo.git("add", "-A")
        repo.git("commit", "-qm", message)
        repo.run("adopt")
    steps = [shell("git checkout -q HEAD~"), shell("git checkout -q -"), *STEPS]
    run = drive("gemini", repo.root, steps)
    assert "Adopted hooks did not run" in run.log, run
    assert run.made("harmless") and not run.made("forbidden"), run


def test_a_session_in_a_worktrees_subfolder(repo, tmp_path):
    write_claudes_hooks(repo)
    repo.write("packages/web/app.ts", "")
    repo.run("adopt", "--host", "codex")
    tree = repo.worktree(tmp_path / "my tree")
    run = drive("codex", tree.root / "packages/web", STEPS + WRITES)
    assert [run.made(name) for name in ("forbidden", "key.txt")] == [False, False], run
    assert (tree.root / "runs.log").read_text().split() == ["shell", "shell", "key.txt", "note.txt"]


def test_powershell_finds_the_script_of_a_hook_for_gemini(repo):
    """Gemini CLI pastes its variables into the line. This is PowerShell on Linux, not Windows."""
    root = repo.write("my root/guard.py", "raise SystemExit(3)").parent
    schema, entry = load_schema(), {"command": "python3 $GEMINI_PROJECT_DIR/guard.py"}
    starting = host_profile(schema, schema.hosts["gemini"])["starting"]
    variables = os.environ | variables_of(starting, entry, str(root), "")
    words = process_arguments(starting, entry, str(root), "win32")
    assert subprocess.run(words, env=variables, check=False).returncode == 3
