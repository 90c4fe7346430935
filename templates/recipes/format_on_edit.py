#!/usr/bin/env python3
"""Run the formatter for each file that the agent edits.

VS Code starts PostToolUse before the edit is on disk and does not wait for it. There,
the files are noted before the edit, and formatted when the turn ends.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys

from hookgen_events import (
    PostToolUseInput,
    PreToolUseInput,
    StopInput,
    on_post_tool_use,
    on_pre_tool_use,
    on_stop,
)
from hookgen_runtime import run

# The file's path is added to the command. A formatter that is not installed is skipped.
FORMATTERS = {
    ".py": ["ruff", "format", "--quiet"],
    ".js .jsx .ts .tsx .css .json": ["prettier", "--write"],
    ".go": ["gofmt", "-w"],
    ".rs": ["rustfmt"],
}
TOOL_FOLDERS = [".venv/bin", "node_modules/.bin"]  # in the project; tried before PATH
FORMATS_AT_STOP = {"vscode"}


@on_post_tool_use(tools=["edit"], timeout=60)
def format_now(event: PostToolUseInput) -> None:
    if event.host not in FORMATS_AT_STOP:
        format_files(event.tool.paths, event.project_dir)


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
        format_files(paths, event.project_dir)


def changed_at(path: str) -> int | None:
    return os.stat(path).st_mtime_ns if os.path.exists(path) else None


def format_files(paths: list[str], root: str) -> None:
    folders = [os.path.join(root, folder) for folder in TOOL_FOLDERS]
    folders += [*os.get_exec_path(), os.path.dirname(sys.executable)]
    for path in filter(os.path.isfile, paths):
        for suffixes, (name, *options) in FORMATTERS.items():
            program = shutil.which(name, path=os.pathsep.join(folders))
            if os.path.splitext(path)[1].lower() not in suffixes.split():
                continue
            if program is None:
                print(f"{name} is not installed, so {path} was not formatted.")
            else:
                subprocess.run([program, *options, path], cwd=root, check=False)


if __name__ == "__main__":
    run(format_now, remember, format_later)
