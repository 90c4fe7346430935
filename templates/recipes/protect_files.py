#!/usr/bin/env python3
"""Keep secrets from being read or written, and the hooks from being changed.

It sees file tools and plain shell commands, not a program that opens files itself.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatch

from hookgen_events import PreToolUseInput, PreToolUseOutput, on_pre_tool_use
from hookgen_runtime import ShellCommand, run, shell_commands

# Patterns are in lower case, and match the end of a path.
SECRETS = [".env", ".env.*", "*.env", "*.pem", "*.key", "*.p12", "id_rsa", "id_ed25519"]
NOT_SECRETS = ["*.example", "*.sample", "*.template"]
READ_ONLY = [
    ".agents/hooks",
    ".claude/settings*.json",
    ".codex",
    ".copilot/hooks",
    ".cursor/hooks.json",
    ".gemini/settings.json",
    ".github/agents",
    ".github/copilot",
    ".github/hooks",
    ".vscode/settings.json",
]
CHANGES_FILES = {"tee", "touch", "truncate", "chmod", "dd"}
COPIES_FILES = {"cp", "mv", "ln", "install", "rsync"}
REMOVES_FILES = {"rm", "mv", "rmdir", "unlink", "shred"}
ONLY_NAMES_FILES = {"echo", "printf", "ls", "test", "stat", "sudo"}
TAKES_A_PATTERN_FIRST = {"grep", "egrep", "rg", "jq", "yq", "sed", "awk"}

HOOKS = os.path.dirname(os.path.realpath(__file__))


@on_pre_tool_use(tools=["edit", "read", "search", "shell"])
def guard(event: PreToolUseInput) -> PreToolUseOutput | None:
    for path, use in dict.fromkeys(uses_in(event)):
        for place in (os.path.normpath(path), os.path.realpath(path.replace("\0", ""))):
            if is_secret(place):
                return PreToolUseOutput.deny(f"{path} is protected: it holds secrets.")
            if use != "read" and is_read_only(place, with_contents=use == "remove"):
                return PreToolUseOutput.deny(f"{path} is protected: it sets up hooks.")
    return None


def is_secret(path: str) -> bool:
    name = re.split(r"[/\\]", path.lower())[-1]
    is_named = any(fnmatch(name, pattern) for pattern in SECRETS)
    is_exempt = any(fnmatch(name, pattern) for pattern in NOT_SECRETS)
    return is_named and not is_exempt and not os.path.isdir(path)


def is_read_only(path: str, with_contents: bool) -> bool:
    path, hooks = (f"{p}/".replace("\\", "/").lower() for p in (path, HOOKS))
    if path.startswith(hooks) or (with_contents and hooks.startswith(path)):
        return True
    holders = [pattern.partition("/")[0] for pattern in READ_ONLY if with_contents]
    is_inside = any(fnmatch(path, f"*/{pattern}/*") for pattern in READ_ONLY)
    return is_inside or any(path.endswith(f"/{folder}/") for folder in holders)


def uses_in(event: PreToolUseInput) -> Iterator[tuple[str, str]]:
    """Each path that a call may touch, and whether to read, write or remove it."""
    tool, cwd = event.tool, event.tool.cwd
    use = "write" if tool.kind == "edit" else "read"
    yield from ((path, use) for path in tool.paths)
    # As given too: `link/..` leads elsewhere than it seems to.
    for text in event.tool_input.values() if isinstance(event.tool_input, dict) else ():
        if tool.paths and isinstance(text, str) and re.fullmatch(r".*/\.\./.*", text):
            yield os.path.join(cwd, text), use
    for name in re.findall(r"\*\*\* (?:\w+ File|Move to): *(.+)", tool.command):
        yield os.path.join(cwd, name.strip()), "write"
    for command in shell_commands(tool.command):
        for name, use in uses_by(command, cwd):
            yield os.path.join(cwd, os.path.expanduser(name)), use
        if command.program == "cd" and command.arguments:
            cwd = os.path.join(cwd, os.path.expanduser(command.arguments[-1]))


def uses_by(command: ShellCommand, cwd: str) -> Iterator[tuple[str, str]]:
    yield from ((name, "read") for name in command.reads)
    yield from ((name, "write") for name in command.writes)
    program, words = command.program, command.arguments
    if program == "git" and words[:1] in (["rm"], ["mv"]):
        program, *words = words
    names = [re.sub(r"^[\w-]+=", "", w) for w in words if w[:1] != "-" or "=" in w]
    if program in COPIES_FILES and names[1:]:
        target = names.pop()
        yield target, "write"
        yield from ((f"{target}/{os.path.basename(name)}", "write") for name in names)
    is_in_place = program in ("sed", "perl") and any(
        re.match(r"-\w*i|--in", word) for word in words
    )
    use = "write" if is_in_place or program in CHANGES_FILES else "read"
    use = "remove" if program in REMOVES_FILES else use
    for position, name in enumerate([] if program in ONLY_NAMES_FILES else names):
        is_pattern = position == 0 and program in TAKES_A_PATTERN_FIRST
        may_be_text = is_pattern or (" " in name and use == "read")
        if not may_be_text or os.path.lexists(os.path.join(cwd, name)):
            yield name, use


if __name__ == "__main__":
    run(guard)
