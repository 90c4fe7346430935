"""A guard sees a call however it is spelt, and what it answers can be sent."""

import asyncio

import pytest

from hookgen_events import PostToolUseInput, PreToolUseInput, PreToolUseOutput, on_pre_tool_use
from hookgen_runtime import copilot_hooks

pytestmark = pytest.mark.usefixtures("home")


def answer(handler, tools=None, **call):
    callback = copilot_hooks(on_pre_tool_use(tools=tools)(handler))["on_pre_tool_use"]
    return asyncio.run(callback({"sessionId": "1", **call}, {"session_id": "1"})) or {}


def denies(reply):
    return reply.get("permissionDecision") == "deny"


def tool(host, name, arguments):
    return PreToolUseInput(host=host, tool_name=name, tool_input=arguments, cwd="/p").tool


@pytest.mark.parametrize(
    ("wanted", "called", "is_guarded"),
    [
        ("Bash", "bash", True),
        ("bash", "Bash", True),
        ("Write", "create", True),
        ("Grep", "rg", True),
        ("Agent", "task", True),
        ("Write", "edit", False),
    ],
)
def test_a_tool_is_guarded_under_each_of_its_names(wanted, called, is_guarded):
    reply = answer(lambda _: PreToolUseOutput.deny("no"), [wanted], toolName=called, toolArgs={})
    assert denies(reply) == is_guarded


@pytest.mark.parametrize(
    ("name", "is_denied"),
    [("bash", True), ("edit", True), ("view", True), ("demo-ping", False), ("unheard_of", False)],
)
def test_missing_arguments_deny_only_a_tool_that_must_have_some(name, is_denied):
    assert denies(answer(lambda _: None, toolName=name)) == is_denied


@pytest.mark.parametrize("number", [float("nan"), float("inf")])
def test_a_number_that_json_lacks_is_a_failure_and_is_not_sent(number):
    changed = PreToolUseOutput(updated_input={"timeout": number})
    reply = answer(lambda _: changed, toolName="bash", toolArgs={})
    assert denies(reply) and "modifiedArgs" not in reply


def test_half_of_a_character_does_not_spoil_a_deny():
    reply = answer(lambda _: PreToolUseOutput.deny("🛒 \ud83d"), toolName="bash", toolArgs={})
    assert denies(reply) and reply["permissionDecisionReason"] == "🛒 \ufffd"


@pytest.mark.parametrize(
    ("host", "name", "arguments"),
    [
        ("claude", "run_in_terminal", {"command": "rm x"}),
        ("vscode", "Bash", {"command": "rm x"}),
        ("copilot", "bash", "rm x"),
    ],
)
def test_a_command_is_seen_under_another_hosts_name_and_as_bare_text(host, name, arguments):
    view = tool(host, name, arguments)
    assert (view.kind, view.command) == ("shell", "rm x")


def test_arguments_are_read_under_another_hosts_key():
    call = {"toolName": "Bash", "toolArgs": {"command": "rm x"}}
    assert PreToolUseInput.from_dict(call, "claude").tool.command == "rm x"


def test_a_bare_path_is_seen():
    assert tool("vscode", "read_file", ".env").paths == ["/p/.env"]


def test_a_path_under_the_home_folder_is_seen_where_it_is(home):
    assert tool("claude", "Read", {"file_path": "~/notes"}).paths == [str(home / "notes")]


def test_a_filter_sees_all_of_a_result_whose_shape_is_unknown():
    result = {"rows": [{"password": "hunter2"}]}
    event = PostToolUseInput(host="claude", tool_name="New", tool_input={}, tool_response=result)
    assert "hunter2" in event.tool.result_text
