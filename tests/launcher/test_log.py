"""Each real call adds one line to the project's log, and no state of the log changes an answer."""

import json
import os
import stat
import subprocess
import sys
import time
from pathlib import Path

import pytest

from hookgen.runtime import LogReader
from hookgen_runtime._personal.log import LOG_BYTES
from support.payloads import payload, shell_call
from support.repository import GUARD, Repository, denial, hookgen

TOKEN = "ghp_" + "Zq9Xk7" * 6
FORBIDDEN = shell_call("claude", "forbidden")


def logged(repo):
    return repo.run("log", "--json").json


def log_file(repo):
    return LogReader(repo.root).path


def test_it_keeps_what_each_script_did_even_in_a_worker_that_dies(repo):
    repo.install(
        a_quiet="import time\n@on_pre_tool_use()\ndef f(event): time.sleep(0.05)\n",
        b_guard=GUARD,
        c_raises="@on_pre_tool_use(on_error='ignore')\ndef f(event): raise KeyError('oops')\n",
        d_dies="import os\n@on_pre_tool_use()\ndef f(event): os.kill(os.getpid(), 9)\n",
        e_asks="@on_pre_tool_use()\ndef f(event): return PreToolUseOutput.ask('Sure?')\n",
        f_unconcerned="@on_pre_tool_use(tools=['edit'])\ndef f(event): ...\n",
    )
    before = repo.snapshot()
    repo.call("claude", FORBIDDEN, env={"PYTHONDONTWRITEBYTECODE": "1"})

    (call,) = logged(repo)
    assert (call["host"], call["event"], call["tool_name"]) == ("claude", "PreToolUse", "Bash")
    assert (call["decision"], call["command"]) == ("deny", "forbidden")
    assert call["session_id"] == FORBIDDEN["session_id"]
    quiet, guard, raises, dies, asks = call["scripts"]
    assert (quiet["name"], quiet["decision"], quiet["reason"]) == ("a_quiet.py", None, None)
    assert quiet["ms"] >= 50
    assert (guard["decision"], guard["reason"]) == ("deny", "Ask the platform team.")
    assert raises["decision"] is None and "KeyError: 'oops'" in raises["failure"]
    assert (dies["name"], dies["decision"]) == ("d_dies.py", "deny")
    assert "signal 9" in dies["failure"]
    assert (asks["decision"], asks["reason"], asks["failure"]) == ("ask", "Sure?", None)
    assert repo.snapshot() == before
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (log_file(repo), log_file(repo).parent)]
    assert modes == [0o600, 0o700]


def test_a_hosts_gap_is_a_warning_of_the_script_that_met_it(repo):
    asks = "@on_pre_tool_use()\ndef f(event): return PreToolUseOutput.ask('Sure?')\n"
    repo.install("--host", "codex", asks=asks, guard=GUARD)
    repo.call("codex", shell_call("codex"))
    asks, guard = logged(repo)[0]["scripts"]
    assert "ask becomes a deny" in asks["warnings"][0] and guard["warnings"] == []


def test_no_secret_prompt_result_or_file_content_is_kept(repo):
    quotes = """
    @on_pre_tool_use()
    def before(event):
        if "harmless" not in event.tool.command:
            return PreToolUseOutput.deny(f"No: {event.tool.new_text or event.tool.command[:60]}")

    @on_post_tool_use()
    def after(event):
        return PostToolUseOutput(modified_result="PRIVATE again")

    @on_user_prompt_submit()
    def prompt(event):
        raise ValueError(event.prompt)
    """
    repo.install(quotes=quotes)
    written = {"file_path": "/p/a.py", "content": "PRIVATE content\n"}
    for command in (
        "harmless PRIVATE",
        f"curl -H 'X: {TOKEN}' h {'x ' * 180}{TOKEN} {'y' * 5000}",
        f"cat {'a' * 60} >b <<END\nPRIVATE\nEND",
    ):
        repo.call("claude", shell_call("claude", command))
    repo.call("claude", {**FORBIDDEN, "tool_name": "Write", "tool_input": written})
    result = payload("claude/PostToolUse.Bash", tool_response={"stdout": "PRIVATE result"})
    repo.call("claude", result, "PostToolUse")
    prompt = payload("claude/UserPromptSubmit", prompt="PRIVATE prompt")
    repo.call("claude", prompt, "UserPromptSubmit")

    assert "PRIVATE" not in log_file(repo).read_text() and "ghp_" not in log_file(repo).read_text()
    harmless, curl, cat, write, after, prompt = logged(repo)
    assert harmless["command"] is None
    assert curl["command"].startswith("curl -H 'X: [REDACTED]' h") and len(curl["command"]) < 410
    assert cat["command"].endswith(">b <<END ...")
    assert (write["paths"], write["scripts"][0]["reason"]) == (["/p/a.py"], "No: [...]\n")
    assert after["scripts"][0]["decision"] == "rewrite"
    assert prompt["scripts"][0]["failure"].endswith("ValueError: [...]")


def test_only_real_calls_are_logged_and_each_once(repo):
    repo.install(guard=GUARD)
    repo.run("try", repo.hooks / "guard.py", "--shell", "forbidden", "--host", "claude")
    repo.run("check", "--host", "claude")
    assert denial("claude", repo.call("claude", FORBIDDEN, env={"HOOKGEN_LOG": "OFF"}))
    assert not log_file(repo).parent.exists()
    for entry in ("copilot", "claude"):  # Copilot runs both
        repo.call(entry, shell_call("copilot", "forbidden"), env={"COPILOT_CLI": "1"})
    assert [call["host"] for call in logged(repo)] == ["copilot"]


def test_a_payload_that_cannot_be_read_is_a_logged_failure(repo):
    repo.install(guard=GUARD)
    repo.call("claude", b"PRIVATE nonsense")
    (script,) = logged(repo)[0]["scripts"]
    assert script["decision"] == "deny" and "could not read its input" in script["failure"]
    assert "PRIVATE" not in log_file(repo).read_text()


@pytest.mark.parametrize("fault", ["a file", "a folder", "a full disk", "a disk that hangs"])
def test_a_log_that_cannot_be_written_changes_no_answer(repo, fault):
    repo.install(guard=GUARD)
    path = log_file(repo)
    path.parent.parent.mkdir(parents=True, exist_ok=True)
    if fault == "a file":
        path.parent.touch()
    elif fault == "a folder":
        path.mkdir(parents=True)
    else:
        path.parent.mkdir()
        path.symlink_to("/dev/full") if fault == "a full disk" else os.mkfifo(path)
    done = repo.call("claude", FORBIDDEN)
    assert (denial("claude", done), done.err) == ("Ask the platform team.", "")


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_parallel_calls_lose_no_line_while_the_log_is_renamed(tmp_path, platform):
    """For Windows this takes the log's branch for it, with this system's lock."""
    path = tmp_path / "logs/a.jsonl"
    writer = f"""
import sys, types
from hookgen_runtime._personal import log as _log
_log.LOG_BYTES, _log.sys = 9000, types.SimpleNamespace(platform={platform!r})
for number in range(300):
    _log._add_line(sys.argv[1], f"{{sys.argv[2]}} {{number:010}}\\n".encode())
"""
    writers = [subprocess.Popen([sys.executable, "-c", writer, path, name]) for name in "abcd"]
    assert [one.wait() for one in writers] == [0] * 4
    older, newer = (Path(f"{path}{suffix}").read_text().splitlines() for suffix in (".1", ""))
    assert sorted(older + newer) == [f"{n} {number:010}" for n in "abcd" for number in range(300)]


def test_its_size_is_capped_and_idle_projects_logs_are_removed(repo):
    repo.install(guard=GUARD)
    path = log_file(repo)
    path.parent.mkdir(parents=True)
    for name, days in (("idle.jsonl", 31), ("recent.jsonl", 29)):
        path.with_name(name).touch()
        os.utime(path.with_name(name), (time.time() - days * 86_400,) * 2)
    for session in "123":
        repo.call("claude", {**FORBIDDEN, "session_id": session})
        with path.open("ab") as file:
            file.write(b" " * LOG_BYTES + b"\n")
    assert [call["session_id"] for call in logged(repo)] == ["3"]
    assert not path.with_name("idle.jsonl").exists() and path.with_name("recent.jsonl").exists()


def test_worktrees_share_a_log_and_a_clone_has_its_own(repo, tmp_path):
    repo.install(guard=GUARD)
    clone = repo.clone(tmp_path / "clone")
    repo.git("worktree", "add", "-q", tmp_path / "side")
    side = Repository(tmp_path / "side")
    side.call("claude", {**FORBIDDEN, "cwd": str(side.root)})
    repo.call("claude", {**FORBIDDEN, "cwd": str(clone.root)}, cwd=clone.root)  # the agent left
    calls = hookgen("log", "--json", cwd=side.hooks).json
    assert [call["checkout"] for call in calls] == [str(side.root), str(repo.root)]
    assert logged(repo) == calls and logged(clone) == []


def test_a_project_needs_no_git_and_no_usual_folder(repo):
    (repo.root / ".git").rename(repo.root / "no git")
    repo.script("guard", GUARD).rename(repo.write("tools/a/b/guard.py", ""))
    repo.run("install", "--dir", "tools/a/b")
    repo.call("claude", {**FORBIDDEN, "cwd": str(repo.root / "tools")})
    assert len(hookgen("log", "--json", cwd=repo.root / "tools").json) == 1


def test_a_users_hook_logs_in_the_project_that_it_serves(repo, home):
    own = Repository(home)
    own.git("init", "-q")  # for dotfiles
    own.script("guard", GUARD)
    repo.run("install", "--user")
    inner = repo.write("src/a.py", "").parent
    own.call("claude", {**FORBIDDEN, "cwd": str(inner)}, cwd=inner)
    assert [(call["origin"], call["decision"]) for call in logged(repo)] == [("user", "deny")]


@pytest.mark.parametrize(
    ("origin", "start"),
    [
        ("script", "run(guard)"),
        ("sdk", "asyncio.run(copilot_hooks(guard)['on_pre_tool_use'](json.load(sys.stdin)))"),
    ],
)
def test_a_script_on_its_own_and_an_sdk_callback_are_logged(repo, origin, start):
    imports = "import asyncio, json, sys\nfrom hookgen_runtime import copilot_hooks, run\n"
    script = repo.script("app", imports + GUARD + start)
    call = payload("copilot-camel/preToolUse.bash", toolArgs={"command": "forbidden"})
    data = json.dumps({**call, "cwd": str(repo.root)}).encode()
    subprocess.run([sys.executable, script], input=data, capture_output=True, check=True)
    (call,) = logged(repo)
    assert (call["origin"], call["command"]) == (origin, "forbidden")
    assert [(one["name"], one["decision"]) for one in call["scripts"]] == [("app.py", "deny")]


def test_check_says_when_each_host_last_ran_a_hook_in_this_checkout(repo, tmp_path):
    repo.install("--host", "claude", "--host", "codex", guard=GUARD)
    repo.clone(tmp_path / "clone")
    repo.git("worktree", "add", "-q", tmp_path / "side")
    Repository(tmp_path / "side").call("codex", shell_call("codex"))
    repo.call("claude", shell_call("claude"))
    last_ran = repo.run("check", "--json").json["last_ran"]
    assert last_ran == {"claude": logged(repo)[-1]["time"], "codex": None}
    assert "codex: no run is logged" in repo.run("check", "--host", "codex").out


def test_a_reason_that_quotes_the_command_keeps_no_more_than_the_command(repo):
    quotes = """
    @on_pre_tool_use()
    def before(event):
        return PreToolUseOutput.deny(f"No: {event.tool.command}")
    """
    word = "Zx81kq" + "Pw0rAb77"
    repo.install(quotes=quotes)
    repo.call("claude", shell_call("claude", f"sqlcmd -P {word} <<END\nPRIVATE\nEND"))
    (call,) = json.loads(repo.run("log", "--json").out)
    assert call["command"] == "sqlcmd -P [REDACTED] <<END ..."
    assert call["scripts"][0]["reason"] == f"No: {call['command']}"
