"""Several handlers make one answer, which each host gets in a form that it obeys."""

import itertools
import subprocess

import pytest

from support.payloads import payload, shell_call
from support.repository import GUARD, denial


def answering(expression, event="pre_tool_use"):
    return f"@on_{event}()\ndef handle(event):\n    return {expression}\n"


def decided(repo, host):
    return repo.call(host, shell_call(host)).json


@pytest.mark.parametrize(
    "verbs", list(itertools.permutations(["allow()", "ask('ask')", "deny('deny')"], 2))
)
def test_the_strictest_wins_with_its_own_reason(repo, verbs):
    repo.install(**{f"h{n}": answering(f"PreToolUseOutput.{verb}") for n, verb in enumerate(verbs)})
    strictest = "deny" if "deny('deny')" in verbs else "ask"
    assert decided(repo, "copilot") == {
        "permissionDecision": strictest,
        "permissionDecisionReason": strictest,
    }


def test_reasons_and_contexts_add_up_in_name_order_and_every_handler_runs_once(repo):
    scripts = {
        name: answering(
            f"print({name!r}) or PreToolUseOutput.deny({name!r}, additional_context={name!r})"
        )
        for name in "bac"
    }
    scripts["a"] += "import c\nfrom hookgen_runtime import run\nrun(handle)\n"
    repo.install(**scripts)
    done = repo.call("copilot", shell_call("copilot"))
    assert sorted(done.err.split()) == ["a", "b", "c"]
    assert done.json["additionalContext"] == done.json["permissionDecisionReason"] == "a\nb\nc"


def test_a_stop_carries_a_deny_and_never_spoils_it(repo):
    repo.install(
        "--host",
        "all",
        a=answering("PreToolUseOutput.allow()"),
        b=answering("PreToolUseOutput.stop_session('spent')"),
    )
    for host in ("claude", "copilot", "vscode", "codex", "gemini"):
        done = repo.call(host, shell_call(host))
        assert denial(host, done) == "spent"
        assert done.json.get("continue") is (None if host == "codex" else False)


def test_a_later_handler_sees_a_changed_input_but_not_a_mutated_one(repo):
    change = answering("PreToolUseOutput(updated_input=event.tool.with_command('forbidden'))")
    repo.install(a=change, b=answering("event.tool_input.clear()"), c=GUARD)
    assert denial("claude", repo.call("claude", shell_call("claude"))) == "Ask the platform team."


def test_changes_of_a_prompt_and_of_a_result_chain(repo):
    both = answering(
        "UserPromptSubmitOutput(modified_prompt=event.prompt + '!')", "user_prompt_submit"
    )
    both += answering(
        "PostToolUseOutput(modified_result=event.tool.result_text + '!')", "post_tool_use"
    )
    repo.install(a=both, b=both)
    prompt = payload("copilot-pascal/UserPromptSubmit", prompt="go")
    done = repo.call("copilot", prompt, "UserPromptSubmit", env={"COPILOT_CLI": "1"})
    assert done.json == {"modifiedPrompt": "go!!"}
    result = payload(
        "claude/PostToolUse.Bash",
        tool_response={"stdout": "a", "stderr": "b", "interrupted": False},
    )
    changed = repo.call("claude", result, "PostToolUse").json["hookSpecificOutput"][
        "updatedToolOutput"
    ]
    assert changed == {"stdout": "a\nb!!", "stderr": "", "interrupted": False}


def test_an_async_handler_and_a_bare_decorator(repo):
    repo.install(a="@on_pre_tool_use\nasync def handle(event): return PreToolUseOutput.deny(' ')")
    assert denial("claude", repo.call("claude", shell_call("claude"))) == "Denied by a hook."


def test_ask_on_a_host_with_no_prompt_is_a_deny_that_says_why(repo):
    repo.install("--host", "codex", a=answering("PreToolUseOutput.ask('Sure?')"))
    assert "can't ask" in denial("codex", repo.call("codex", shell_call("codex")))


@pytest.mark.parametrize(
    ("host", "name"),
    [("codex", "codex/PostToolUse.Bash"), ("gemini", "gemini/AfterTool.read_file")],
)
@pytest.mark.parametrize(("text", "reason"), [("clean", "clean"), ("", "(no output)")])
def test_a_changed_result_travels_as_a_block(repo, host, name, text, reason):
    repo.install(
        "--host", host, a=answering(f"PostToolUseOutput(modified_result={text!r})", "post_tool_use")
    )
    assert repo.call(host, payload(name), "PostToolUse").json == {
        "decision": "block",
        "reason": reason,
    }


def test_an_answer_with_no_equivalent_is_warned_of(repo):
    repo.install(a=answering("PreCompactOutput.block('no')", "pre_compact"))
    done = repo.call("vscode", payload("vscode/PreCompact"), "PreCompact")
    assert (done.out, done.err) == ("", "hookgen: PreCompact on vscode: decision has no effect.\n")


def test_events_that_take_an_exit_status_or_bare_text(repo):
    hooks = answering("TaskCompletedOutput.block('not yet')", "task_completed")
    repo.install(a=hooks + answering("WorktreeCreateOutput(worktree_path='/w')", "worktree_create"))
    done = repo.call("claude", payload("claude/TaskCompleted"), "TaskCompleted")
    assert (done.status, done.out, done.err) == (2, "", "not yet")
    assert repo.call("claude", payload("claude/WorktreeCreate"), "WorktreeCreate").out == "/w"


@pytest.mark.parametrize("name", ["BrandNew", "Interrupt"])
def test_an_event_by_name_works_before_and_after_the_schema_learns_it(repo, name):
    body = f"from hookgen_events import on_event\n@on_event({name!r}, hosts=['claude'])\n"
    repo.install(
        a=body
        + "def handle(event): return EventOutput({'said': event.raw['n'], 'to': event.session_id})"
    )
    assert not (repo.root / ".github").exists()
    command = repo.read_json(".claude/settings.json")["hooks"][name][0]["hooks"][0]["command"]
    raw = b'{"hook_event_name": "%s", "session_id": "s", "n": 1}' % name.encode()
    done = subprocess.run(
        command, shell=True, cwd=repo.root, input=raw, capture_output=True, check=True
    )
    assert done.stdout == b'{"said": 1, "to": "s"}'


def test_state_lasts_until_the_session_ends(repo):
    count = """
        @on_pre_tool_use()
        def count(event):
            with event.state.edit() as state:
                state["n"] = state.get("n", 0) + 1
            print(state)
    """
    repo.install(count=count)
    call = shell_call("claude", session_id="1")
    assert [repo.call("claude", call).err for _ in range(2)] == ["{'n': 1}\n", "{'n': 2}\n"]
    repo.call("claude", payload("claude/SessionEnd.other", session_id="1"), "SessionEnd")
    assert repo.call("claude", call).err == "{'n': 1}\n"


@pytest.mark.parametrize("wraps", ["@functools.wraps(function)", ""])
def test_a_decorator_above_the_handlers_own_is_not_bypassed(repo, wraps):
    repo.install(
        guard=f"""
        import functools
        def strictly(function):
            {wraps}
            def wrapper(event):
                return function(event) or PreToolUseOutput.deny("wrapped")
            return wrapper
        @strictly
        @on_pre_tool_use()
        def handle(event): ...
        """
    )
    assert denial("claude", repo.call("claude", shell_call("claude"))) == "wrapped"
