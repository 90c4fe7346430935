#!/usr/bin/env python3
"""Deny a command that would lose work, history, data or infrastructure.

This is a guard rail, and no sandbox: a script file or a shell alias gets past it.
"""

from __future__ import annotations

from hookgen_events import PreToolUseInput, PreToolUseOutput, on_pre_tool_use
from hookgen_runtime import answer_for, find_dangers, run, setting

# Patterns as in .gitignore. These may always be removed, as a build's output may.
REMOVABLE: list[str] = setting("removable_paths", [], of="paths")
# Programs that take SQL, besides psql, mysql, sqlite3 and the other well-known ones.
MORE_CLIENTS: list[str] = setting("more_database_clients", [], of="programs")


@on_pre_tool_use(tools=["shell"])
def guard(event: PreToolUseInput) -> PreToolUseOutput | None:
    dangers = find_dangers(
        event, removable_paths=REMOVABLE, database_clients=MORE_CLIENTS
    )
    answer: PreToolUseOutput | None = answer_for(event, dangers)
    return answer


if __name__ == "__main__":
    run(guard)
