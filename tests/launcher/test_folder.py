"""An entry names no scripts: what is in the folder at each call is what runs."""

import os
import threading
import time

import pytest

from support.archive import private_copy
from support.payloads import payload, shell_call
from support.policies import commit
from support.repository import GUARD, PRELUDE, denial

REASON = "Ask the platform team."
FORBIDDEN, HARMLESS = shell_call("claude", "forbidden"), shell_call("claude")
QUIET = "@on_pre_tool_use()\ndef quiet(event): ...\n"
WATCHER = "@on_pre_tool_use(on_error='ignore')\ndef watch(event): ...\n"
BROKEN = "import not_installed\n"
DENY_ALL = "@on_pre_tool_use()\ndef no(event): return PreToolUseOutput.deny('ran')\n"


def reason(repo, call=FORBIDDEN, **options):
    return denial("claude", repo.call("claude", call, **options))


def notice(repo, call=HARMLESS):
    done = repo.call("claude", call)
    assert denial("claude", done) is None
    return done.json["systemMessage"] if done.out else ""


def edit_of(path):
    call = payload("claude/PreToolUse.Edit")
    return {**call, "tool_input": {**call["tool_input"], "file_path": str(path)}}


def test_a_script_counts_as_it_is_added_renamed_edited_and_deleted(repo):
    repo.install(quiet=QUIET)
    added = repo.script("guard", GUARD)
    assert reason(repo) == REASON
    renamed = added.rename(repo.hooks / "it's 2nd; é.py")
    assert reason(repo) == REASON
    renamed.write_text(PRELUDE + GUARD.replace('"shell"', '"edit"'))
    assert reason(repo) is None
    for script in (renamed, repo.hooks / "quiet.py"):
        script.unlink()
    assert repo.call("claude", FORBIDDEN).text == ""


def test_a_second_guard_changes_no_other_file(repo):
    repo.install("--host", "all", first=GUARD)
    before = repo.snapshot()
    repo.install(second=GUARD.replace('["shell"]', '["edit"], timeout=60'))
    changed = {name for name, content in repo.snapshot().items() if before.get(name) != content}
    assert changed == {os.path.join(".agents", "hooks", "second.py")}


def test_two_branches_that_each_add_a_guard_merge_and_both_guard(repo):
    def add_guard(name):
        repo.install(**{name: GUARD.replace(REASON, name)})
        commit(repo)

    repo.install(quiet=QUIET)
    base = commit(repo)
    add_guard("ours")
    repo.git("branch", "other")
    repo.git("checkout", "-q", base)
    add_guard("theirs")
    repo.git("merge", "-q", "--no-edit", "other")
    assert reason(repo).split() == ["ours", "theirs"]


def test_only_the_scripts_that_a_call_concerns_are_imported(repo):
    loud = "print('imported', __name__)\n"
    edits = QUIET.replace("()", "(tools=['edit'])", 1)
    stop = "@on_stop()\ndef stop(event): ...\n"
    repo.install(edits=loud + edits, guard=loud + GUARD, shared=loud, stop=loud + stop)
    assert repo.call("claude", HARMLESS).err.split() == ["imported", "guard"]


def test_what_is_no_hook_does_not_run(repo):
    repo.install(quiet=QUIET)
    for name in ("test_quiet.py", "conftest.py", "quiet.py~", "quiet.py.orig", "old/quiet.py"):
        repo.write(f".agents/hooks/{name}", PRELUDE + DENY_ALL)
    repo.script("for_sdk", "from hookgen_runtime import copilot_hooks\n" + DENY_ALL)
    repo.script("for_agent", "# hookgen-agent: .github/agents/a.agent.md\n" + DENY_ALL)
    assert repo.call("claude", HARMLESS).text == ""


def test_a_guard_may_get_its_decorator_from_a_shared_module(repo):
    repo.script("shared", "def guard(function): return on_pre_tool_use()(function)\n")
    repo.install(quiet=QUIET)
    repo.script("policy", "import shared\n" + DENY_ALL.replace("on_pre_tool_use()", "shared.guard"))
    assert reason(repo) == "ran"


def test_a_handler_for_another_platform_has_no_opinion(repo):
    repo.install(mac="import sys\nif sys.platform == 'other':\n  " + QUIET.replace("\n", "\n  "))
    assert repo.call("claude", HARMLESS).text == ""


def test_a_python_file_with_the_comment_is_a_program(repo):
    answer = '{"permission_decision": "deny", "permission_decision_reason": "plain"}'
    repo.write(".agents/hooks/plain.py", f"# hookgen: PreToolUse\nprint({answer!r})\n")
    repo.install()
    assert reason(repo) == "plain"


@pytest.mark.parametrize(
    "script",
    [
        "@on_stop()\ndef stop(event): ...\n",
        "@on_pre_tool_use(timeout=900, on_error='ignore')\ndef slow(event): ...\n",
        QUIET,
    ],
    ids=["an event with no entry", "a longer timeout", "a stricter entry"],
)
def test_the_user_is_told_once_a_session_to_install(repo, script):
    repo.install(watcher=WATCHER)
    repo.script("late", script)
    told = notice(repo)
    assert "late.py" in told and "hookgen install" in told
    assert notice(repo) == ""
    assert notice(repo, {**HARMLESS, "session_id": "next"}) == told
    repo.run("install", "--check", status=1)
    repo.run("install")
    assert notice(repo, {**HARMLESS, "session_id": "last"}) == ""


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        ((PRELUDE + GUARD).encode("utf-16"), "UTF-8"),
        pytest.param(None, "a link to nothing", marks=pytest.mark.posix_hook),
        (f"{PRELUDE}@on_stopp()\ndef stop(event): ...".encode(), "on_stopp"),
        ((PRELUDE + GUARD.replace("@", "")).encode(), "line 4 lacks its @"),
    ],
    ids=["emptied", "UTF-16", "a dangling link", "a mistyped decorator", "no @"],
)
def test_the_user_is_told_of_a_file_that_cannot_be_a_hook(repo, content, cause):
    repo.install(quiet=QUIET)
    path = repo.hooks / "guard.py"
    path.symlink_to("gone.py") if content is None else path.write_bytes(content)
    told = notice(repo)
    assert "guard.py" in told and cause in told


def test_a_broken_script_fails_only_for_the_events_that_it_declares(repo):
    repo.install(quiet=QUIET, stop="NAME = 'PreToolUse'\n@on_stop()\ndef stop(event): ...\n")
    with open(repo.hooks / "stop.py", "a") as file:
        file.write(BROKEN)
    repo.script("unused", BROKEN)
    assert repo.call("claude", HARMLESS).text == ""
    assert "not_installed" in repo.call("claude", payload("claude/Stop"), "Stop").out


def test_the_agent_can_mend_a_broken_script_but_the_other_guards_judge_the_edit(repo):
    repo.install(guard=QUIET)
    script = repo.script("guard", "import shared\n" + QUIET)
    shared = repo.script("shared", BROKEN)
    assert "not_installed" in reason(repo, edit_of(repo.root / "app.py"))
    assert "not_installed" in reason(repo, shell_call("claude", f"rm {script}"))
    assert [reason(repo, edit_of(path)) for path in (script, shared)] == [None, None]
    repo.script("protect", DENY_ALL)
    assert reason(repo, edit_of(script)) == "ran"


def test_an_edit_of_a_shared_module_counts_although_it_keeps_its_size_and_time(repo, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    shared = repo.script("shared", "WORD = 'forbiddem'\n")
    repo.install(guard="import shared\n" + GUARD.replace('"forbidden"', "shared.WORD"))
    before = shared.stat()
    assert reason(repo) is None
    repo.script("shared", "WORD = 'forbidden'\n")
    os.utime(shared, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert reason(repo) == REASON


def test_a_call_during_a_checkout_waits_for_the_whole_folder(repo, monkeypatch):
    repo.install(guard=GUARD, quiet=QUIET)
    copy = private_copy(repo, monkeypatch)
    lock = repo.write(".git/index.lock", "")
    (repo.hooks / "guard.py").unlink()
    # The launcher imports this module when it starts to wait.
    waiting = repo.root / "waiting"
    with open(copy / "hookgen_runtime/_files/git.py", "a") as file:
        file.write(f"open({str(waiting)!r}, 'w').close()\n")

    def finish():
        give_up = time.monotonic() + 20
        while not waiting.exists() and time.monotonic() < give_up:
            time.sleep(0.01)
        repo.script("guard", GUARD)
        lock.unlink()

    git = threading.Thread(target=finish)
    git.start()
    assert reason(repo) == REASON
    git.join()


def test_a_lock_that_git_left_behind_does_not_stop_the_guards(repo):
    repo.install(guard=GUARD)
    repo.write(".git/index.lock", "")
    assert reason(repo) == REASON


def test_nothing_needs_to_be_written(repo, home, monkeypatch):
    """Root may write anywhere, so a file stands in the way of each folder that a hook makes."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    repo.install("--host", "claude", guard=GUARD)
    repo.script("late", "@on_stop()\ndef stop(event): ...\n")
    for folder in [repo.hooks, *(path for path in repo.hooks.rglob("*") if path.is_dir())]:
        if "__pycache__" not in folder.parts and not (folder / "__pycache__").exists():
            (folder / "__pycache__").touch()
    (home / ".local").rename(home / "locks of install")
    (home / ".local").touch()
    assert reason(repo) == REASON
    assert "late.py" in notice(repo)
