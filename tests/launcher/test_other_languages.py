"""A script in any language gets the neutral input, the merging and the failure policy."""

import json
import os
import signal

import pytest

from support.payloads import shell_call
from support.repository import GUARD, denial


def program(repo, body, options=""):
    repo.write(".agents/hooks/a.sh", f"#!/bin/sh\n# hookgen: PreToolUse {options}\n{body}\n")
    repo.install("--host", "all", guard=GUARD)


@pytest.mark.parametrize("host", ["claude", "vscode", "gemini"])
def test_it_reads_the_tool_view_and_its_answer_is_translated_and_merged(repo, host):
    answer = '{"permission_decision": "deny", "permission_decision_reason": "sh"}'
    program(repo, f"tee given.json >&2; echo '{answer}'")
    done = repo.call(host, shell_call(host, "forbidden"))
    given = repo.read_json("given.json")
    if host == "gemini":  # with status 2, stderr holds the reason and nothing else
        assert (done.status, done.err) == (2, "sh\nAsk the platform team.")
    else:
        assert json.loads(done.err) == given
    assert (given["host"], given["tool"]["kind"], given["tool"]["command"]) == (
        host,
        "shell",
        "forbidden",
    )
    assert [one["program"] for one in given["tool"]["commands"]] == ["forbidden"]
    assert denial(host, done) == "sh\nAsk the platform team."


def test_it_reads_the_text_of_a_patch(repo):
    program(repo, "cat >&2")
    patch = {"command": "*** Begin Patch\n*** Add File: /p/a\n+one\n*** End Patch"}
    call = shell_call("codex", tool_name="apply_patch", tool_input=patch)
    view = json.loads(repo.call("codex", call).err)["tool"]
    assert view["edits"] == [{"path": "/p/a", "old_text": "", "new_text": "one\n"}]
    assert (view["new_text"], view["urls"], view["commands"]) == ("one\n", [], [])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("exit 2", "status 2"),
        ("echo checking; echo {}", "one JSON object"),
        ("""echo '{"decision": "block"}'""", "no field 'decision'"),
        ("sleep 60", "timed out"),
    ],
)
def test_a_failure_denies(repo, body, cause):
    program(repo, body, "timeout=0.5" if "sleep" in body else "")
    reason = denial("claude", repo.call("claude", shell_call("claude")))
    assert reason.startswith("The hook a.sh") and cause in reason


@pytest.mark.parametrize("options", ["tools=edit,read", "on_error=ignore"])
def test_its_options_hold(repo, options):
    program(repo, "exit 1", options)
    assert repo.call("claude", shell_call("claude")).out == ""


def test_an_indented_declaration_counts_and_a_misspelt_one_is_refused(repo):
    repo.write(".agents/hooks/a.sh", "#!/bin/sh\n  # Hookgen: preToolUse\nexit 1\n")
    assert "Did you mean PreToolUse" in repo.run("install", status=1).err
    repo.write(".agents/hooks/a.sh", "#!/bin/sh\n  # Hookgen: PreToolUse\nexit 1\n")
    repo.run("install")
    assert "status 1" in denial("claude", repo.call("claude", shell_call("claude")))


DENY = """echo '{"permission_decision": "deny", "permission_decision_reason": "sh"}'"""


def test_stdin_ends_its_line_and_output_that_comes_after_the_exit_counts(repo):
    program(repo, f"set -e; read -r line; {DENY} | (sleep 0.1; cat) &")
    assert denial("claude", repo.call("claude", shell_call("claude"))) == "sh"


def test_a_process_that_is_left_behind_does_not_hold_up_the_answer(repo):
    program(repo, f"(sleep 20; touch ended) & echo $! >id; {DENY}")
    assert denial("claude", repo.call("claude", shell_call("claude"))) == "sh"
    assert not (repo.root / "ended").exists()
    os.kill(int((repo.root / "id").read_text()), signal.SIGKILL)
