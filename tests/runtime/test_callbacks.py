"""`copilot_hooks`, called as the Copilot SDK calls it."""

import asyncio
import datetime
import json
import sys
import threading

import pytest

import hookgen_events
from hookgen_events import PreToolUseOutput, on_pre_compact, on_pre_tool_use
from hookgen_runtime import SessionState, copilot_hooks
from support.payloads import PAYLOADS, event_of

SAMPLES = sorted(PAYLOADS.glob("copilot-sdk-*/*.json"))
CALL = {"sessionId": "1", "toolName": "bash", "toolArgs": {"command": "ls"}}
pytestmark = pytest.mark.usefixtures("home")


def answer(*handlers, payload=CALL):
    return asyncio.run(copilot_hooks(*handlers)["on_pre_tool_use"](payload, {"session_id": "1"}))


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_sample_reaches_its_handler(path):
    sample = json.loads(path.read_bytes())
    payload = sample.get("input") or sample["params"]["input"]
    if isinstance(payload["timestamp"], str):
        payload["timestamp"] = datetime.datetime(2026, 1, 2, tzinfo=datetime.timezone.utc)
    seen = []
    module = getattr(hookgen_events, f"{event_of(path)}Input").__module__.rpartition(".")[2]
    hooks = copilot_hooks(getattr(hookgen_events, f"on_{module}")(lambda event: seen.append(event)))
    name = sample.get("callback") or [*hooks][-1]

    assert asyncio.run(hooks[name](payload, {"session_id": "1"})) is None

    (event,) = seen
    assert (event.host, event.session_id, event.cwd) == (
        "copilot",
        payload["sessionId"],
        "/home/dev/project",
    )
    assert event.timestamp.startswith("2026-") and (event.agent_id or None) == payload.get(
        "agentId"
    )


def test_answers_merge_and_come_back_flat():
    async def deny(event):
        return PreToolUseOutput.deny("no")

    allow = on_pre_tool_use(lambda event: PreToolUseOutput.allow(additional_context="c"))
    expected = {
        "permissionDecision": "deny",
        "permissionDecisionReason": "no",
        "additionalContext": "c",
    }
    assert answer(on_pre_tool_use(deny), allow) == expected


async def exits(event):
    sys.exit(0)


async def sleeps(event):
    await asyncio.sleep(60)


@pytest.mark.parametrize(
    "handler", [lambda event: 1 / 0, lambda event: sys.exit(), lambda event: {}, exits, sleeps]
)
def test_a_failure_denies(handler, capsys):
    assert answer(on_pre_tool_use(timeout=0.2)(handler))["permissionDecision"] == "deny"
    assert capsys.readouterr().out == ""


def test_an_unreadable_input_denies():
    assert answer(on_pre_tool_use(lambda event: None), payload=None)["permissionDecision"] == "deny"


def test_a_slow_handler_does_not_stall_the_loop():
    loop_ran = threading.Event()
    guard = on_pre_tool_use(lambda event: PreToolUseOutput.allow() if loop_ran.wait(10) else None)

    async def main():
        asyncio.get_running_loop().call_later(0.05, loop_ran.set)
        return await copilot_hooks(guard)["on_pre_tool_use"](CALL, {})

    assert asyncio.run(main()) == {"permissionDecision": "allow"}


def test_state_is_cleared_even_with_no_handler_for_the_end():
    with SessionState("1").edit() as state:
        state["calls"] = 1
    copilot_hooks(on_pre_tool_use(lambda event: None))["on_session_end"]({}, {"session_id": "1"})
    assert SessionState("1").read() == {}


def test_an_event_that_the_sdk_lacks_is_refused():
    with pytest.raises(ValueError, match="no callback for PreCompact"):
        copilot_hooks(on_pre_compact(lambda event: None))
