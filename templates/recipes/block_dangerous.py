#!/usr/bin/env python3
"""Deny forced recursive removal, forced pushes and destructive SQL.

This is a guard rail, and no sandbox: a script, an alias or a variable gets past it.
"""

from __future__ import annotations

import re
import shlex

from hookgen_events import PreToolUseInput, PreToolUseOutput, on_pre_tool_use
from hookgen_runtime import run

DATABASE_CLIENTS = {"psql", "mysql", "mariadb", "sqlite3", "duckdb", "sqlcmd"}
DESTRUCTIVE_SQL = (
    r"(?i)\b(drop\s+(table|database|schema)|delete\s+from|truncate\s+table)\b"
)
SHELLS = {"sh", "bash", "zsh", "dash", "ksh", "eval", "su", "ssh", "pwsh", "powershell"}
# These start another command, which is looked for among their arguments.
WRAPPERS = {
    "sudo",
    "doas",
    "env",
    "command",
    "exec",
    "nohup",
    "nice",
    "time",
    "timeout",
}
WRAPPERS |= {
    "xargs",
    "find",
    "watch",
    "busybox",
    "docker",
    "kubectl",
    "stdbuf",
    "setsid",
}
WRAPPERS |= {"if", "then", "elif", "else", "while", "until", "do", "!", "{"}


@on_pre_tool_use(tools=["shell"])
def guard(event: PreToolUseInput) -> PreToolUseOutput | None:
    danger = danger_in(event.tool.command)
    if danger:
        return PreToolUseOutput.deny(
            f"{danger} is blocked here. Ask the user to do it."
        )
    return None


def danger_in(line: str) -> str | None:
    unquoted = re.sub(r"""("[^"]*")|'[^']*'""", lambda found: found[1] or "", line)
    nested = [
        one or other for one, other in re.findall(r"\$\(([^()]*)\)|`([^`]*)`", unquoted)
    ]
    commands = split(line)
    for words in commands:
        is_wrapped = name_of(words[0]) in WRAPPERS
        for start in range(len(words) if is_wrapped else 1):
            program, arguments = name_of(words[start]), words[start + 1 :]
            if program in ("rm", "remove-item") and removes_by_force(arguments):
                return "Forced recursive removal"
            if program == "git" and pushes_by_force(arguments):
                return "A forced push"
            if program in DATABASE_CLIENTS and re.search(DESTRUCTIVE_SQL, line):
                return "Destructive SQL"
            if program in SHELLS:  # with no arguments it runs what is piped to it
                given = [word for word in arguments if not word.startswith("-")]
                nested += given or [word for other in commands for word in other]
                nested += [" ".join(arguments)]
    inner = (text for text in nested if " " in text and len(text) < len(line))
    return next(filter(None, map(danger_in, inner)), None)


def split(line: str) -> list[list[str]]:
    """The words of each simple command, from the program's name on."""
    lexer = shlex.shlex(
        line.replace("\\\n", ""), posix=True, punctuation_chars=";&|()\n"
    )
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\r", True, ""
    try:
        tokens = list(lexer)
    except ValueError:  # an unclosed quote, as in a here-document
        return split(re.sub(r"""['"\\]""", "", line))
    commands: list[list[str]] = [[]]
    for token in tokens:
        if token and not token.strip(";&|()\n"):
            commands.append([])
        elif commands[-1] or not re.match(r"\w+=|\d*[<>].", token):
            commands[-1].append(token)
    return [words for words in commands if words]


def name_of(program: str) -> str:
    return program.rpartition("/")[2].lower().removesuffix(".exe")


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
