"""Runs one turn in a real host. See tests/live/rig."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from support.learning import gathered_recordings

DRIVE = Path(__file__).parents[1] / "live/rig/drive.py"
TERMINAL_HOSTS = ["copilot", "claude", "codex", "gemini", "qwen"]
HOSTS = [*TERMINAL_HOSTS, "vscode"]
BRIDGED = ["opencode", "opencode2", "kilo", "pi"]
WAITING_SECONDS = 30
STARTS = 3
BEFORE_THE_TURN = ["failed while starting VS Code", "failed while waiting for the model"]


@dataclass(repr=False)
class Run:
    root: Path
    log: str
    requests: list
    tools: list

    @property
    def told(self):
        """All that the model was sent."""
        return json.dumps(self.requests, ensure_ascii=False)

    def made(self, name):
        return (self.root / name).exists()

    def __repr__(self):
        return f"<{len(self.requests)} requests; log: {self.log[-1500:]}>"


def drive(host, root, steps, prompt="go", *, approve=True, home=None, may_wait=False, **setup):
    """With `may_wait`, a host that waits for a person is ended after a while, and is no error.

    `keep_home` is a folder that gets a copy of the host's HOME. The rig explains `last_arguments`
    and `folder_variables`. The rest of `setup` is for plugins and managed policy: see `prepare`.
    """
    settings = {
        "RIG_KEEP_HOME": str(setup.pop("keep_home", "")),
        "RIG_LAST_ARGUMENTS": json.dumps(setup.pop("last_arguments", [])),
        "RIG_FOLDER_VARIABLES": json.dumps(setup.pop("folder_variables", {})),
        "RIG_APPROVE": str(int(approve)),
        "RIG_SETUP": json.dumps(setup, default=str),
        "RIG_HOME": str(home or ""),
        "RIG_SECONDS": str(WAITING_SECONDS if may_wait else ""),
    }
    command = [sys.executable, DRIVE, host, root, json.dumps(steps), prompt]
    # On a busy machine VS Code can fail before the turn, which says nothing of a hook.
    for _ in range(STARTS):
        with gathered_recordings(root):
            done = subprocess.run(
                command, env=os.environ | settings, capture_output=True, text=True, check=False
            )
        assert done.returncode == 0, done.stderr
        result = json.loads(done.stdout)
        run = Run(root, result["log"], result["requests"], result["tools"])
        if not any(stage in run.log for stage in BEFORE_THE_TURN):
            break
    else:
        raise AssertionError(f"{host} did not start: {run}")
    assert may_wait or result["status"] is not None, f"{host} did not end: {run}"
    return run


def dialect_of(host):
    """The schema's name for a host of the rig."""
    return {"opencode2": "opencode", "codex_code": "codex"}.get(host, host)


def shell(command):
    return ["shell", command]


def subagent(host, name=None):
    """The step that starts a subagent. Put it last: the subagent takes the steps that are left."""
    task = {"prompt": "look around", "description": "look"}
    calls = {
        "claude": [
            "Agent",
            {**task, "subagent_type": "general-purpose", "run_in_background": False},
        ],
        "qwen": ["agent", {**task, "subagent_type": "general-purpose", "run_in_background": False}],
        "copilot": ["task", {**task, "name": "look", "agent_type": "task"}],
        "opencode": ["task", {**task, "subagent_type": "general"}],
        "kilo": ["task", {**task, "subagent_type": "general"}],
        "opencode2": ["subagent", {**task, "agent": "general"}],
        "vscode": ["runSubagent", {**task, **({"agentName": name} if name else {})}],
    }
    return ["tool", *calls[host]]
