"""An entry finds the hooks from wherever it is started, on whatever branch is checked out."""

import shutil
import subprocess

import pytest

from support.payloads import shell_call
from support.repository import GUARD, Done, Repository, denial

REASON = "Ask the platform team."
HOSTS = ["claude", "copilot", "vscode", "codex", "gemini"]
WHERE = "@on_pre_tool_use()\ndef where(event): return PreToolUseOutput.deny(event.project_dir)\n"

pytestmark = pytest.mark.posix_hook


def reason(repo, host, **options):
    return denial(host, repo.call(host, shell_call(host, "forbidden"), **options))


def test_every_host_is_guarded_from_a_subfolder(repo):
    repo.install("--host", "all", guard=GUARD)
    inside = repo.write("packages/my [web]/src/app.ts", "").parent
    assert {host: reason(repo, host, cwd=inside) for host in HOSTS} == dict.fromkeys(HOSTS, REASON)


def test_claude_is_guarded_in_a_nested_repository_and_outside_the_project(repo, tmp_path):
    repo.install(guard=GUARD)
    nested = Repository(repo.root / "vendor/library")
    assert [reason(repo, "claude", cwd=cwd) for cwd in (nested.root, tmp_path)] == [REASON] * 2


def test_no_code_runs_from_above_the_repository(repo):
    repo.install("--host", "codex", guard=GUARD)
    nested = Repository(repo.root / "vendor/library")
    done = repo.call("codex", shell_call("codex", "forbidden"), cwd=nested.root)
    assert denial("codex", done) is None and done.text == ""


@pytest.mark.parametrize("host", ["claude", "codex"])
def test_a_deleted_folder_is_never_taken_for_no_hooks(repo, host):
    repo.install("--host", host, guard=GUARD)
    gone = repo.write("build/out/file", "").parent
    command = f'rm -r "$PWD";{repo.entry(host)["command"]}'
    done = repo.call(host, shell_call(host, "forbidden"), cwd=gone, command=command)
    assert denial(host, done) == REASON


def test_a_start_folder_that_does_not_exist_is_a_refusal(repo):
    repo.install(guard=GUARD)
    assert repo.call("claude", b"{}", env={"CLAUDE_PROJECT_DIR": "/no/such"}).status == 2


def test_a_branch_with_no_hooks_lets_calls_run(repo):
    repo.install("--host", "all", guard=GUARD)
    shutil.rmtree(repo.hooks)
    for host in HOSTS:
        done = repo.call(host, shell_call(host, "forbidden"))
        assert denial(host, done) is None and done.text == "", host


@pytest.mark.parametrize("lost", ["hookgen_launcher.py", "hookgen.pyz"])
def test_half_a_folder_is_a_refusal(repo, lost):
    repo.install(guard=GUARD)
    (repo.hooks / lost).unlink()
    assert repo.call("claude", shell_call("claude")).status == 2


def test_a_lost_manifest_changes_nothing(repo):
    repo.install(guard=GUARD)
    (repo.hooks / "hookgen.json").unlink()
    assert reason(repo, "claude") == REASON


def test_a_users_entry_refuses_when_its_folder_is_gone(repo, home):
    repo.run("new", "PreToolUse", "--user", "--host", "claude")
    shutil.rmtree(home / ".agents")
    assert Repository(home).call("claude", shell_call("claude"), cwd=repo.root).status == 2


def test_a_worktree_runs_its_own_guards_from_the_main_checkouts_entry(repo, tmp_path):
    repo.install("--host", "codex", quiet="@on_pre_tool_use()\ndef quiet(event): ...\n")
    tree = repo.worktree(tmp_path / "tree")
    tree.script("guard", GUARD)
    assert [reason(repo, "codex", cwd=one.root) for one in (tree, repo)] == [REASON, None]


@pytest.mark.parametrize("place", [".claude/worktrees/fix", "../beside"])
def test_the_project_is_the_worktree_that_the_agent_is_in(repo, place):
    repo.install(where=WHERE)
    tree = repo.worktree((repo.root / place).resolve())
    inside = tree.write("src/app.py", "").parent
    done = repo.call("claude", shell_call("claude", cwd=str(inside)), cwd=inside)
    assert denial("claude", done) == str(tree.root)


def test_claudes_folder_outlives_a_branch_that_lacks_it(repo, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    repo.git("commit", "-q", "--allow-empty", "-m", "Start")
    repo.git("tag", "before")
    repo.install("--host", "claude", guard=GUARD)
    clone = repo.clone(tmp_path / "clone")
    assert reason(clone, "claude") == REASON
    for one in (repo, clone):
        one.git("checkout", "-q", "before")
        assert (one.root / ".claude").is_dir() and one.git("status", "--porcelain") == ""
        one.git("checkout", "-q", "-")
        one.run("uninstall")
        assert not (one.root / ".claude").exists()


def test_an_entry_takes_a_payload_that_is_appended_as_a_here_document(repo):
    repo.install("--host", "cursor", guard=GUARD)
    call = '{"cursor_version": "3", "tool_name": "Shell", "tool_input": {"command": "forbidden"}}'
    command = f"{repo.entry('cursor')['command']} <<'END'\n{call}\nEND"
    for shell in ("sh", "bash"):
        ran = subprocess.run([shell, "-c", command], cwd=repo.root, capture_output=True, text=True)
        assert denial("cursor", Done(ran.returncode, ran.stdout, ran.stderr)) == REASON
