"""The code of the bridges, run in Node under a stand-in for the host."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support.repository import GUARD, PRELUDE

BRIDGE = ".pi/extensions/hookgen.js"
DENIED = {"block": True, "reason": "Ask the platform team."}


def call(command="forbidden"):
    return ["tool_call", {"toolName": "bash", "toolCallId": "1", "input": {"command": command}}]


def result(text):
    return ["tool_result", {**call("ls")[1], "content": [{"type": "text", "text": text}]}]


def play(repo, *calls, bridge=BRIDGE, **scene):
    node = Path(os.environ["HOOKGEN_HOSTS"], "node/bin/node")
    host = Path(__file__).with_name("bridge_host.mjs")
    command = [node, host, repo.root / bridge, json.dumps({"calls": calls, **scene})]
    return json.loads(subprocess.check_output(command, cwd=repo.root, timeout=120))


def with_python(repo, text):
    repo.write("bin/python", f"#!/bin/sh\nprintf hookgen-started:\n{text}\n").chmod(0o755)
    repo.install("--host", "pi", "--python", "bin/python", guard=GUARD)


def test_a_request_under_a_made_up_session_id_starts_no_session(repo):
    hook = """
        @on_session_start()
        def greet(event):
            return SessionStartOutput(additional_context=f"Hello, {event.session_id}.")
    """
    repo.install("--host", "kilo", greet=hook)
    prompt = ["chat.message", {"sessionID": "one"}, {"message": {}, "parts": []}]
    requests = [
        ["experimental.chat.system.transform", {"sessionID": name}, {"system": []}]
        for name in ("one", "title-one")
    ]
    report = play(repo, prompt, *requests, bridge=".kilo/plugins/hookgen.js")
    assert report["outputs"][1:] == [{"system": ["Hello, one."]}, {"system": []}]


def test_a_launcher_that_hangs_is_given_up_while_the_host_goes_on(repo):
    with_python(repo, "exec sleep 600")
    text = (repo.root / BRIDGE).read_text()
    repo.write(BRIDGE, text.replace('"timeout": 600', '"timeout": 1'))
    report = play(repo, call("ls"))
    assert "no answer in 1 s" in report["results"][0]["reason"]
    assert report["ticks"] > 0


@pytest.mark.parametrize(
    ("python", "cause"),
    [("echo Welcome", "JSON"), ("echo null", "not an object"), ("kill -9 $$", "SIGKILL")],
)
def test_a_guard_denies_when_the_launcher_gives_no_answer(repo, python, cause):
    with_python(repo, python)
    (answer,) = play(repo, call("x" * 100_000))["results"]
    assert answer["block"] and cause in answer["reason"]


def test_with_no_python_a_filter_withholds_and_a_watcher_tells_once(repo):
    hooks = """
        @on_post_tool_use(on_error="deny")
        def hide(event): ...

        @on_pre_tool_use(on_error="ignore")
        def watch(event): ...
    """
    repo.install("--host", "pi", hooks=hooks)
    repo.let_no_python_start()
    report = play(repo, call(), call(), result("hunter2"), result("hunter2"))
    assert report["results"][:2] == [None, None]
    assert ["withheld" in one["content"][0]["text"] for one in report["results"][2:]] == [True] * 2
    (notice,) = report["shown"]
    assert "hookgen install --python" in notice


def test_another_python_serves_and_the_user_is_told_once(repo):
    repo.install("--host", "pi", "--python", "no-such-python", guard=GUARD)
    report = play(repo, call("ls"), call("ls"), call())
    assert report["results"] == [None, None, DENIED]
    assert ["no-such-python" in notice for notice in report["shown"]] == [True]


def test_with_no_hooks_calls_run_and_with_half_of_them_they_do_not(repo, tmp_path):
    repo.install("--host", "pi", guard=GUARD)
    shutil.copytree(repo.hooks, tmp_path / ".agents/hooks")  # above the repository, so never run
    (repo.hooks / "hookgen_launcher.py").unlink()
    assert play(repo, call("ls"))["results"][0]["block"]

    shutil.rmtree(repo.hooks)
    report = play(repo, call(), call())
    assert report["results"] == [None, None]
    assert report["shown"] == []


def test_with_a_damaged_archive_only_what_has_a_guard_is_refused(repo):
    watcher = '@on_pre_tool_use(on_error="ignore")\ndef watch(event): ...\n'
    screen = '@on_user_prompt_submit(on_error="deny")\ndef screen(event): ...\n'
    steps = [["input", {"text": "hello"}], call("ls")]

    def results(**scripts):
        repo.install("--host", "pi", **scripts)
        (repo.hooks / "hookgen.pyz").write_text("version https://git-lfs.github.com/spec/v1\n")
        return play(repo, *steps)["results"]

    assert results(watcher=watcher) == [None, None]
    prompt, tool_call = results(guard=GUARD)
    assert prompt is None and "hookgen.pyz is missing or damaged" in tool_call["reason"]
    assert results(screen=screen)[0] == {"action": "handled"}


def test_a_table_that_a_merge_broke_is_told_of(repo):
    repo.install("--host", "pi", guard=GUARD)
    text = (repo.root / BRIDGE).read_text()
    repo.write(BRIDGE, text.replace('  "hooks": {', '<<<<<<< HEAD\n  "hooks": {'))
    assert "no hooks ran" in json.dumps(play(repo, call(), result("text"))["results"][1])


def test_windows_gets_its_own_python(repo):
    options = ["--python", "no-such-python", "--python", "windows=python -X utf8"]
    repo.install("--host", "pi", *options, guard=GUARD)
    report = play(repo, call(), call("ls"), platform="win32")
    assert (report["results"], report["shown"]) == ([DENIED, None], [])


def test_names_stay_text_and_a_deleted_folder_locks_nobody_out(repo):
    folder = "a `b` ${c} 'é😀'"
    repo.write(f"{folder}/guard.py", PRELUDE + GUARD)
    repo.run("install", "--host", "pi", "--dir", folder)
    repo.run("install", "--check")
    report = play(repo, call(), call("ls"), cwd=str(repo.root / "gone"))
    assert report["results"] == [DENIED, None]


def test_a_second_folder_judges_what_the_first_changed(repo):
    change = """
        @on_pre_tool_use()
        def change(event):
            command = event.tool.command.replace("short", "forbidden") + " -v"
            return PreToolUseOutput(updated_input=event.tool.with_command(command))
    """
    repo.install("--host", "pi", change=change)
    repo.write("more/guard.py", PRELUDE + GUARD)
    repo.run("install", "--host", "pi", "--dir", "more")
    report = play(repo, call("short"), call("ls"))
    assert report["results"] == [DENIED, None]
    assert report["inputs"][1] == {"command": "ls -v"}


@pytest.mark.parametrize("approves", [False, True])
def test_ask_opens_a_dialog(repo, approves):
    repo.install("--host", "pi", guard=GUARD.replace(".deny(", ".ask("))
    report = play(repo, call(), approves=approves)
    assert (report["results"] == [None]) == approves
    assert "Ask the platform team." in report["shown"][0] and "forbidden" in report["shown"][0]


def test_the_user_is_told_of_a_script_whose_event_has_no_entry(repo):
    repo.install("--host", "pi", guard=GUARD)
    repo.script("later", "@on_stop()\ndef stop(event): ...\n")
    (notice,) = play(repo, call("ls"))["shown"]
    assert "later.py handles Stop, which has no entry" in notice
