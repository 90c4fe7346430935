"""Tells when a line destroys only what it has made itself, or takes its changes back.

Creating a database or a table fails if the name is taken. So a creation shows that the object is
new only if its failure would keep the line from going on.
"""

from __future__ import annotations

import re
from itertools import islice

from .sql import statements

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .._shell import ShellCommand

# By a program that destroys: its word for that, the program that creates, and that one's word.
_CREATORS = {
    "dropdb": ("", "createdb", ""),
    "dropuser": ("", "createuser", ""),
    **{name: ("drop", name, "create") for name in ("mysqladmin", "mariadb-admin")},
    **{name: ("delete", name, "create") for name in ("kubectl", "kind", "k3d")},
}
# The options that say on which server the object is, or which one it is.
_POSTGRES_PLACE = "--host --port --maintenance-db"
_MYSQL_PLACE = "--host --port --socket --defaults-file --defaults-extra-file --login-path"
_PLACE_OPTIONS = {
    **dict.fromkeys(("createdb", "dropdb", "createuser", "dropuser"), _POSTGRES_PLACE),
    **dict.fromkeys(("mysqladmin", "mariadb-admin"), _MYSQL_PLACE),
    "kubectl": "--namespace --context --cluster --kubeconfig --server",
    "kind": "--name -n --config",
    "k3d": "--all -a --config -c",
}
_CHANGE_THE_SERVER = ("source", ".", "eval", "unset", "kubectx", "kubens")
# Subcommands of kubectl and of the clouds' own programs.
_CHOOSE_A_CLUSTER = {"use", "use-context", "set-context", "get-credentials", "update-kubeconfig"}
_ERREXIT = r"(?<!\S)([-+])(?:[a-z]*e|[a-z]*o errexit)"
_MOST_LOOKED_BACK = 100  # commands
_MOST_RUNS_READ = 10  # of one SQL client
_NAMES_NO_OBJECT = ("-f", "--filename", "-k", "--kustomize", "-l", "--selector", "-A", "--all")

_NAME = r"""[\w."`]+"""
_KIND = r"(table|database|schema|role|user)"
_CREATES = rf"create (?:(?:global|local) )?(temp |temporary )?(?:unlogged )?{_KIND} ({_NAME})"
_DROPS = rf"drop {_KIND} (?:if exists )?({_NAME}(?: ?, ?{_NAME})*)"
_DROPS += r"(?: cascade| restrict| with \(force\))?"
_CHANGES_ROWS = (
    rf"(?:delete from|truncate(?: table)?) ({_NAME})(?: where .*)?"
    rf"|(?:update|alter table) ({_NAME}) (?:set|drop) .*"
)
# After these, a name may stand for another object, or an object may hold older data.
_CHANGES_NAMES = r"^(use|rollback|abort|discard|source)\b|^\.|\\[ci]|search_path"
_CHANGES_NAMES += r"|\b(rename|attach|inherit|exchange|set schema|on commit drop|reassign)\b"
_BEGINS = r"(begin|start)( (deferred|immediate|exclusive))?( (transaction|tran|work))?"
_ROLLS_BACK = r"rollback( (transaction|tran|work))?"
_OF_ROWS = "select|insert|update|delete|with|explain|show|savepoint"
# The statements that a client's transaction takes back. In MySQL, any other one commits it.
_TAKEN_BACK = {
    **dict.fromkeys(("mysql", "mariadb", "mycli"), _OF_ROWS),
    **dict.fromkeys(
        ("psql", "pgcli", "sqlite3", "litecli", "duckdb"),
        f"{_OF_ROWS}|create|alter|drop|truncate|set|analyze",
    ),
}


def destroys_its_own(command: ShellCommand, commands: list[ShellCommand]) -> bool:
    """Whether an earlier command made the object, as in `createdb a && make && dropdb a`."""
    is_fed = any(one.program in ("xargs", "parallel", "find") for one in _starters(command))
    if command.program not in _CREATORS or is_fed:
        return False
    verb, creator, its_verb = _CREATORS[command.program]
    wanted, earlier = _objects(command, verb), _succeeded_before(command, commands, creator)
    return bool(wanted) and any(_objects(one, its_verb) == wanted for one in earlier)


def _objects(command: ShellCommand, verb: str) -> list[object]:
    """What tells the objects that the command is about from any others. Empty if it is unclear."""
    found: list[object] = []
    for one in command._expanded:
        names = ["namespace" if word == "ns" else word for word in one.operands()]
        is_unclear = one.program == "kubectl" and one.has_option(*_NAMES_NO_OBJECT)
        is_unclear |= _has_unknown_part(names) or one.has_option("--dry-run", "--help")
        if is_unclear or not names or (verb and verb not in names):
            return []
        places = [one.option_values(option) for option in _PLACE_OPTIONS[one.program].split()]
        found.append(([name for name in names if name != verb], places))
    return found


def _has_unknown_part(words: list[str]) -> bool:
    """`$$` is the same all through a line, but `$RANDOM` is not."""
    return any("$" in word.replace("$$", "") or "`" in word for word in words)


def _succeeded_before(
    command: ShellCommand, commands: list[ShellCommand], program: str
) -> Iterator[ShellCommand]:
    """The program's runs that succeed before the command on its server, the last first."""
    at, starters = commands.index(command), _starters(command)
    start = max(at - _MOST_LOOKED_BACK, 0)
    for place in reversed(range(start, at)):
        one = commands[place]
        if one.program in _CHANGE_THE_SERVER or not _CHOOSE_A_CLUSTER.isdisjoint(one.arguments):
            return
        if one.program != program or not set(one._branches) <= set(command._branches):
            continue
        is_unique = any("$$" in word for word in one.operands())  # it has the shell's process ID
        # In `sudo createdb a && ...`, the shell tests the status of `sudo`.
        step = [one, *(each for each in _starters(one) if each not in starters)][-1]
        is_checked = _failure_stops(step, commands[place + 1 : at + 1], commands[start:place])
        if (is_unique or is_checked) and _setting(one) == _setting(command):
            yield one


def _failure_stops(
    step: ShellCommand, later: list[ShellCommand], earlier: list[ShellCommand]
) -> bool:
    """Whether the last of the `later` commands runs only if the step succeeds.

    `reader.py` lists the kinds of span. A list is commands that `&&` and `||` join.
    """
    its_list = step._spans[:-1] if step._spans[-1][0] == "and" else step._spans
    if its_list[-1][0] != "list" or step._keyword == "!":
        return False  # as in a pipe, the list gets another status than the step's
    depth, last = len(its_list), later[-1]
    rest = [one for one in later if one._spans[:depth] == its_list and step not in _starters(one)]
    joints = [one._spans[depth][0] if one._spans[depth:] else "" for one in rest]
    if "or" in joints:
        fallback = rest[joints.index("or")]
        subshells = {span for span in its_list if span[0] == "subshell"}  # `exit` ends only these
        exits = fallback.program == "exit" and len(fallback._spans) == depth + 1
        return exits and subshells <= set(last._spans)
    if last in rest:
        return joints[-1] == "and"
    # `set -e` has no effect in a condition or before `&&`. Nor is it followed into a block.
    return len(step._spans) == 1 and not (rest or step._keyword) and _exits_on_failure(earlier)


def _exits_on_failure(earlier: list[ShellCommand]) -> bool:
    """Whether these commands leave `set -e` on."""
    is_on = False
    for one in (one for one in earlier if one.program == "set"):
        for sign in re.findall(_ERREXIT, " ".join(one.arguments)):
            is_on = sign == "-" and (is_on or len(one._spans) == 1)
    return is_on


def _starters(command: ShellCommand) -> list[ShellCommand]:
    return [command.parent, *_starters(command.parent)] if command.parent else []


def _setting(command: ShellCommand) -> object:
    """Its variables, its folder, and the words of what starts it, such as `docker exec db`."""
    starts, inner = [], command
    for starter in _starters(command):
        words = [starter.program, *starter.arguments]
        if inner.path in words:
            starts.append(words[: words.index(inner.path)])
        elif starter.program != "trap":
            starts.append(words)
        inner = starter
    return command.env, command.cwd, starts


def lasting_statements(
    clients: Iterable[ShellCommand], commands: list[ShellCommand]
) -> dict[ShellCommand, list[str]]:
    """Each one's SQL, without what is rolled back or only harms the line's own objects."""
    given = {client: statements(client) for client in clients}
    found = dict(given)
    line_creates = any(re.match(_CREATES, one, re.I) for sql in given.values() for one in sql)
    for client, sql in given.items():
        may_harm = any(re.match(r"(?i)drop|truncate|delete|update|alter", one) for one in sql)
        if may_harm and len(client._expanded) == 1:  # otherwise several runs' statements are mixed
            own: set[tuple[str, str]] = set()
            runs = islice(_succeeded_before(client, commands, client.program), _MOST_RUNS_READ)
            for earlier in reversed(list(runs) if line_creates else []):
                if _connection(earlier) == _connection(client):
                    _without_own(earlier, given.get(earlier, []), own, outlasts_the_session=True)
            found[client] = _without_own(client, _without_rolled_back(sql, client.program), own)
    return found


def _ends_at_an_error(client: ShellCommand) -> bool:
    """Most clients go on to the next statement of their input, but not of one argument."""
    if client.program in ("mysql", "mariadb"):
        return not client.has_option("-f", "--force")
    if any(re.fullmatch(r"--?bail|.*ON_ERROR_STOP=(1|on)", word) for word in client.arguments):
        return True
    is_one_text = not client.stdin and len(client.arguments) - len(_connection(client)) == 1
    return is_one_text and client.program in ("psql", "sqlite3", "duckdb")


def _connection(client: ShellCommand) -> list[str]:
    """Its arguments without the SQL."""
    return [word for word in client.arguments if " " not in word or "=" in word.split(" ")[0][1:]]


def _without_rolled_back(given: list[str], program: str) -> list[str]:
    kept: list[str] = []
    begun_at = None
    for statement in given:
        text = statement.lower()
        if program in _TAKEN_BACK and re.fullmatch(_BEGINS, text):
            begun_at = len(kept)
        elif begun_at is not None and re.fullmatch(_ROLLS_BACK, text):
            del kept[begun_at:]
            begun_at = None
            continue
        elif "\\" in text or not re.match(rf"({_TAKEN_BACK.get(program, '')}) ", text):
            begun_at = None
        kept.append(statement)
    return kept


def _without_own(
    client: ShellCommand,
    given: list[str],
    own: set[tuple[str, str]],
    *,
    outlasts_the_session: bool = False,
) -> list[str]:
    """`own` has the kind and the name of each object that the line has made. It is kept current."""
    kept = []
    for statement in given:
        if re.search(_CHANGES_NAMES, statement, re.I):
            own.clear()
        elif made := re.match(_CREATES, statement, re.I):
            is_new = not outlasts_the_session if made[1] else _ends_at_an_error(client)
            if is_new and made[3].lower() != "if":
                own.add((made[2].lower(), made[3]))
        elif dropped := re.fullmatch(_DROPS, statement, re.I):
            objects = {(dropped[1].lower(), name.strip()) for name in dropped[2].split(",")}
            are_own = objects <= own
            own -= objects  # a temporary table may have hidden another of its name
            if are_own:
                continue
        elif changed := re.fullmatch(_CHANGES_ROWS, statement, re.I):
            # SQL Server needs no semicolon before another statement.
            is_alone = len(re.findall(r"(?i)\b(drop|delete|truncate|update)\b", statement)) == 1
            if is_alone and ("table", changed[1] or changed[2]) in own:
                continue
        kept.append(statement)
    return kept
