"""Where Qwen Code differs from the hosts that it resembles."""

import json

from support.live import drive, shell
from support.repository import GUARD

WATCH = """
import json, pathlib

def log(event, text):
    with open(pathlib.Path(event.cwd, "seen.jsonl"), "a") as file:
        print(json.dumps([event.host, event.hook_event_name, text]), file=file)

@on_user_prompt_submit
def prompt(event):
    log(event, event.prompt)

@on_task_created
def task(event):
    log(event, event.task_subject)

@on_stop
def stop(event):
    log(event, event.stop_hook_active)
    if event.stop_hook_active:
        return StopOutput.stop_session("REASON-enough")
    return StopOutput.block("REASON-go-on")
"""
REDACT = """
@on_post_tool_use
def redact(event):
    if "hunter2" in event.tool.result_text:
        return PostToolUseOutput(modified_result="", additional_context="CONTEXT-hidden")
"""
ALLOW = """echo '{"hookSpecificOutput": {"permissionDecision": "allow"}}'"""


def test_each_real_event_is_seen_once_and_a_request_to_stop_stops(repo):
    repo.write(".qwen/settings.json", {"tools": {"todoWrite": {"enabled": True}}})
    repo.install("--host", "qwen", watch=WATCH)
    todos = [{"id": "1", "content": "Tidy", "status": "pending"}]

    run = drive("qwen", repo.root, [shell("true"), ["tool", "todo_write", {"todos": todos}]])

    seen = [json.loads(line) for line in (repo.root / "seen.jsonl").read_text().splitlines()]
    assert seen == [
        ["qwen", "UserPromptSubmit", "go"],
        ["qwen", "TaskCreated", "Tidy"],
        ["qwen", "Stop", False],
        ["qwen", "Stop", True],
    ]
    assert "REASON-go-on" in run.told and "REASON-enough" not in run.told


def test_a_deny_outlasts_a_later_allow_and_context_survives_a_redaction(repo):
    repo.install("--host", "qwen", guard=GUARD, redact=REDACT)
    settings = repo.read_json(".qwen/settings.json")
    settings["hooks"]["PreToolUse"].append({"hooks": [{"type": "command", "command": ALLOW}]})
    repo.write(".qwen/settings.json", settings)
    repo.write("secret.txt", "hunter2")

    steps = [shell("touch forbidden"), ["read", "secret.txt"], shell("touch later")]
    run = drive("qwen", repo.root, steps)

    assert not run.made("forbidden") and "Ask the platform team." in run.told
    assert "hunter2" not in run.told and "CONTEXT-hidden" in run.told
    assert run.made("later")
