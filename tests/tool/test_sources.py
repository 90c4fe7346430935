"""`add`, `update` and `remove`, through a team's life."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from support.policies import GUARD, PIN, STOP, Policy, commit, git_says, reason, refusal
from support.repository import PRELUDE, Repository, hookgen

SETTINGS = ".agents/hooks/settings.json"
SCREEN = '#!/bin/sh\n# hookgen: PreToolUse\nexec "$(dirname "$0")/lib/answer.sh"\n'
ANSWER = (
    """#!/bin/sh\necho '{"permission_decision": "deny", "permission_decision_reason": "sh"}'\n"""
)


@pytest.fixture
def policy(tmp_path, home):
    return Policy(tmp_path / "Policy.git")


@pytest.fixture
def added(repo, policy):
    repo.run("add", policy.url)
    return repo


def copies(repo):
    return sorted(repo.read_json(PIN)["files"])


def test_a_policy_is_added_cloned_obeyed_tuned_updated_and_removed_without_a_trace(repo, tmp_path):
    policy = Repository(tmp_path / "policy")
    policy.write(".agents/hooks/reasons.py", "REASON = 'Ask the platform team.'\n")
    policy.install("--host", "all", guard=GUARD)
    first = commit(policy)
    repo.write(".claude/settings.json", '{"model":   "theirs"}\n')
    before = repo.snapshot()

    repo.run("add", policy.root.as_uri())
    assert repo.read_json(PIN)["commit"] == first
    clone = repo.clone(tmp_path / "clone")
    for host in ("claude", "copilot", "codex", "gemini"):
        assert reason(clone, "terraform", host) == "Ask the platform team."
    assert reason(clone, "kubectl") is None

    settings = clone.write(SETTINGS, {"blocked": ["kubectl"]})
    assert reason(clone, "kubectl") == "Ask the platform team."
    clone.run("update", "--check")

    policy.write(".agents/hooks/reasons.py", "REASON = 'Open a ticket.'\n")
    policy.script("stop", STOP)
    second = commit(policy)
    assert "reasons.py has changed" in clone.run("update", "--check", status=1).out
    assert reason(clone, "kubectl") == "Ask the platform team."
    shown = clone.run("update").out
    assert f"{first[:12]} -> {second[:12]}" in shown
    assert "+REASON = 'Open a ticket.'" in shown
    assert reason(clone, "kubectl") == "Open a ticket."
    assert clone.entry("claude", "Stop")
    clone.run("update", "--check")
    clone.run("install", "--check")

    settings.unlink()
    clone.run("remove", "policy")
    assert clone.snapshot() == before


def test_added_hooks_run_beside_the_projects_own_which_outlive_them(repo, policy):
    own = GUARD.replace("from reasons import REASON", "REASON = 'Ours.'")
    repo.install("--host", "codex", ours=own.replace("terraform", "make"))
    before = repo.snapshot()
    policy.script("stop", STOP)
    commit(policy)
    assert "also registered for claude" in repo.run("add", policy.url).err
    assert reason(repo, "terraform", "codex") == "Ask the platform team."
    assert reason(repo, "make", "codex") == "Ours."
    repo.run("remove", policy.url + "/")
    assert {k: v for k, v in repo.snapshot().items() if "__pycache__" not in k} == before


def test_remove_leaves_the_projects_settings_and_says_so(added):
    added.write(SETTINGS, {"blocked": []})
    assert "keys that no hook reads" in added.run("remove", "policy").err
    assert [name for name, text in added.snapshot().items() if text] == [SETTINGS]


def test_only_scripts_shared_code_and_data_are_copied(repo, policy):
    wanted = ["conventions.md", "guard.py", "lib/rules.json", "license.py", "reasons.py"]
    unwanted = (
        "README.md test_guard.py conftest.py tests/a.txt .env guard.py.orig hookgen_events.mts"
    )
    unwanted += " hookgen_runtime/a.py node_modules/a/b.js venv/pyvenv.cfg venv/b.py"
    for name in {*wanted, *unwanted.split()} - {"guard.py", "reasons.py"}:
        policy.write(f".agents/hooks/{name}", "# text\n")
    policy.script("review", "# hookgen-agent: .github/agents/a.agent.md\n" + STOP)
    commit(policy)
    assert "review.py belongs to a custom agent" in repo.run("add", policy.url).err
    assert copies(repo) == wanted


def test_only_takes_a_script_with_what_it_uses_and_is_remembered(repo, policy):
    policy.script("stop_early", "import unused\n" + STOP)
    policy.change("unused.py", "X = 1\n")
    repo.run("add", policy.url, "--only", "guard")
    policy.script("later", STOP)
    commit(policy)
    repo.run("update")
    assert copies(repo) == ["guard.py", "reasons.py"]
    repo.run("update", "--only", "stop-early")
    assert copies(repo) == ["stop_early.py", "unused.py"]
    assert not (repo.hooks / "guard.py").exists()
    assert list(repo.read_json(".claude/settings.json")["hooks"]) == ["Stop"]
    (policy.hooks / "stop_early.py").unlink()
    commit(policy)
    assert "--only stop_early.py does not match exactly one" in refusal(repo, "update")


def test_a_ref_is_followed(repo, policy):
    first = git_says(policy, "rev-parse", "HEAD")
    policy.git("tag", "-a", "v1", "-m", "One")
    second = policy.change("reasons.py", "REASON = 'Two.'\n")
    repo.run("add", policy.url, "--ref", "v1")
    repo.run("update", "--check")
    assert repo.read_json(PIN)["commit"] == first
    for ref, wanted in [("HEAD", second), (first[:8], first), (second, second)]:
        repo.run("update", "--ref", ref)
        assert repo.read_json(PIN)["commit"] == wanted


def test_a_dry_run_shows_the_scripts_as_plain_text_and_writes_nothing(repo, policy):
    policy.change("reasons.py", "REASON = 'a'  # \x1b[2K\n")
    out = repo.run("add", policy.url, "--dry-run").out
    assert "+REASON = 'a'  # \\x1b[2K" in out
    assert repo.snapshot() == {}


def test_an_edited_copy_is_kept_until_forced(added, policy):
    added.write(".agents/hooks/reasons.py", "REASON = 'Mine.'\n")
    assert "reasons.py was edited here" in added.run("update", "--check", status=1).out
    assert "This copy from policy was edited" in added.run("check", status=1).out
    assert "--force" in refusal(added, "update")
    assert "--force" in refusal(added, "remove", "policy")
    added.run("update", "--force")
    assert reason(added, "terraform") == "Ask the platform team."


def test_a_deleted_copy_is_reported_and_restored(added):
    (added.hooks / "guard.py").unlink()
    assert "guard.py is missing here" in added.run("update", "--check", status=1).out
    added.run("update")
    assert reason(added, "terraform")


def test_a_module_that_an_own_script_imports_is_not_taken_away(added, policy):
    added.script("ours", "import reasons\n" + STOP)
    assert "ours.py:3 imports reasons" in refusal(added, "remove", "policy")
    (policy.hooks / "reasons.py").unlink()
    policy.change("guard.py", PRELUDE + STOP)
    assert "imports reasons" in refusal(added, "update")


def test_executable_bits_follow_the_source_and_autocrlf_is_no_edit(repo, policy, tmp_path):
    policy.write(".agents/hooks/lib/answer.sh", ANSWER).chmod(0o755)
    policy.change("screen.sh", SCREEN)
    repo.run("add", policy.url)
    clone = repo.clone(tmp_path / "clone", "--config", "core.autocrlf=true")
    assert b"\r\n" in (clone.root / PIN).read_bytes()
    clone.write(".agents/hooks/reasons.py", "\ufeffREASON = 'Ask the platform team.'\r\n")
    assert reason(clone, "ls") == "sh"
    clone.run("update", "--check")
    assert "Nothing to change" in clone.run("update").out
    assert not os.access(clone.hooks / "screen.sh", os.X_OK)
    (policy.hooks / "screen.sh").chmod(0o755)
    commit(policy)
    clone.run("update")
    assert os.access(clone.hooks / "screen.sh", os.X_OK)


def test_two_branches_that_add_different_sources_merge_cleanly(repo, policy, tmp_path):
    other = Repository(tmp_path / "other")
    other.script("stop", STOP)
    commit(other)
    repo.install("--host", "claude", ours=STOP + "@on_pre_tool_use()\ndef tool(event): ...\n")
    base = commit(repo)
    repo.run("add", policy.url)
    one = commit(repo)
    repo.git("checkout", "-q", base)
    repo.run("add", other.root)
    commit(repo)
    repo.git("merge", "-m", "Merge", one)
    repo.run("update", "--check")
    repo.run("install", "--check")


def test_a_conflict_in_a_pin_locks_nobody_out_and_either_side_can_be_updated(added, policy):
    old = (added.root / PIN).read_text()
    policy.change("new.py", "X = 1\n")
    policy.change("reasons.py", "REASON = 'Two.'\n")
    added.run("update")
    added.write(PIN, "{\n<<<<<<< HEAD\n")
    assert (reason(added, "ls"), reason(added, "terraform")) == (None, "Two.")
    assert "Take either side" in refusal(added, "update")
    assert "merge conflict" in added.run("check", status=1).out
    assert "guard.py" in added.run("list").out
    added.write(PIN, old)
    added.run("update")
    added.run("update", "--check")


def test_the_sources_settings_count_until_the_project_has_its_own(repo, policy):
    policy.script(
        "slow",
        "from hookgen_runtime import setting\n"
        + STOP.replace("()", '(timeout=setting("seconds", 5))', 1),
    )
    policy.change("settings.json", {"blocked": ["make"], "seconds": 5000})
    repo.run("add", policy.url)
    assert reason(repo, "make")
    assert repo.entry("claude", "Stop")["timeout"] > 5000
    repo.write(SETTINGS, {"blocked": ["ls"]})
    assert not reason(repo, "make")


def test_list_shows_where_each_hook_and_each_value_came_from(repo, policy):
    head = policy.change("settings.json", {"blocked": ["make"]})
    repo.install(ours='from hookgen_runtime import setting\nsetting("kinds", {"b", "a"})\n' + STOP)
    repo.run("add", policy.url)
    listed = repo.run("list", "--json").json
    assert [(h["name"], h["origin"], h["source"], h["commit"]) for h in listed["hooks"]] == [
        ("ours.py", "project", ".agents/hooks", ""),
        ("guard.py", "added", policy.url, head),
    ]
    assert [(one["name"], one["value"], one["set_in"]) for one in listed["settings"]] == [
        ("blocked", ["make"], ".agents/hooks/hookgen_sources/policy.settings.json"),
        ("kinds", ["a", "b"], ""),
    ]
    repo.write(SETTINGS, {"blocked": "ls"})
    out = repo.run("list").out
    assert f"{policy.url} (added, at {head[:12]})" in out
    assert f'blocked = "ls"\n    from {SETTINGS}' in out
    assert "must be a list" in out


def test_an_added_hook_can_be_disabled(added):
    added.run("disable", "guard")
    assert reason(added, "terraform") is None
    assert "guard.py  [off" in added.run("list").out


def test_a_source_brings_the_hooks_and_settings_of_its_own_sources(repo, policy, tmp_path):
    policy.change("settings.json", {"blocked": ["make"]})
    team = Repository(tmp_path / "team")
    team.run("add", policy.url)
    team.script("stop", STOP)
    commit(team)
    repo.run("add", team.root)
    assert reason(repo, "make")
    assert not (repo.root / PIN).exists()
    assert "which came from team" in refusal(repo, "add", policy.url)


def test_folders_of_hooks_need_not_be_the_default_on_either_side(repo, policy):
    (policy.root / "tools").mkdir()
    policy.git("mv", ".agents/hooks", "tools/guards")
    policy.write(".github/hooks/hookgen.json", {"hooks": {}})
    commit(policy)
    repo.run("add", policy.url, "--dir", "ci/hooks")
    assert reason(repo, "terraform")
    shutil.copytree(policy.root / "tools/guards", policy.root / "more")
    commit(policy)
    repo.run("update", "--check", status=1)
    repo.run("update")
    policy.git("mv", "tools/guards", "tools/moved")
    commit(policy)
    assert "no folder tools/guards" in refusal(repo, "update")
    repo.run("update", "--source-dir", "tools/moved")
    repo.run("remove", "policy")
    assert [name for name in repo.snapshot() if "__pycache__" not in name] == []
    assert "--source-dir: more, tools/moved" in refusal(repo, "add", policy.url)
    repo.run("add", policy.url, "--source-dir", "more/")


def test_a_local_checkout_gives_its_commit_and_warns_of_the_rest(repo, policy):
    policy.write(".agents/hooks/reasons.py", "REASON = 'Not yet.'\n")
    assert "not committed" in repo.run("add", "../Policy.git").err
    assert repo.read_json(PIN)["source"] == "../Policy.git"
    assert reason(repo, "terraform") == "Ask the platform team."
    commit(policy)
    (repo.root / "src").mkdir()
    assert (
        "not committed" not in Repository(repo.root / "src").run("update", "../../Policy.git").err
    )
    assert reason(repo, "terraform") == "Not yet."


def test_a_relative_source_is_the_same_from_every_worktree(repo, policy):
    repo.git("commit", "--allow-empty", "-qm", "Start")
    repo.git("worktree", "add", "trees/one")
    tree = repo.root / "trees/one"
    hookgen("add", "../../../Policy.git", cwd=tree)
    assert json.loads((tree / PIN).read_text())["source"] == "../Policy.git"
    hookgen("update", "--check", cwd=tree)


def test_a_copy_that_git_would_not_commit_is_named(repo, policy):
    policy.write(".agents/hooks/lib/words.py", "")
    commit(policy)
    repo.write(".gitignore", "lib/\n")
    assert "git ignore .agents/hooks/lib/words.py" in repo.run("add", policy.url).err


@pytest.mark.parametrize("state", ["no repository", "no commit", "the folder of hooks"])
def test_a_folder_with_no_commit_is_pinned_by_its_digests(repo, policy, state):
    shutil.rmtree(policy.root / ".git")
    if state == "no commit":
        policy.git("init")
    source = policy.hooks if state == "the folder of hooks" else policy.root
    assert "pinned by their digests" in repo.run("add", source).err
    repo.run("update", "--check")
    policy.write(".agents/hooks/reasons.py", "REASON = 'Two.'\n")
    repo.run("update", "--check", status=1)
    repo.run("update")
    assert reason(repo, "terraform") == "Two."


def test_a_users_own_hooks_can_have_a_source(repo, policy, home):
    repo.run("add", policy.url, "--user")
    assert (home / ".agents/hooks/guard.py").is_file()
    repo.run("remove", "policy", "--user")
    assert not (home / ".agents").exists()
    assert repo.snapshot() == {}


def test_update_works_inside_a_git_hook(added, policy, monkeypatch):
    policy.change("reasons.py", "REASON = 'Two.'\n")
    monkeypatch.setenv("GIT_OBJECT_DIRECTORY", str(added.root / ".git/objects"))
    monkeypatch.setenv("GIT_WORK_TREE", str(added.root))
    added.run("update", "--check", status=1)
    assert git_says(added, "count-objects") == "0 objects, 0 kilobytes"


def test_a_hook_may_get_its_decorator_from_a_module_that_comes_with_it(repo, policy):
    policy.script("wrappers", "def at_stop(function):\n    return on_stop()(function)\n")
    script = "from hookgen_runtime import run\nfrom wrappers import at_stop\n"
    policy.change("stop.py", script + "@at_stop\ndef stop(event): ...\nrun(stop)\n")
    repo.run("add", policy.url, "--only", "stop")
    assert copies(repo) == ["stop.py", "wrappers.py"]
    assert repo.entry("claude", "Stop")
    repo.run("install", "--check")


def test_a_typescript_hook_gets_the_projects_own_models(repo, tmp_path):
    policy = Repository(tmp_path / "policy")
    policy.run("new", "Stop", "--lang", "typescript", "--host", "claude")
    commit(policy)
    repo.run("add", policy.root)
    assert copies(repo) == ["stop.mts"]
    assert (repo.hooks / "hookgen_events.mts").is_file()
    repo.run("install", "--check")
    repo.run("remove", "policy")
    assert repo.snapshot() == {}


@pytest.mark.parametrize("options", [[], ["--managed"]])
def test_a_pack_carries_added_hooks_with_their_sources_settings(repo, policy, tmp_path, options):
    policy.change("settings.json", {"blocked": ["make"]})
    repo.run("add", policy.url)
    repo.run("pack", "--name", "acme", "--out", tmp_path / "out", *options)
    (script,) = (tmp_path / "out").rglob("guard.py")
    code = "import guard; print(guard.BLOCKED)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=script.parent) == b"['make']\n"
