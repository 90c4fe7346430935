"""Judges the ways to discard changes with git's output: a reversed diff, or an old version."""

from __future__ import annotations

import re

from .._files.places import holds
from .._recipes.git_calls import git_calls
from .discards import discards
from .git_commands import GitCommand

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._rules.matches import RuleMatch
    from .._shell import ShellCommand
    from .line import JudgedLine

_LEAVES_THE_FILES = ("--check", "--stat", "--numstat", "--summary", "--cached", "--dry-run")


def judge_undoing(command: ShellCommand, line: JudgedLine) -> Iterator[RuleMatch]:
    source = command.piped_from or command
    for call in git_calls(source):
        git = GitCommand(source, call, line)
        if not git.can_be_checked or git.has_nothing_to_lose(of_history=False):
            continue
        if source is command:
            yield from _by_old_version(git)
        elif call.action.program == "diff" and not set(_LEAVES_THE_FILES) & set(command.arguments):
            yield from _by_reversed_diff(git)


def _by_reversed_diff(git: GitCommand) -> Iterator[RuleMatch]:
    names = git.action.operands()
    revisions = [name for name in names if git.repository.commit(name)]
    is_of_commits = len(revisions) > 1 or any(re.search(r"\w\.\.|\^!", name) for name in names)
    if not is_of_commits and not git.action.has_option("--cached", "--staged", "--no-index"):
        yield from discards(git, [name for name in names if name not in revisions], staged=False)


def _by_old_version(git: GitCommand) -> Iterator[RuleMatch]:
    line = git.line
    if git.action.program not in ("show", "cat-file"):
        return
    copies = (one for one in line.earlier if one.program == "cp")
    kept = [
        path for one in copies for word in one.operands()[:-1] for path in line.paths_of(word, one)
    ]
    kept += [old for old, _ in line.moves]
    for name in git.command.writes:
        is_appended = re.search(rf""">>\s*["']?{re.escape(name)}""", line.text)
        for path in () if is_appended else line.paths_of(name, git.command):
            if holds(git.repository.root, path) and not any(holds(one, path) for one in kept):
                yield from discards(git, [path], staged=False)
