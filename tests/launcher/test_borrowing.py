"""Claude's entry stands down for another host only on proof, and a deny lands when in doubt."""

import pytest

from support.payloads import shell_call
from support.repository import GUARD, denial

CURSOR = {
    "cursor_version": "3",
    "hook_event_name": "preToolUse",
    "tool_name": "Shell",
    "tool_input": {"command": "forbidden"},
}
COPILOT = {"COPILOT_CLI": "1"}


def through_claudes_entry(repo, host):
    call = CURSOR if host == "cursor" else shell_call(host, "forbidden")
    return denial(host, repo.call("claude", call, env=COPILOT if host == "copilot" else {}))


@pytest.mark.parametrize("host", ["copilot", "vscode", "cursor"])
def test_it_stands_down_only_for_a_host_that_has_its_own_entry(repo, host):
    repo.install("--host", "claude", guard=GUARD)
    assert through_claudes_entry(repo, host)
    repo.install("--host", host)
    assert not through_claudes_entry(repo, host)


@pytest.mark.parametrize("content", [None, "{", '{"hooks": {}}', "disabled", "version"])
def test_it_runs_when_that_entry_is_gone_or_dead(repo, content):
    repo.install(guard=GUARD)
    own = repo.read_json(".github/hooks/hookgen.json")
    spoilt = {"disabled": {**own, "disableAllHooks": True}, "version": {**own, "version": 2}}
    path = repo.write(".github/hooks/hookgen.json", spoilt.get(content, content or ""))
    if content is None:
        path.unlink()
    assert through_claudes_entry(repo, "copilot")


@pytest.mark.parametrize(
    "changes",
    [
        {"timestamp": "2026-01-01T00:00:00Z"},
        {"transcript_path": None},
        {"timestamp": 1, "transcript_path": "/elsewhere"},
    ],
)
@pytest.mark.parametrize("env", [{}, COPILOT, {"CURSOR_VERSION": "3", "GEMINI_SESSION_ID": "1"}])
def test_claude_stays_claude_in_any_shell(repo, changes, env):
    repo.install("--host", "all", guard=GUARD)
    assert denial(
        "claude", repo.call("claude", shell_call("claude", "forbidden", **changes), env=env)
    )


def test_where_the_payload_cannot_tell_the_deny_lands_on_both_hosts_of_the_file(repo):
    repo.install(guard=GUARD)
    done = repo.call(
        "vscode", {"tool_name": "run_in_terminal", "tool_input": {"command": "forbidden"}}
    )
    assert denial("vscode", done) and denial("copilot", done)


def test_it_runs_when_vscode_may_have_been_told_not_to_read_its_own_folder(repo):
    repo.install(guard=GUARD)
    repo.write(".vscode/settings.json", {"chat.hookFilesLocations": {".github/hooks": False}})
    assert through_claudes_entry(repo, "vscode")


@pytest.mark.parametrize("edit", [{"timeout": "46"}, {"cwd": None}, {"matcher": "Read"}])
def test_it_runs_when_that_entry_was_edited(repo, edit):
    repo.install(guard=GUARD)
    own = repo.read_json(".github/hooks/hookgen.json")
    own["hooks"]["PreToolUse"][0] |= edit
    repo.write(".github/hooks/hookgen.json", own)
    assert through_claudes_entry(repo, "copilot")


def test_it_runs_when_an_unknown_event_may_void_that_file(repo):
    repo.install("--host", "all", guard=GUARD)
    own = repo.read_json(".cursor/hooks.json")
    repo.write(".cursor/hooks.json", {**own, "hooks": {**own["hooks"], "onSave": []}})
    assert through_claudes_entry(repo, "cursor")


def test_it_runs_for_a_host_that_was_started_in_a_subfolder(repo):
    """There the host may never have read its own config, which is at the root."""
    repo.install(guard=GUARD)
    (repo.root / "web").mkdir()
    call = shell_call("copilot", "forbidden")
    assert not denial("copilot", repo.call("claude", call, env=COPILOT))
    assert denial("copilot", repo.call("claude", call, env=COPILOT, cwd=repo.root / "web"))
