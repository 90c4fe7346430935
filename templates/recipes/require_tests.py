#!/usr/bin/env python3
"""Keep the agent going while the tests fail, up to three times in a turn."""

from __future__ import annotations

import subprocess
import sys

from hookgen_events import StopInput, StopOutput, on_stop
from hookgen_runtime import run

TEST_COMMAND = [sys.executable, "-m", "pytest", "-q"]
PASSING = {0, 5}  # pytest exits with 5 when there are no tests
MOST_BLOCKS = 3
TIMEOUT = 300  # seconds; run `hookgen install` after changing it


@on_stop(timeout=TIMEOUT)
def check(event: StopInput) -> StopOutput | None:
    if event.agent_id:  # Copilot raises Stop for subagents too
        return None
    done = subprocess.run(
        TEST_COMMAND, cwd=event.project_dir, capture_output=True, check=False
    )
    if done.returncode in PASSING:
        return None
    with event.state.edit() as state:
        blocks = state["test_blocks"] = 1 + event.stop_hook_active * state.get(
            "test_blocks", 0
        )
    if blocks > MOST_BLOCKS:
        return StopOutput(
            system_message=f"The tests still fail after {MOST_BLOCKS} tries."
        )
    report = (done.stdout + done.stderr).decode(errors="replace")[-2000:]
    return StopOutput.block(f"The tests fail. Fix them before you stop.\n{report}")


if __name__ == "__main__":
    run(check)
