"""A host's limits are data, and the hook, `try` and `check` warn past them."""

import pytest

from support.payloads import shell_call

TELLS = """
@on_{decorator}()
def tell(event):
    return {event}Output({field}={text})
"""


def teller(text, event="SessionStart", decorator="session_start", field="additional_context"):
    return TELLS.format(text=text, event=event, decorator=decorator, field=field)


def warned(repo, script, *options):
    verdicts = repo.run("try", script, "--host", "all", "--json", *options).json
    return {v["host"]: w for v in verdicts if (w := [w for w in v["warnings"] if ", over " in w])}


@pytest.mark.parametrize(
    ("text", "hosts"),
    [
        ("'x' * 10_000", set()),
        ("'x' * 10_001", {"claude", "codex"}),
        ("'é' * 5_001", {"codex"}),
        ("'😀' * 5_000", {"codex"}),
        ("'😀' * 5_001", {"claude", "codex"}),
        ("'\\ud83d' * 10_001", {"claude", "codex"}),
    ],
)
def test_each_host_counts_in_its_own_unit(repo, text, hosts):
    found = warned(repo, repo.script("tell", teller(text)))
    assert found.keys() == hosts and all(len(warnings) == 1 for warnings in found.values())


def test_a_limit_of_one_event_holds_only_there(repo):
    after = repo.script("after", teller("'x' * 11_000", "PostToolUse", "post_tool_use"))
    assert "copilot" in warned(repo, after, "--shell", "ls")
    assert "copilot" not in warned(repo, repo.script("start", teller("'x' * 11_000")))


def test_the_hook_warns_of_texts_that_are_too_long_together_and_sends_them_whole(repo):
    scripts = {c: teller(f"'{c}' * 6000", "PreToolUse", "pre_tool_use") for c in "ab"}
    repo.install("--host", "claude", **scripts)
    done = repo.call("claude", shell_call("claude"))
    assert "additional_context has 12,001 characters, over 10,000" in done.err
    assert len(done.json["hookSpecificOutput"]["additionalContext"]) == 12_001


def overlay_with(repo, **limit):
    limits = [{"most": 5, "past": "It is lost.", "evidence": "docs", **limit}]
    return repo.write("o.json", {"x-extends": "hookgen", "x-hosts": {"vscode": {"limits": limits}}})


def test_an_overlay_adds_a_limit_which_the_reference_shows(repo):
    overlay = overlay_with(repo, field="additional_context", unit="bytes")
    repo.install("--schema", overlay, tell=teller("'x' * 6"))
    assert warned(repo, repo.hooks / "tell.py").keys() == {"vscode"}
    repo.run("generate", "--reference")
    pages = repo.hooks / "reference"
    assert "| 5 bytes | It is lost. | docs |" in (pages / "hosts/vscode.md").read_text()
    assert "5 bytes of additional" in (pages / "events/SessionStart.md").read_text()
    assert "5 bytes of additional" in repo.run("events", "SessionStart").out


@pytest.mark.parametrize(
    ("limit", "said"),
    [
        ({"unit": "bytes"}, "must name a field"),
        ({"unit": "seconds", "field": "reason"}, "must name a field"),
        ({"unit": "bytes", "field": "additional_contxt"}, "additional_context"),
    ],
)
def test_a_faulty_limit_is_refused_with_its_place(repo, limit, said):
    error = repo.run("events", "--schema", overlay_with(repo, **limit), status=1).err
    assert said in error and "limits/0" in error


def test_try_measures_a_hook_that_is_not_hookgens(repo):
    inner = {"hookEventName": "SessionStart", "additionalContext": "x" * 10_001}
    script = repo.write(
        "theirs.py", f"import json\nprint(json.dumps({{'hookSpecificOutput': {inner}}}))"
    )
    assert warned(repo, script, "--event", "SessionStart").keys() == {"claude", "codex"}


@pytest.mark.parametrize(
    ("option", "is_told"), [("timeout=4", True), ("timeout=3", False), ("", False)]
)
def test_a_timeout_that_the_host_will_not_grant(repo, option, is_told):
    repo.install("--host", "codex", hook=f"@on_session_end({option})\ndef end(event): ...")
    assert ("stopped after 3 s" in repo.run("check").text) == is_told
