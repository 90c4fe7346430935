"""`$modes` turns a script or a rule off, or makes it warn, ask or deny."""

import asyncio
import importlib.util
import json
import sys

import pytest

from hookgen.runtime import Modes, read_modes
from hookgen_runtime import claude_hooks
from support.packs import call_plugin
from support.payloads import payload, shell_call
from support.repository import GUARD, Repository, denial

RULES = """
[use-pnpm]
deny = "Use pnpm here."
command = "npm"

[no-destroy]
deny = "Ask the platform team."
command = "terraform destroy"

[deploys]
ask = "This deploys."
command = "deploy"
"""
REWRITER = """
@on_pre_tool_use(tools=["shell"])
def rewrite(event):
    arguments = event.tool.with_command("echo safe")
    return PreToolUseOutput(
        permission_decision="ask", permission_decision_reason="Sure?", updated_input=arguments
    )
"""
STOPPER = """
@on_stop
def keep_going(event):
    return StopOutput.block("Run the tests.")
"""


def set_modes(repo, modes):
    repo.write(".agents/hooks/settings.json", {"$modes": modes})


def call(repo, command):
    return repo.call("claude", shell_call("claude", command, cwd=str(repo.root)))


def decision(done):
    return json.loads(done.out or "{}").get("hookSpecificOutput", {}).get("permissionDecision")


@pytest.fixture
def team(repo):
    repo.write(".agents/hooks/team.rules.toml", RULES)
    repo.install("--host", "claude")
    return repo


@pytest.mark.parametrize(
    ("own", "rule", "whole"),
    [
        ({"team": "off", "team/a": "ask"}, "ask", "ask"),
        ({"team": "deny", "team.rules.toml": "warn"}, "warn", "warn"),
        ({"team": "warn", "team/a": ""}, "", ""),
        ({"team/a": "off"}, "off", ""),
        ({"other": "off"}, "", ""),
    ],
)
def test_the_most_specific_name_wins(own, rule, whole):
    modes = Modes(own, {})
    assert modes.of("team.rules.toml", "team/a") == rule
    assert modes.of_whole("team.rules.toml") == whole


def test_a_rule_under_warn_is_told_and_counted_and_the_others_still_deny(team):
    team.git("remote", "add", "origin", "https://ann:hunter2@example.com/shop.git")
    set_modes(team, {"team/use-pnpm": "warn", "team/deploys": "deny"})
    warned = call(team, "npm i")
    assert decision(warned) is None
    assert "team/use-pnpm only warns" in warned.json["systemMessage"]
    assert denial("claude", call(team, "npm i; terraform destroy")) == "Ask the platform team."
    assert denial("claude", call(team, "deploy")) == "This deploys."

    first = team.run("log", "--json").json[0]
    (script,) = first["scripts"]
    assert (script["decision"], script["rule"], script["would"]) == (None, "team/use-pnpm", "deny")
    assert (first["command"], first["remote"]) == ("npm i", "https://example.com/shop.git")
    assert first["user"] and first["tool_use_id"] == shell_call("claude")["tool_use_id"]
    (stats,) = team.run("log", "--stats", "--json").json
    counts = {one["rule"]: (one["denies"], one["would_deny"]) for one in stats["rules"]}
    assert counts == {"team/use-pnpm": (0, 2), "team/no-destroy": (1, 0), "team/deploys": (1, 0)}
    assert "would deny by team/use-pnpm: Use pnpm" in team.run("log", "--decision", "warn").out
    assert "mode of team/use-pnpm: warn" in team.run("list").out
    team.run("try", team.hooks / "team.rules.toml", "--shell", "deploy", "--expect", "deny")


def test_under_warn_a_rewrite_applies_and_no_crash_or_block_refuses(repo):
    repo.install("--host", "claude", a=REWRITER, b=GUARD, c=STOPPER)
    repo.script("b", GUARD + "\nraise KeyError('at import')")
    repo.write(".agents/hooks/d.sh", "#!/bin/sh\n# hookgen: PreToolUse\nexit 3\n")
    set_modes(repo, dict.fromkeys("abcd", "warn"))
    done = call(repo, "ls")
    assert decision(done) is None
    assert done.json["hookSpecificOutput"]["updatedInput"]["command"] == "echo safe"
    assert all(name in done.json["systemMessage"] for name in ("b.py", "d.sh"))
    stop = {"hook_event_name": "Stop", "session_id": "s", "cwd": str(repo.root)}
    assert repo.call("claude", stop, "Stop").json.keys() == {"systemMessage"}
    set_modes(repo, {"a": "off", "b": "off", "c": "ask", "d": "off"})
    assert call(repo, "ls").out == ""
    assert repo.call("claude", stop, "Stop").json["decision"] == "block"  # a stop can't ask


def test_a_script_under_warn_that_kills_python_denies_nothing_and_costs_no_deny(repo):
    killer = GUARD + "\nimport os\nos.kill(os.getpid(), 9)"
    repo.install("--host", "claude", a=killer, b=GUARD)
    set_modes(repo, {"a": "warn"})
    assert denial("claude", call(repo, "ls")) is None
    assert denial("claude", call(repo, "forbidden")) == "Ask the platform team."


def test_an_adopted_hook_and_a_script_that_runs_alone_have_modes(repo):
    repo.write("old.sh", "echo Not now. >&2; exit 2\n")
    entry = {"hooks": [{"type": "command", "command": "sh old.sh"}]}
    repo.write(".claude/settings.json", {"hooks": {"PreToolUse": [entry]}})
    repo.install("--host", "claude", guard=GUARD + "\nfrom hookgen_runtime import run\nrun(guard)")
    repo.run("adopt")
    assert "Not now." in denial("claude", call(repo, "ls"))
    set_modes(repo, {"old": "warn", "guard": "ask"})
    done = call(repo, "ls")
    assert decision(done) is None and "old only warns" in done.json["systemMessage"]
    alone = "python3 .agents/hooks/guard.py"
    assert decision(repo.call("claude", shell_call("claude", "forbidden"), command=alone)) == "ask"


def test_only_its_own_id_switches_on_a_rule_that_is_off(repo):
    repo.run("new", "--recipe", "block-dangerous", "--host", "claude")
    set_modes(repo, {"block_dangerous": "deny"})
    assert decision(call(repo, "rm -rf node_modules")) is None
    set_modes(repo, {"block_dangerous/any-forced-removal": "deny"})
    assert "Forced recursive" in denial("claude", call(repo, "rm -rf node_modules"))
    assert repo.run("check", "--json").json["findings"] == []


@pytest.mark.parametrize(
    "text",
    [
        '{"$modes": {"team": "off", "team/use-pnpm": "Deny"}}',
        '{"$modes": {"team": "off",}}',
        '{"$modes": ["team"]}',
        '{"$Modes": {"team": "off"}}',
        '{"$modes": {"taem": "off"}}',
        '{"$modes": {"team/use-npm": "off"}}',
    ],
)
def test_a_mistake_weakens_nothing_and_is_told(team, text):
    team.write(".agents/hooks/settings.json", text)
    done = call(team, "npm i")
    assert denial("claude", done) and "$modes" in done.json["systemMessage"]


def test_check_names_the_nearest(team):
    set_modes(team, {"team/use-npm": "warn", "team": "deny"})
    (finding,) = team.run("check", "--json", status=1).json["findings"]
    assert finding["kind"] == "unknown-mode-name" and "team/use-pnpm" in finding["problem"]


def test_a_source_sets_modes_only_for_its_own_hooks_also_once_packed(repo, tmp_path):
    source = Repository(tmp_path / "policy")
    source.write(".agents/hooks/team.rules.toml", RULES)
    set_modes(source, {"team": "warn", "guard": "off"})
    source.git("add", "-A")
    source.git("commit", "-qm", "Add rules")
    repo.install("--host", "claude", guard=GUARD)
    repo.run("add", source.root)
    assert denial("claude", call(repo, "npm i forbidden")) == "Ask the platform team."
    guard, added = repo.run("log", "--json").json[0]["scripts"]
    assert (guard["commit"], added["commit"]) == (None, source.git("rev-parse", "HEAD").strip())

    out, app = tmp_path / "plugin", Repository(tmp_path / "app")
    repo.run("pack", "--name", "guards", "--out", out, "--host", "claude")
    set_modes(app, {"guard": "off", "team": "deny"})
    assert denial("claude", call_plugin(out, "claude", app, "npm i forbidden")) == (
        "Ask the platform team."
    )
    repo.write(".agents/hooks/settings.json", '{"$modes": {"team": "deny"')
    assert read_modes(str(repo.hooks)).of("team.rules.toml") == ""


def test_an_sdk_callback_obeys_the_modes_beside_its_file(repo, monkeypatch):
    spec = importlib.util.spec_from_file_location("sdk_guard", repo.script("sdk_guard", GUARD))
    module = importlib.util.module_from_spec(spec)
    monkeypatch.setitem(sys.modules, "sdk_guard", module)
    spec.loader.exec_module(module)
    (callback,) = claude_hooks(module.guard)["PreToolUse"][0].hooks
    set_modes(repo, {"sdk_guard": "ask"})
    sent = payload("claude/PreToolUse.Bash", tool_input={"command": "forbidden"})
    assert asyncio.run(callback(sent))["hookSpecificOutput"]["permissionDecision"] == "ask"
