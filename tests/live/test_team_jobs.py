"""One script does a team's eight jobs on every host, in a clone that has no hookgen."""

import json

import pytest

from support.live import HOSTS, drive, shell

POLICY = """
import json, pathlib
from hookgen_runtime import run

LOG = pathlib.Path(__file__).parents[2] / "log.jsonl"

def log(*row):
    with LOG.open("a") as file:
        file.write(json.dumps(row) + "\\n")

@on_pre_tool_use()
def guard(event):
    log("call", event.host, event.tool.command or event.tool.paths)
    if "rm -r" in event.tool.command:
        return PreToolUseOutput.deny("REASON-no-removal")
    if event.tool.kind == "edit" and any(path.endswith("prod.env") for path in event.tool.paths):
        return PreToolUseOutput.deny("REASON-protected")

@on_post_tool_use()
def after(event):
    if event.tool.kind == "edit":
        log("edited", event.tool.paths)
    if "hunter2" in event.tool.result_text:
        return PostToolUseOutput(modified_result=event.tool.result_text.replace("hunter2", "***"))

@on_session_start()
def start(event):
    return SessionStartOutput(additional_context="CONTEXT-tabs")

@on_stop()
def stop(event):
    log("stop", event.stop_hook_active)
    return None if event.stop_hook_active else StopOutput.block("REASON-keep-going")

@on_session_end()
def end(event):
    log("end")
"""
THEIR_HOOK = {"type": "command", "command": 'echo ran >> "${CLAUDE_PROJECT_DIR:-.}/theirs.log"'}


@pytest.mark.parametrize("host", HOSTS)
def test_the_eight_jobs(repo, tmp_path, host):
    repo.write(".claude/settings.json", {"hooks": {"Stop": [{"hooks": [THEIR_HOOK]}]}})
    repo.write("sub/keep/file", "")
    repo.write("a.txt", "REST-of-a hunter2\n")
    repo.write("b.txt", "REST-of-b hunter2\n")
    repo.install("--host", "all", policy=POLICY)
    clone = repo.clone(tmp_path / "a teammate's $clone é")
    root = clone.root
    steps = [
        shell("cat a.txt"),
        ["read", "b.txt"],
        ["write", "prod.env", "KEY=1\n"],
        ["write", "notes.md", "text\n"],
        shell("rm -r sub/keep"),
        shell("cd sub"),
        shell("rm -r keep ../sub/keep sub/keep"),
        shell("touch later"),
    ]

    run = drive(host, root, steps)

    log = [json.loads(line) for line in (root / "log.jsonl").read_text().splitlines()]
    calls = [row[1:] for row in log if row[0] == "call"]
    assert run.made("sub/keep/file") and "REASON-no-removal" in run.told
    assert run.made("later") or run.made("sub/later")
    assert not run.made("prod.env") and "REASON-protected" in run.told
    assert ["edited", [str(root / "notes.md")]] in log
    assert [caller for caller, _ in calls] == [host] * len(steps)
    assert "CONTEXT-tabs" in run.told
    assert "REASON-keep-going" in run.told
    assert [row[1] for row in log if row[0] == "stop"] == [False, True]
    assert "REST-of-a" in run.told and "REST-of-b" in run.told
    if host == "vscode":
        assert "the model sees the original" in run.log
    else:
        assert "hunter2" not in run.told
        assert ["end"] in log
    if host in ("claude", "copilot"):
        assert run.made("theirs.log")
