#!/usr/bin/env python3
"""Tell the model what the linter finds in each file that it edits.

VS Code starts PostToolUse before the edit is on disk. There, the files are noted before
the edit, and the findings keep the agent going once when the turn ends.
"""

from __future__ import annotations

import os

from hookgen_events import (
    PostToolUseInput,
    PostToolUseOutput,
    PreToolUseInput,
    StopInput,
    StopOutput,
    on_post_tool_use,
    on_pre_tool_use,
    on_stop,
)
from hookgen_runtime import find_program, run, setting

# The file's path is added to the command. A linter that is not installed is skipped.
LINTERS = setting(
    "linters",
    {
        ".py .pyi": "ruff check --no-fix --force-exclude -q --output-format=concise",
        ".js .jsx .mjs .cjs .ts .tsx": "eslint --quiet",
        ".sh .bash": "shellcheck --format=gcc",
    },
)
HAS_FINDINGS = [1]  # any other status is the linter's own trouble, such as no config
LINTS_AT_STOP = ["vscode"]
LONGEST_REPORT = 4000


@on_post_tool_use(tools=["edit"], timeout=60)
def lint_now(event: PostToolUseInput) -> PostToolUseOutput | None:
    paths = [] if event.host in LINTS_AT_STOP else event.tool.paths
    text = report(paths, event.project_dir)
    return PostToolUseOutput(additional_context=text) if text else None


@on_pre_tool_use(tools=["edit"], on_error="ignore")
def remember(event: PreToolUseInput) -> None:
    if event.host in LINTS_AT_STOP:
        with event.state.edit() as state:
            state["to_lint"] = sorted({*state.get("to_lint", []), *event.tool.paths})


@on_stop(timeout=120)
def lint_later(event: StopInput) -> StopOutput | None:
    if event.host not in LINTS_AT_STOP:
        return None
    with event.state.edit() as state:
        paths = state.pop("to_lint", [])
    text = "" if event.stop_hook_active else report(paths, event.project_dir)
    return StopOutput.block(text) if text else None


def report(paths: list[str], root: str) -> str:
    root, found = os.path.realpath(root), ""
    for path in map(os.path.realpath, filter(os.path.isfile, paths)):
        for suffixes, command in LINTERS.items():
            is_its_kind = os.path.splitext(path)[1].lower() in suffixes.split()
            if is_its_kind and path.startswith(os.path.join(root, "")):
                found += findings(command, os.path.relpath(path, root), root)
    return found and f"The linter reports:\n{found[:LONGEST_REPORT]}"


def findings(command: str, file: str, root: str) -> str:
    import subprocess

    name, *options = command.split()
    program = find_program(name, root)
    # Windows runs a batch file through cmd, which would take these signs for code.
    is_batch_file = (program or "").lower().endswith((".bat", ".cmd"))
    if not program or (is_batch_file and set(file) & set("&^%!")):
        print(f"{name} is not installed or can't take {file}, so it was not linted.")
        return ""
    words = [program, *options, os.path.join(".", file)]
    done = subprocess.run(words, cwd=root, stdout=subprocess.PIPE, check=False)
    text = done.stdout.decode(errors="replace")
    return text if done.returncode in HAS_FINDINGS else ""


if __name__ == "__main__":
    run(lint_now, remember, lint_later)
