from __future__ import annotations

from hookgen_events import (
    PreToolUseInput,
    PreToolUseOutput,
    StopInput,
    StopOutput,
    on_pre_tool_use,
    on_stop,
)
from hookgen_runtime import run, shell_commands


@on_pre_tool_use(tools=["shell"], timeout=20)
def guard(event: PreToolUseInput) -> PreToolUseOutput | None:
    if event.risk_score is not None and event.risk_score > 0.5:
        return PreToolUseOutput.deny("Too risky.")
    programs = [command.program for command in shell_commands(event.tool.command)]
    if "crash" in programs:
        raise RuntimeError("a bug in the guard")
    if "npm" in programs:
        with event.state.edit() as state:
            state["installs"] = state.get("installs", 0) + 1
    return PreToolUseOutput.deny("Ask the platform team.") if "forbidden" in programs else None


@on_stop()
async def remind(event: StopInput) -> StopOutput | None:
    installs = event.state.read().get("installs")
    return StopOutput.block(f"Commit the lock file. Installs: {installs}.") if installs else None


if __name__ == "__main__":
    run(guard, remind)
