"""`event.changed_files`, and the recipe that is built on it."""

import os
import signal
import subprocess
from pathlib import Path

import pytest

from hookgen_events import StopInput
from hookgen_runtime._files import changed_files as module
from support.payloads import payload
from support.recipes import recipe
from support.repository import Repository

COMMIT = "git add -A && git -c user.name=t -c user.email=t@example.com commit -qm x"


def sh(folder, line):
    subprocess.run(line, shell=True, cwd=folder, check=True, capture_output=True)


def changed(root, cwd=None):
    paths = StopInput(session_id="s", cwd=str(cwd or root)).changed_files
    return " ".join(Path(path).relative_to(root).as_posix() for path in paths)


def start(cwd, replaces=False):
    module.take_baseline("s", str(cwd), replaces=replaces)


@pytest.fixture
def project(repo):
    sh(repo.root, f"mkdir web; echo 1 | tee a web/b dirty; echo out >.gitignore; {COMMIT}")
    sh(repo.root, "echo 2 | tee dirty untracked")
    return repo.root


@pytest.mark.parametrize(
    "line, names",
    [
        ("true", ""),
        ("touch a dirty untracked; echo 1 >out; mkdir __pycache__; touch __pycache__/a.pyc", ""),
        (COMMIT, ""),
        ("echo 3 | tee a dirty", "a dirty"),
        (f"echo 3 >web/b; {COMMIT}", "web/b"),
        ("rm a untracked", "a untracked"),
        ("git mv a 'é f'", "a é f"),
        ("mkdir -p x/y; touch x/y/z", "x/y/z"),
        ("git checkout dirty", "dirty"),
        ("chmod +x untracked", "untracked"),
    ],
)
def test_a_change_counts_however_it_was_made(project, line, names):
    start(project / "web")
    sh(project, line)
    assert changed(project) == changed(project, project / "web") == names


def test_with_no_baseline_it_compares_with_head_and_a_second_start_keeps_the_first(project):
    assert changed(project) == "dirty untracked"
    start(project)
    sh(project, "echo 3 >a")
    start(project)
    assert changed(project) == "a"
    start(project, replaces=True)
    assert changed(project) == ""


def test_a_first_commit_and_a_nested_repository(repo):
    sh(repo.root, f"touch old; git init -q inner; cd inner; touch f; {COMMIT}")
    start(repo.root)
    sh(repo.root, f"touch new; echo 1 >inner/f; {COMMIT}")
    assert changed(repo.root) == "inner new"


def test_a_commit_in_a_worktree_that_the_agent_moved_to(project, tmp_path):
    start(project)
    sh(project, "git worktree add -q ../other")
    assert changed(tmp_path / "other") == ""
    sh(tmp_path / "other", f"echo 3 >a; {COMMIT}")
    assert changed(tmp_path / "other") == "a" and changed(project) == ""


def test_outside_git_and_past_the_limits(tmp_path, home, monkeypatch):
    monkeypatch.setattr(module, "_MOST_HASHED_FILES", 1)
    sh(tmp_path, "mkdir web node_modules; touch a gone same web/b")
    start(tmp_path)
    sh(tmp_path, "echo 1 | tee a web/b new node_modules/x; rm gone")
    assert changed(tmp_path, tmp_path / "web") == "a gone new web/b"
    monkeypatch.setattr(module, "MOST_FILES_OUTSIDE_GIT", 2)
    with pytest.raises(RuntimeError, match="git init"):
        changed(tmp_path)


def stop(repo, **fields):
    call = payload("claude/Stop", cwd=str(repo.root), **{"stop_hook_active": False, **fields})
    done = repo.call("claude", call, "Stop")
    return done.json.get("decision") if done.out else None


def test_require_tests_runs_only_after_a_change_and_not_for_its_own_files(repo):
    repo.run("new", "--recipe", "require-tests", "--host", "claude")
    line = "echo ran >>report; test ! -e bug"
    repo.write(".agents/hooks/settings.json", {"test_command": ["sh", "-c", line]})
    sh(repo.root, COMMIT)
    assert stop(repo) is None and not (repo.root / "report").exists()
    sh(repo.root, f"touch bug; {COMMIT}")
    assert stop(repo, agent_id="subagent") is None
    assert [stop(repo, stop_hook_active=n > 0) for n in range(4)] == ["block"] * 3 + [None]
    assert stop(repo) is None and (repo.root / "report").read_text() == "ran\n" * 4


def test_another_language_gets_them_and_other_projects_pay_nothing(repo, home):
    script = repo.write(".agents/hooks/see.sh", "#!/bin/sh\n# hookgen: Stop\ncat >&2\n")
    repo.install()
    call = payload("claude/Stop", cwd=str(repo.root))
    assert "changed_files" not in repo.call("claude", call, "Stop").err
    assert not list(home.rglob("sessions/*"))
    script.write_text(script.read_text() + "# changed_files\n")
    assert f'"{script}"' in repo.call("claude", call, "Stop").err
    assert '"changed_files": []' in repo.call("claude", call, "Stop").err


def test_require_tests_does_not_take_a_missing_runner_for_failing_tests(project, monkeypatch):
    check = recipe("require_tests").check
    monkeypatch.setitem(check.__globals__, "TEST_COMMAND", ["no-such-runner"])
    answer = check(StopInput(cwd=str(project)))
    assert answer.decision is None and "not installed" in answer.system_message


@pytest.mark.parametrize("folder", [".venv/bin", ".venv/Scripts"])
def test_require_tests_does_not_wait_for_a_process_that_is_left_behind(project, folder):
    text = "#!/bin/sh\n(sleep 20; touch ended) & echo $! >id; echo 1 failed; false\n"
    Repository(project).write(f"{folder}/pytest", text).chmod(0o755)
    answer = recipe("require_tests").check(StopInput(cwd=str(project)))
    assert "1 failed" in answer.reason and not (project / "ended").exists()
    os.kill(int((project / "id").read_text()), signal.SIGKILL)


def test_a_session_starts_with_a_baseline_so_earlier_work_is_not_this_turns(repo):
    repo.run("new", "--recipe", "require-tests", "--host", "claude")
    repo.write(".agents/hooks/settings.json", {"test_command": ["false"]})
    call = payload("claude/Stop", hook_event_name="SessionStart", cwd=str(repo.root))
    repo.call("claude", call | {"source": "startup"}, "SessionStart")
    assert stop(repo) is None
