#!/usr/bin/env python3
"""After a turn that changed files, keep the agent going while the tests fail."""

from __future__ import annotations

import subprocess
import tempfile

from hookgen_events import StopInput, StopOutput, on_stop
from hookgen_runtime import find_program, run, setting

TEST_COMMAND = setting("test_command", ["pytest", "-q"])
# pytest exits with 5 when there are no tests.
PASSING = setting("test_passing_statuses", [0, 5])
MOST_BLOCKS = 3
LONGEST_REPORT = 2000
# Seconds; run `hookgen install` after changing it.
TIMEOUT = setting("test_timeout", 300)


@on_stop(timeout=TIMEOUT)
def check(event: StopInput) -> StopOutput | None:
    # Copilot raises Stop for subagents too.
    if event.agent_id or event.rehearsal in ("try", "check") or not event.changed_files:
        return None
    root, (name, *options) = event.project_dir, TEST_COMMAND
    program = find_program(name, root)
    if program is None:  # nothing that the agent should be kept going for
        return StopOutput(system_message=f"No tests were run: {name} is not installed.")
    status, output = run_tests([program, *options], root)
    if status in PASSING:
        return None
    with event.state.edit() as state:
        earlier = state.get("test_blocks", 0) if event.stop_hook_active else 0
        blocks = state["test_blocks"] = earlier + 1
    if blocks > MOST_BLOCKS:
        return StopOutput(
            system_message=f"The tests still fail after {MOST_BLOCKS} tries."
        )
    report = output[-LONGEST_REPORT:]
    return StopOutput.block(f"The tests fail. Fix them before you stop.\n{report}")


def run_tests(command: list[str], root: str) -> tuple[int, str]:
    # A pipe would stay open for as long as any process that the tests left behind.
    with tempfile.TemporaryFile() as log:
        done = subprocess.run(command, cwd=root, stdout=log, stderr=log, check=False)
        log.seek(0)
        return done.returncode, log.read().decode(errors="replace")


if __name__ == "__main__":
    run(check)
