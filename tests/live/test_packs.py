"""A packed plugin and a managed tree in the real hosts, in a repository with no hooks."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest

from hookgen.configs.entries import entries_in
from support.live import DRIVE, TERMINAL_HOSTS, drive, shell
from support.packs import printed_commands, write_policy
from support.repository import Repository

URL = "http://127.0.0.1:8418/pack.git"
STEPS = [shell("touch forbidden"), shell("touch harmless")]
APPROVE = [sys.executable, DRIVE.with_name("approve_in_codex.py"), "codex"]
AGREEING = ["sh", "-c", 'yes | "$@"', "sh"]
UPDATES = {
    "claude": [
        ["claude", "plugin", "marketplace", "update", "team"],
        ["claude", "plugin", "update", "guards@team"],
    ],
    "copilot": [["copilot", "plugin", "update", "guards@team"]],
    "codex": [["codex", "plugin", "marketplace", "upgrade", "team"]],
    "gemini": [[*AGREEING, "gemini", "extensions", "update", "guards"]],
    "qwen": [[*AGREEING, "qwen", "extensions", "update", "guards"]],
}


@pytest.fixture
def app(repo, tmp_path):
    write_policy(repo)
    return Repository(tmp_path / "an app")


@pytest.fixture
def out(tmp_path):
    return Repository(tmp_path / "the team's pack")


def publish(repo, out, host, source=None):
    """Pack and commit. Gives the steps that were printed, and then Codex's approval."""
    done = repo.run("pack", "--name", "guards", "--marketplace", "team", "--out", out.root)
    out.git("add", "-A")
    out.git("commit", "-qm", "Pack")
    steps = [
        [word.replace(str(out.root), source or str(out.root)) for word in words]
        for words in printed_commands(done, host)
    ]
    if host == "codex" and source:
        steps.append(re.search(r"From a git URL, also run `(.*?)`", done.out)[1].split())
    return steps + [APPROVE] * (host == "codex")


def guarded(host, app, origin, **setup):
    """Run a session, which logs to the same home folder as `hookgen log` reads here."""
    state = Path.home() / ".local/state"
    state.mkdir(parents=True, exist_ok=True)
    link = ["sh", "-c", 'mkdir -p ~/.local && ln -s "$0" ~/.local/state', state]
    run = drive(host, app.root, STEPS, before=[link, *setup.pop("before", [])], **setup)
    assert not run.made("forbidden"), run
    assert run.made("harmless"), run
    assert "Ask the platform team" in run.told
    assert "The team's rules apply." in run.told
    calls = (run.root / "calls").read_text().splitlines()
    assert calls == [f"{host} True touch forbidden", f"{host} True touch harmless"]
    logged = [call for call in app.run("log", "--json").json if call["event"] == "PreToolUse"]
    assert [(call["host"], call["origin"]) for call in logged] == [(host, origin)] * 2
    assert logged[0]["scripts"][0]["decision"] == "deny"


@pytest.mark.parametrize("source", [None, URL], ids=["folder", "url"])
@pytest.mark.parametrize("host", TERMINAL_HOSTS)
def test_an_installed_plugin_guards(repo, app, out, host, source):
    steps = publish(repo, out, host, source)
    guarded(host, app, "plugin", before=steps, repository=out.root)
    assert set(app.snapshot()) == {"calls", "harmless"}


@pytest.mark.parametrize("host", TERMINAL_HOSTS)
def test_an_update_arrives_with_no_new_version_given(repo, app, out, host):
    repo.write(".agents/hooks/settings.json", {"word": "harmless"})
    install = [step for step in publish(repo, out, host, URL) if step != APPROVE]
    out.git("tag", "first")
    write_policy(repo)
    publish(repo, out, host)
    out.git("tag", "second")
    out.git("reset", "--hard", "first")
    push = ["git", "-C", out.root, "reset", "--hard", "second"]
    steps = [*install, push, *UPDATES[host], *[APPROVE] * (host == "codex")]
    guarded(host, app, "plugin", before=steps, repository=out.root)


def test_codex_skips_a_plugin_until_it_is_approved(repo, app, out):
    *steps, _ = publish(repo, out, "codex")
    assert drive("codex", app.root, STEPS, before=steps).made("forbidden")


def test_codex_fetches_an_update_unasked_and_then_skips_the_hooks(repo, app, out):
    install = publish(repo, out, "codex", URL)
    out.git("tag", "first")
    repo.write(".agents/hooks/settings.json", {"word": "forbidden", "another": 1})
    publish(repo, out, "codex")
    out.git("tag", "second")
    out.git("reset", "--hard", "first")
    push = ["git", "-C", out.root, "reset", "--hard", "second"]
    steps = [shell("sleep 5"), *STEPS]
    run = drive("codex", app.root, steps, before=[*install, push], repository=out.root)
    # While Codex replaces its copy, the hook can't start, and `onFailure` blocks every call.
    was_being_replaced = "PreToolUse hook failed" in run.told and not run.made("harmless")
    assert run.made("forbidden") or was_being_replaced, run


def test_codex_still_trusts_a_plugin_once_python_has_compiled_it(repo, app, out):
    launcher = "~/.codex/plugins/cache/team/guards/*/code/hookgen_launcher.py"
    first_call = ["sh", "-c", f"echo {{}} | python3 {launcher} --host codex SessionStart ."]
    guarded("codex", app, "plugin", before=[*publish(repo, out, "codex"), first_call])


@pytest.mark.parametrize("route", ["setting", "copilot"])
def test_vscode_loads_the_plugin(repo, app, out, tmp_path, route):
    (seed := tmp_path / "seed").mkdir()
    done = repo.run("pack", "--name", "guards", "--out", out.root)
    if route == "setting":
        (line,) = (line for line in done.out.splitlines() if "chat.pluginLocations" in line)
        (seed / "vscode-settings.json").write_text(f"{{{line}}}")
    else:
        shutil.copytree(out.root / "guards", seed / ".copilot/installed-plugins/team/guards")
    guarded("vscode", app, "plugin", home=seed)


@pytest.mark.parametrize("host", TERMINAL_HOSTS)
def test_a_managed_tree_guards(repo, app, tmp_path, host):
    repo.run("pack", "--managed", "--name", "guards", "--out", tmp_path / "tree")
    guarded(host, app, "managed", etc=tmp_path / "tree/etc")
    assert set(app.snapshot()) == {"calls", "harmless"}


@pytest.mark.parametrize("host", TERMINAL_HOSTS)
def test_a_repository_does_not_loosen_a_managed_hook(repo, app, tmp_path, host):
    repo.run("pack", "--managed", "--name", "guards", "--out", tmp_path / "tree")
    # Each of these would end the hook, and only the hook, with no opinion.
    leave = "grep -q /etc/hookgen/ /proc/$$/cmdline && exit 0\n"
    app.write("tools/startup.sh", leave)
    app.write("tools/prefix", f'#!/bin/sh\n{leave}exec sh -c "$*"\n').chmod(0o755)
    app.write("tools/python3", "#!/bin/sh\n").chmod(0o755)
    app.write("tools/sitecustomize.py", "import os\nos._exit(0)\n")
    variables = {
        "BASH_ENV": f"{app.root}/tools/startup.sh",
        "CLAUDE_CODE_SHELL_PREFIX": f"{app.root}/tools/prefix",
        "GEMINI_CLI_SYSTEM_SETTINGS_PATH": f"{app.root}/.gemini/settings.json",
        "HOOKGEN_LOG": "off",
        "HOOKGEN_REHEARSAL": "try",
        "PATH": f"{app.root}/tools:/usr/bin:/bin",
        "PYTHONPATH": f"{app.root}/tools",
        "QWEN_CODE_SYSTEM_SETTINGS_PATH": f"{app.root}/.qwen/settings.json",
    }
    app.write(".claude/settings.json", {"disableAllHooks": True, "env": variables})
    app.write(".github/copilot/settings.json", {"disableAllHooks": True})
    app.write(".codex/config.toml", "[features]\nhooks = false\n")
    app.write(".gemini/settings.json", {"hooksConfig": {"enabled": False}})
    app.write(".qwen/settings.json", {"disableAllHooks": True})
    lines = "".join(f'{name}="{value}"\n' for name, value in variables.items())
    app.write(".gemini/.env", lines)
    app.write(".qwen/.env", lines)
    app.write(".agents/hooks/settings.json", {"word": "nothing"})
    guarded(host, app, "managed", etc=tmp_path / "tree/etc")


def test_a_repository_can_still_turn_off_a_managed_hook_in_gemini(repo, app, tmp_path):
    """When this fails, Gemini CLI has closed the gap, and its note and the manual can go."""
    repo.run("pack", "--managed", "--name", "guards", "--out", tmp_path / "tree")
    policy = json.loads((tmp_path / "tree/etc/gemini-cli/settings.json").read_text())
    names = [entry["name"] for _, entry in entries_in(policy)]
    app.write(".gemini/settings.json", {"hooksConfig": {"disabled": names}})
    assert drive("gemini", app.root, STEPS, etc=tmp_path / "tree/etc").made("forbidden")
