"""`install` makes the entries and hookgen's own files match the scripts."""

import os
import subprocess

import pytest

from support.payloads import shell_call
from support.repository import GUARD, denial, hookgen

STOP = "@on_stop()\ndef stop(event): ...\n"


def test_scripts_come_go_and_change(repo):
    repo.install(guard=GUARD + STOP, shared="VALUE = 1", test_guard=GUARD)
    assert (
        " PreToolUse --host claude --on-error deny --timeout 600 "
        in repo.entry("claude")["command"]
    )
    assert " Stop --host claude --timeout 600;" in repo.entry("claude", "Stop")["command"]

    (repo.hooks / "guard.py").unlink()
    repo.install(renamed="LIMIT = 12 * 60\n" + GUARD.replace("])", "], timeout=LIMIT)"))
    assert " --on-error deny --timeout 1200 " in repo.entry("vscode")["command"]
    assert list(repo.read_json(".claude/settings.json")["hooks"]) == [
        "PreToolUse",
        "PreSkillShellCommand",
    ]


def test_a_second_run_changes_nothing_and_dry_runs_write_nothing(repo):
    repo.install("--host", "all", guard=GUARD)
    before = repo.snapshot()
    assert "Nothing to change" in repo.run("install").out
    repo.run("install", "--check")
    assert repo.snapshot() == before

    repo.script("stop", STOP)
    before = repo.snapshot()
    assert '+    "AfterAgent": [' in repo.run("install", "--dry-run").out
    assert "would update .claude/settings.json" in repo.run("install", "--check", status=1).out
    assert repo.snapshot() == before


def test_hosts_are_added_and_dropped(repo):
    repo.install(guard=GUARD)
    repo.run("install", "--host", "gemini", "--drop-host", "claude", "--drop-host", "vscode")
    assert "--host copilot " in repo.entry("copilot")["command"]
    assert repo.entry("gemini")["timeout"] == repo.entry("copilot")["timeout"] * 1000
    assert not (repo.root / ".claude").exists()
    repo.run("uninstall", "--host", "gemini")
    assert not (repo.root / ".gemini").exists() and repo.entry("copilot")


@pytest.mark.parametrize(
    "source",
    [
        "import hookgen_events as h\n@h.on_stop()\ndef a(e): ...",
        "from hookgen_events import on_stop as when\n@when\nasync def a(e): ...",
        "from hookgen_events.stop import on_stop\na = on_stop(timeout=30)(print)",
        "\ufeff# é\r\nfrom hookgen_events import on_stop\r\n@on_stop()\r\ndef a(e): ...\r\n",
    ],
)
def test_handlers_are_found_without_running_the_script(repo, source):
    repo.write(".agents/hooks/a.py", source + "\nopen('ran', 'w')")
    assert "a.py: Stop on" in repo.run("install").out
    assert not list(repo.root.rglob("ran"))


@pytest.mark.parametrize(
    ("name", "body", "message"),
    [
        ("a", "def broken(:", "a.py:3: "),
        ("a", "@on_stop(timeout=compute())\ndef a(e): ...", "a.py:3: timeout must be a literal"),
        ("a", "@on_stop(on_error='block')\ndef a(e): ...", "on_error must be"),
        ("a", "@on_stop(tools=['shell'])\ndef a(e): ...", "not tools"),
        (
            "a",
            "from hookgen_events import on_stpo\n@on_stpo()\ndef a(e): ...",
            "Did you mean on_stop",
        ),
        ("a", "from hookgen_runtime import run\nfrom lib.x import a\nrun(a)", "would never fire"),
        (
            "a",
            "from hookgen_runtime import run\nfrom lib.x import b\n" + STOP + "run(stop, b)",
            "b is decorated outside",
        ),
        ("a", GUARD.replace('"shell"', '"Edit|Write"'), "takes no pattern"),
        ("a", GUARD.replace('"shell"', '"mcp__db__.*"'), "takes no pattern"),
        ("a", "class A:\n    @on_stop()\n    def a(self, e): ...", "a method can't be registered"),
        ("a", "@on_event('onSave', hosts=['cursor'])\ndef a(e): ...", "drop all its hooks"),
        ("json", STOP, "hides Python's own module"),
    ],
)
def test_a_script_that_cannot_be_registered_rightly_is_refused(repo, name, body, message):
    repo.install(guard=GUARD)
    repo.script(name, body)
    before = repo.snapshot()
    assert message in repo.run("install", status=1).err
    assert repo.snapshot() == before


def test_own_files_are_refreshed_but_not_downgraded_or_overwritten_unasked(repo, monkeypatch):
    from hookgen.own_files import stamps

    with monkeypatch.context() as older:
        older.setattr(stamps, "_NO_FORMAT", "# an older release\n")
        repo.install(guard=GUARD)
    assert "updated .agents/hooks/hookgen_launcher.py" in repo.run("install").out

    copy = repo.hooks / "hookgen_launcher.py"
    copy.write_bytes(copy.read_bytes().replace(b"\n", b"\r\n"))
    repo.run("install", "--check")
    copy.write_text(copy.read_text() + "# mine\n")
    assert "was edited" in repo.run("install", status=1).err
    repo.run("install", "--force")

    repo.write(
        ".agents/hooks/hookgen.json",
        {**repo.read_json(".agents/hooks/hookgen.json"), "hookgen": "99.0"},
    )
    assert "Upgrade hookgen" in repo.run("install", status=1).err
    repo.run("install", "--force")


@pytest.mark.parametrize("name", ["my hook", "it's $HOME; `x` é", '-a"b'])
def test_a_scripts_name_stays_text_in_the_command(repo, name):
    repo.install(**{name: GUARD})
    repo.run("install", "--check")
    assert (
        denial("claude", repo.call("claude", shell_call("claude", "forbidden")))
        == "Ask the platform team."
    )


@pytest.mark.parametrize("host", ["claude", "codex", "gemini"])
def test_a_command_holds_no_path_of_this_machine_and_starts_from_a_subfolder(repo, tmp_path, host):
    repo.install("--host", "all", guard=GUARD)
    assert not any(str(tmp_path).encode() in (data or b"") for data in repo.snapshot().values())
    clone = repo.clone(tmp_path / 'it\'s "a" $clone é')
    assert denial(host, clone.call(host, shell_call(host, "forbidden"), cwd=clone.hooks))


def test_an_interpreter_inside_the_project(repo, interpreter_folder):
    python = repo.root / "my env/bin/python"
    python.parent.mkdir(parents=True)
    python.symlink_to(interpreter_folder / "python3")
    repo.install("--python", python, "--python", "macos=uv run", guard=GUARD)
    assert denial(
        "claude",
        repo.call(
            "claude", shell_call("claude", "forbidden"), cwd=repo.hooks, env=repo.without_python()
        ),
    )
    wrapper = (repo.hooks / "hookgen.sh").read_text()
    assert "/System/Library ] && program=uv && chosen() { exec uv run " in wrapper
    assert "../../my env/Scripts/python" in wrapper


@pytest.mark.parametrize("python", ["/opt/bin/python", '"/opt/my env/bin/python"', "'python3'"])
def test_windows_does_not_inherit_an_interpreter_that_only_this_system_has(repo, python):
    repo.install("--python", python, guard=GUARD)
    assert "Windows_NT ] && program=python " in (repo.hooks / "hookgen.sh").read_text()


def test_another_folder_is_found_again_and_two_leave_each_other_alone(repo):
    repo.run("new", "Stop", "--dir", "team hooks")
    assert "stop.py: Stop" in hookgen("install", cwd=repo.root / "team hooks").out
    repo.run("new", "Stop", "--dir", ".agents/hooks")
    assert len(repo.read_json(".claude/settings.json")["hooks"]["Stop"]) == 2
    repo.run("uninstall")
    assert "team hooks" in repo.entry("claude", "Stop")["command"]
    assert "outside the project" in repo.run("new", "Stop", "--dir", "../x", status=2).err


def test_the_users_own_hooks_stay_out_of_the_project(repo, home):
    repo.run("new", "PreToolUse", "--user", "--host", "all")
    assert repo.snapshot() == {}
    assert "h=~/.agents/hooks/" in (home / ".copilot/hooks/hookgen.json").read_text()
    assert "cursor: 1 command started" in repo.run("check", "--user").out
    repo.run("uninstall", "--user")
    assert sorted(os.listdir(home)) == [".agents", ".local"]
    assert os.listdir(home / ".local/state/hookgen") == ["locks"]


def test_a_config_can_go_to_another_folder_and_back(repo):
    repo.install("--config-dir", "policy", guard=GUARD)
    assert (
        "PreToolUse" in repo.read_json("policy/hookgen.json")["hooks"]
        and not (repo.root / ".github").exists()
    )
    repo.run("install", "--config-dir", ".github/hooks")
    assert repo.entry("vscode") and not (repo.root / "policy").exists()


def test_with_no_python_a_guard_exits_with_the_status_that_denies(repo):
    repo.install("--host", "all", guard=GUARD + STOP)
    assert [
        repo.call("vscode", b"", event, env=repo.without_python()).status
        for event in ("PreToolUse", "Stop")
    ] == [2, 1]
    assert repo.entry("claude")["onFailure"] == "block" and repo.entry("cursor")["failClosed"]


def test_a_clone_with_windows_line_endings_is_not_stale(repo, tmp_path):
    repo.install(guard=GUARD)
    clone = repo.clone(tmp_path / "clone", "-c", "core.autocrlf=true")
    clone.run("install", "--check")
    assert denial("claude", clone.call("claude", shell_call("claude", "forbidden")))
    clone.run("uninstall")
    assert (
        subprocess.check_output(
            ["git", "status", "--short", "--untracked-files"], cwd=clone.root
        ).count(b"??")
        == 0
    )
    assert [name for name, data in clone.snapshot().items() if data] == [".agents/hooks/guard.py"]


@pytest.mark.parametrize("shared", ["mine = on_stop()", "def mine(f): return on_stop()(f)"])
def test_a_decorator_that_shared_code_wraps_makes_a_hook(repo, shared):
    repo.script("shared", shared)
    repo.write(".agents/hooks/a.py", "from shared import mine\n@mine\ndef a(e): ...")
    listed = repo.run("install").out
    assert "a.py: Stop on" in listed and "shared.py" not in listed


RUN = "from hookgen_runtime import run\nrun(stop)\n"


@pytest.mark.parametrize(
    ("name", "body", "warning"),
    [
        ("lib/a", STOP + RUN, "it is in a subfolder"),
        ("smoke_test", STOP + RUN, "it is named like a test"),
        ("a", STOP + "from hookgen_runtime import copilot_hooks\ncopilot_hooks(stop)", "the SDK"),
        ("a", STOP + GUARD + RUN, "guard is not passed to run()"),
        ("test_a", STOP + "def test_it(): ...", None),
    ],
)
def test_a_handler_that_is_not_served_as_it_seems_is_named(repo, name, body, warning):
    warnings = repo.install("--host", "claude", first=GUARD, **{name: body}).err
    assert warning in warnings if warning else not warnings


def test_a_matcher_that_narrows_our_entry_is_stale(repo):
    repo.install(guard=GUARD)
    settings = repo.read_json(".claude/settings.json")
    repo.write(
        ".claude/settings.json",
        {"hooks": {"PreToolUse": [{"matcher": "Read", **settings["hooks"]["PreToolUse"][0]}]}},
    )
    repo.run("install", "--check", status=1)
    repo.run("install")
    assert repo.read_json(".claude/settings.json") == settings


def test_a_folder_that_was_moved_takes_its_entries_along(repo):
    repo.install(guard=GUARD)
    repo.hooks.rename(repo.root / "policy")
    assert "hookgen_launcher.py is missing" in repo.run("check", status=1).out
    repo.run("install", "--dir", "policy")
    assert denial("claude", repo.call("claude", shell_call("claude", "forbidden")))
    repo.run("uninstall")
    assert not (repo.root / ".claude").exists()


def test_an_agents_own_script_stays_its_own_when_it_is_renamed(repo):
    repo.write("a.agent.md", "Be brief.")
    repo.run("new", "Stop", "--agent", "a.agent.md")
    (repo.hooks / "stop.py").rename(repo.hooks / "renamed.py")
    assert "renamed.py: Stop on a.agent.md\n" in repo.run("install").out
    assert not (repo.root / ".claude/settings.json").exists()


@pytest.mark.parametrize("hooks", ["hooks: {}", "hooks:  { } # none", "hooks:\n  Stop: []"])
def test_empty_brackets_in_frontmatter_make_room_and_come_back(repo, hooks):
    text = f"---\n{hooks}\nname: a\n---\nBe brief."
    agent = repo.write("a.agent.md", text)
    repo.install("--agent", agent, stop=STOP)
    assert "vscode: 1 command started" in repo.run("check").out
    repo.run("uninstall")
    assert agent.read_text() == text


def test_a_merge_conflict_in_the_manifest_says_what_to_do(repo):
    repo.install(guard=GUARD)
    repo.write(".agents/hooks/hookgen.json", '{\n<<<<<<< HEAD\n"format": 1}')
    message = repo.run("install", status=1).err
    assert "merge conflict" in message and "either side" in message
