"""Takes a line's commands in order, and gives each to the rules that concern it."""

from __future__ import annotations

from .git import NoAnswer
from .line import JudgedLine
from .rules import denial
from .suspects import (
    DOT_NET_SIGNS,
    REMOVAL_SIGNS,
    may_remove_files,
    may_remove_in_code,
    may_undo_changes,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .._call.models import ToolInput
    from .._rules.matches import RuleMatch
    from .._shell import ShellCommand


def losses_by(event: ToolInput, removable_paths: Iterable[str]) -> list[RuleMatch]:
    line, found = JudgedLine(event, removable_paths), {}
    for command in [*line.commands, None]:
        try:
            for match in _judge(command, line) if command else _judge_dot_net(event, line):
                found[match.reason] = match
        except RecursionError:
            return [*found.values(), denial("unchecked", cause="it is too deeply nested")]
        except (NoAnswer, ValueError) as error:  # the second for a name that no file can have
            return [*found.values(), denial("unchecked", cause=str(error))]
    return list(found.values())


def _judge(command: ShellCommand, line: JudgedLine) -> Iterator[RuleMatch]:
    line.clock.check()
    is_harmless = _asks_for_help(command) or _is_in_a_sealed_container(command)
    for one in () if is_harmless else command._expanded:
        if one.program == "git":
            yield from _judge_git(one, line)
        if may_undo_changes(one):
            from .undoing import judge_undoing

            yield from judge_undoing(one, line)
        if may_remove_files(one):
            from .files import judge_files

            yield from judge_files(one, line)
            if _removes_by_force(one):
                yield denial("any-forced-removal")
        if may_remove_in_code(one):
            from .code import removals_in_code
            from .files import judge_removal

            for removal in removals_in_code(one, REMOVAL_SIGNS):
                yield from judge_removal(removal, line)
    line.note(command)


def _is_in_a_sealed_container(command: ShellCommand) -> bool:
    if command._likely_cwd is not None:
        return False
    from .containers import new_container_of

    container = new_container_of(command)
    return bool(container and container.is_sealed)


def _asks_for_help(command: ShellCommand) -> bool:
    if command._is_cmdlet:
        return command.has_option("-WhatIf") or "-?" in command.arguments
    is_git_help = command.program == "git" and command.subcommand().arguments == ["-h"]
    if (
        command.program == "find" or command.writes
    ):  # a test's value, or a redirection, still counts
        return False
    return is_git_help or "/?" in command.arguments or command.has_option("--help", "--version")


def _judge_git(command: ShellCommand, line: JudgedLine) -> Iterator[RuleMatch]:
    from .._recipes.git_calls import git_calls
    from .git_commands import GitCommand

    for call in git_calls(command):
        git, program = GitCommand(command, call, line), call.action.program
        if program == "push":
            from .pushes import judge_push

            yield from judge_push(git)
        elif program == "stash":
            from .stashes import judge_stash

            yield from () if git.has_nothing_to_lose(of_history=True) else judge_stash(git)
        else:
            from .commits import judge_commits
            from .discards import judge_discard

            # These two work on other checkouts than the one that they start in.
            reaches_further = program in ("worktree", "submodule")
            if not git.has_nothing_to_lose(of_history=reaches_further):
                yield from judge_discard(git)
            if not git.has_nothing_to_lose(of_history=True):
                yield from judge_commits(git)
        call.folder = git.folder
        line.earlier_git.append(call)


def _judge_dot_net(event: ToolInput, line: JudgedLine) -> Iterator[RuleMatch]:
    if not any(sign in line.text for sign in DOT_NET_SIGNS):
        return
    from .._shell import shell_commands
    from .code import removals_in_powershell
    from .files import judge_removal

    shells = [one for one in line.commands if one.program in ("pwsh", "powershell")]
    scripts = [(word, one) for one in shells for word in (*one.arguments, one.stdin)]
    if event.tool._shell == "powershell":
        scripts.append((line.text, shell_commands("pwsh", cwd=event.tool.cwd)[0]))
    for code, outer in scripts:
        command = type(outer)(["pwsh"], shell="powershell")
        command.cwd, command._likely_cwd = outer.cwd, outer._likely_cwd
        for removal in removals_in_powershell(code, command):
            yield from judge_removal(removal, line)


def _removes_by_force(command: ShellCommand) -> bool:
    from .removals import package_program

    program, has = command.program, command.has_option
    if program == "rm":
        return has("-r") and has("-f")
    if program == "remove-item":
        return has("-Force") and (has("-Recurse") or _lists_a_whole_tree(command.piped_from))
    if program in ("rd", "rmdir", "del", "erase"):
        return has("/s") and has("/q", "/f")
    return program == "rimraf" or (program in ("pnpm", "yarn") and bool(package_program(command)))


def _lists_a_whole_tree(command: ShellCommand | None) -> bool:
    if not command or command.program != "get-childitem":
        return False
    has, has_suffix = command.has_option, "*." in " ".join(command.arguments)
    return has("-Recurse") and not (has("-Filter", "-Include") or has_suffix)
