"""A deny reaches the host when the caller is in doubt, an entry is stale, or a script is odd."""

import os
import subprocess

import pytest

from support.payloads import shell_call
from support.repository import GUARD, Done, denial

REASON = "Ask the platform team."
FORBIDDEN = shell_call("claude", "forbidden")
COPILOT = {"COPILOT_CLI": "1"}
COPILOTS_CONFIG = ".github/hooks/hookgen.json"
MANIFEST = ".agents/hooks/hookgen.json"
WATCHER = "@on_pre_tool_use(on_error='ignore')\ndef watch(event): ...\n"
STOP = "@on_stop()\ndef stop(event): ...\n"


def copilots_denial(repo, entry_of="claude"):
    return denial("copilot", repo.call(entry_of, shell_call("copilot", "forbidden"), env=COPILOT))


@pytest.mark.parametrize("earlier", [WATCHER, STOP], ids=["another script", "another event"])
def test_a_guard_runs_when_a_merge_kept_the_hosts_older_config(repo, earlier):
    repo.install(earlier=earlier)
    older = {name: repo.read_json(name) for name in (COPILOTS_CONFIG, MANIFEST)}
    repo.install(guard=GUARD)
    for name, content in older.items():
        repo.write(name, content)
    entries = ["claude", "copilot"] if earlier == WATCHER else ["claude"]
    assert REASON in [copilots_denial(repo, entry_of) for entry_of in entries]


@pytest.mark.parametrize(("env", "reason"), [({}, REASON), (COPILOT, None)])
def test_a_likeness_to_another_host_is_not_enough_to_stand_down(repo, env, reason):
    repo.install(guard=GUARD)
    like_copilots = {
        "timestamp": "2026-01-01T00:00:00Z",
        "tool_name": "Bash",
        "tool_input": {"command": "forbidden"},
    }
    done = repo.call("claude", {"cwd": str(repo.root), **like_copilots}, env=env)
    assert denial("claude", done) == denial("copilot", done) == reason


def test_a_hosts_own_entry_never_stands_down(repo):
    repo.install(guard=GUARD)
    assert [copilots_denial(repo, host) for host in ("copilot", "claude")] == [REASON, None]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda config: {**config, "hooks": {**config["hooks"], "Stop": {}}},
        lambda config: {**config, "hooks": []},
        lambda config: [config],
    ],
    ids=["an event is no list", "hooks is no object", "the file is no object"],
)
def test_the_borrowed_entry_runs_when_the_hosts_own_config_has_the_wrong_shape(repo, spoil):
    repo.install(guard=GUARD)
    repo.write(COPILOTS_CONFIG, spoil(repo.read_json(COPILOTS_CONFIG)))
    assert copilots_denial(repo) == REASON


@pytest.mark.parametrize(
    "call",
    [
        shell_call("codex", transcript_path=None, prompt_id="1"),
        {
            "permission_mode": "default",
            "timestamp": "2026-01-01T00:00:00Z",
            "tool_name": "Bash",
            "tool_input": {"command": "ls"},
        },
    ],
    ids=["like claude's", "like copilot's"],
)
def test_a_strict_host_gets_no_key_of_a_host_that_it_resembles(repo, call):
    """Codex drops the whole answer, deny included, for one key that it does not take."""
    stop = "@on_pre_tool_use()\ndef stop(event): return PreToolUseOutput.stop_session('spent')"
    repo.install("--host", "codex", stop=stop)
    done = repo.call("codex", call)
    assert denial("codex", done) == "spent"
    assert set(done.json) == {"hookSpecificOutput"}


def test_a_script_run_alone_answers_unreadable_input_as_its_guard(repo):
    repo.install(both=STOP + GUARD + "from hookgen_runtime import run\nrun(stop, guard)\n")
    ran = subprocess.run(
        ["python3", repo.hooks / "both.py"], input="{", capture_output=True, text=True, check=False
    )
    done = Done(ran.returncode, ran.stdout, ran.stderr)
    assert denial("claude", done)


def test_a_handler_cannot_hide_the_call_from_the_next_in_its_script(repo):
    repo.install(both="@on_pre_tool_use()\ndef clear(event): event.tool_input.clear()\n" + GUARD)
    assert denial("claude", repo.call("claude", FORBIDDEN)) == REASON


def test_a_guard_that_swallows_its_timeout_still_denies(repo):
    repo.install(
        guard="""
        import contextlib, time
        @on_pre_tool_use(timeout=0.1)
        def guard(event):
            with contextlib.suppress(BaseException):
                time.sleep(60)
        """
    )
    assert denial("claude", repo.call("claude", shell_call("claude")))


def test_a_guard_gets_its_turn_after_its_script_has_used_up_the_time(repo):
    repo.install(
        slow="""
        import time
        time.sleep(2.3)
        @on_pre_tool_use(timeout=0.7, on_error="ignore")
        def watch(event):
            time.sleep(60)
        @on_pre_tool_use(timeout=0.3)
        def guard(event):
            time.sleep(0.02)
            return PreToolUseOutput.deny("judged")
        """
    )
    assert denial("claude", repo.call("claude", shell_call("claude"))) == "judged"


def test_an_edit_counts_although_it_keeps_the_scripts_size_and_time(repo, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    repo.install(guard=GUARD.replace("forbidden", "forbiddem"))
    before = (repo.hooks / "guard.py").stat()
    assert denial("claude", repo.call("claude", FORBIDDEN)) is None
    os.utime(repo.script("guard", GUARD), ns=(before.st_atime_ns, before.st_mtime_ns))
    assert denial("claude", repo.call("claude", FORBIDDEN)) == REASON


def test_a_raw_tab_in_a_payload_is_read(repo):
    repo.install(guard=GUARD)
    call = b'{"tool_name": "Bash", "tool_input": {"command": "ls\t-l"}}'
    assert denial("claude", repo.call("claude", call)) is None


def test_a_program_that_an_editor_gave_a_bom_still_runs(repo):
    answer = '{"permission_decision": "deny", "permission_decision_reason": "judged"}'
    text = f"#!/bin/sh\n# hookgen: PreToolUse\necho '{answer}'\n"
    repo.write(".agents/hooks/a.sh", text)
    repo.install()
    repo.write(".agents/hooks/a.sh", "\ufeff" + text)
    assert denial("claude", repo.call("claude", shell_call("claude"))) == "judged"


def test_a_programs_options_for_one_event_do_not_reach_another(repo):
    declarations = "# hookgen: PreToolUse tools=edit\n# hookgen: Stop\n"
    repo.write(".agents/hooks/a.sh", f"#!/bin/sh\n{declarations}exit 1\n")
    repo.install()
    assert denial("claude", repo.call("claude", shell_call("claude"))) is None
