"""`install` and `check` in subfolders, worktrees and monorepos, and beside people's edits."""

import shutil
from unittest.mock import Mock

import pytest

from hookgen.files.changes import Change, apply
from support.payloads import shell_call
from support.policies import refusal
from support.repository import GUARD, Repository, denial, hookgen

SETTINGS = ".claude/settings.json"
REASON = "Ask the platform team."


def test_a_subfolder_is_named_served_remembered_and_dropped(repo):
    inside = repo.write("packages/web/app.ts", "").parent
    repo.install("--host", "claude", "--host", "gemini", "--host", "codex", guard=GUARD)
    before = repo.snapshot()
    assert "--subfolder ." in hookgen("check", cwd=inside).out

    hookgen("install", "--subfolder", ".", cwd=inside)
    repo.install(stop="@on_stop()\ndef stop(event): ...\n")
    web = Repository(inside)
    assert sorted(path.name for path in inside.iterdir()) == [".claude", ".gemini", "app.ts"]
    assert "--subfolder ." not in hookgen("check", cwd=inside).out and web.entry("gemini", "Stop")
    for host in ("claude", "gemini"):
        assert denial(host, web.call(host, shell_call(host, "forbidden"))) == REASON

    (repo.hooks / "stop.py").unlink()
    repo.run("install", "--drop-subfolder", inside)
    assert [path.name for path in inside.iterdir()] == ["app.ts"]
    assert repo.snapshot()[SETTINGS] == before[SETTINGS]


def test_a_subfolder_that_is_a_repository_of_its_own_is_refused(repo):
    repo.install(guard=GUARD)
    nested = Repository(repo.root / "vendor/library")
    assert "a separate repository" in refusal(repo, "install", "--subfolder", nested.root)


@pytest.mark.parametrize("folder", [".", "hooks"])
def test_copilots_config_is_not_taken_for_a_folder_of_hooks(repo, folder):
    repo.run("new", "Stop", "--dir", folder, "--host", "copilot")
    repo.run("install", "--check")


def test_a_folder_that_would_hide_the_roots_hooks_is_refused(repo):
    repo.install(guard=GUARD)
    inner = "packages/web/.agents/hooks"
    assert "hides .agents/hooks" in refusal(repo, "new", "Stop", "--dir", inner)
    repo.run("new", "Stop", "--dir", "packages/web/hooks")
    shutil.copytree(repo.hooks, repo.root / inner)
    assert "hides .agents/hooks" in repo.run("check", status=1).text


def test_in_a_worktree_codex_needs_the_main_checkouts_entry(repo, tmp_path):
    tree = repo.worktree(tmp_path / "tree")
    assert "worktree" in tree.run("new", "PreToolUse", "--host", "codex").err
    assert "worktree" in tree.run("check", status=1).out
    shutil.copytree(tree.root / ".codex", repo.root / ".codex")
    tree.run("check")


@pytest.mark.parametrize(
    "edit",
    [
        lambda entry: {"command": "./my-check.sh && " + entry["command"]},
        lambda entry: {"statusMessage": "Checking"},
        lambda entry: {"timeout": 900},
    ],
    ids=["the command", "a key", "the timeout"],
)
def test_a_persons_edit_of_an_entry_is_kept_or_refused(repo, edit):
    repo.install("--host", "claude", guard=GUARD)
    settings = repo.read_json(SETTINGS)
    entry = settings["hooks"]["PreToolUse"][0]["hooks"][0]
    entry |= edit(entry)
    repo.write(SETTINGS, settings)

    repo.install(second=GUARD)
    assert repo.entry("claude") == entry
    repo.script("slow", GUARD.replace("])", "], timeout=900)"))  # the entry needs a longer timeout
    assert "--force" in refusal(repo, "install")
    assert "--force" in refusal(repo, "uninstall")
    repo.run("install", "--force")
    assert repo.entry("claude") != entry


def test_a_killed_runs_drafts_are_cleared(repo, monkeypatch):
    repo.install("--host", "claude", guard=GUARD)
    clean = repo.snapshot()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("os.replace", Mock(side_effect=KeyboardInterrupt))
        patch.setattr("pathlib.Path.unlink", Mock())
        patch.setattr("os.unlink", Mock())
        apply([Change(repo.root / SETTINGS, clean[SETTINGS].decode(), "{}")])
    assert repo.snapshot() != clean
    repo.run("install")
    assert repo.snapshot() == clean


def test_a_folder_may_have_an_apostrophe_and_be_named_through_a_link(repo, tmp_path):
    link = tmp_path / "link"
    link.symlink_to(repo.root)
    hookgen("new", "PreToolUse", "--dir", link / "team's hooks", cwd=link)
    assert repo.run("check", "--json").json["started"]["claude"] == 2
    repo.run("uninstall")
    assert not (repo.root / ".claude").exists()


def test_every_registered_folder_is_checked(repo):
    repo.install(guard=GUARD)
    repo.run("new", "PreToolUse", "--name", "org", "--dir", "vendor/org")
    script = repo.root / "vendor/org/org.py"
    script.write_text(script.read_text() + "import not_installed\n")
    assert "org.py" in repo.run("check", status=1).out
    (repo.root / "vendor/org/hookgen_launcher.py").unlink()
    assert "--dir vendor/org" in repo.run("install", "--check", status=1).out


def test_generate_touches_only_what_it_wrote(repo):
    theirs = {"api/v1.md": "<!-- @generated by another tool -->\n", "a.md": "Say @generated.\n"}
    paths = {repo.write(f"docs/reference/{name}", text): text for name, text in theirs.items()}
    readme = repo.write("docs/reference/README.md", "# Our handbook\n")
    assert "README.md" in refusal(repo, "generate", "--out", "docs")
    readme.unlink()
    repo.run("generate", "--out", "docs")
    assert {path: path.read_text() for path in paths} == paths
