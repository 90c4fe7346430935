"""A rule goes through the five steps of docs/rollout.md on a real host."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from support.live import TERMINAL_HOSTS, drive, shell
from support.policies import commit
from support.repository import GUARD, Repository

SETTINGS = ".agents/hooks/settings.json"
RULE = '[no-touch]\ncommand = "touch"\ndeny = "Use the editor."\n'


@pytest.fixture
def lasting_state(tmp_path, monkeypatch):
    """Options for `install`. The rig gives each session a new home, and the log must outlast it."""
    monkeypatch.setenv("HOOKGEN_STATE_DIR", str(tmp_path / "state"))
    return "--python", shlex.join(["env", f"HOOKGEN_STATE_DIR={tmp_path / 'state'}", "python3"])


def collected(host, repo, steps, home):
    unshare = ["unshare", "-n" if os.geteuid() == 0 else "-rn"]
    script = [sys.executable, Path(__file__).with_name("with_collector.py")]
    return json.loads(
        subprocess.check_output([*unshare, *script, host, repo.root, json.dumps(steps), home])
    )


def test_the_five_steps(repo, home, tmp_path, lasting_state):
    assert drive("claude", repo.root, [shell("touch before"), shell("ls")], keep_home=home).made(
        "before"
    )
    policy = Repository(tmp_path / "policy")
    policy.write(".agents/hooks/team.rules.toml", RULE)
    policy.write(SETTINGS, {"$modes": {"team/no-touch": "warn"}})
    policy.run("install", "--host", "claude")
    commit(policy)
    repo.run("add", "../policy")
    repo.run("install", *lasting_state)

    history = repo.run("replay", "--history", "--json").json
    assert [(call["command"], call["rule"]) for call in history] == [
        ("touch before", "team/no-touch"),
        ("ls", None),
    ]

    assert drive("claude", repo.root, [shell("touch warned")]).made("warned")
    assert "team/no-touch" in repo.run("log", "--stats").out

    policy.write(SETTINGS, {})
    policy.run("new", "--recipe", "export-log")
    enforced = commit(policy)
    repo.run("update")
    assert not drive("claude", repo.root, [shell("touch once")]).made("once")
    repo.run("allow", "--reason", "A marker for the build")
    steps = [shell("touch once"), shell("mv once moved"), shell("touch once")]
    calls = collected("claude", repo, steps, home)
    assert (repo.root / "moved").exists() and not (repo.root / "once").exists()

    judged = [
        call["scripts"][0]
        for call in calls
        if call["event"] == "PreToolUse" and call.get("command")
    ]
    assert [(one["decision"], one["would"], one["allowed"]) for one in judged] == [
        (None, "deny", None),
        ("deny", None, None),
        (None, "deny", "A marker for the build"),
        ("deny", None, None),
    ]
    assert judged[-1]["commit"] == enforced
    assert len(calls) == len(repo.run("log", "--json").json)

    required = ["check", "--require", "policy", "--require-host", "claude"]
    repo.run(*required)
    repo.write(SETTINGS, {"$modes": {"team": "off"}})
    assert drive("claude", repo.root, [shell("touch emptied")]).made("emptied")
    assert "weakens team/no-touch" in repo.run(*required, status=1).out


@pytest.mark.parametrize("host", TERMINAL_HOSTS)
def test_the_sender_outlives_the_hook_and_sends_the_turns_last_line(
    repo, home, host, lasting_state
):
    repo.run("new", "--recipe", "export-log", "--host", host)
    repo.install(*lasting_state, guard=GUARD)
    calls = collected(host, repo, [shell("touch forbidden")], home)
    assert [(call["event"], call["decision"]) for call in calls] == [
        ("PreToolUse", "deny"),
        ("Stop", None),
    ]
