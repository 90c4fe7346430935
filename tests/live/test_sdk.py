"""The same handlers as callbacks of the real Copilot SDK."""

import json

from support.live import drive, shell, subagent
from support.repository import GUARD

APP = """
import asyncio, sys
from copilot import CopilotClient, RuntimeConnection
from copilot.session import PermissionHandler

sys.path.insert(0, ".agents/hooks")
{setup}

async def main(cli, url, prompt):
    async with CopilotClient(connection=RuntimeConnection.for_stdio(path=cli)) as client:
        session = await client.create_session(
            on_permission_request=PermissionHandler.approve_all,
            model="mock",
            provider=dict(type="openai", base_url=url, api_key="dummy"),
            {options},
        )
        await session.send_and_wait(prompt, timeout=120)
        await session.disconnect()
    print("STDOUT-IS-OURS")

asyncio.run(main(*sys.argv[1:]))
"""
CALLBACKS = """
import asyncio, json, time
from hookgen_runtime import copilot_hooks

@on_pre_tool_use(tools=["shell"], timeout=1)
def guard(event):
    if "raises" in event.tool.command:
        raise ValueError("oops")
    if "hangs" in event.tool.command:
        time.sleep(30)
    if "old" in event.tool.command:
        return PreToolUseOutput(updated_input=event.tool.with_command("touch new"))
    if "forbidden" in event.tool.command:
        return PreToolUseOutput.deny("Ask the platform team.")

@on_session_start()
async def context(event):
    await asyncio.sleep(0.01)
    return SessionStartOutput(additional_context="CONTEXT-async")

@on_post_tool_use()
def redact(event):
    if "hunter2" in event.tool.result_text:
        return PostToolUseOutput(modified_result="REDACTED")

@on_session_start()
@on_session_end()
@on_user_prompt_submit()
@on_user_prompt_transformed()
@on_pre_tool_use()
@on_post_tool_use_failure()
@on_subagent_start()
@on_subagent_stop()
@on_stop()
def note(event):
    with event.state.edit() as state:
        state["events"] = state.get("events", 0) + 1
    with open("seen.jsonl", "a") as file:
        row = [event.hook_event_name, event.agent_type, event.cwd, state["events"]]
        print(json.dumps(row), file=file)

HOOKS = copilot_hooks(guard, context, redact, note)
"""


def test_the_sdk_obeys_callbacks(repo):
    repo.run("new", "PreToolUse", "--sdk", "--name", "callbacks")
    repo.script("callbacks", CALLBACKS)
    repo.write("secret.txt", "hunter2")
    repo.write("app.py", APP.format(setup="from callbacks import HOOKS", options="hooks=HOOKS"))
    names = ["forbidden", "raises", "hangs", "old", "harmless"]
    steps = [
        *(shell(f"touch {name}") for name in names),
        ["read", "secret.txt"],
        ["read", "none"],
        subagent("copilot"),
    ]

    run = drive("sdk", repo.root, steps)

    assert [name for name in [*names, "new"] if run.made(name)] == ["harmless", "new"], run
    for text in (
        "Ask the platform team.",
        "ValueError: oops",
        "timed out",
        "CONTEXT-async",
        "REDACTED",
    ):
        assert text in run.told
    assert "hunter2" not in run.told and "STDOUT-IS-OURS" in run.log
    seen = [json.loads(line) for line in (repo.root / "seen.jsonl").read_text().splitlines()]
    assert len({row[0] for row in seen}) == 9
    assert ["SubagentStart", "task", str(repo.root)] in [row[:3] for row in seen]
    assert seen[-1][0] == "SessionEnd" and seen[-1][3] > len(names)


def test_file_hooks_load_through_hook_directories(repo):
    repo.install("--host", "copilot", "--config-dir", "policy", guard=GUARD)
    repo.write(
        "app.py",
        APP.format(setup="", options='hook_directories=["policy"], enable_file_hooks=False'),
    )
    run = drive("sdk", repo.root, [shell("touch forbidden"), shell("touch harmless")])
    assert run.made("harmless") and not run.made("forbidden"), run
