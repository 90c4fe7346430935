"""A host's steps and hazards are said when they are news, and not again."""

from support.repository import GUARD, Repository

ASKS = GUARD.replace(".deny(", ".ask(")


def test_trust_is_said_once_and_approval_for_each_new_entry(repo):
    first = repo.run("new", "--recipe", "block-dangerous", "--host", "claude,codex,gemini,pi").err
    assert "Trust the project, then approve" in first and "Claude Code" not in first
    assert "--skip-trust" in first and "--approve" in first
    assert "needs a step" not in repo.install(second=GUARD).err
    for change in (["new", "Stop"], ["install", "--no-shell"]):
        said = repo.run(*change).err
        assert "Approve each new or changed entry" in said and "Trust" not in said
    (repo.hooks / "stop.py").unlink()
    assert "needs a step" not in repo.run("install").err


def test_a_persons_own_hooks_need_approval_but_no_trust(repo):
    said = repo.run("new", "PreToolUse", "--user", "--host", "codex,gemini").err
    assert "Approve each" in said and "Trust" not in said


def test_that_ask_hangs_is_said_for_a_new_script_or_a_new_host(repo, tmp_path):
    assert "hangs" not in repo.install("--host", "claude", guard=ASKS).err
    repo.git("add", "-A")
    repo.git("commit", "-qm", "Ask")
    assert "hangs" in repo.run("install", "--host", "gemini").err
    assert "hangs" not in repo.install(denies=GUARD).err
    assert "hangs" in repo.install(denies=ASKS).err
    assert "hangs" in repo.run("check", "--host", "gemini").out

    other = Repository(tmp_path / "other")
    said = other.run("add", repo.root, "--host", "codex,gemini").err
    assert "hangs" in said and "/hooks" in said
