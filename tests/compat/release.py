"""What the compatibility tests share with the script that makes their archive."""

import os
import subprocess
import sys
import tarfile
from pathlib import Path

from support.payloads import payload, shell_call
from support.repository import Done

ARCHIVES = Path(__file__).with_name("releases")  # one for each, such as 0.1.0.tar.xz
RELEASES = sorted(path.name.removesuffix(".tar.xz") for path in ARCHIVES.glob("*.tar.xz"))
HOSTS = ["vscode", "copilot", "claude", "codex", "gemini", "cursor"]
AGENT = ".github/agents/reviewer.agent.md"
PACK = ["pack", "--name", "guards", "--out", "plugin", "--host", "claude"]
RECORDED_COMMANDS = ["forbidden", "screened", "npm install"]  # a Stop follows them

_CURSOR = {"conversation_id": "1", "cursor_version": "3", "workspace_roots": ["/home/dev/project"]}
_STOPS = {"copilot": "copilot-pascal/Stop", "gemini": "gemini/AfterAgent"}


def shell_payload(host, command, **fields):
    """All the calls belong to one session."""
    if host == "cursor":
        tool = {"tool_name": "Shell", "tool_input": {"command": command}}
        return {**_CURSOR, "hook_event_name": "preToolUse", **tool, **fields}
    return shell_call(host, command, session_id="1", **fields)


def stop_payload(host):
    if host == "cursor":
        return {**_CURSOR, "hook_event_name": "stop", "status": "completed", "loop_count": 0}
    return payload(_STOPS.get(host, f"{host}/Stop"), session_id="1")


def unpack_recipes(archive_path):
    """The script and the test of each recipe in a release's archive."""
    with tarfile.open(archive_path) as archive:
        texts = {
            Path(member.name).stem: archive.extractfile(member).read().decode()
            for member in archive
            if Path(member.name).match("tool/hookgen/data/templates/recipes/*.py")
        }
    scripts = (name for name in texts if not name.startswith("test_"))
    return {name.replace("_", "-"): (texts[name], texts[f"test_{name}"]) for name in scripts}


def python(*arguments, cwd, packages=(), status=0):
    """Run this Python, with the folders in `packages` ahead of what is installed."""
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, packages))},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return Done(done.returncode, done.stdout, done.stderr)
