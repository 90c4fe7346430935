"""`hookgen log` on lines that are written here. tests/launcher/test_log.py has real ones."""

import json
import time

import pytest

from hookgen.runtime import LogReader


def script(name, decision=None, ms=1, **more):
    return {"name": name, "decision": decision, "ms": ms, **more}


def line(session, *scripts, age=0, **more):
    call = {"format": 1, "time": time.time() - age, "host": "claude", "event": "PreToolUse"}
    return json.dumps({**call, "session_id": session, "scripts": scripts, **more}).encode() + b"\n"


@pytest.fixture
def path(repo):
    path = LogReader(repo.root).path
    path.parent.mkdir(parents=True)
    return path


@pytest.fixture
def filled(repo, path):
    path.with_suffix(".jsonl.1").write_bytes(
        line("a1", script("guard.py", "deny", 9, reason="No."), script("audit.sh"), age=90_000)
    )
    path.write_bytes(
        line("a2", script("guard.py", ms=2), script("audit.sh", failure="It broke."), age=7000)
        + line("b1", script("guard.py", "ask", 4), age=60, host="codex")
        + line("b2", script("tests.py", "block"), age=30, event="Stop")
        + line("b3")
    )
    return repo


@pytest.mark.parametrize(
    ("options", "sessions"),
    [
        ("", "a1 a2 b1 b2 b3"),
        ("--session a", "a1 a2"),
        ("--session last --session a1", "a1 b3"),
        ("--script audit", "a1 a2"),
        ("--decision deny", "a1 b2"),
        ("--decision Block --decision failed", "a2 b2"),
        ("--decision none", "a2 b3"),
        ("--script audit.sh --decision deny", ""),
        ("--since 2h", "a2 b1 b2 b3"),
        ("--since 1.5M --host codex", "b1"),
        ("--host gemini", ""),
        ("--script guard -n 2", "a2 b1"),
        ("-n 0", ""),
    ],
)
def test_filters(filled, options, sessions):
    calls = filled.run("log", "--json", *options.split()).json
    assert [call["session_id"] for call in calls] == sessions.split()


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--script gaurd", "Did you mean guard"),
        ("--decision denied", "or deny?"),
        ("--host claud", "claude"),
        ("--since yesterday", "such as 30m"),
        ("--follow --stats", "Choose one"),
    ],
)
def test_a_wrong_filter_is_named(filled, options, said):
    done = filled.run("log", *options.split(), status=None)
    assert done.status and said in done.err


def test_stats(filled):
    rows = [row.split() for row in filled.run("log", "--stats").out.splitlines()[1:]]
    assert rows == [
        ["audit.sh", "2", "0", "1", "1.0", "1.0"],
        ["guard.py", "3", "1", "0", "4.0", "9.0"],
        ["tests.py", "1", "1", "0", "1.0", "1.0"],
        [],
        ["rule", "denies", "asks", "would", "deny", "would", "ask", "exceptions"],
        ["guard", "1", "1", "0", "0", "0"],
        ["tests", "1", "0", "0", "0", "0"],
    ]
    (guard,) = filled.run("log", "--stats", "--json", "--script", "guard", "--since", "1d").json
    assert (guard["calls"], guard["denies"], guard["median_ms"], guard["worst_ms"]) == (2, 0, 3, 4)


def test_the_default_view_is_the_latest_calls(repo, path):
    assert "No call is logged" in repo.run("log").out and repo.run("log", "--json").json == []
    denied = line("last", script("guard.py", "deny", reason="No."), decision="deny", command="rm x")
    path.write_bytes(line("quiet", script("guard.py"), age=9) * 40 + denied)
    *quiet, row, detail, _, more = repo.run("log").out.splitlines()
    assert len(quiet) == 29 and "30 of 41" in more
    assert row.split()[2:] == ["claude", "last", "PreToolUse", "deny", "rm", "x"]
    assert detail == "    guard.py: deny: No."
    assert len(repo.run("log", "--json").json) == 41


@pytest.mark.parametrize("options", ["", "--json", "--stats"])
def test_no_control_code_reaches_the_terminal(repo, path, options):
    text = "a\x1b]0;b\x07\x9b2J\r\n\u202e\x7f\ud800é"
    scripts = script(text, text, reason=text, warnings=[text]), script("b", failure=text)
    fields = dict.fromkeys(["host", "event", "tool_name", "command", "decision", "origin"], text)
    path.write_bytes(line(text, *scripts, **fields) + line(text, paths=[text]))
    done = repo.run("log", *options.split())
    assert done.err == "" and "]0;b" in done.out and done.out.replace("\n", "").isprintable()


def test_a_damaged_line_is_skipped_and_counted(repo, path):
    damaged = [b"[]\n", b"\xff\0\n", b"[" * 100_000 + b"\n", line("x", {"name": 1}), line(None)]
    damaged += [line("x", time=1e300), line("x", script("a", ms=float("nan"))), line("half")[:40]]
    first = b"\xef\xbb\xbf" + line("a", age=9).replace(b"\n", b"\r\n\n")
    path.write_bytes(first + b"".join(damaged) + line("b") + line("newer", format=2))
    done = repo.run("log", "--json")
    assert [call["session_id"] for call in done.json] == ["a", "b"]
    assert "8 damaged lines" in done.err and "1 line from a newer hookgen" in done.err


def test_follow_prints_each_new_call_once_across_a_rename(repo, path, monkeypatch):
    def add(data):
        with path.open("ab") as file:
            file.write(data)

    def rename():
        add(line("c"))
        path.replace(f"{path}.1")
        add(line("d") + line("other", host="codex"))

    def interrupt():
        raise KeyboardInterrupt

    slow = line("b")
    steps = [lambda: add(line("a", age=9) + slow[:30]), lambda: add(slow[30:]), rename]
    steps = iter([*steps, lambda: None, interrupt])
    monkeypatch.setattr(time, "sleep", lambda seconds: next(steps)())
    done = repo.run("log", "--follow", "--json", "--host", "claude")
    assert [json.loads(one)["session_id"] for one in done.out.splitlines()] == [*"abcd"]
    assert done.err == ""
