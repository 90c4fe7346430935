"""Commands that run at once, after a killed one, or beside adopted hooks."""

import hashlib
import subprocess
import sys

import pytest

from hookgen.files import changes, lock
from support.adoption import records, write_claudes_hooks
from support.policies import PIN, STOP, Policy, commit, reason, refusal
from support.repository import Repository

MANIFEST = ".agents/hooks/hookgen.json"
DENIED = "Ask the platform team."


@pytest.fixture
def policy(tmp_path, home):
    return Policy(tmp_path / "policy")


def start(repo, *arguments):
    command = [sys.executable, "-m", "hookgen", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, cwd=repo.root, text=True, **pipes)


def test_parallel_commands_all_take_effect_and_leave_no_lock_in_the_project(repo):
    wanted = {"Stop": "claude", "PreToolUse": "codex", "SessionStart": "gemini"}
    processes = [start(repo, "new", event, "--host", host) for event, host in wanted.items()]
    for process in processes:
        said = process.communicate()
        assert process.returncode == 0, said
    repo.run("install", "--check")
    assert repo.read_json(MANIFEST)["hosts"] == list(wanted.values())
    assert not list(repo.root.rglob("*.lock"))


def test_the_lock_is_waited_for_and_ends_with_a_killed_process(repo, monkeypatch):
    holding = (
        "from pathlib import Path\nfrom hookgen.files.lock import project_lock\n"
        "with project_lock(Path.cwd(), print): print(flush=True); input()"
    )
    monkeypatch.setattr(lock, "_QUIET_SECONDS", 0)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", holding], cwd=repo.root, **pipes) as holder:
        holder.stdout.readline()
        with lock.project_lock(repo.root, on_long_wait=holder.kill):
            assert holder.wait(10) < 0


def test_a_command_runs_where_no_lock_can_be_made(repo, monkeypatch):
    monkeypatch.setenv("HOOKGEN_STATE_DIR", str(repo.write("a file", "")))
    repo.run("new", "Stop", "--host", "claude")


class Killed(BaseException):
    pass


def kill_before(repo, monkeypatch, name, *arguments):
    """As a kill does, it leaves the drafts and all that was done before the file `name`."""
    commit_change = changes._commit

    def commit_or_die(change):
        if change.path.name == name:
            raise Killed
        commit_change(change)

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(changes, "_commit", commit_or_die)
        patch.setattr(changes, "_roll_back", lambda *_: None)
        repo.run(*arguments)


def test_each_killed_command_is_finished_by_running_it_again(repo, policy, monkeypatch):
    def finishes(killed_before, *arguments):
        kill_before(repo, monkeypatch, killed_before, *arguments)
        repo.run(*arguments)
        repo.run("install", "--check")
        assert not list(repo.root.rglob("*.hookgen-draft"))

    finishes("test_mine.py", "new", "SessionStart", "--name", "mine", "--host", "claude")
    assert "already there" in refusal(repo, "new", "SessionStart", "--name", "mine")
    finishes("reasons.py", "add", policy.url)
    assert "already added" in refusal(repo, "add", policy.url)
    policy.script("later", STOP)
    policy.change("shared/x.py", "A = 1\n")
    finishes("x.py", "update")
    repo.run("update", "--check")
    finishes("settings.json", "remove", "policy")


def test_a_killed_updates_copies_are_no_edits_when_the_source_has_moved_on(
    repo, policy, monkeypatch
):
    repo.run("add", policy.url)
    policy.change("reasons.py", "REASON = 'Second.'\n")
    policy.change("gone_again.py", "")
    kill_before(repo, monkeypatch, "policy.json", "update")
    (policy.hooks / "gone_again.py").unlink()
    policy.change("reasons.py", "REASON = 'Third.'\n")
    repo.run("update")
    assert reason(repo, "terraform") == "Third." and not (repo.hooks / "gone_again.py").exists()


def test_a_helper_program_with_no_suffix_starts_in_a_clone_with_autocrlf(repo, policy, tmp_path):
    program = "#!/bin/sh\nexit 0\n"
    repo.write(".agents/hooks/mine", program)
    policy.change("bin/theirs", program)
    repo.run("add", policy.url)
    repo.write(".gitignore", "personal\n")
    repo.write(".agents/hooks/personal", program)
    repo.run("install", "--check")
    clone = repo.clone(tmp_path / "clone", "--config", "core.autocrlf=true")
    for name in ("mine", "bin/theirs"):
        assert (clone.hooks / name).read_bytes() == program.encode()


def test_the_draft_of_a_file_that_the_source_has_dropped_is_cleared(repo, policy):
    repo.run("add", policy.url)
    repo.write(".agents/hooks/shared/.x.py.hookgen-draft", "A = 1\n")
    repo.run("update")
    assert not (repo.hooks / "shared").exists()


def test_removing_the_last_source_keeps_the_adopted_hooks(repo, policy):
    write_claudes_hooks(repo)
    repo.run("adopt", "--host", "codex")
    adopted = repo.snapshot()
    repo.run("add", policy.url)
    repo.run("remove", "policy")
    assert repo.snapshot() == adopted


def test_a_merge_that_lost_the_host_of_adopted_hooks_does_not_undo_adopt(repo, policy):
    write_claudes_hooks(repo)
    repo.run("adopt", "--host", "codex")
    adopted = records(repo)
    repo.write(MANIFEST, {**repo.read_json(MANIFEST), "hosts": ["codex"]})
    repo.run("add", policy.url)
    assert records(repo) == adopted
    assert [reason(repo, "forbidden", host) for host in ("claude", "codex")] == [DENIED] * 2


@pytest.mark.parametrize("command", [["update"], ["remove", "policy"]], ids=" ".join)
def test_a_sources_adopted_hooks_stay_in_the_source(repo, tmp_path, command):
    source = Repository(tmp_path / "policy")
    write_claudes_hooks(source)
    source.run("adopt", "--host", "claude")
    commit(source)
    assert "adopted hooks are left out" in refusal(repo, "add", source.root)
    source.script("later", STOP.replace("stop", "pre_tool_use"))
    commit(source)
    assert "adopted hooks are left out" in repo.run("add", source.root).err
    assert records(repo) == [] and reason(repo, "ls") is None

    pin = repo.read_json(PIN)  # as release 0.2.0 left it, with the records among the copies
    for path in records(source):
        repo.write(f".agents/hooks/adopted/{path.name}", path.read_bytes())
        pin["files"][f"adopted/{path.name}"] = hashlib.sha256(path.read_bytes()).hexdigest()
    repo.write(PIN, pin)
    repo.run(*command)
    assert records(repo) == []
    assert not any(b"commands.sh" in (data or b"") for data in repo.snapshot().values())


@pytest.mark.parametrize("route", ["url", "folder", "bundle", "short commit"])
def test_a_source_with_sha256_commits(repo, tmp_path, route):
    repo.git("init", "-q", "--object-format=sha256", tmp_path / "policy")
    source = Policy(tmp_path / "policy")
    head = commit(source)
    source.git("bundle", "create", tmp_path / "policy.bundle", "--all")
    place = {"folder": source.root, "bundle": tmp_path / "policy.bundle"}.get(route, source.url)
    ref = ["--ref", head[:10]] if route == "short commit" else []
    repo.run("add", place, "--name", "policy", *ref)
    assert repo.read_json(PIN)["commit"] == head and len(head) == 64
    repo.run("update", "--check")


def test_a_sha1_source_for_someone_whose_default_is_sha256(repo, policy, monkeypatch):
    monkeypatch.setenv("GIT_DEFAULT_HASH", "sha256")
    repo.run("add", policy.url)
    assert len(repo.read_json(PIN)["commit"]) == 40
