"""The user learns that the wrapper had to use another Python."""

import json
import subprocess

from support.payloads import shell_call
from support.repository import GUARD


def test_the_user_is_told_once_a_session_and_the_guard_still_runs(repo):
    repo.install(guard=GUARD)
    command = ["python3", repo.hooks / "hookgen_launcher.py", "--skipped-python", "uv"]
    command += ["PreToolUse", "--host", "claude", "--on-error", "deny"]
    payload = json.dumps(shell_call("claude", "forbidden")).encode()
    first, second = (json.loads(subprocess.check_output(command, input=payload)) for _ in "12")
    assert "uv did not start" in first.pop("systemMessage")
    assert first == second and second["hookSpecificOutput"]["permissionDecision"] == "deny"
