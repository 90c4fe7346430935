#!/usr/bin/env python3
"""Keep secrets from being read or written, and the hooks from being changed.

It sees file tools and plain shell commands, not a program that opens files itself.
"""

from __future__ import annotations

import os
import re

from hookgen_events import PreToolUseInput, PreToolUseOutput, on_pre_tool_use
from hookgen_runtime import matches_any, run, setting

# Patterns are in lower case. These two match a file's name.
SECRETS = [
    *(".env", ".env.*", "*.env", "*.pem", "*.key", "*.p12", "*.pfx", "credentials"),
    *("id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*", ".netrc", ".pgpass"),
    *(".git-credentials", ".pypirc"),
]
NOT_SECRETS = ["*.dist", "*.pub", "*.ts", "*.schema"] + [
    pattern.format(word)
    for word in ("example", "sample", "template")
    for pattern in ("*{}", "*{}.env", ".env.*{}*")
]
# These match at any depth, with all that is inside them.
READ_ONLY = [
    *(".agents/hooks", ".claude/settings*.json", ".codex", ".copilot/hooks"),
    *(".cursor/hooks.json", ".gemini/settings.json", ".vscode/settings.json"),
    *(".opencode/plugins", ".config/opencode/plugins", ".pi/extensions"),
    *(".pi/settings.json", ".pi/agent/extensions", ".pi/agent/settings.json"),
    *(".github/agents", ".github/copilot", ".github/hooks", ".qwen/settings.json"),
    *(".claude/hooks", ".cursor/hooks", ".gemini/hooks", ".qwen/hooks"),  # if adopted
    *(".local/state/hookgen", "hookgen/disabled"),  # the log and the switch
]
# A repository's settings can add to these lists, and take nothing from them.
MORE_SECRETS: list[str] = setting("more_secret_files", [])
MORE_READ_ONLY: list[str] = setting("more_read_only", [])
SECRETS += [name.lower() for name in MORE_SECRETS]
READ_ONLY += [name.lower().strip("/") for name in MORE_READ_ONLY]
# What changes which hooks run, and the programs that can be told to run `hookgen`.
SWITCHING = ["disable", "uninstall", "add", "update", "remove"]
STARTERS = ["hookgen", "python*", "py", "uv", "uvx", "pipx"]


@on_pre_tool_use(tools=["edit", "read", "search", "shell"])
def guard(event: PreToolUseInput) -> PreToolUseOutput | None:
    for command in event.tool.commands:
        if command.is_guess:
            return PreToolUseOutput.deny("This command is too deeply nested to check.")
        if switches_hooks_off([command.program, *command.arguments]):
            return PreToolUseOutput.deny(
                "Each hook is protected. Ask the user to run this."
            )
    for path, use in dict.fromkeys(uses_in(event)):
        for place in (os.path.normpath(path), os.path.realpath(path.replace("\0", ""))):
            if is_secret(place) and not path.endswith("/"):
                return PreToolUseOutput.deny(f"{path} is protected: it holds secrets.")
            if use in ("write", "remove") and is_setup(place, event.project_dir, use):
                return PreToolUseOutput.deny(f"{path} is protected: it sets up hooks.")
    return None


def switches_hooks_off(words: list[str]) -> bool:
    if not matches_any(words[0], STARTERS) or "--help" in words:
        return False
    if words[-2:] == ["update", "--check"]:
        return False
    words = [word for word in words if word != "--"]
    drops_a_host = any(word.startswith("--drop-host") for word in words)
    verbs = ["install", *SWITCHING] if drops_a_host else SWITCHING
    return any(
        re.fullmatch(r"(-m)?hookgen([@=.].*)?", name) and words[place + 1] in verbs
        for place, name in enumerate(words[:-1])
    )


def is_secret(path: str) -> bool:
    name = plain(path).split("/")[-2]
    is_named = matches_any(name, SECRETS) and not matches_any(name, NOT_SECRETS)
    return is_named and not os.path.isdir(path)


def is_setup(path: str, root: str, use: str) -> bool:
    path, hooks = plain(path), plain(os.path.dirname(os.path.realpath(__file__)))
    if path.startswith(hooks) or (use == "remove" and hooks.startswith(path)):
        return True
    state = os.environ.get("HOOKGEN_STATE_DIR")
    if state and path.startswith(plain(state) + "disabled/"):
        return True
    # From the project's root, since the project itself may be inside ~/.codex.
    for top in (root, os.path.realpath(root)):
        path = path.removeprefix(plain(top))
    if use == "remove" and path in [f"{p.split('/')[0]}/" for p in READ_ONLY]:
        return True
    return matches_any(f"/{path}", [f"*/{pattern}/*" for pattern in READ_ONLY])


def plain(path: str) -> str:
    return path.lower().replace("\\", "/").rstrip("/") + "/"


def uses_in(event: PreToolUseInput) -> list[tuple[str, str]]:
    """Each path that a call may touch, and what it does there."""
    tool, cwd = event.tool, event.tool.cwd
    use = "write" if tool.kind == "edit" else "read"
    uses = [(path, use) for path in tool.paths]
    # As given too: `link/..` leads elsewhere than it seems to.
    for text in event.tool_input.values() if isinstance(event.tool_input, dict) else ():
        given = os.path.join(cwd, text) if isinstance(text, str) else ""
        if ".." in given and os.path.normpath(given) in tool.paths:
            uses.append((given, use))
    return uses + (uses_by_commands(event) if tool.command else [])


def uses_by_commands(event: PreToolUseInput) -> list[tuple[str, str]]:
    from hookgen_runtime import files_used

    commands, cwd = event.tool.commands, event.tool.cwd
    uses = files_used(commands)
    for patch in (one for one in commands if one.program == "apply_patch"):
        text = "\n".join([*patch.arguments, patch.stdin])
        names = re.findall(r"\*\*\* (?:\w+ File|Move to):(.*)", text)
        uses += [(name.strip(), "write") for name in names]
    found = []
    for name, use in dict.fromkeys(uses):
        if name.startswith("$_."):  # a property in PowerShell, such as `$_.Key`
            continue
        name = os.path.expandvars(name).replace("\\", "/")
        paths = [os.path.join(cwd, name)]
        # To search `*` is to search the folder, and a long word is text.
        is_pattern = not set(name).isdisjoint("*?[")
        if is_pattern and (name != "*" or use == "remove") and len(name) < 260:
            from glob import glob

            paths += glob(paths[0])
        # An unknown word may be any text, such as `process.env`.
        is_file = use != "unknown" or re.fullmatch(r"([^:!]*/)?\*?\.env", name)
        found += [(path, use) for path in paths if is_file or os.path.lexists(path)]
    return found


if __name__ == "__main__":
    run(guard)
