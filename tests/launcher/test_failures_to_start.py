"""What a host gets when Python, the launcher or a script can't start."""

import pytest

from support.payloads import payload, shell_call
from support.repository import denial

REFUSES, WARNS = 2, 1
DENY, IGNORE = "on_error='deny'", "on_error='ignore'"


def handlers(event, *options):
    return "".join(
        f"@on_{event}({option})\ndef {event}_{number}(event): ...\n"
        for number, option in enumerate(options)
    )


def statuses(repo, host, events):
    """Each event's exit status with no Python, and then with a broken launcher."""
    without_python = {
        e: repo.call(host, b"{}", e, env=repo.without_python()).status for e in events
    }
    (repo.hooks / "hookgen_launcher.py").write_text("<<<<<<< HEAD\n")
    return without_python, {event: repo.call(host, b"{}", event).status for event in events}


def break_import(script):
    script.write_text(script.read_text() + "import not_installed\n")


@pytest.mark.parametrize(
    ("option", "expected"),
    [
        ("", {"PreToolUse": REFUSES, "PermissionRequest": REFUSES}),
        ("", {"UserPromptSubmit": WARNS, "PostToolUse": WARNS, "Stop": WARNS}),
        # Copilot borrows this entry, and takes any status but 0 for a deny.
        (IGNORE, {"PreToolUse": 0, "PermissionRequest": 0}),
        (DENY, {"UserPromptSubmit": REFUSES}),
        # A refusal to stop would keep the agent going for ever.
        (DENY, {"Stop": WARNS, "SubagentStop": WARNS}),
        (DENY, {"SessionStart": WARNS}),  # it has nothing to deny
    ],
    ids=lambda value: "+".join(value) if isinstance(value, dict) else value,
)
def test_the_event_and_the_policy_decide_whether_it_refuses(repo, option, expected):
    events = ("pre_tool_use", "permission_request", "user_prompt_submit", "post_tool_use")
    events += ("stop", "subagent_stop", "session_start")
    repo.install("--host", "claude", hooks="".join(handlers(event, option) for event in events))
    assert statuses(repo, "claude", expected) == (expected, expected)


@pytest.mark.parametrize(
    "scripts",
    [{"a": [IGNORE, ""]}, {"a": ["", IGNORE]}, {"a": [IGNORE], "b": [""], "c": [IGNORE]}],
    ids=["guard last", "guard first", "guard in another script"],
)
def test_one_guard_among_watchers_makes_it_refuse(repo, scripts):
    repo.install(**{name: handlers("pre_tool_use", *own) for name, own in scripts.items()})
    expected = {"PreToolUse": REFUSES}
    assert statuses(repo, "claude", expected) == (expected, expected)


def test_a_hook_that_only_watches_locks_nobody_out_of_copilot(repo):
    """Copilot takes any status but 0 for a deny."""
    repo.install("--host", "copilot", hooks=handlers("pre_tool_use", IGNORE))
    expected = {"PreToolUse": 0}
    assert statuses(repo, "copilot", expected) == (expected, expected)


@pytest.mark.parametrize("host", ["claude", "copilot", "codex", "gemini"])
def test_a_result_filter_withholds_with_no_python(repo, host):
    repo.install("--host", host, hooks=handlers("post_tool_use", DENY))
    done = repo.call(host, b"{}", "PostToolUse", env=repo.without_python())
    assert done.status == (REFUSES if host in ("codex", "gemini") else 0)
    assert "withheld" in str(done.json)


@pytest.mark.parametrize(("host", "key"), [("claude", "onFailure"), ("cursor", "failClosed")])
def test_only_a_guards_entry_tells_the_host_to_fail_closed(repo, host, key):
    hooks = handlers("pre_tool_use", "") + handlers("user_prompt_submit", "")
    repo.install("--host", host, hooks=hooks + handlers("stop", DENY))
    events = ("PreToolUse", "UserPromptSubmit", "Stop")
    assert [event for event in events if repo.entry(host, event).get(key)] == ["PreToolUse"]


def test_a_guard_that_does_not_import_denies_although_it_also_watches(repo):
    repo.install(hooks=handlers("pre_tool_use", IGNORE, ""))
    break_import(repo.hooks / "hooks.py")
    assert "not_installed" in denial("claude", repo.call("claude", shell_call("claude")))


@pytest.mark.parametrize(
    ("options", "keys"),
    [(["", DENY], {"decision", "reason"}), ([IGNORE, ""], {"systemMessage"})],
    ids=["deny over warn", "warn over ignore"],
)
def test_a_filter_that_does_not_import_takes_its_strictest_policy(repo, options, keys):
    repo.install(hooks=handlers("user_prompt_submit", *options))
    break_import(repo.hooks / "hooks.py")
    done = repo.call("claude", payload("claude/UserPromptSubmit"), "UserPromptSubmit")
    assert set(done.json) == keys


def test_the_host_waits_for_every_handler_of_a_script(repo):
    repo.install(hooks=handlers("pre_tool_use", "timeout=400", "timeout=400"))
    assert repo.entry("claude")["timeout"] > 800  # either one alone fits the usual 600
