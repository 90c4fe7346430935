#!/usr/bin/env python3
"""Keep secrets from being read or written, and the hooks from being changed.

It sees file tools and plain shell commands, not a program that opens files itself.
"""

from __future__ import annotations

import os
import re
import shlex
from fnmatch import fnmatch

from hookgen_events import PreToolUseInput, PreToolUseOutput, on_pre_tool_use
from hookgen_runtime import run

# Patterns are in lower case, and match the end of a path.
SECRETS = [".env", ".env.*", "*.env", "*.pem", "*.key", "*.p12", "id_rsa", "id_ed25519"]
NOT_SECRETS = ["*.example", "*.sample", "*.template"]
READ_ONLY = [
    ".github/hooks",
    ".github/agents",
    ".github/copilot",
    ".claude/settings*.json",
]
READ_ONLY += [".codex", ".gemini/settings.json", ".cursor/hooks.json", ".copilot/hooks"]
READ_ONLY += [".vscode/settings.json", ".agents/hooks"]
CHANGES_FILES = {"tee", "cp", "ln", "touch", "truncate", "chmod", "dd", "apply_patch"}
REMOVES_FILES = {"rm", "mv", "rmdir", "unlink", "shred"}
ONLY_NAMES_FILES = {"echo", "printf", "ls", "test", "stat"}

HOOKS = os.path.dirname(os.path.realpath(__file__))


@on_pre_tool_use(tools=["edit", "read", "search", "shell"])
def guard(event: PreToolUseInput) -> PreToolUseOutput | None:
    use = "write" if event.tool.kind == "edit" else "read"
    uses = [(path, use) for path in event.tool.paths]
    uses += uses_in(event.tool.command, event.cwd)
    arguments = event.tool_input if isinstance(event.tool_input, dict) else {}
    # As given too: `link/..` leads elsewhere than it seems to.
    given = (
        text for text in arguments.values() if isinstance(text, str) and "/../" in text
    )
    uses += [(os.path.join(event.cwd, text), use) for text in given if "\n" not in text]
    for path, use in uses:
        for place in (os.path.normpath(path), os.path.realpath(path.replace("\0", ""))):
            if is_secret(place):
                return PreToolUseOutput.deny(f"{path} is protected: it holds secrets.")
            if use != "read" and is_read_only(place, with_contents=use == "remove"):
                return PreToolUseOutput.deny(
                    f"{path} is protected: it sets up the hooks."
                )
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


def uses_in(line: str, cwd: str) -> list[tuple[str, str]]:
    """Each word of a command that may be a path, and what is done to it."""
    lexer = shlex.shlex(line, posix=True, punctuation_chars=";&|()<>\n")
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\r", True, ""
    try:
        tokens = list(lexer)
    except ValueError:  # an unclosed quote, as in a here-document
        return uses_in(re.sub(r"""['"\\]""", "", line), cwd)
    patched = re.findall(r"\*\*\* (?:\w+ File|Move to): *(.+)", line)
    uses = [(os.path.join(cwd, name.strip()), "write") for name in patched]
    words: list[str] = []
    for before, token in zip(["", *tokens], tokens):
        path = os.path.join(cwd, os.path.expanduser(re.sub(r"^[\w-]+=", "", token)))
        if token and not token.strip(";&|()<>\n"):
            words = words if "<" in token or ">" in token else []
        elif before and not before.strip("&|<>") and before.strip("&|"):
            uses.append((path, "write" if ">" in before else "read"))
        elif words[-1:] in (["-c"], ["-lc"], ["eval"]):
            uses += uses_in(token, cwd)
        elif words == ["cd"]:
            cwd = path
        elif words or not re.fullmatch(r"sudo|env|then|do|\w+=.*", token):
            if words and words[0] not in ONLY_NAMES_FILES and " " not in token:
                uses.append((path, use_by(words)))
            words.append(token if words else os.path.basename(token))
    return uses


def use_by(words: list[str]) -> str:
    if REMOVES_FILES.intersection(words[:2]):
        return "remove"
    is_in_place = words[0] in ("sed", "perl") and any(
        re.match(r"-\w*i|--in", w) for w in words
    )
    return "write" if is_in_place or words[0] in CHANGES_FILES else "read"


if __name__ == "__main__":
    run(guard)
