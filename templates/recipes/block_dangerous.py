#!/usr/bin/env python3
"""Deny forced recursive removal, forced pushes and destructive SQL.

This is a guard rail, and no sandbox: a script, an alias or a variable gets past it.
"""

from __future__ import annotations

from hookgen_events import PreToolUseInput, PreToolUseOutput, on_pre_tool_use
from hookgen_runtime import find_danger, run, setting

# Programs that take SQL, besides psql, mysql, sqlite3 and the other well-known ones.
MORE_CLIENTS: list[str] = setting("more_database_clients", [], of="programs")


@on_pre_tool_use(tools=["shell"])
def guard(event: PreToolUseInput) -> PreToolUseOutput | None:
    for command in event.tool.commands:
        if danger := find_danger(command, database_clients=MORE_CLIENTS):
            reason = f"{danger} is blocked here. Ask the user to do it."
            return PreToolUseOutput.deny(reason)
    return None


if __name__ == "__main__":
    run(guard)
