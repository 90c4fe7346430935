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
from itertools import takewhile
from pathlib import Path
from typing import Any

sys.dont_write_bytecode = True
from git_server import serve_repository  # noqa: E402
from model import Call, Model  # noqa: E402

HOSTS = Path(os.environ.get("HOOKGEN_HOSTS", Path.home() / ".cache/hookgen-hosts"))
# With RIG_APPROVE=0 nothing is approved in advance, so that a hook's approval can be seen.
APPROVES = os.environ.get("RIG_APPROVE") != "0"
SECONDS = float(os.environ.get("RIG_SECONDS") or 240)
# A JSON list of further arguments, for OpenCode, Kilo, pi and Qwen Code.
ARGUMENTS = json.loads(os.environ.get("RIG_ARGUMENTS") or "[]")
# For plugins and managed policy: "before", "repository" and "etc". See `prepare`.
SETUP = json.loads(os.environ.get("RIG_SETUP") or "{}")
# A JSON list of arguments that end any host's command, such as those that resume a session.
LAST_ARGUMENTS = json.loads(os.environ.get("RIG_LAST_ARGUMENTS") or "[]")
# A JSON object of variables for the host. Each value is a folder in the fresh HOME.
FOLDER_VARIABLES = json.loads(os.environ.get("RIG_FOLDER_VARIABLES") or "{}")
# With RIG_KEEP_HOME, the fresh HOME is copied to that folder after the run, without these.
NOT_KEPT = shutil.ignore_patterns(".cache", "node-compile-cache", "*.sock", "cc-socks*", "arg0")
Launch = tuple[list[str], dict[str, str]]


def native_call(host: str, project: Path, kind: str, first: str, second: Any = None) -> Call:
    """Spell one host-neutral step as a call to that host's own tool."""
    if kind == "tool":
        return first, second
    if host == "codex_code":  # the model writes a script that calls the tool
        name, arguments = native_call("codex", project, kind, first, second)
        return "exec", f"text(await tools.{name}({json.dumps(arguments)}))"
    path = str(project / first)
    calls: dict[str, dict[str, Call]] = {
        "shell": {
            "opencode": ("bash", {"command": first, "description": "step"}),
            "opencode2": ("shell", {"command": first}),
            "pi": ("bash", {"command": first}),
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
            "opencode": ("write", {"filePath": path, "content": second}),
            "opencode2": ("write", {"path": path, "content": second}),
            "pi": ("write", {"path": first, "content": second}),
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
            "opencode": ("read", {"filePath": path}),
            "opencode2": ("read", {"path": path}),
            "pi": ("read", {"path": first}),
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
    # Trust in a subfolder does not reach the config at the repository's root.
    root = next((one for one in (project, *project.parents) if (one / ".git").exists()), project)
    (home / ".codex").mkdir(exist_ok=True)
    (home / ".codex/config.toml").write_text(
        'model = "gpt-5.5"\nmodel_provider = "mock"\n[features]\nplugins = false\n'
        f'[model_providers.mock]\nname = "mock"\nbase_url = "{url}/v1"\n'
        'env_key = "MOCK_KEY"\nwire_api = "responses"\n'
        f'[projects."{root}"]\ntrust_level = "trusted"\n'
    )
    cli = installed("codex", "node_modules/.bin/codex")
    access = (
        ["-s", "danger-full-access"]
        if APPROVES
        else ["-s", "read-only", "-c", 'approval_policy="on-request"']
    )
    return [cli, "exec", "--dangerously-bypass-hook-trust", *access, prompt], {"MOCK_KEY": "dummy"}


def codex_code(url: str, home: Path, project: Path, prompt: str) -> Launch:
    """Codex with a model that calls tools only from scripts, as most of its models do."""
    command, env = codex(url, home, project, prompt)
    return [*command, "-m", "gpt-6.3-astra"], env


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


def qwen(url: str, home: Path, project: Path, prompt: str) -> Launch:
    settings = {
        "security": {"auth": {"selectedType": "openai"}},
        "privacy": {"usageStatisticsEnabled": False},
        "general": {"enableAutoUpdate": False},
        "memory": {"enableManagedAutoMemory": False},
        # Run commands in a pseudo-terminal, as an interactive session does. With the pipes that
        # -p uses by default, Qwen Code can lose a quick command's output on a busy machine.
        "tools": {"shell": {"enableInteractiveShell": True}},
    }
    file = home / ".qwen/settings.json"
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(settings | (json.loads(file.read_text()) if file.exists() else {})))
    cli = [installed("node", "bin/node"), installed("qwen", "node_modules/.bin/qwen")]
    return [*cli, "--approval-mode", "yolo" if APPROVES else "default", *ARGUMENTS, "-p", prompt], {
        "OPENAI_API_KEY": "dummy",
        "OPENAI_BASE_URL": f"{url}/v1",
        "OPENAI_MODEL": "mock",
    }


def _opencode_setup(url: str, home: Path, name: str = "opencode") -> dict[str, str]:
    """What both major versions need, and Kilo under its own name."""
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": f"{url}/v1", "apiKey": "dummy"},
        "models": {"mock": {}, "gpt-5": {}},  # the second gets apply_patch for its edits
    }
    file = home / f".config/{name}/{name}.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(
        json.dumps({"provider": {"mock": provider}, "model": "mock/mock", "share": "disabled"})
    )
    switches = ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS")
    switched_off = {f"{name.upper()}_DISABLE_{one}": "1" for one in switches}
    # It tries to install a package beside each folder of plugins.
    return {"npm_config_offline": "true", **switched_off}


def opencode(url: str, home: Path, project: Path, prompt: str) -> Launch:
    cli = installed("opencode", "node_modules/opencode-linux-*/bin/opencode")
    return [cli, "run", *ARGUMENTS, prompt], _opencode_setup(url, home)


def opencode_server(url: str, home: Path, project: Path, prompt: str) -> Launch:
    """OpenCode 1 as it runs behind a terminal: it outlives the turn, until `over` is made."""
    (cli, *_), env = opencode(url, home, project, prompt)
    script = """
        "$0" serve --port 4096 >"$HOME/served" & server=$!
        until grep -qs listening "$HOME/served"; do sleep 0.2; done
        "$0" run --attach http://127.0.0.1:4096 "$1"
        until [ -e over ]; do sleep 0.2; done
        kill $server
    """
    return ["sh", "-c", script, cli, prompt], env


def opencode2(url: str, home: Path, project: Path, prompt: str) -> Launch:
    cli = installed("opencode2", "node_modules/@opencode/cli-linux-*/bin/opencode")
    # Without --standalone it leaves a service running.
    options = ["--standalone", *(["--auto"] * APPROVES), *ARGUMENTS]
    return [cli, "run", *options, prompt], _opencode_setup(url, home)


def kilo(url: str, home: Path, project: Path, prompt: str) -> Launch:
    cli = installed("kilo", "node_modules/@kilocode/cli-linux-*/bin/kilo")
    options = [*(["--auto"] * APPROVES), *ARGUMENTS]
    env = _opencode_setup(url, home, "kilo") | {"KILO_NO_DAEMON": "1"}
    return [cli, "run", *options, prompt], env


def pi(url: str, home: Path, project: Path, prompt: str) -> Launch:
    provider = {
        "baseUrl": f"{url}/v1",
        "api": "openai-completions",
        "apiKey": "dummy",
        "models": [{"id": "mock"}],
    }
    file = home / ".pi/agent/models.json"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps({"providers": {"mock": provider}}))
    cli = [installed("node", "bin/node"), installed("pi", "node_modules/.bin/pi")]
    options = ["--approve", "--provider", "mock", "--model", "mock", *ARGUMENTS]
    return [*cli, *options, "-p", prompt], {"PI_OFFLINE": "1"}


def vscode(url: str, home: Path, project: Path, prompt: str) -> Launch:
    root = str(Path(installed("vscode", "ready")).parent)
    return [str(Path(__file__).resolve().parent / "vscode/chat"), root, url, prompt], {}


def sdk(url: str, home: Path, project: Path, prompt: str) -> Launch:
    """The project's own app.py, on the Copilot SDK."""
    (cli, *_), env = copilot(url, home, project, prompt)
    return [sys.executable, "app.py", cli, f"{url}/v1", prompt], env


def claude_sdk(url: str, home: Path, project: Path, prompt: str) -> Launch:
    """The project's own app.py, on the Claude Agent SDK."""
    (cli, *_), env = claude(url, home, project, prompt)
    return [installed("claude_sdk", "bin/python"), "app.py", cli, prompt], env


LAUNCHERS = {one.__name__: one for one in (claude, copilot, codex, codex_code, gemini, vscode, sdk)}
LAUNCHERS |= {
    one.__name__: one for one in (opencode, opencode_server, opencode2, kilo, pi, qwen, claude_sdk)
}
SAME_TOOLS_AS = {"sdk": "copilot", "claude_sdk": "claude", "qwen": "gemini", "kilo": "opencode"}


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


def prepare(host: str, command: list[str], project: Path, env: dict[str, str]) -> list[str]:
    """Do what SETUP asks for, and give the command that then starts the session.

    "repository" is served over HTTP. "before" lists commands, in which the host's name stands for
    its program. "etc" is a folder that the session alone sees over /etc. "login_shell" is the
    user's shell, which Codex looks up in /etc/passwd.
    """
    if shell := SETUP.pop("login_shell", None):
        passwd = Path(env["HOME"], "passwd")
        passwd.write_text(f"user:x:{os.getuid()}:{os.getgid()}::{env['HOME']}:{shell}\n")
        env["SHELL"] = shell
        private = ["unshare", "--mount", "--propagation", "private"]
        mount = 'mount --bind "$0" /etc/passwd && exec "$@"'
        return [*private, "sh", "-c", mount, str(passwd), *command]
    if "repository" in SETUP:
        serve_repository(Path(SETUP["repository"]))
    if host == "codex" and SETUP:  # here Codex's trust is part of what is tested
        config = Path(env["HOME"], ".codex/config.toml")
        config.write_text(config.read_text().replace("plugins = false", "plugins = true"))
        command = [word for word in command if word != "--dangerously-bypass-hook-trust"]
    program = list(takewhile(os.path.isabs, command))  # one path, or Node's and a script's
    for words in SETUP.get("before", []):
        step = [part for word in words for part in (program if word == host else [word])]
        status, log = run_host(step, project, env)
        if status != 0:
            sys.exit(f"{words} failed: {log}")
    if "etc" not in SETUP:
        return command
    # A read-only overlay in a mount namespace of its own, so the real /etc is never written.
    mount = 'cd "$0" && mount -t overlay overlay -o ro,lowerdir=.:/etc /etc && cd "$OLDPWD"'
    private = ["unshare", "--mount", "--propagation", "private"]
    return [*private, "sh", "-c", f'{mount} && exec "$@"', SETUP["etc"], *command]


def moved_folders(host: str, home: Path) -> dict[str, str]:
    """FOLDER_VARIABLES as paths. The host's settings are copied to where it will then look."""
    for inner in FOLDER_VARIABLES.values():
        settings = home / f".{host}"
        moved = home / inner / (settings.name if host == "gemini" else "")
        moved.mkdir(parents=True, exist_ok=True)
        if settings.is_dir():
            shutil.copytree(settings, moved, dirs_exist_ok=True)
    return {name: str(home / inner) for name, inner in FOLDER_VARIABLES.items()}


def main(host: str, folder: str, steps: str, prompt: str = "go") -> None:
    # Leave the host nothing to reach but the model.
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        os.execvp(
            "unshare", ["unshare", "-n" if os.geteuid() == 0 else "-rn", sys.executable, *sys.argv]
        )
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    project = Path(folder).resolve()
    model = Model(
        [native_call(SAME_TOOLS_AS.get(host, host), project, *step) for step in json.loads(steps)]
    )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        if seed := os.environ.get("RIG_HOME"):  # files for the fresh HOME to start with
            shutil.copytree(seed, home, dirs_exist_ok=True)
        command, env = LAUNCHERS[host](model.url, Path(home), project, prompt)
        node = Path(shutil.which("node") or "/usr/bin/node").parent
        env |= {"HOME": home, "TMPDIR": home, "PATH": f"/usr/bin:/bin:{node}", "LANG": "C.UTF-8"}
        env |= moved_folders(host, Path(home))
        if host == "codex" and LAST_ARGUMENTS:  # there they are a subcommand, before the prompt
            command[-1:-1] = LAST_ARGUMENTS
        else:
            command += LAST_ARGUMENTS
        if host == "copilot" and "--continue" in command:  # it refuses the two together
            command.remove("--trust-folder")
        command = prepare(host, command, project, env)
        status, log = run_host(command, project, env)
        if kept := os.environ.get("RIG_KEEP_HOME"):
            shutil.copytree(home, kept, symlinks=True, dirs_exist_ok=True, ignore=NOT_KEPT)
    report = {"status": status, "log": log, "requests": model.requests, "tools": model.tools}
    json.dump(report, sys.stdout)


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5) or sys.argv[1] not in LAUNCHERS:
        sys.exit(__doc__)
    main(*sys.argv[1:])
