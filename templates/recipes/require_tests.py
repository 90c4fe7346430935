#!/usr/bin/env python3
"""Keep the agent going while the tests fail, up to three times in a turn."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys

from hookgen_events import StopInput, StopOutput, on_stop
from hookgen_runtime import run

TEST_COMMAND = ["pytest", "-q"]
TOOL_FOLDERS = [".venv/bin", "node_modules/.bin"]  # in the project; tried before PATH
PASSING = {0, 5}  # pytest exits with 5 when there are no tests
MOST_BLOCKS = 3
TIMEOUT = 300  # seconds; run `hookgen install` after changing it


@on_stop(timeout=TIMEOUT)
def check(event: StopInput) -> StopOutput | None:
    if event.agent_id:  # Copilot raises Stop for subagents too
        return None
    root, (name, *options) = event.project_dir, TEST_COMMAND
    folders = [os.path.join(root, folder) for folder in TOOL_FOLDERS]
    folders += [*os.get_exec_path(), os.path.dirname(sys.executable)]
    name = os.path.join(root, name) if "/" in name else name
    program = shutil.which(name, path=os.pathsep.join(folders))
    if program is None:  # nothing that the agent should be kept going for
        return StopOutput(system_message=f"No tests were run: {name} is not installed.")
    done = subprocess.run(
        [program, *options], cwd=root, capture_output=True, check=False
    )
    if done.returncode in PASSING:
        return None
    with event.state.edit() as state:
        earlier = state.get("test_blocks", 0) if event.stop_hook_active else 0
        blocks = state["test_blocks"] = earlier + 1
    if blocks > MOST_BLOCKS:
        return StopOutput(
            system_message=f"The tests still fail after {MOST_BLOCKS} tries."
        )
    report = (done.stdout + done.stderr).decode(errors="replace")[-2000:]
    return StopOutput.block(f"The tests fail. Fix them before you stop.\n{report}")


if __name__ == "__main__":
    run(check)
