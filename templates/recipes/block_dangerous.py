#!/usr/bin/env python3
"""Deny forced recursive removal, forced pushes and destructive SQL.

This is a guard rail, and no sandbox: a script, an alias or a variable gets past it.
"""

from __future__ import annotations

import re

from hookgen_events import PreToolUseInput, PreToolUseOutput, on_pre_tool_use
from hookgen_runtime import run, shell_commands

DATABASE_CLIENTS = {"psql", "mysql", "mariadb", "sqlite3", "duckdb", "sqlcmd"}
DESTRUCTIVE_SQL = r"(?i)\b((drop|truncate)\s+(table|database|schema)|delete\s+from)\b"


@on_pre_tool_use(tools=["shell"])
def guard(event: PreToolUseInput) -> PreToolUseOutput | None:
    danger = danger_in(event.tool.command)
    if danger is None:
        return None
    return PreToolUseOutput.deny(f"{danger} is blocked here. Ask the user to do it.")


def danger_in(line: str) -> str | None:
    for command in shell_commands(line):
        program, arguments = command.program, command.arguments
        if program in ("rm", "remove-item") and removes_by_force(arguments):
            return "Forced recursive removal"
        if program == "git" and pushes_by_force(arguments):
            return "A forced push"
        # In the whole line, since the SQL may be piped in.
        if program in DATABASE_CLIENTS and re.search(DESTRUCTIVE_SQL, line):
            return "Destructive SQL"
    return None


def removes_by_force(arguments: list[str]) -> bool:
    options = arguments[: arguments.index("--")] if "--" in arguments else arguments
    letters = ""
    for option in (word.lower() for word in options if word.startswith("-")):
        is_word = option.startswith("--") or option in ("-recurse", "-force")
        letters += option.lstrip("-")[: 1 if is_word else None]
    return "r" in letters and "f" in letters


def pushes_by_force(arguments: list[str]) -> bool:
    after = arguments[arguments.index("push") + 1 :] if "push" in arguments else []
    return any(re.match(r"--force|--mirror|-[a-zA-Z]*f|\+", word) for word in after)


if __name__ == "__main__":
    run(guard)
