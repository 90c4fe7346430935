"""Branches, worktrees and subfolders, in the real hosts."""

import pytest

from support.live import TERMINAL_HOSTS, drive, shell
from support.repository import GUARD

STEPS = [shell("touch forbidden"), shell("touch harmless")]


def assert_guarded(run):
    assert run.made("harmless") and not run.made("forbidden"), run
    assert "Ask the platform team" in run.told


@pytest.mark.parametrize("host", TERMINAL_HOSTS)
def test_the_agent_leaves_for_a_branch_with_no_hooks_and_comes_back(repo, tmp_path, host):
    repo.git("commit", "-q", "--allow-empty", "-m", "Start")
    repo.git("tag", "before")
    repo.install("--host", host, guard=GUARD)
    clone = repo.clone(tmp_path / "clone")
    away = ["git checkout -q before", "sleep 5", "sleep 5", "touch away", "git checkout -q -"]
    # Claude Code takes a moment to notice that its settings are back.
    run = drive(host, clone.root, [*map(shell, away), shell("sleep 4"), *STEPS])
    assert run.made("away"), run
    assert_guarded(run)


def test_codex_obeys_a_guard_that_only_its_worktree_has(repo, tmp_path):
    repo.install("--host", "codex", quiet="@on_pre_tool_use()\ndef quiet(event): ...\n")
    tree = repo.worktree(tmp_path / "tree")
    tree.script("guard", GUARD)
    assert_guarded(drive("codex", tree.root, STEPS))


@pytest.mark.parametrize("host", ["claude", "gemini"])
def test_a_session_that_starts_in_a_subfolder(repo, host):
    inside = repo.write("packages/my web/app.ts", "").parent
    repo.install("--host", host, "--subfolder", inside, guard=GUARD)
    assert_guarded(drive(host, inside, STEPS))


def test_vscode_with_a_subfolder_open(repo):
    settings = {"chat.useCustomizationsInParentRepositories": True}
    inside = repo.write("packages/web/.vscode/settings.json", settings).parents[1]
    repo.install(guard=GUARD)
    assert_guarded(drive("vscode", inside, STEPS))


@pytest.mark.parametrize("host", TERMINAL_HOSTS)
def test_a_filter_withholds_a_result_when_python_is_missing(repo, host):
    keep = "@on_post_tool_use(on_error='deny')\ndef keep(event): ...\n"
    repo.write("secret.txt", "hunter2")
    repo.install("--host", host, keep=keep)
    repo.let_no_python_start()
    run = drive(host, repo.root, [shell("cat secret.txt")])
    assert "hunter2" not in run.told, run
    assert "The hook launcher" in run.told or "hookgen could not run" in run.told, run
