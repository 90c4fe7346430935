"""Recognises forced recursive removal, forced pushes and destructive SQL."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .._shell import ShellCommand

DATABASE_CLIENTS = [
    *("psql", "pgcli", "mysql", "mycli", "mariadb", "sqlite3", "duckdb"),
    *("sqlcmd", "invoke-sqlcmd", "sqlplus", "clickhouse-client", "cockroach"),
    *("clickhouse", "litecli", "usql", "snowsql", "cqlsh", "bq"),
]
DESTRUCTIVE_SQL = [
    r"\bdrop\s+(table|database|schema|keyspace|column|owned)\b",
    r"\balter\s+table\s+(\S+\s+)?drop\s(?!\s*(constraint|index|key|foreign|primary)\b)",
    r"\bdelete\s+(\w+\s+)?from\b|(^|;)\s*delete\s",
    # Not a mode, a function, a privilege or a column of that name.
    r"(?<!= )\btruncate\s(?!\s*(\(|(on|or|from)\b))",
]


def find_danger(command: ShellCommand, *, database_clients: Iterable[str] = ()) -> str | None:
    """What is dangerous about a command, such as "A forced push", or None.

    `database_clients` names programs that take SQL, besides the well-known ones.
    """
    if command.is_guess:
        return "A command that is too deeply nested to check"
    if removes_by_force(command):
        return "Forced recursive removal"
    if command.program == "git" and pushes_by_force(command):
        return "A forced push"
    clients = [*DATABASE_CLIENTS, *(name.lower() for name in database_clients)]
    return "Destructive SQL" if destroys_data(command, clients) else None


def removes_by_force(command: ShellCommand) -> bool:
    program, has = command.program, command.has_option
    if program == "rm":
        return has("-r", "-R", "--recursive") and has("-f", "--force")
    if program == "remove-item":
        recurses = has("-Recurse") or lists_a_whole_tree(command.piped_from)
        return recurses and has("-Force") and not has("-WhatIf")
    if program in ("rd", "rmdir", "del", "erase"):
        return has("/s") and has("/q", "/f")
    if program in ("pnpm", "yarn"):  # these start a package's program by its name
        words = command.operands("-C -F --dir --cwd --filter")
        return (words[2:3] if words[:1] == ["workspace"] else words[:1]) == ["rimraf"]
    return program == "rimraf" and not has("--help", "--version")


def lists_a_whole_tree(command: ShellCommand | None) -> bool:
    if not command or command.program != "get-childitem":
        return False
    has, has_suffix = command.has_option, "*." in " ".join(command.arguments)
    return has("-Recurse") and not (has("-Filter", "-Include") or has_suffix)


def pushes_by_force(git: ShellCommand) -> bool:
    push = git.subcommand("-C -c --git-dir --work-tree --namespace")
    valued = "-o --push-option"
    if push.program != "push" or push.has_option("-n", "--dry-run", valued=valued):
        return False
    options = ("-f", "--force", "--force-with-lease", "--mirror")
    has_plus = any(ref.startswith("+") for ref in push.operands(valued))
    return has_plus or push.has_option(*options, valued=valued)


def destroys_data(command: ShellCommand, clients: list[str]) -> bool:
    if command.program in ("mysqladmin", "mariadb-admin"):
        return "drop" in command.arguments
    if command.program not in clients:
        only_asks = command.has_option("--help", "--version")
        return command.program == "dropdb" and not only_asks
    words = [re.sub(r"^(--[\w-]+=?|-\w*?[ceqQ])", "", word) for word in command.arguments]
    return any(map(is_destructive, [*words, command.stdin]))


def is_destructive(sql: str) -> bool:
    # Strings and comments are only text, unless they may be run or may end elsewhere.
    code = re.sub(r"""(?s)'[^']*'|"[^"]*"|--[^\n]*|/\*.*?(\*/|\Z)""", " ", sql)
    may_run_text = re.search(r"(?i)exec(ute|utesql)?\b|prepare\b|\$\w*\$|#", code)
    if not may_run_text and not re.search(r"\\'|\$\(|/\*!", sql):
        sql = code
    return any(re.search(pattern, sql, re.IGNORECASE) for pattern in DESTRUCTIVE_SQL)
