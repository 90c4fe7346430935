import os
import re
import shutil
import subprocess
import sys

import pytest

from hookgen.project.recipes import recipe_names
from hookgen.schema import load_schema
from support.repository import hookgen

SCHEMA = load_schema()


def assert_passes_its_checks(repo, tests):
    files = [path.name for path in repo.hooks.glob("*.py")]
    for check in (
        ["ruff", "check"],
        ["ruff", "format", "--check", "."],
        ["mypy", "--strict", *files],
        ["pytest", "-q", *tests],
    ):
        done = subprocess.run(
            [sys.executable, "-m", *check],
            cwd=repo.hooks,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.all_stubs
def test_every_skeleton_passes_ruff_mypy_and_its_own_test(repo):
    from hookgen.project.location import Project
    from hookgen.project.manifest import Manifest
    from hookgen.project.scaffolds import skeleton_files

    repo.run("new", "Stop", "--name", "2nd-hook", "--host", "all")
    repo.run("new", "PreToolUse", "--name", "callback", "--sdk")
    project = Project(repo.root, repo.hooks, Manifest(hosts=list(SCHEMA.hosts)))
    for event in SCHEMA.events.values():
        for path, text in skeleton_files(project, event, None, "python").items():
            path.write_text(text)
            path.chmod(0o755 if text.startswith("#!") else 0o644)
    assert "callback.py" not in repo.run("install").out
    assert os.access(repo.hooks / "2nd_hook.py", os.X_OK)
    assert_passes_its_checks(repo, [])
    repo.run("check")


@pytest.mark.all_stubs
def test_all_recipes_install_together_and_pass_ruff_mypy_and_their_tests(repo):
    assert len(recipe_names()) == 20
    for name in recipe_names():
        repo.run("new", "--recipe", name)
    before = set(repo.snapshot())
    assert_passes_its_checks(repo, [])
    assert [name for name in set(repo.snapshot()) - before if "cache" not in name] == []


@pytest.mark.skipif(
    not shutil.which("shellcheck") and not os.environ.get("CI"), reason="needs shellcheck"
)
def test_the_bash_skeleton_passes_shellcheck_and_gives_no_opinion(repo):
    for event in ("PreToolUse", "Stop", "SessionStart", "Interrupt"):
        repo.run("new", event, "--lang", "bash")
    for script in set(repo.hooks.glob("*.sh")) - {repo.hooks / "hookgen.sh"}:
        subprocess.run(["shellcheck", script], check=True)
        repo.run("try", script, "--expect", "run")


@pytest.mark.parametrize(
    "word", ["preToolUse", "pre_tool_use", "pre-tool-use", "onPreToolUse", "BeforeTool"]
)
def test_an_event_in_any_spelling(repo, word):
    assert "pre_tool_use.py: PreToolUse on vscode, copilot, claude" in repo.run("new", word).out


def test_an_unknown_event_lists_the_nearest(repo):
    assert "Did you mean PreToolUse" in repo.run("new", "PreTool", status=2).err


@pytest.mark.parametrize(
    "name",
    [
        "../up",
        "a/b",
        "/tmp/x",
        "json",
        "JSON",
        "test_guard",
        "conftest",
        "class",
        "hookgen_events",
        "",
        "a b",
    ],
)
def test_a_name_that_would_do_harm_is_refused(repo, name):
    assert "can't be named" in repo.run("new", "Stop", "--name", name, status=1).err
    assert repo.snapshot() == {}


def test_a_script_is_never_overwritten(repo):
    repo.run("new", "Stop", "--name", "Guard")
    before = repo.snapshot()
    assert "already there" in repo.run("new", "PreToolUse", "--name", "guard", status=1).err
    assert repo.snapshot() == before


def test_from_a_subfolder_and_outside_git(repo, tmp_path):
    (repo.root / "a/b").mkdir(parents=True)
    hookgen("new", "Stop", cwd=repo.root / "a/b")
    (tmp_path / "plain/sub").mkdir(parents=True)
    hookgen("new", "Stop", cwd=tmp_path / "plain")
    hookgen("new", "PreToolUse", cwd=tmp_path / "plain/sub")
    assert (repo.hooks / "stop.py").exists() and (
        tmp_path / "plain/.agents/hooks/pre_tool_use.py"
    ).exists()


def test_the_home_folder_is_no_project(home):
    assert "--user" in hookgen("new", "Stop", cwd=home, status=1).err


def test_hosts_are_remembered_and_those_without_the_event_are_named(repo):
    repo.run("new", "PreToolUse", "--host", "gemini", "--host", "vscode")
    done = repo.run("new", "SessionEnd")
    assert "session_end.py: SessionEnd on gemini" in done.out
    assert "[vscode]\n    The host has no SessionEnd event" in done.err
    assert not (repo.root / ".claude").exists()


def test_a_broken_settings_file_leaves_nothing_half_written(repo):
    repo.write(".claude/settings.json", '{\n  "a": 1,\n}')
    before = repo.snapshot()
    assert ".claude/settings.json:3:1" in repo.run(
        "new", "Stop", status=1
    ).err or sys.version_info >= (3, 13)
    assert repo.snapshot() == before


def test_recipes_lists_where_each_works(repo):
    hosts = {recipe["name"]: recipe["hosts"] for recipe in repo.run("recipes", "--json").json}
    assert (hosts["redact-secrets"]["vscode"], hosts["redact-secrets"]["claude"]) == (
        "partly",
        "yes",
    )
    assert set(hosts["retry-errors"].values()) == {"no"}
    assert hosts["block-dangerous"]["cursor"] == "from docs"


def test_notes_on_other_scripts_are_counted_unless_a_host_is_added(repo):
    lacks = "has no SessionEnd event"
    assert lacks in repo.run("new", "SessionEnd").err
    later = repo.run("new", "Stop").err
    assert lacks not in later and "Other scripts have 1 note," in later
    assert lacks in repo.run("check").out
    assert lacks in repo.run("new", "PreToolUse", "--host", "codex").err


def test_a_lost_decision_of_another_script_is_still_told(repo):
    repo.run("new", "--recipe", "trim-results")
    assert "trim_results.py" in repo.run("new", "Stop").err


def test_the_commands_are_grouped_by_task_and_no_summary_is_cut_short(repo):
    text = repo.run("--help").out
    assert re.search(r"\nShare them:\n  add .*\n  update .*\n  remove .*\n  pack ", text)
    assert "..." not in text.partition("Write hooks:")[2]


def test_a_callback_is_for_the_named_hosts_sdk(repo):
    assert "ClaudeAgentOptions" in repo.run("new", "Stop", "--sdk", "--host", "claude").out
    repo.run("new", "Stop", "--sdk", "--name", "usual")
    assert "claude_hooks(handle)" in (repo.hooks / "stop.py").read_text()
    assert "copilot_hooks(handle)" in (repo.hooks / "usual.py").read_text()
    assert not (repo.root / ".claude/settings.json").exists()
    subprocess.run([sys.executable, "-W", "error", "stop.py"], cwd=repo.hooks, check=True)
    refused = repo.run("new", "SessionStart", "--sdk", "--host", "claude", status=1)
    assert "Claude Agent SDK has no callback for SessionStart" in refused.err


def test_help_names_each_value_rather_than_its_python_type(repo):
    for command in re.findall(r"(?m)^  ([a-z]+)  ", repo.run("--help").out):
        text = repo.run(command, "--help").out
        assert re.findall(r"<(?:list|str|path|int|float)\b|\{\w+\}", text) == [], command
