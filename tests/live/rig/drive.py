#!/usr/bin/env python3
"""Run one prompt in a real host against a scripted model, with no account and no network.

Usage: drive.py HOST PROJECT STEPS [PROMPT]
STEPS is a JSON list of ["shell", COMMAND], ["write", PATH, TEXT], ["read", PATH]
or ["tool", NAME, ARGUMENTS]. Prints {"status", "log", "requests", "tools"} as JSON, where
"requests" is everything the host sent to the model and "tools" is what it offered.
"status" is null if the host was still running after RIG_SECONDS, and was ended.
"""

from __future__ import annotations

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

sys.dont_write_bytecode = True
from model import Call, Model  # noqa: E402

HOSTS = Path(os.environ.get("HOOKGEN_HOSTS", Path.home() / ".cache/hookgen-hosts"))
# With RIG_APPROVE=0 nothing is approved in advance, so that a hook's approval can be seen.
APPROVES = os.environ.get("RIG_APPROVE") != "0"
SECONDS = float(os.environ.get("RIG_SECONDS") or 240)
Launch = tuple[list[str], dict[str, str]]


def native_call(host: str, project: Path, kind: str, first: str, second: Any = None) -> Call:
    """Spell one host-neutral step as a call to that host's own tool."""
    if kind == "tool":
        return first, second
    path = str(project / first)
    calls: dict[str, dict[str, Call]] = {
        "shell": {
            "claude": ("Bash", {"command": first}),
            "copilot": ("bash", {"command": first, "description": "step"}),
            "codex": ("exec_command", {"cmd": first}),
            "gemini": ("run_shell_command", {"command": first}),
            "vscode": (
                "run_in_terminal",
                {"command": first, "explanation": "step", "goal": "step", "mode": "sync"},
            ),
        },
        "write": {
            "claude": ("Write", {"file_path": path, "content": second}),
            "copilot": ("create", {"path": path, "file_text": second}),
            "codex": (
                "apply_patch",
                "\n".join(
                    [
                        "*** Begin Patch",
                        f"*** Add File: {first}",
                        *(f"+{line}" for line in str(second).splitlines()),
                        "*** End Patch",
                    ]
                ),
            ),
            "gemini": ("write_file", {"file_path": path, "content": second}),
            "vscode": ("create_file", {"filePath": path, "content": second}),
        },
        "read": {
            "claude": ("Read", {"file_path": path}),
            "copilot": ("view", {"path": path}),
            "codex": ("exec_command", {"cmd": f"cat {first}"}),
            "gemini": ("read_file", {"file_path": path}),
            "vscode": ("read_file", {"filePath": path, "startLine": 1, "endLine": 200}),
        },
    }
    return calls[kind][host]


def installed(host: str, pattern: str) -> str:
    for path in sorted((HOSTS / host).glob(pattern)):
        return str(path)
    sys.exit(f"{host} is not installed: run {Path(__file__).with_name('install')} {host}")


def claude(url: str, home: Path, project: Path, prompt: str) -> Launch:
    cli = installed("claude", "node_modules/@anthropic-ai/claude-code-linux-*/claude")
    return [cli, "-p", prompt, *(["--allowedTools", "Bash,Write,Edit,Read"] * APPROVES)], {
        "ANTHROPIC_BASE_URL": url,
        "ANTHROPIC_API_KEY": "dummy",
        "CLAUDE_CODE_TMPDIR": str(home),
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        "DISABLE_AUTOUPDATER": "1",
    }


def copilot(url: str, home: Path, project: Path, prompt: str) -> Launch:
    cli = installed("copilot", "node_modules/@github/copilot-linux-*/copilot")
    return [cli, "-p", prompt, *(["--allow-all-tools"] * APPROVES), "--trust-folder"], {
        "COPILOT_OFFLINE": "true",
        "COPILOT_AUTO_UPDATE": "false",
        "COPILOT_MODEL": "mock",
        "COPILOT_PROVIDER_BASE_URL": f"{url}/v1",
        "COPILOT_PROVIDER_API_KEY": "dummy",
    }


def codex(url: str, home: Path, project: Path, prompt: str) -> Launch:
    (home / ".codex").mkdir(exist_ok=True)
    (home / ".codex/config.toml").write_text(
        'model = "gpt-5.5"\nmodel_provider = "mock"\n[features]\nplugins = false\n'
        f'[model_providers.mock]\nname = "mock"\nbase_url = "{url}/v1"\n'
        'env_key = "MOCK_KEY"\nwire_api = "responses"\n'
        f'[projects."{project}"]\ntrust_level = "trusted"\n'
    )
    cli = installed("codex", "node_modules/.bin/codex")
    access = (
        ["-s", "danger-full-access"]
        if APPROVES
        else ["-s", "read-only", "-c", 'approval_policy="on-request"']
    )
    return [cli, "exec", "--dangerously-bypass-hook-trust", *access, prompt], {"MOCK_KEY": "dummy"}


def gemini(url: str, home: Path, project: Path, prompt: str) -> Launch:
    (home / ".gemini").mkdir(exist_ok=True)
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "privacy": {"usageStatisticsEnabled": False},
        # From turn 30 it asks the model whether it is looping, and retries until it gets JSON.
        "model": {"disableLoopDetection": True},
    }
    file = home / ".gemini/settings.json"
    file.write_text(json.dumps(settings | (json.loads(file.read_text()) if file.exists() else {})))
    cli = installed("gemini", "node_modules/.bin/gemini")
    return [cli, "-m", "gemini-2.5-pro", "--approval-mode", "yolo", "-p", prompt], {
        "GEMINI_API_KEY": "dummy",
        "GOOGLE_GEMINI_BASE_URL": url,
        "GEMINI_CLI_TRUST_WORKSPACE": "true",
    }


def vscode(url: str, home: Path, project: Path, prompt: str) -> Launch:
    root = str(Path(installed("vscode", "ready")).parent)
    return [str(Path(__file__).resolve().parent / "vscode/chat"), root, url, prompt], {}


def sdk(url: str, home: Path, project: Path, prompt: str) -> Launch:
    """The project's own app.py, on the Copilot SDK."""
    (cli, *_), env = copilot(url, home, project, prompt)
    return [sys.executable, "app.py", cli, f"{url}/v1", prompt], env


LAUNCHERS = {one.__name__: one for one in (claude, copilot, codex, gemini, vscode, sdk)}


def run_host(command: list[str], project: Path, env: dict[str, str]) -> tuple[int | None, str]:
    """Its exit status, or None if it had to be ended, and all that it printed."""
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        host = subprocess.Popen(
            command,
            cwd=project,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        try:
            status = host.wait(SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(host.pid, signal.SIGKILL)  # Gemini CLI does its work in a child
            status = None
        log.seek(0)
        return status, log.read()


def main(host: str, folder: str, steps: str, prompt: str = "go") -> None:
    # Leave the host nothing to reach but the model.
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        os.execvp(
            "unshare", ["unshare", "-n" if os.geteuid() == 0 else "-rn", sys.executable, *sys.argv]
        )
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    project = Path(folder).resolve()
    model = Model(
        [
            native_call("copilot" if host == "sdk" else host, project, *step)
            for step in json.loads(steps)
        ]
    )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        if seed := os.environ.get("RIG_HOME"):  # files for the fresh HOME to start with
            shutil.copytree(seed, home, dirs_exist_ok=True)
        command, env = LAUNCHERS[host](model.url, Path(home), project, prompt)
        node = Path(shutil.which("node") or "/usr/bin/node").parent
        env |= {"HOME": home, "TMPDIR": home, "PATH": f"/usr/bin:/bin:{node}", "LANG": "C.UTF-8"}
        status, log = run_host(command, project, env)
    report = {"status": status, "log": log, "requests": model.requests, "tools": model.tools}
    json.dump(report, sys.stdout)


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5) or sys.argv[1] not in LAUNCHERS:
        sys.exit(__doc__)
    main(*sys.argv[1:])
