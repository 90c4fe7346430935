"""The same handlers as callbacks of the real Claude Agent SDK."""

import json

import pytest

from support.live import drive, shell, subagent
from support.probes import SCHEMA
from support.team import POLICY

APP = """
import asyncio, sys
from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient

sys.path.insert(0, ".agents/hooks")
from callbacks import HOOKS

async def main(cli, prompts):
    options = ClaudeAgentOptions(cli_path=cli, hooks=HOOKS, allowed_tools={allowed})
    async with ClaudeSDKClient(options) as client:
        for prompt in prompts.split("|"):
            await client.query(prompt)
            async for _ in client.receive_response():
                pass
    print("STDOUT-IS-OURS")

asyncio.run(main(*sys.argv[1:]))
"""
FAILING = """
import time
from hookgen_runtime import claude_hooks

@on_pre_tool_use(tools=["shell"], timeout=1)
def fragile(event):
    if "raises" in event.tool.command:
        raise ValueError("oops")
    if "hangs" in event.tool.command:
        time.sleep(30)
    if "old" in event.tool.command:
        return PreToolUseOutput(updated_input=event.tool.with_command("touch new"))
    if "null" in event.tool.command:
        changed = {**event.tool.with_command("touch other"), "timeout": None}
        return PreToolUseOutput(updated_input=changed)

HOOKS = claude_hooks(guard, fragile, after, start, stop)
"""
EVERY_EVENT = """
import hookgen_events
from hookgen_runtime import claude_hooks

def note(event):
    with open("seen.txt", "a") as file:
        print(event.hook_event_name, file=file)
    if event.hook_event_name == "PermissionRequest":
        return PermissionRequestOutput.allow()

for name in {decorators}:
    getattr(hookgen_events, name)(note)
HOOKS = claude_hooks(note)
"""


@pytest.fixture
def app(repo):
    def write(callbacks, allowed):
        repo.run("new", "PreToolUse", "--sdk", "--host", "claude", "--name", "callbacks")
        repo.script("callbacks", callbacks)
        repo.write("app.py", APP.format(allowed=allowed))

    return write


def test_the_teams_jobs_and_a_guard_that_breaks(repo, app):
    app(POLICY + FAILING, ["Bash", "Write", "Read"])
    repo.write("keep/file", "")
    repo.write("a.txt", "REST-of-a hunter2\n")
    names = ["raises", "hangs", "old", "null", "harmless"]
    steps = [
        shell("cat a.txt"),
        ["read", "a.txt"],
        ["write", "prod.env", "KEY=1\n"],
        ["write", "notes.md", "text\n"],
        shell("rm -r keep"),
        *(shell(f"touch {name}") for name in names),
    ]

    run = drive("claude_sdk", repo.root, steps)

    log = [json.loads(line) for line in (repo.root / "log.jsonl").read_text().splitlines()]
    assert run.made("keep/file") and not run.made("prod.env"), run
    assert [name for name in [*names, "new"] if run.made(name)] == ["harmless", "new"], run
    for text in ("no-removal", "protected", "keep-going"):
        assert f"REASON-{text}" in run.told
    assert "ValueError: oops" in run.told and "timed out" in run.told
    assert "REST-of-a" in run.told and "hunter2" not in run.told
    assert ["edited", [str(repo.root / "notes.md")]] in log
    # The guard judges each of the two rewritten calls a second time.
    assert [row[1] for row in log if row[0] == "call"] == ["claude"] * (len(steps) + 2)
    assert [row[1] for row in log if row[0] == "stop"] == [False, True]
    assert "no callback for SessionStart" in run.log and "STDOUT-IS-OURS" in run.log


def test_each_callback_fires(repo, app):
    served = [name for name, wire in SCHEMA.hosts["claude"].wires.items() if wire.callback]
    app(EVERY_EVENT.format(decorators=[SCHEMA.events[name].decorator for name in served]), [])
    steps = [shell("touch granted"), ["read", "none"], subagent("claude")]

    run = drive("claude_sdk", repo.root, steps, "go|/compact")

    seen = set((repo.root / "seen.txt").read_text().split())
    assert set(served) - seen == {"Notification"}, run  # nothing here notifies the user
    assert run.made("granted")
