#!/usr/bin/env python3
"""Run the formatter for each file that the agent edits.

VS Code starts PostToolUse before the edit is on disk and does not wait for it. There,
the files are noted before the edit, and formatted when the turn ends.
"""

from __future__ import annotations

import os

from hookgen_events import (
    PostToolUseInput,
    PreToolUseInput,
    StopInput,
    on_post_tool_use,
    on_pre_tool_use,
    on_stop,
)
from hookgen_runtime import Input, find_program, run, setting

# The file's path is added to the command. A formatter that is not installed is skipped.
FORMATTERS = setting(
    "formatters",
    {
        ".py .pyi": "ruff format --force-exclude --quiet",
        ".js .jsx .mjs .cjs .ts .tsx .css .json": "prettier --write",
        ".go": "gofmt -w",
        ".rs": "rustfmt",
    },
)
FORMATS_AT_STOP = ["vscode"]


@on_post_tool_use(tools=["edit"], timeout=60)
def format_now(event: PostToolUseInput) -> None:
    if event.host not in FORMATS_AT_STOP:
        format_files(event.tool.paths, event)


@on_pre_tool_use(tools=["edit"], on_error="ignore")
def remember(event: PreToolUseInput) -> None:
    if event.host in FORMATS_AT_STOP:
        with event.state.edit() as state:
            edited = state.setdefault("to_format", {})
            for path in event.tool.paths:
                edited.setdefault(path, changed_at(path))


@on_stop(timeout=120)
def format_later(event: StopInput) -> None:
    if event.host in FORMATS_AT_STOP:
        with event.state.edit() as state:
            edited = state.pop("to_format", {})
        # An edit that was denied changed nothing, so that file is left alone.
        paths = [path for path, before in edited.items() if changed_at(path) != before]
        format_files(paths, event)


def changed_at(path: str) -> int | None:
    return os.stat(path).st_mtime_ns if os.path.exists(path) else None


def format_files(paths: list[str], event: Input) -> None:
    if event.rehearsal in ("try", "check"):
        return
    root = os.path.realpath(event.project_dir)
    for path in map(os.path.realpath, filter(os.path.isfile, paths)):
        for suffixes, command in FORMATTERS.items():
            is_its_kind = os.path.splitext(path)[1].lower() in suffixes.split()
            if is_its_kind and path.startswith(os.path.join(root, "")):
                format_file(command, os.path.relpath(path, root), root)


def format_file(command: str, file: str, root: str) -> None:
    name, *options = command.split()
    program = find_program(name, root)
    # Windows runs a batch file through cmd, which would take these signs for code.
    is_batch_file = (program or "").lower().endswith((".bat", ".cmd"))
    if not program or (is_batch_file and set(file) & set("&^%!")):
        print(f"{name} is not installed or can't take {file}, so it was not formatted.")
        return
    import subprocess

    subprocess.run([program, *options, os.path.join(".", file)], cwd=root, check=False)


if __name__ == "__main__":
    run(format_now, remember, format_later)
