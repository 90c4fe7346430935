"""`hookgen.sh`, and the entries that start it."""

import json
import os
import shutil
import subprocess

import pytest

from hookgen.configs.entries import entries_in
from hookgen.schema import load_schema
from support.payloads import shell_call
from support.repository import GUARD, PRELUDE, Repository, denial

REASON = "Ask the platform team."
HOSTS = ["claude", "copilot", "codex", "gemini", "qwen"]
WATCHERS = "@on_stop()\ndef stop(event): ...\n@on_user_prompt_submit()\ndef note(event): ...\n"
COUNTS = """
import os
@on_pre_tool_use()
def count(event):
    with open("calls", "a") as calls:
        calls.write("x")
    os.kill(os.getpid(), 9)
"""

pytestmark = pytest.mark.posix_hook


def reason(repo, host, **options):
    return denial(host, repo.call(host, shell_call(host, "forbidden"), **options))


def program(folder, name, text):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f"#!/bin/sh\n{text}\n")
    (folder / name).chmod(0o755)


def commands_in(root):
    for host in load_schema().hosts.values():
        name = host.config.file if (root / ".git").exists() else host.config.user_file[2:]
        entries = () if host.config.bridge else entries_in(json.loads((root / name).read_text()))
        yield from (one[key] for _, one in entries for key in host.config.commands if key in one)


@pytest.mark.parametrize("options", [["--subfolder", "packages/web"], ["--user"]], ids=str)
def test_no_entry_of_any_event_is_longer_than_250_characters(repo, home, options):
    events = load_schema().events.values()
    body = "".join(f"@{one.decorator}()\ndef {one.name}(event): ...\n" for one in events)
    root = home if "--user" in options else repo.root
    Repository(root).script("everything", body)
    repo.write("packages/web/file", "")
    repo.run("install", "--host", "all", *options)
    commands = list(commands_in(root))
    for config in root.glob("packages/web/.*/*.json"):
        commands += [entry["command"] for _, entry in entries_in(json.loads(config.read_text()))]
    assert len(commands) > 100 and [one for one in commands if len(one) > 250] == []


def test_a_deleted_wrapper_denies_for_a_guard_and_only_complains_for_a_watcher(repo):
    repo.install("--host", "all", guard=GUARD + WATCHERS)
    (repo.hooks / "hookgen.sh").unlink()
    for host in HOSTS:
        guard = repo.call(host, shell_call(host, "ls"))
        assert guard.status == 2 and "hookgen.sh" in guard.err, host
        for event in ("Stop", "UserPromptSubmit"):
            watcher = repo.call(host, b"{}", event)
            assert watcher.status == (127 if host == "qwen" else 1), (host, event)
            assert "hookgen.sh" in watcher.err


def test_a_wrapper_that_was_cut_short_denies_and_install_restores_it(repo):
    repo.install("--host", "claude", guard=GUARD)
    wrapper = repo.hooks / "hookgen.sh"
    whole = wrapper.read_text()
    lines = whole.splitlines(keepends=True)
    first_command = next(at for at, line in enumerate(lines) if not line.startswith("#"))
    for count in range(first_command + 1, len(lines), 5):
        wrapper.write_text("".join(lines[:count]))
        done = repo.call("claude", shell_call("claude", "ls"))
        assert done.status == 2 and "hookgen.sh" in done.err, count
    wrapper.write_text("")
    assert "hookgen.sh" in repo.run("install", "--check", status=1).text
    assert "gave no answer" in repo.run("check", status=1).text
    repo.run("install")
    assert wrapper.read_text() == whole


def test_where_any_status_would_deny_a_watcher_says_so_in_its_answer(repo):
    repo.install("--host", "claude", log="@on_pre_tool_use(on_error='ignore')\ndef log(e): ...\n")
    without_python = repo.call("claude", b"{}", env=repo.without_python())
    (repo.hooks / "hookgen.sh").unlink()
    without_wrapper = repo.call("claude", b"{}")
    assert without_python.status == without_wrapper.status == 0
    assert "Install Python 3.9" in without_python.json["systemMessage"]
    assert "hookgen.sh" in without_wrapper.json["systemMessage"]


def test_a_watchers_entry_passes_a_block_by_status_on(repo):
    repo.install("--host", "all", more="@on_stop()\ndef more(e): return StopOutput.block('More.')")
    for host in ("codex", "gemini", "qwen"):
        done = repo.call(host, {"hook_event_name": "Stop", "stop_hook_active": False}, "Stop")
        assert done.status == 2 and "More." in done.err and "could not" not in done.err, host


def test_with_no_python_every_host_gets_a_deny_that_names_the_fix(repo):
    repo.install("--host", "all", guard=GUARD)
    for host in HOSTS:
        done = repo.call(host, b"{}", env=repo.without_python())
        assert done.status == 2 and "install --python" in done.err and done.json, host
        on_windows = repo.call(host, b"{}", env=repo.without_python() | {"OS": "Windows_NT"})
        assert on_windows.status == 0 and on_windows.json == done.json, host
    assert "install --python" in reason(
        repo, "codex", env=repo.without_python() | {"OS": "Windows_NT"}
    )


@pytest.mark.parametrize("name", ["python3", "python", "python3.9", "python3.27", "py"])
def test_another_python_on_the_path_serves_when_the_chosen_one_fails(repo, tmp_path, name):
    repo.install("--host", "codex", "--python", "uv run", guard=GUARD)
    first, later = tmp_path / "first", tmp_path / "later on"
    program(first, "uv", "echo Welcome; echo 'error: Failed to parse' >&2; exit 2")
    program(first, "python3", "exit 49")
    program(later, name, f'[ "$1" = -3 ] && shift; exec "{shutil.which("python3")}" "$@"')
    path = os.pathsep.join([str(first), repo.without_python()["PATH"], str(later)])
    done = repo.call("codex", shell_call("codex", "forbidden"), env={"PATH": path})
    # With status 2 the host would take uv's complaint for the reason.
    assert done.status == 0 and denial("codex", done) == REASON


def test_no_python_is_taken_from_a_relative_folder_of_the_path(repo):
    repo.install("--python", "no-such-python", guard=GUARD)
    program(repo.root / "bin", "python3", "echo > ran")
    repo.call("claude", b"{}", env={"PATH": "bin:" + repo.without_python()["PATH"]})
    assert not (repo.root / "ran").exists()


@pytest.mark.skipif(not os.path.exists("/usr/bin/python3"), reason="it stands in for the stub")
def test_the_stub_of_macos_is_not_started(repo, tmp_path):
    repo.install(guard=GUARD)
    tools = tmp_path / "tools"
    path = {"PATH": f"{tools}:/usr/bin"}
    program(tools, "python", "echo another >&2")
    for status, is_skipped in ((2, True), (0, False)):
        program(tools, "xcode-select", f"exit {status}")
        assert ("another" in repo.call("claude", shell_call("claude"), env=path).err) == is_skipped


def test_a_launcher_that_started_and_died_is_not_run_again(repo):
    repo.install(count=COUNTS)
    done = repo.call("claude", shell_call("claude"))
    assert done.status == 2 and "status 137" in done.err
    assert (repo.root / "calls").read_text() == "x"


def test_a_hook_sees_nothing_of_gits_alias(repo, tmp_path):
    sees = """
        import os
        @on_pre_tool_use()
        def sees(event):
            names = sorted(name for name in os.environ if name.startswith("GIT_"))
            return PreToolUseOutput.deny(repr([names, os.getcwd(), os.environ["PATH"]]))
    """
    repo.install("--host", "codex,gemini,qwen", sees=sees)
    tree = repo.worktree(tmp_path / "tree")
    inside = tree.write("src/app.py", "").parent
    seen = {host: reason(tree, host, cwd=inside) for host in ("codex", "gemini", "qwen")}
    assert seen["gemini"] == seen["qwen"] == seen["codex"] and str(inside) in seen["codex"]


@pytest.mark.parametrize("folder", ["a b*", 'it\'s "$(x)" `y` \u2019;#>', "-é", "a\\b %c% !d", "."])
def test_a_folder_of_any_name_is_started_and_found_again(repo, folder):
    repo.write(f"{folder}/guard.py", PRELUDE + GUARD)
    hosts = ["claude", "codex", "gemini", "qwen"]  # one for each form
    repo.run("install", "--host", ",".join(hosts), f"--dir={folder}")
    assert {host: reason(repo, host) for host in hosts} == dict.fromkeys(hosts, REASON)
    repo.run("install", "--check")
    repo.run("uninstall")
    assert not (repo.root / ".gemini").exists()


def test_a_users_entry_says_what_to_do_when_its_folder_is_missing(repo, home):
    mine = Repository(home)
    mine.script("guard", GUARD + WATCHERS)
    repo.run("install", "--user", "--host", ",".join(HOSTS))
    hosts = [host for host in HOSTS if host != "copilot"]  # whose file has another name there
    assert [reason(mine, host, cwd=repo.root) for host in hosts] == [REASON] * len(hosts)
    shutil.rmtree(mine.hooks)
    for host in hosts:
        guard, watcher = (mine.call(host, b"{}", e, cwd=repo.root) for e in ("PreToolUse", "Stop"))
        assert guard.status == 2 and watcher.status in (1, 127), host
        assert "hookgen install --user" in guard.err and "hookgen install --user" in watcher.err


def test_a_second_guard_of_an_event_leaves_the_wrapper_as_it_is(repo):
    repo.install("--host", "all", guard=GUARD)
    before = (repo.hooks / "hookgen.sh").read_text()
    repo.install(second=GUARD, log="@on_pre_tool_use(on_error='ignore')\ndef log(event): ...\n")
    assert (repo.hooks / "hookgen.sh").read_text() == before


@pytest.mark.skipif(not shutil.which("shellcheck"), reason="needs shellcheck")
def test_shellcheck_finds_nothing_in_it(repo, tmp_path):
    repo.install("--host", "all", guard=GUARD)
    for name, options in (("plugin", []), ("managed", ["--managed"])):
        repo.run("pack", "--name", "guards", "--out", tmp_path / name, *options)
    repo.install("--python", '"my env/bin/python" -X utf8', "--python", "macos=uv run")
    wrappers = list(tmp_path.rglob("hookgen.sh"))
    done = subprocess.run(["shellcheck", *wrappers], capture_output=True, text=True, check=False)
    assert len(wrappers) == 3 and done.stdout == ""


def test_install_and_check_name_a_worktree_that_lacks_it(repo, tmp_path):
    repo.install("--host", "codex", guard=GUARD)
    tree = repo.worktree(tmp_path / "older-tree")
    assert "older-tree" not in repo.run("install").text
    (tree.hooks / "hookgen.sh").unlink()
    assert "older-tree" in repo.run("install").err and "older-tree" in repo.run("check").out


@pytest.mark.parametrize(("lacking", "host"), [("git", "gemini"), ("sh", "claude")])
def test_check_reports_a_program_that_an_entry_needs(repo, monkeypatch, lacking, host):
    repo.install("--host", "claude,gemini", guard=GUARD)
    folder = repo.without_python()["PATH"]
    os.symlink(shutil.which("python3"), f"{folder}/python3")
    os.unlink(f"{folder}/{lacking}")
    monkeypatch.setenv("PATH", folder)
    findings = repo.run("check", "--json", status=1).json["findings"]
    (missing,) = (one for one in findings if one["kind"] == "missing-program")
    assert missing["hosts"] == [host] and f"starts {lacking}," in missing["problem"]


def test_try_uses_the_python_that_the_wrapper_would(repo):
    repo.install("--python", "no-such-python", guard=GUARD)
    repo.run("try", repo.hooks / "guard.py", "--shell", "forbidden", "--expect", "deny")
