"""One person switches a script off in one project, whatever state the script is in."""

import json
import os
import re
import shutil
import subprocess
import time

import pytest

from hookgen.runtime import Disabled, LogReader
from support.payloads import shell_call
from support.repository import GUARD, Repository, denial

FORBIDDEN = shell_call("claude", "forbidden")
OWNER = "project:.agents/hooks"
REASON = "Ask the platform team."


def refusal(repo, **changes):
    done = repo.call("claude", {**FORBIDDEN, **changes})
    return denial("claude", done)


def run_what_it_says(reason, cwd):
    """With a PATH that has no hookgen."""
    command = re.search(r"can run `(.*)`", reason)[1]
    assert command.startswith("sh ")
    environment = {**os.environ, "PATH": os.defpath}
    return subprocess.run(command, shell=True, cwd=cwd, env=environment, check=True)


def test_it_is_off_from_the_next_call_and_the_user_is_reminded_once_a_session(repo):
    repo.install(guard=GUARD, other=GUARD.replace("forbidden", "banned"))
    before = repo.snapshot()
    assert "guard.py is off" in repo.run("disable", "guard").out
    assert repo.snapshot() == before

    first, second, other_session = (
        repo.call("claude", {**FORBIDDEN, "session_id": session}) for session in "aab"
    )
    assert " enable guard.py`" in first.json["systemMessage"] and not denial("claude", first)
    assert second.out == "" and other_session.json == first.json
    assert denial("claude", repo.call("claude", shell_call("claude", "banned")))
    assert repo.run("log", "--json").json[0]["disabled"] == ["guard.py"]
    (note,) = repo.run("check", "--json", "--host", "claude").json["findings"]
    assert (note["kind"], note["file"]) == ("disabled", ".agents/hooks/guard.py")
    repo.run("try", repo.hooks / "guard.py", "--shell", "forbidden", "--expect", "deny")

    assert "on again" in repo.run("enable", "guard.py").out
    assert refusal(repo) == REASON


def test_it_comes_back_on_by_itself(repo, monkeypatch):
    repo.install(guard=GUARD)
    repo.run("disable", "guard", "--for", "1h")
    assert Disabled(repo.root).until[f"{OWNER}/guard.py"] == pytest.approx(
        time.time() + 3600, abs=60
    )
    assert refusal(repo) is None
    earlier = time.time() - 3601
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: earlier)
        repo.run("disable", "guard", "--for", "1h")
    assert refusal(repo) == REASON
    assert "was not off" in repo.run("enable", "guard").out


@pytest.mark.parametrize("name", ["guard", "the team's guard"])
def test_a_failed_guard_names_the_command_which_works_though_all_is_broken(repo, name):
    repo.install(**{name: GUARD})
    repo.script(name, GUARD + "def broken(:\n")
    repo.write(".agents/hooks/hookgen.json", "<<<<<<< HEAD\n")
    repo.write(".gemini/settings.json", "{")
    run_what_it_says(refusal(repo, cwd=str(repo.root)), repo.root)
    assert refusal(repo) is None


def test_it_holds_in_every_worktree_and_in_no_other_project(repo, tmp_path):
    repo.install(guard=GUARD)
    clone = repo.clone(tmp_path / "clone")
    repo.git("worktree", "add", "-q", tmp_path / "side")
    Repository(tmp_path / "side").run("disable", "guard")
    assert refusal(repo, cwd=str(clone.root)) is None
    assert refusal(clone, cwd=str(repo.root)) == REASON


def test_a_script_that_imports_it_does_not_bring_it_back(repo):
    denies = "@on_pre_tool_use()\ndef f(event): return PreToolUseOutput.deny('First.')\n"
    imports = "import guard\n@on_pre_tool_use()\ndef f(event): ...\n"
    repo.install(a=denies, b=imports, guard=GUARD)
    repo.run("disable", "guard")
    assert refusal(repo) == "First."


def test_it_holds_for_an_entry_that_lists_its_scripts_even_a_missing_one(repo):
    repo.install(guard=GUARD)
    words = ["--host", "claude", "PreToolUse", "guard.py:deny:32", "gone.py:deny:32"]
    command = ["python3", repo.hooks / "hookgen_launcher.py", *words]

    def answer():
        data = json.dumps(FORBIDDEN).encode()
        return subprocess.run(command, input=data, capture_output=True, check=True).stdout

    assert b" disable gone.py`" in answer()
    repo.run("disable", "guard", "gone")
    assert b"deny" not in answer()


def test_a_users_own_hook_is_off_in_one_project(repo, home, tmp_path):
    own, other = Repository(home), Repository(tmp_path / "other")
    own.script("guard", GUARD)
    repo.run("install", "--user")
    repo.run("disable", "guard")
    assert [refusal(own, cwd=str(one.root)) for one in (repo, other)] == [None, REASON]


def test_a_hook_of_the_same_name_in_another_folder_stays_on(repo, home):
    own = Repository(home)
    own.script("guard", GUARD)
    repo.run("install", "--user")
    repo.install(guard=GUARD)

    def refusals():
        return [refusal(one, cwd=str(repo.root)) for one in (repo, own)]

    assert f"add --dir {own.hooks}" in repo.run("disable", "guard").err
    assert refusals() == [None, REASON]
    listed = repo.run("list", "--json").json["hooks"]
    assert {one["origin"]: one["enabled"] for one in listed} == {"project": False, "user": True}
    repo.run("enable", "guard")
    assert "guard.py (user) is off" in repo.run("disable", "guard", "--dir", own.hooks).out
    assert refusals() == [REASON, None]

    Disabled(repo.root).path.write_text('{"format": 1, "disabled": {"guard.py": null}}')  # 0.2.0's
    assert refusals() == [None, None]
    repo.run("enable", "guard")
    assert refusals() == [REASON, REASON]

    own.script("guard", GUARD + "def broken(:\n")
    below = repo.write("src/a.py", "").parent
    run_what_it_says(refusal(own, cwd=str(below)), below)
    assert refusals() == [REASON, None]


def test_two_plugins_with_one_name_for_a_hook_are_told_apart(repo):
    log = LogReader(repo.root).path
    log.parent.mkdir(parents=True)
    for name in "ab":
        folder = repo.write(f"{name}/hookgen.json", {"packed": "plugin", "plugin": name}).parent
        call = {"format": 1, "time": 1, "host": "claude", "event": "Stop", "origin": "plugin"}
        call |= {"owner": f"plugin:{name}", "folder": str(folder), "scripts": [{"name": "x.py"}]}
        with log.open("a") as file:
            print(json.dumps(call), file=file)
    assert "--dir: b, a." in repo.run("disable", "x", status=2).err
    repo.run("disable", "x", "--dir", "a")
    assert list(Disabled(repo.root).until) == ["plugin:a/x.py"]


def test_the_wrappers_commands_print_what_hookgens_do(repo):
    repo.install(guard=GUARD)
    refusal(repo)
    lines = ["log", "log --json --host Claude", "log --stats", "log --decision denied"]
    lines += ["disable guard", "disable gaurd", "enable", "disable --help"]
    for words in map(str.split, lines):
        wrapper = ["sh", ".agents/hooks/hookgen.sh", *words]
        theirs = subprocess.run(wrapper, cwd=repo.root, capture_output=True, text=True)
        ours = repo.run(*words, status=theirs.returncode)
        text = (theirs.stdout + theirs.stderr).replace("sh .agents/hooks/hookgen.sh", "hookgen")
        assert text == ours.out + ours.err != ""


def test_a_damaged_switch_disables_nothing_and_is_kept_aside(repo):
    repo.install(guard=GUARD)
    repo.run("disable", "guard")
    path = Disabled(repo.root).path
    path.write_text(path.read_text()[:-3])
    done = repo.call("claude", FORBIDDEN)
    assert denial("claude", done) == REASON and "every hook is on" in done.json["systemMessage"]
    assert "disables nothing" in repo.run("list").err
    assert "disables nothing" in repo.run("check", "--host", "claude").out
    assert "was damaged" in repo.run("disable", "guard").err
    assert refusal(repo) is None and path.with_suffix(".json.damaged").exists()


@pytest.mark.parametrize(
    "content",
    [
        "",
        "[]",
        "[" * 100_000,
        '{"disabled": {"guard.py": null}}',
        '{"format": 2, "disabled": {"guard.py": null}}',
        '{"format": 1, "disabled": ["guard.py"]}',
        '{"format": 1, "disabled": {"guard.py": null, "other.py": "soon"}}',
        '{"format": 1, "disabled": {"guard.py": 1e999}}',
    ],
    ids=lambda content: content[:70],
)
def test_each_kind_of_damage_is_seen(repo, content):
    path = Disabled(repo.root).path
    path.parent.mkdir(parents=True)
    path.write_text(content)
    assert Disabled(repo.root).damage and Disabled(repo.root).until == {}


def test_names_as_people_type_them(repo):
    repo.script("protect_files", GUARD)
    repo.script("lint", GUARD)
    repo.script("shared", "LIMIT = 1\n")
    repo.write(".agents/hooks/lint.sh", "#!/bin/sh\n# hookgen: Stop\n")
    for typed in ("Protect-Files", r".agents\hooks\protect_files.py", "./protect_files.py "):
        assert "protect_files.py is off" in repo.run("disable", typed).out
    assert "Did you mean protect_files?" in repo.run("disable", "protect_fils", status=2).err
    assert "Did you mean protect_files?" in repo.run("enable", "protect_fils", status=2).err
    assert "lint.py or lint.sh" in repo.run("disable", "lint", status=2).err
    repo.run("disable", "lint.sh", "shared", status=2)
    for length in ("1", "0s", "-1h", "1w", "1e9d", "99999d", ""):
        assert "such as 30m" in repo.run("disable", "lint.sh", f"--for={length}", status=2).err
    assert "Off now: protect_files.py." in repo.run("enable", status=2).err

    (repo.hooks / "protect_files.py").unlink()
    repo.run("disable", "lint.sh", "lint.py")
    repo.run("enable", "protect_files")
    assert list(Disabled(repo.root).until) == [f"{OWNER}/lint.sh", f"{OWNER}/lint.py"]
    repo.run("enable", "--all")
    assert Disabled(repo.root).until == {}


def test_a_folder_that_two_projects_link_to_is_off_in_one(repo, tmp_path):
    repo.install(guard=GUARD)
    other = repo.clone(tmp_path / "other")
    shutil.rmtree(other.hooks)
    other.hooks.symlink_to(repo.hooks)
    other.run("disable", "guard")
    assert [refusal(one, cwd=str(one.root)) for one in (other, repo)] == [None, REASON]
