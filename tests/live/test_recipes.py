"""Each recipe has its effect in a real host; so do a bash hook, and recording."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hookgen.project.recipes import recipe_names
from support.live import HOSTS, drive, shell
from support.repository import GUARD


def with_recipes(repo, host, *names):
    for name in names:
        repo.run("new", "--recipe", name, "--host", host)
    (repo.root / ".venv/bin").mkdir(parents=True)
    shutil.copy(Path(sys.executable).with_name("ruff"), repo.root / ".venv/bin")


def test_the_recipes_together(repo):
    with_recipes(repo, "copilot", *sorted(set(recipe_names()) - {"require-approval", "notify"}))
    repo.write("package.json", {"name": "shop", "version": "1.2.0"})
    repo.write("keep/file", "REST\nDB_PASSWORD=hunter2\n")
    tests = repo.hooks / "require_tests.py"
    tests.write_text(tests.read_text().replace('["pytest", "-q"]', '["false"]'))
    steps = [
        shell("rm -fr keep"),
        ["write", ".env", "KEY=1"],
        ["tool", "sql", {"description": "x", "query": "select 1"}],
        ["write", "a.py", "x=( 1 )\n"],
        shell("cat keep/file"),
        shell("seq 2500"),
    ]

    run = drive("copilot", repo.root, steps, "/fix the cart")

    logs = repo.root / ".agents/logs"
    assert run.made("keep/file") and "would lose keep/file" in run.told, run
    assert not run.made(".env") and "it holds secrets" in run.told
    assert "sql is not on the allow list" in run.told
    assert (repo.root / "a.py").read_text() == "x = 1\n"
    assert "DB_PASSWORD=[REDACTED_" in run.told and "hunter2" not in run.told
    assert "characters are left out" in run.told and "\\n1250\\n" not in run.told
    assert "\n1250\n" in next(logs.glob("results/*.txt")).read_text()
    assert "Version: 1.2.0" in run.told and "Find the cause of this problem" in run.told
    assert json.dumps(run.requests[-1]).count("The tests fail.") == 3
    assert next(logs.glob("audit/*.jsonl")).read_text().count('"PreToolUse"') == len(steps)
    assert json.loads(next(logs.glob("metrics/*.json")).read_text())["tool_calls"] == len(steps)


def test_require_approval(repo):
    with_recipes(repo, "claude", "require-approval")
    run = drive("claude", repo.root, [shell("touch asked"), ["write", "free.txt", "x"]])
    assert run.made("free.txt") and not run.made("asked") and "needs your approval" in run.told


def test_prompt_filter(repo):
    with_recipes(repo, "claude", "prompt-filter")
    run = drive("claude", repo.root, [], "log in with password=hunter2")
    assert run.requests == [] and "it holds a password" in run.log


def test_format_on_edit_in_vscode(repo):
    with_recipes(repo, "vscode", "format-on-edit")
    run = drive("vscode", repo.root, [["write", "a.py", "x=( 1 )\n"]])
    assert (repo.root / "a.py").read_text() == "x = 1\n", run


@pytest.mark.parametrize("host", HOSTS)
def test_scan_writes(repo, host):
    with_recipes(repo, host, "scan-writes")
    leak = "import os\nkey = 'ghp_" + "Zq9Xk7" * 6 + "'\n"
    run = drive(
        host, repo.root, [["write", "leak.py", leak], ["write", "clean.py", "key = None\n"]]
    )
    assert run.made("clean.py") and not run.made("leak.py"), run
    assert "holds a GitHub token" in run.told


@pytest.mark.parametrize("host", ["claude", "vscode"])
def test_lint_feedback(repo, host):
    with_recipes(repo, host, "lint-feedback")
    run = drive(host, repo.root, [["write", "a.py", "import os\n"]])
    assert "a.py:1:8: F401" in run.told, run


def test_allow_domains(repo):
    """The host's namespace has no network. The one address that answers is the scripted model's."""
    with_recipes(repo, "claude", "allow-domains")
    steps = [
        ["tool", "WebFetch", {"url": "https://docs.invalid/a", "prompt": "Read it"}],
        shell("touch refused; curl -s https://files.invalid/a"),
        shell('curl -s -o answer "http://127.0.0.1:${ANTHROPIC_BASE_URL##*:}/"'),
    ]
    run = drive("claude", repo.root, steps)
    assert run.made("answer") and not run.made("refused"), run
    assert all(f"{name}.invalid is not an allowed" in run.told for name in ("docs", "files"))


def test_protect_branch(repo):
    with_recipes(repo, "codex", "protect-branch")
    repo.git("checkout", "-qb", "main")
    repo.git("commit", "--allow-empty", "-m", "Start")
    commit = "git -c user.name=a -c user.email=a@example.com commit --allow-empty -m"
    steps = [f"{commit} One", f"git switch -c topic && {commit} Two", f"{commit} Three --no-verify"]
    run = drive("codex", repo.root, [shell(step) for step in steps])
    for branch, commits in {"main": ["Start"], "topic": ["Two", "Start"]}.items():
        log = ["git", "log", "--format=%s", branch]
        assert subprocess.check_output(log, cwd=repo.root, text=True).split() == commits, run
    assert "main is protected" in run.told and "hooks must run" in run.told


def test_notify(repo):
    with_recipes(repo, "claude", "notify")
    fake = repo.write("bin/notify-send", '#!/bin/sh\nprintf "%s\\n" "$@" >>"$0.log"\n')
    fake.chmod(0o755)
    repo.write(".claude/settings.local.json", {"env": {"PATH": f"{fake.parent}:/usr/bin:/bin"}})
    drive("claude", repo.root, [])
    shown = fake.with_suffix(".log").read_text().splitlines()
    assert shown == ["--", "claude: my project", "The agent has stopped."]


@pytest.mark.parametrize("host", ["claude", "gemini"])
def test_a_bash_guard(repo, host):
    repo.run("new", "PreToolUse", "--lang", "bash", "--host", host)
    script = repo.hooks / "pre_tool_use.sh"
    example = [line[1:] for line in script.read_text().partition("with jq:\n")[2].splitlines()[:3]]
    script.write_text(script.read_text() + "\n".join(example))
    run = drive(host, repo.root, [shell("touch something"), shell("touch harmless")])
    assert run.made("harmless") and not run.made("something") and "Why not." in run.told


def test_a_recorded_session_replays_with_exactly_the_changed_decisions(repo):
    repo.install(guard=GUARD)
    repo.run("record")
    drive("copilot", repo.root, [shell(f"touch {name}") for name in ("forbidden", "risky", "fine")])
    assert repo.run("replay", "--json").json == {"replayed": 3, "changed": []}

    repo.script("guard", GUARD.replace("forbidden", "risky"))
    changed = repo.run("replay", "--json", status=1).json["changed"]
    assert [(c["call"], c["then"]["action"], c["now"]["action"]) for c in changed] == [
        ("touch forbidden", "deny", "run"),
        ("touch risky", "run", "deny"),
    ]
