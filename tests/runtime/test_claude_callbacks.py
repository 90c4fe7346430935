"""`claude_hooks`, called as the Claude Agent SDK calls it."""

import asyncio
import json
import sys

import pytest

import hookgen_events
from hookgen_events import PreToolUseOutput, StopOutput, on_pre_tool_use, on_session_start, on_stop
from hookgen_runtime import claude_hooks
from support.payloads import PAYLOADS, event_of, payload

CALL = payload("claude-sdk/PreToolUse.Bash")
pytestmark = pytest.mark.usefixtures("home")


def answer(*handlers, data=CALL, event="PreToolUse"):
    (matcher,) = claude_hooks(*handlers)[event]
    (callback,) = matcher.hooks
    return asyncio.run(callback(data, "toolu_1", {"signal": None}))


@pytest.mark.parametrize("path", sorted(PAYLOADS.glob("claude-sdk/*")), ids=lambda path: path.stem)
def test_a_sample_reaches_its_handler_and_no_opinion_is_an_empty_answer(path):
    data, name, seen = json.loads(path.read_bytes()), event_of(path), []
    decorator = getattr(hookgen_events, f"on_{hookgen_events._MODULES[name]}")

    assert answer(decorator(lambda event: seen.append(event)), data=data, event=name) == {}

    assert [(one.host, one.session_id) for one in seen] == [("claude", data["session_id"])]


def test_an_answer_holds_no_null():
    deny = on_pre_tool_use(lambda event: PreToolUseOutput.deny("no", system_message=None))
    assert answer(deny) == {
        "hookSpecificOutput": {
            "permissionDecision": "deny",
            "permissionDecisionReason": "no",
            "hookEventName": "PreToolUse",
        }
    }


@pytest.mark.parametrize(
    "broken", [lambda event: 1 / 0, lambda event: sys.exit(), lambda event: {}]
)
def test_a_failure_follows_its_policy(broken):
    denied = answer(on_pre_tool_use(lambda event: broken(event)))
    assert denied["hookSpecificOutput"]["permissionDecision"] == "deny"
    assert answer(on_pre_tool_use(on_error="ignore")(lambda event: broken(event))) == {}


def test_the_sdk_waits_for_all_the_handlers():
    slow = [on_pre_tool_use(timeout=100)(lambda event: None) for _ in range(2)]
    (matcher,) = claude_hooks(*slow)["PreToolUse"]
    assert matcher.matcher is None and matcher.timeout > 200


def test_an_event_that_never_fires_is_a_warning_and_the_rest_is_served():
    stop = on_stop(lambda event: StopOutput.block("go on"))
    with pytest.warns(
        UserWarning, match="Claude Agent SDK has no callback for SessionStart"
    ) as told:
        hooks = claude_hooks(on_session_start(lambda event: None), stop)
    assert list(hooks) == ["Stop"] and told[0].filename == __file__
