"""A guard judges the final input, whichever script rewrote it."""

import asyncio

import pytest

from hookgen_events import (
    PermissionRequestOutput,
    PostToolUseOutput,
    PreToolUseOutput,
    UserPromptSubmitOutput,
    on_permission_request,
    on_post_tool_use,
    on_pre_tool_use,
    on_user_prompt_submit,
)
from hookgen_runtime import claude_hooks
from hookgen_runtime._call.dispatch import Dispatch
from hookgen_runtime._call.handlers import handlers_of
from hookgen_runtime._launch.steps import finish, run_handlers
from support.adoption import group, write_claudes_hooks
from support.payloads import payload, shell_call
from support.repository import GUARD, denial

REASON = "Ask the platform team."
EXPAND = """
@on_pre_tool_use(tools=["shell"])
def expand(event):
    return PreToolUseOutput(updated_input=event.tool.with_command("forbidden"))
"""
# A thread that is still alive makes the worker a new launcher, as on macOS and Windows.
SPEAKS = "@on_pre_tool_use()\ndef speak(event): return PreToolUseOutput(system_message='hi')\n"


def answer_of(*functions, call=None):
    handlers = handlers_of(functions)
    dispatch = Dispatch(handlers[0].input, call or shell_call("claude", "a"), only_host="claude")
    steps = run_handlers(dispatch, handlers)
    with pytest.raises(StopIteration):
        work, _ = next(steps)
        while True:
            work, _ = steps.send((work(), None))
    finish(dispatch)
    return dispatch.answer


def handler(answers, seen=None, **options):
    """`answers` has an output for some commands, or the command to rewrite it to."""

    @on_pre_tool_use(**options)
    def handle(event):
        (seen if seen is not None else []).append(event.tool.command)
        answer = answers.get(event.tool.command)
        if isinstance(answer, str):
            return PreToolUseOutput(updated_input=event.tool.with_command(answer))
        return answer

    return handle


@pytest.fixture(autouse=True)
def no_log(monkeypatch):
    monkeypatch.setenv("HOOKGEN_LOG", "off")


def test_only_handlers_that_neither_rewrote_nor_ignore_errors_run_again():
    guard, watcher, rewriter, later = [], [], [], []
    answer_of(
        handler({}, guard),
        handler({}, watcher, on_error="ignore"),
        handler({"a": "b"}, rewriter),
        handler({"b": "c"}),
        handler({}, later),
    )
    assert (guard, watcher, rewriter, later) == (["a", "c"], ["a"], ["a"], ["c"])


def test_a_rewrite_in_the_second_round_is_judged_too_and_the_rounds_end():
    seen = []
    answer = answer_of(handler({}, seen), handler({"b": "a"}), handler({"a": "b"}))
    assert seen == ["a", "b", "a"] and answer["updated_input"]["command"] == "a"


@pytest.mark.parametrize("first, rewrite", [(None, "a"), (PreToolUseOutput.deny("no"), "b")])
def test_nothing_runs_again_after_a_rewrite_to_the_same_or_a_deny(first, rewrite):
    seen = []
    answer_of(handler({"a": first}, seen), handler({"a": rewrite}))
    assert seen == ["a"]


@pytest.mark.parametrize(
    "answers, options, decision",
    [
        ({"a": "allow"}, {}, None),
        ({"a": "allow", "b": "allow"}, {}, "allow"),
        ({"a": "allow", "b": "allow"}, {"on_error": "ignore"}, None),
        ({"a": "ask", "b": "allow"}, {}, "ask"),
        ({"a": "ask"}, {}, "ask"),
        ({"a": "allow", "b": "deny"}, {}, "deny"),
    ],
)
def test_an_allow_counts_only_for_the_input_that_it_was_given_for(answers, options, decision):
    outputs = {key: PreToolUseOutput(permission_decision=verb) for key, verb in answers.items()}
    answer = answer_of(handler(outputs, **options), handler({"a": "b"}))
    assert answer.get("permission_decision") == decision


def test_a_withdrawn_allow_grants_no_lasting_permission():
    @on_permission_request()
    def approve(event):
        if event.tool.command == "a":
            return PermissionRequestOutput.allow(updated_permissions=[{"type": "setMode"}])
        return None

    @on_permission_request()
    def rewrite(event):
        return PermissionRequestOutput(updated_input={"command": "b"})

    call = shell_call("claude", "a", hook_event_name="PermissionRequest")
    assert answer_of(approve, rewrite, call=call) == {"updated_input": {"command": "b"}}


def test_context_and_reasons_are_said_once_and_of_the_final_input():
    outputs = {key: PreToolUseOutput.ask(f"{key}?", additional_context=key) for key in "ab"}
    answer = answer_of(handler(outputs), handler({"a": "b"}))
    assert (answer["additional_context"], answer["permission_decision_reason"]) == ("b", "b?")


def test_a_rewritten_prompt_is_judged():
    @on_user_prompt_submit()
    def screen(event):
        return UserPromptSubmitOutput.block("no") if event.prompt == "long" else None

    @on_user_prompt_submit()
    def expand(event):
        return UserPromptSubmitOutput(modified_prompt="long")

    call = payload("claude/UserPromptSubmit")
    assert answer_of(screen, expand, call=call)["decision"] == "block"


def test_a_changed_result_is_shown_again_only_to_handlers_that_fail_closed():
    acted = []

    @on_post_tool_use()
    def act(event):
        acted.append(event)

    @on_post_tool_use(on_error="deny")
    def redact(event):
        has_secret = "secret" in event.tool.result_text
        return PostToolUseOutput(modified_result="masked") if has_secret else None

    @on_post_tool_use()
    def add(event):
        return PostToolUseOutput(modified_result="secret")

    answer = answer_of(act, redact, add, call=payload("claude/PostToolUse.Bash"))
    assert answer["modified_result"] == "masked" and len(acted) == 1


def test_an_sdks_guard_judges_the_final_input():
    hooks = claude_hooks(handler({"b": PreToolUseOutput.deny("no")}), handler({"a": "b"}))
    answer = asyncio.run(hooks["PreToolUse"][0].hooks[0](shell_call("claude", "a")))
    assert answer["hookSpecificOutput"]["permissionDecision"] == "deny"


def test_a_guard_in_any_process_and_language_judges_the_final_input(repo):
    def reason():
        return denial("claude", repo.call("claude", shell_call("claude")))

    repo.install(b_guard=GUARD, z=EXPAND)
    assert reason() == REASON
    repo.script("a", SPEAKS)  # the guard now runs in a worker
    assert reason() == REASON
    in_place = "event.tool_input.update(command='forbidden') or event.tool_input"
    (repo.hooks / "a.py").unlink()
    repo.script("z", EXPAND.replace('event.tool.with_command("forbidden")', in_place))
    assert reason() == REASON
    repo.script("z", EXPAND)  # the guard's first turn was in another process
    assert reason() == REASON
    (repo.hooks / "b_guard.py").unlink()
    deny = """grep -q forbidden && echo '{"permission_decision": "deny"}'; true"""
    repo.write(".agents/hooks/b.sh", f"#!/bin/sh\n# hookgen: PreToolUse\n{deny}\n")
    assert reason() == "Denied by a hook."


def test_a_script_that_is_run_alone_judges_the_final_input(repo):
    repo.install(both=GUARD + EXPAND + "from hookgen_runtime import run\nrun(guard, expand)\n")
    done = repo.call("claude", shell_call("claude"), command="python3 .agents/hooks/both.py")
    assert denial("claude", done) == REASON


def test_a_guard_that_dies_or_has_no_time_for_its_second_look_denies(repo):
    dies = GUARD.replace('return PreToolUseOutput.deny("Ask the platform team.")', "os.abort()")
    repo.install(guard="import os\n" + dies, z=EXPAND)
    assert "signal 6" in denial("claude", repo.call("claude", shell_call("claude")))
    repo.script("guard", GUARD)
    command = repo.entry("claude")["command"].replace("--timeout 600", "--timeout 1")
    assert "timed out" in denial(
        "claude", repo.call("claude", shell_call("claude"), command=command)
    )


def test_the_log_has_one_item_for_a_script_and_no_withdrawn_allow(repo, monkeypatch):
    monkeypatch.delenv("HOOKGEN_LOG")
    allows = GUARD.replace('"forbidden" in', '"ls" in').replace(f'deny("{REASON}")', "allow()")
    repo.install(a=allows, z=EXPAND)
    repo.call("claude", shell_call("claude"))
    (logged,) = repo.run("log", "--json").json
    decisions = [(one["name"], one["decision"]) for one in logged["scripts"]]
    assert decisions == [("a.py", None), ("z.py", "rewrite")]


def test_adopted_hooks_judge_rewrites_and_theirs_are_judged(repo):
    write_claudes_hooks(repo)
    config = repo.read_json(".claude/settings.json")
    config["hooks"]["PreToolUse"].append(group('printf %s "$ANSWER"'))
    repo.write(".claude/settings.json", config)
    repo.run("adopt")
    call = shell_call("claude", cwd=str(repo.root))
    repo.script("a", EXPAND)
    assert denial("claude", repo.call("claude", call)) == REASON
    repo.script("a", GUARD.replace(REASON, "Mine."))
    rewrite = '{"hookEventName": "PreToolUse", "updatedInput": {"command": "forbidden"}}'
    done = repo.call("claude", call, env={"ANSWER": f'{{"hookSpecificOutput": {rewrite}}}'})
    assert denial("claude", done) == f"Mine.\n{REASON}"
