"""A made-up command ends as each host would report it."""

import pytest

from hookgen.testing import Hook, shell
from support.payloads import payload

SCRIPT = ".agents/hooks/status.py"
HANDLER = """
@on_{0}()
def {0}(event):
    return {1}Output(additional_context=f"{{event.hook_event_name}} {{event.tool.exit_code}}")
"""
AFTER = HANDLER.format("post_tool_use", "PostToolUse")
FAILURE = HANDLER.format("post_tool_use_failure", "PostToolUseFailure")
FAILED = {
    **dict.fromkeys(["claude", "qwen"], "PostToolUseFailure 3"),
    **dict.fromkeys(["copilot", "cursor", "gemini", "opencode", "pi", "kilo"], "PostToolUse 3"),
    **dict.fromkeys(["codex", "vscode"], "PostToolUse None"),
}


def contexts(repo, *options):
    rows = repo.run("try", SCRIPT, *options, "--json").json
    return {row["host"]: row["effects"].get("additional_context") for row in rows}


def test_each_host_tells_the_status_in_its_own_way(repo):
    repo.install("--host", "all", status=AFTER + FAILURE)
    assert contexts(repo, "--shell", "false", "--exit-code", "3") == FAILED
    passed = Hook(repo.root / SCRIPT).run(
        shell("true", result="{status}\nExit Code: 3\n.", exit_code=0),
        hosts=["claude", "copilot", "cursor", "gemini"],
    )
    passed.expect("run", context="PostToolUse 0")
    assert "needs --shell" in repo.run("try", SCRIPT, "--exit-code", "3", status=2).err


@pytest.mark.parametrize(
    "name", ["claude/PostToolUseFailure.Bash", "gemini/AfterTool.run_shell_command-nonzero"]
)
def test_a_real_payload_keeps_its_status_on_other_hosts(repo, name):
    repo.install("--host", "all", status=AFTER + FAILURE)
    assert contexts(repo, "--payload", repo.write("a.json", payload(name))) == FAILED


@pytest.mark.parametrize(
    ("script", "deaf", "missing"),
    [(AFTER, "claude", "PostToolUseFailure"), (FAILURE, "copilot", "PostToolUse")],
)
def test_a_script_that_a_host_would_not_call_is_told(repo, script, deaf, missing):
    repo.install("--host", "claude", "--host", "copilot", status=script)
    with pytest.warns(UserWarning, match=f"as {missing}, which the script does not handle"):
        verdicts = Hook(repo.root / SCRIPT).run(shell("false", exit_code=3))
    assert [host for host, verdict in verdicts.items() if not verdict.context] == [deaf]
