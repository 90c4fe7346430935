"""The programs that take SQL, and the statements that a command gives them."""

from __future__ import annotations

import re

from .._shell.inline_code import INTERPRETERS, calls_in, interpreter_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .._shell import ShellCommand

# In the SQL of these clients a backslash escapes a quote, and `#` starts a comment.
_MYSQL_LIKE = {
    *("mysql", "mariadb", "mycli", "mysqlsh", "dolt", "pscale", "bq", "mongo", "mongosh"),
    *("clickhouse", "clickhouse-client", "spark-sql", "hive", "beeline", "impala-shell"),
}
_CLIENTS = (_MYSQL_LIKE - {"mongo", "mongosh"}) | {
    *("psql", "pgcli", "cockroach", "ysqlsh", "vsql", "sqlite", "sqlite3", "litecli", "duckdb"),
    *("sqlcmd", "invoke-sqlcmd", "osql", "isql", "tsql", "mssql-cli", "sqlplus", "sql", "sqlcl"),
    *("snowsql", "cqlsh", "ycqlsh", "usql", "trino", "presto", "db2", "hdbsql", "influx", "crash"),
}
# Programs that take SQL after one of these words.
_SQL_SUBCOMMANDS = {
    "heroku": "pg:psql psql",
    "supabase": "query execute",
    "turso": "shell",
    "wrangler": "execute",
    "snow": "sql",
    "prisma": "execute",
    "fly": "connect",
    "flyctl": "connect",
    "railway": "connect",
    "gcloud": "execute-sql connect ddl",
    "aws": "execute-statement batch-execute-statement start-query-execution",
    "wp": "query",
    "drush": "sql:query sql-query sqlq",
    "rails": "db dbconsole",
    "manage.py": "dbshell",
    "django-admin": "dbshell",
    "python": "dbshell",
    "python3": "dbshell",
    "php": "dbal:run-sql doctrine:query:sql",
    "console": "dbal:run-sql doctrine:query:sql",
    "sqlite-utils": "query",
    "liquibase": "execute-sql",
}
_PACKAGE_MANAGERS = ("pnpm", "yarn", "bun")  # these start a package's program by its name
MAY_TAKE_SQL = {*_CLIENTS, *_SQL_SUBCOMMANDS, *_PACKAGE_MANAGERS, *INTERPRETERS}
# The methods with which database libraries run SQL.
_RUN_SQL = {"execute", "executescript", "executemany", "exec", "execsql", "query", "prepare"}
_RUN_SQL |= {"run", "raw", "sql", "exec_driver_sql", "do"}
_CHANGING_WORDS = ("drop ", "truncate ", "delete ", "update ")
_STARTS_AS_SQL = r"(?i)\s*(drop|truncate|delete|update|alter|begin|create|insert|pragma|set)\b"
# The code adds to the statement, and that may be its WHERE.
_IS_UNFINISHED = r"(?is)(\bfrom\s+\S+\s+|\bset\s.*)\$\{unknown\}\s*$"

_OPTION_BEFORE_SQL = r"^(--[\w-]+=?|-\w*?[ceqQ])"
# A string that never closes is matched to the end, so that the search takes linear time.
_ESCAPED = r"""'(?:[^'\\]|\\.|'')*(?:'|\\?\Z)"""
_STANDARD_TEXT = rf"""\b[eE]{_ESCAPED}|'(?:[^']|'')*'?|"[^"]*"?|--[^\n]*"""
_MYSQL_TEXT = rf"""{_ESCAPED}|"(?:[^"\\]|\\.)*(?:"|\\?\Z)|--(?!\S)[^\n]*|#[^\n]*"""
# MySQL runs what is in `/*! … */`. PostgreSQL quotes a body as `$tag$ … $tag$`.
_ANY_TEXT = r"/\*(?!!).*?(?:\*/|\Z)|(?P<tag>\$\w*\$)(?P<body>.*?)(?:(?P=tag)|\Z)"
_RUNS_TEXT = (
    r"(?i)\b(exec|execute(?!\s+(function|procedure|on)\b)|sp_executesql|prepare|dblink_exec)\b"
    r"|\\gexec|\$\((echo|printf)|(^|;)\s*do\b(?!\s+(update|nothing))"
)
_MAX_NESTING = 3  # a string in a string in a `DO` block


def is_sql_client(command: ShellCommand, more_programs: Iterable[str] = ()) -> bool:
    """Whether the command takes SQL. `more_programs` adds to the well-known clients."""
    program, words = command.program, command.arguments
    if program in _CLIENTS or any(program == name.lower() for name in more_programs):
        return True
    if program in _PACKAGE_MANAGERS and words:
        program = words[0]
    subcommands = _SQL_SUBCOMMANDS.get(program, "").split()
    return any(word in words for word in subcommands) or bool(_sql_in_code(command))


def _sql_in_code(command: ShellCommand) -> list[str]:
    """The SQL that inline code runs, if any of it may change data."""
    given = [*command.arguments, command.stdin] if interpreter_of(command.program) else []
    code = " ".join(given).lower()
    if not any(word in code for word in _CHANGING_WORDS):
        return []
    calls = calls_in(command, (".exec", ".query", ".prepare", ".run(", ".raw", ".sql(", "->"))
    texts = (
        text
        for one in calls
        if one.name in _RUN_SQL and one.owner not in ("", "subprocess", "child_process")
        for text in (one.arguments or [[]])[0]
    )
    return [
        one for one in texts if re.match(_STARTS_AS_SQL, one) and not re.search(_IS_UNFINISHED, one)
    ]


def statements(command: ShellCommand) -> list[str]:
    """Each statement in the arguments and stdin, on one line, without its strings and comments.

    The text of a string is given as further statements if the SQL may run it, as `EXECUTE` does.
    """
    quoted = _MYSQL_TEXT if command.program in _MYSQL_LIKE else _STANDARD_TEXT
    words = [word for one in command._expanded for word in one.arguments]
    words = list(dict.fromkeys(words)) if command._expanded[1:] else words
    if command.program == "bq" and "--dry_run" in words:
        return []
    texts = [re.sub(_OPTION_BEFORE_SQL, "", word) for word in words]
    pattern = re.compile(f"{quoted}|{_ANY_TEXT}", re.DOTALL)
    texts = _sql_in_code(command) or [*texts, command.stdin]
    return [one for text in texts for one in _split(text, pattern, _MAX_NESTING)]


def _split(sql: str, text_pattern: re.Pattern[str], depth: int) -> Iterator[str]:
    strings = []

    def take_out(found: re.Match[str]) -> str:
        text = found[0]
        if text[0] in "-/#":
            return " "
        if text[-1] not in "'\"$":  # it never closes, so it may be no string
            return text
        if text[0] == '"' and text[1:-1].isidentifier():  # a quoted name
            return text
        strings.append(
            found["body"] if found["tag"] else text.lstrip("eE")[1:-1].replace("''", "'")
        )
        return "''"

    code = text_pattern.sub(take_out, sql)
    for part in re.split(r"(?im);|^[ \t]*(?:go|/)[ \t\r]*$", code):
        statement = " ".join(part.split())
        only_explains = re.match(r"(?i)(help|\\h) |explain\b(?!.*\banaly[sz]e\b)", statement)
        if statement and not only_explains:
            yield statement
    if depth and re.search(_RUNS_TEXT, code):
        for string in strings:
            yield from _split(string, text_pattern, depth - 1)
