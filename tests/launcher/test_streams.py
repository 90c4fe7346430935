"""Stdout is the answer alone, and stdin is read as it really arrives."""

import json
import os
import random
import subprocess

import pytest

from support.fuzz import mutated
from support.payloads import PAYLOADS, REPORTED, SHELL_CALLS, payload, shell_call
from support.repository import GUARD, denial

FORBIDDEN = json.dumps(shell_call("claude", "forbidden é🛒"), ensure_ascii=False)
ECHO = "@on_pre_tool_use()\ndef echo(event): return PreToolUseOutput.deny(event.tool.command)"


@pytest.mark.posix_hook
def test_nothing_but_the_answer_reaches_stdout(repo):
    noisy = """
        import atexit, os, subprocess, sys, threading, time
        print("on import")
        atexit.register(print, "at exit")

        @on_pre_tool_use()
        def guard(event):
            print("in a handler é")
            sys.__stdout__.write("the first stdout")
            os.write(1, b"descriptor one")
            subprocess.run(["echo", "a child"])
            threading.Thread(target=lambda: (time.sleep(0.05), print("a thread"))).start()
            return PreToolUseOutput.deny("é")
    """
    repo.install(noisy=noisy)
    done = repo.call("claude", shell_call("claude"), env={"PYTHONIOENCODING": "ascii"})
    assert denial("claude", done) == "é"
    for text in (
        "on import",
        "at exit",
        "in a handler",
        "first stdout",
        "descriptor one",
        "a child",
        "a thread",
    ):
        assert text in done.err


@pytest.mark.parametrize("host", SHELL_CALLS)
def test_a_deny_is_in_the_hosts_dialect_and_no_opinion_is_silence(repo, host):
    repo.install("--host", "all", guard=GUARD)
    assert denial(host, repo.call(host, shell_call(host, "forbidden"))) == "Ask the platform team."
    assert repo.call(host, shell_call(host)).out == ("{}" if host in ("gemini", "qwen") else "")


@pytest.mark.parametrize("text", ["\ufeff{}", "\ufeff\ufeff{}", "{}\r\n", "\r\n {}"])
@pytest.mark.parametrize(
    "env", [{}, {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "cp1252"}]
)
def test_boms_line_endings_and_locales(repo, text, env):
    repo.install(echo=ECHO)
    done = repo.call("claude", text.replace("{}", FORBIDDEN).encode(), env=env)
    assert denial("claude", done) == "forbidden é🛒"


@pytest.mark.parametrize(
    "changes",
    [
        {"tool_input": {"command": "ls \ud83d"}},
        {"tool_input": '{"command": "ls"}'},
        {"transcript_path": None, "cwd": None, "permission_mode": None},
        {"permission_mode": "brand-new", "new_field": {"a": [1]}, "model": {"id": "x"}},
        {"timestamp": 1798219008428},
        {"timestamp": 1e300},
        {"tool_name": "Edit", "tool_input": "*** Begin Patch\n*** End Patch"},
    ],
)
def test_an_ordinary_call_is_never_refused(repo, changes):
    repo.install(guard=GUARD)
    done = repo.call("claude", json.dumps(shell_call("claude", **changes)).encode())
    assert (done.status, done.out, done.err) == (0, "", "")


def test_an_error_object_becomes_its_message(repo):
    repo.install(hook="@on_error_occurred()\ndef show(event): print(repr(event.error))")
    raw = payload("copilot-pascal/ErrorOccurred", error={"name": "E", "message": "busy"})
    assert repo.call("copilot", raw, "ErrorOccurred").err == "'busy'\n"


@pytest.mark.parametrize("size", [0, 300_000])
def test_a_pipe_that_stays_open(repo, size):
    repo.install(guard=GUARD)
    with repo.start("claude") as process:
        process.stdin.write(json.dumps(shell_call("claude", "forbidden" + "}" * size)).encode())
        process.stdin.flush()
        assert b"platform team" in process.stdout.read()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "stdin is empty"),
        (b"\xef\xbb\xbf", "stdin is empty"),
        (FORBIDDEN[:-9].encode(), "not JSON"),
        (b"[]", "JSON object"),
        (b"{}", "tool_name is missing"),
        (b'{"tool_name": "Bash"}', "tool_input is missing"),
        (b'{"a":' * 300 + b"1" + b"}" * 300, "200 levels"),
        (b"[" * 200_000, "200 levels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("host", ["claude", "vscode", "copilot", "cursor"])
def test_unreadable_input_denies(repo, host, data, cause):
    repo.install("--host", "all", guard=GUARD)
    assert cause in denial(host, repo.call(host, data))


def test_the_limit_on_size(repo):
    repo.install(guard=GUARD)
    assert repo.call("claude", shell_call("claude", "x" * (65 << 20))).out == ""
    assert "larger than 128 MB" in denial(
        "claude", repo.call("claude", b'{"a":"' + b"x" * (129 << 20))
    )


@pytest.mark.posix_hook
def test_at_a_terminal_a_script_says_how_to_feed_it(repo):
    repo.run("new", "Stop")
    ours, theirs = os.openpty()
    done = subprocess.run(
        [repo.hooks / "stop.py"], stdin=theirs, capture_output=True, timeout=20, check=False
    )
    os.close(ours)
    os.close(theirs)
    assert done.returncode == 2 and b"stop.py < payload.json" in done.stderr


def test_any_bytes_give_a_valid_answer(repo):
    repo.install(guard=GUARD + "    event.tool.paths, event.tool.result_text, repr(event)")
    chance = random.Random(3)
    for _ in range(40):
        data = bytearray(json.dumps(mutated(chance, shell_call("claude", "forbidden"))).encode())
        for _ in range(chance.randrange(3)):
            data[chance.randrange(len(data))] = chance.randrange(256)
        done = repo.call("claude", bytes(data))
        assert "Traceback" not in done.err, done.err
        assert denial("claude", done) or (
            b'"command": "forbidden' not in data or b'"Bash"' not in data
        )


@pytest.mark.parametrize("entry", REPORTED, ids=lambda entry: entry["file"])
@pytest.mark.posix_hook
def test_a_reported_payload_run_alone_with_no_environment(repo, interpreter_folder, entry):
    repo.run("new", entry["event"], "--name", "show")
    script = repo.hooks / "show.py"
    value = "getattr(event.tool if k in ('command', 'paths') else event, k)"
    values = f"{{k: {value} for k in {[*entry['expect']]}}}"
    script.write_text(script.read_text().replace("return None", f"print(ascii({values}))"))
    data = (PAYLOADS / "reported" / entry["file"]).read_bytes()
    done = subprocess.run(
        [interpreter_folder / "python3", script],
        input=data,
        env={},
        capture_output=True,
        check=True,
    )
    assert ascii(entry["expect"]) in done.stderr.decode() or not entry["expect"]
    assert (b"could not read its input" in done.stderr) == (not entry["expect"])


@pytest.mark.posix_hook
def test_more_output_than_a_pipe_holds_and_a_child_that_never_stops_printing(repo):
    flood = "import subprocess\nprint('x' * 500_000)\nsubprocess.Popen(['yes'])\n"
    repo.install(
        a=flood + GUARD, b="import subprocess\nsubprocess.Popen(['yes'])\n@on_stop\ndef b(e): ..."
    )
    done = repo.call("claude", shell_call("claude", "forbidden"))
    assert denial("claude", done) and done.err.count("x") == 500_000
    assert repo.call("claude", payload("claude/Stop"), "Stop").status == 0
