"""The captured payloads. This module also runs on Python 3.9, without the tool."""

import json
from pathlib import Path

PAYLOADS = Path(__file__).parents[1] / "fixtures" / "payloads"
HOST_OF = {
    "vscode": "vscode",
    "copilot-camel": "copilot",
    "copilot-pascal": "copilot",
    "claude": "claude",
    "codex": "codex",
    "gemini": "gemini",
    "qwen": "qwen",
    "opencode": "opencode",
    "pi": "pi",
    "kilo": "kilo",
}
RENAMED = {
    "agentStop": "Stop",
    "userPromptSubmitted": "UserPromptSubmit",
    "BeforeTool": "PreToolUse",
    "AfterTool": "PostToolUse",
    "BeforeAgent": "UserPromptSubmit",
    "AfterAgent": "Stop",
    "PreCompress": "PreCompact",
    "TodoCreated": "TaskCreated",
    "TodoCompleted": "TaskCompleted",
}
CAPTURES = [path for folder in HOST_OF for path in sorted((PAYLOADS / folder).glob("*.json"))]
REPORTED = json.loads((PAYLOADS / "reported/index.json").read_bytes())
SHELL_CALLS = {
    "vscode": "vscode/PreToolUse.run_in_terminal",
    "copilot": "copilot-pascal/PreToolUse.Bash",
    "claude": "claude/PreToolUse.Bash",
    "codex": "codex/PreToolUse.Bash",
    "gemini": "gemini/BeforeTool.run_shell_command",
    "qwen": "qwen/PreToolUse.run_shell_command",
}


def event_of(path):
    """From the file's name, so that it does not depend on the code under test."""
    name = path.name.partition(".")[0]
    return RENAMED.get(name, name[0].upper() + name[1:])


def label(path):
    return f"{path.parent.name}/{path.stem}"


def payload(name, **changes):
    return {**json.loads((PAYLOADS / f"{name}.json").read_bytes()), **changes}


def shell_call(host, command="ls", **changes):
    call = payload(SHELL_CALLS[host])
    return {**call, "tool_input": {**call["tool_input"], "command": command}, **changes}
