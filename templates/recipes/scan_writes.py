#!/usr/bin/env python3
"""Deny a write whose text holds a secret that the file doesn't hold yet.

It sees the file tools, and text that a command spells out and writes to a file.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from fnmatch import fnmatch

from hookgen_events import PreToolUseInput, PreToolUseOutput, on_pre_tool_use
from hookgen_runtime import Tool, files_used, find_secrets, run, setting

# Files that may hold secrets, from the project's root, such as "tests/fixtures/*".
EXEMPT: list[str] = setting("files_with_secrets", [])
MASK = "[REDACTED]"  # what the model sees of a secret under redact-secrets
LONGEST_SCANNED_WHOLE = 500_000  # characters of an edited file
WRITES_ITS_TEXT = [
    *("echo", "printf", "cat", "tee", "sed", "perl", "awk", "jq", "yq", "write-output"),
    *("set-content", "add-content", "out-file", "new-item", "tee-object"),
    *("sponge", "dd"),
]


@on_pre_tool_use(tools=["edit", "shell"])
def guard(event: PreToolUseInput) -> PreToolUseOutput | None:
    if any(command.is_guess for command in event.tool.commands):
        return PreToolUseOutput.deny("This command is too deeply nested to check.")
    for path, text in writes_of(event.tool):
        name = path.removeprefix(os.path.join(event.project_dir, ""))
        if any(fnmatch(name, pattern) for pattern in EXEMPT):
            continue
        found = find_secrets(text)
        held = text_of(path) if found or MASK in text else ""
        if text.count(MASK) > held.count(MASK) and loses_a_secret(held, text):
            return PreToolUseOutput.deny(
                f"{name} holds a secret, which {MASK} would replace. "
                "Edit only the lines that must change."
            )
        for secret in found:
            if text[secret.start : secret.end] not in held:
                return PreToolUseOutput.deny(
                    f"Line {secret.line} of the text for {name} holds a {secret.kind}. "
                    "Read it from the environment, or write a placeholder."
                )
    return None


def loses_a_secret(held: str, text: str) -> bool:
    return any(held[one.start : one.end] not in text for one in find_secrets(held))


def writes_of(tool: Tool) -> Iterator[tuple[str, str]]:
    for edit in tool.edits:
        # Only its place in the file may show that a new value is a password.
        held = text_of(edit.path) if edit.old_text else ""
        if 0 < len(held) < LONGEST_SCANNED_WHOLE and edit.old_text in held:
            yield edit.path, held.replace(edit.old_text, edit.new_text)
        else:
            yield edit.path, edit.new_text
    for command in tool.commands:
        source = command.piped_from
        piped = source.arguments if source and source.program in WRITES_ITS_TEXT else []
        text = "\n".join([*command.arguments, command.stdin, *piped])
        action = command.subcommand("-C -c").program
        is_git_apply = command.program == "git" and action == "apply"
        if is_git_apply or command.program in ("apply_patch", "patch"):
            yield "the patch", "\n".join(x for x in text.split("\n") if x[:1] == "+")
        elif not command.program:  # as in `{ echo a; } > file`
            text = tool.command
        elif command.program not in WRITES_ITS_TEXT:
            continue
        for name, use in files_used([command]):
            if use == "write" and not name.lower().startswith(("/dev/", "$null")):
                yield os.path.normpath(os.path.join(tool.cwd, name)), text


def text_of(path: str) -> str:
    if not os.path.isfile(path):
        return ""
    with open(path, encoding="utf-8", errors="replace") as file:
        return file.read()


if __name__ == "__main__":
    run(guard)
