"""A refusal is also sent as an exit status, to hosts where a stray line on stdout spoils it."""

import json
import subprocess

import pytest

from support.payloads import shell_call
from support.repository import GUARD

NOISY = """
@on_pre_tool_use()
def advise(event):
    print("debugging")
    return PreToolUseOutput(system_message="Mind the gap.")
"""


def call(repo, host, command, *options, **variables):
    launcher = [repo.hooks / "hookgen_launcher.py", *options, "PreToolUse", "--host", host]
    launcher += ["--on-error", "deny"]
    payload = json.dumps(shell_call(host, command))
    start = ["env", *(f"{name}={value}" for name, value in variables.items()), "python3", *launcher]
    return subprocess.run(start, input=payload, capture_output=True, text=True, cwd=repo.root)


@pytest.mark.posix_hook
def test_a_deny_comes_with_status_2_and_stderr_holds_nothing_else(repo):
    repo.install("--host", "all", guard=GUARD, advise=NOISY)
    codex, qwen = (call(repo, host, "forbidden", "--wrapper") for host in ("codex", "qwen"))
    assert codex.returncode == 2
    assert codex.stderr == "Ask the platform team.\n\nMind the gap."
    assert qwen.returncode == 2 and qwen.stdout.endswith(qwen.stderr) and json.loads(qwen.stderr)
    assert call(repo, "gemini", "forbidden", "--wrapper").returncode == 2

    harmless = call(repo, "codex", "ls", "--wrapper")
    assert harmless.returncode == 0 and "debugging" in harmless.stderr
    as_json_alone = [
        call(repo, "claude", "forbidden", "--wrapper"),
        call(repo, "codex", "forbidden"),  # an older entry would turn the status into another
        call(repo, "codex", "forbidden", "--wrapper", OS="Windows_NT"),
    ]
    assert [(done.returncode, '"deny"' in done.stdout) for done in as_json_alone] == [(0, True)] * 3
