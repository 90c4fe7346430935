"""`hookgen replay --history`: what it reports, and what it leaves alone."""

import os
import pty
import subprocess
import sys
from datetime import datetime, timezone

import pytest

from support.payloads import shell_call
from support.repository import GUARD
from support.transcripts import claude_call, codex_call, codex_start, write_lines

RULES = """
[use-pnpm]
command = "npm"
deny = "Use pnpm."

[no-publish]
command = "npm publish"
ask = "Sure?"

[no-curl]
command = "curl"
deny = "Use the client."

[generated]
write = "generated/"
deny = "Run the generator."
"""
TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"


def past(repo, home, *commands):
    calls = [claude_call(repo.root, command, n) for n, command in enumerate(commands)]
    return write_lines(home / ".claude/projects/a/one.jsonl", calls)


def decisions(repo, *options):
    items = repo.run("replay", "--history", "--json", *options).json
    return [(item["decision"], item["rule"]) for item in items]


def test_each_rule_has_its_count_and_masked_examples(repo, home):
    repo.write(".agents/hooks/team.rules.toml", RULES)
    repo.write(".agents/hooks/settings.json", {"$modes": {"team/no-curl": "warn"}})
    repo.install("--host", "claude", guard=GUARD)
    curl = f"curl -H 'Authorization: Bearer {TOKEN}' \x1b[2J"
    past(repo, home, "ls", "npm ci", "npm publish", curl, "forbidden")
    write = {"file_path": str(repo.root / "generated/a.ts"), "content": TOKEN}
    more = [claude_call(repo.root, write, 9, "2026-03-02T10:00:00Z", "Write"), b"{cut"]
    write_lines(home / ".claude/projects/a/two.jsonl", more)

    report, as_json = repo.run("replay", "--history"), repo.run("replay", "--history", "--json")

    for line in (
        "team/use-pnpm would have stopped 2 calls (deny: 2)",
        "team/no-publish would have stopped 1 call (ask: 1)",
        "team/no-curl would have stopped 1 call (warn: 1)",
        "guard would have stopped 1 call (deny: 1)",
        f"Write {repo.root}/generated/a.ts"[:100],
        "Of 6 calls (Claude Code: 6), today's hooks would deny 4, ask about 0 and warn about 1.",
        "saw the checkout as it is now",
    ):
        assert line in report.out
    for done in (report, as_json):
        assert "curl -H" in done.out
        assert TOKEN not in done.text
        assert "\x1b" not in done.text
        assert "Not read: 1 line cut off" in done.err
        assert "two.jsonl:2" in done.err
    assert as_json.json[1] == {
        "time": "2026-03-01T10:00:00.000+00:00",
        "host": "claude",
        "tool_name": "Bash",
        "command": "npm ci",
        "decision": "deny",
        "rule": "team/use-pnpm",
    }
    words = [item["decision"] for item in as_json.json]
    assert words == [None, "deny", "deny", "warn", "deny", "deny"]


def test_a_forked_call_counts_once_and_at_its_first_time(repo, home):
    repo.install("--host", "codex", guard=GUARD)
    now, start = datetime.now(timezone.utc).isoformat(), codex_start(repo.root)
    old = "2020-01-01T00:00:00Z"
    write_lines(home / ".codex/sessions/b.jsonl", [start, codex_call("forbidden", 1, old)])
    for name, number in (("a", 2), ("c", 3)):
        fork = [start, codex_call("forbidden", 1, now), codex_call("ls", number, now)]
        write_lines(home / f".codex/sessions/{name}.jsonl", fork)
    assert decisions(repo) == [("deny", "guard"), (None, None), (None, None)]
    assert decisions(repo, "--since", "30d") == [(None, None), (None, None)]


def test_it_is_a_rehearsal_that_leaves_everything_as_it_was(repo, home):
    counter = """
    @on_pre_tool_use()
    def count(event):
        with event.state.edit() as state:
            state["calls"] = state.get("calls", 0) + 1
        if (event.rehearsal, state["calls"]) == ("replay", 2):
            return PreToolUseOutput.deny("The second.")
    """
    theirs = {"hooks": [{"type": "command", "command": "touch adopted-ran"}]}
    repo.write(".claude/settings.json", {"hooks": {"PreToolUse": [theirs]}})
    repo.install("--host", "claude", counter=counter)
    repo.run("adopt")
    repo.call("claude", {**shell_call("claude"), "session_id": "one"})
    (repo.root / "adopted-ran").unlink()
    past(repo, home, "touch ran", "touch ran")

    def everything():
        return repo.snapshot(), {p: p.read_bytes() for p in home.rglob("*") if p.is_file()}

    before = everything()
    done = repo.run("replay", "--history", "--json")
    assert [item["decision"] for item in done.json] == [None, "deny"]
    assert "can't tell a replay from a real call, so these were not run: touch" in done.err
    assert everything() == before


def test_a_crash_or_a_hang_costs_one_call(repo, home):
    fragile = """
    import os, signal, sys, time

    @on_pre_tool_use(timeout=0.3)
    def judge(event):
        command = event.tool.command
        print('["result", {}]', sys.stdin.read())
        if command == "raise":
            raise ValueError("%s")
        if command == "die":
            os.kill(os.getpid(), signal.SIGKILL)
        while command == "hang":
            try:
                time.sleep(5)
            except BaseException:
                pass
    """
    repo.install("--host", "claude", fragile=fragile % TOKEN, guard=GUARD)
    past(repo, home, "raise", "ls", "die", "forbidden", "hang", "ls", "die")
    done = repo.run("replay", "--history", "--json")
    failed, died, free = ("deny", "fragile"), ("unknown", None), (None, None)
    expected = [failed, free, died, ("deny", "guard"), failed, free, died]
    assert [(item["decision"], item["rule"]) for item in done.json] == expected
    assert "fragile.py failed on 4 calls" in done.err
    assert TOKEN not in done.text


def test_one_process_serves_the_calls_and_each_starts_afresh(repo, home):
    repo.write(".agents/hooks/shared.py", "seen = []\n")
    leaky = """
    import os, shared

    @on_pre_tool_use()
    def judge(event):
        with open(event.cwd + "/processes", "a") as file:
            print(os.getpid(), file=file)
        if shared.seen or "LEFT" in os.environ or os.getcwd() == "/":
            return PreToolUseOutput.deny("An earlier call left this.")
        shared.seen.append(1)
        os.environ["LEFT"] = "1"
        os.chdir("/")
    """
    repo.install("--host", "claude", leaky=leaky)
    past(repo, home, "a", "b", "c")
    assert decisions(repo) == [(None, None)] * 3
    first, *others = (repo.root / "processes").read_text().split()
    assert others == [first, first]


def test_a_terminal_gets_a_progress_bar(repo, home):
    repo.install("--host", "claude", guard=GUARD)
    past(repo, home, "ls")
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "hookgen", "replay", "--history", "--json"]
    variables = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(
        command, cwd=repo.root, env=variables, stdout=subprocess.PIPE, stderr=terminal
    ) as process:
        os.close(terminal)
        shown = b""
        while b"Judging calls" not in shown:  # the read fails if the process ends first
            shown += os.read(screen, 4096)
        assert process.stdout.read().startswith(b'[\n  {"time"')
    os.close(screen)
    assert b"\x1b[" in shown


def test_with_no_calls_it_says_where_it_looked(repo, home, monkeypatch):
    repo.install("--host", "claude", guard=GUARD)
    monkeypatch.setenv("CODEX_HOME", str(home / "moved"))
    done = repo.run("replay", "--history", "--json")
    assert done.json == []
    assert f"Codex CLI in {home}/moved" in done.err


def test_a_launcher_that_does_not_start_is_an_error(repo, home):
    repo.install("--host", "claude", guard=GUARD)
    past(repo, home, "ls")
    repo.let_no_python_start()
    assert "hookgen install" in repo.run("replay", "--history", status=1).err


@pytest.mark.parametrize(
    "words", [["--since", "3d"], ["--history", "--since", "soon"], ["--history", "a.json"]]
)
def test_a_wrong_command_line_is_refused(repo, words):
    assert "--" in repo.run("replay", *words, status=2).err


def test_plain_replay_does_not_count_the_launchers_notice_as_a_change(repo):
    repo.install("--host", "claude", guard=GUARD)
    repo.write(".agents/hooks/empty.py", "")
    assert "empty.py does not run" in repo.call("claude", shell_call("claude")).out
    repo.run("record")
    assert "empty.py" not in repo.call("claude", shell_call("claude")).out
    assert "0 decisions changed, of 1." in repo.run("replay").out
