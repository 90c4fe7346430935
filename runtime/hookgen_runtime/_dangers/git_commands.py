"""One git command while it is judged, with the checkout that it would run in."""

from __future__ import annotations

import os
from functools import cached_property

from .._files.git import common_folder, git_folder
from .._files.places import checkout_around, holds, joined, real
from .earlier import EarlierGit
from .rules import denial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._recipes.git_calls import GitCall
    from .._rules.matches import RuleMatch
    from .._shell import ShellCommand
    from .git import Repository
    from .line import JudgedLine

_PLACE_OPTIONS = {"--git-dir": "GIT_DIR", "--work-tree": "GIT_WORK_TREE"}


class GitCommand:
    def __init__(self, command: ShellCommand, call: GitCall, line: JudgedLine) -> None:
        self.command, self.call, self.action, self.line = command, call, call.action, line
        self.is_remote = command._likely_cwd is None
        self.folder = None if self.is_remote else line.folder_of(command)
        for step in call._own_values("-C"):
            self.folder = self._path(step)
        self._elsewhere = {}
        for option, variable in _PLACE_OPTIONS.items():
            inherited = command.env.get(variable)
            for value in call._own_values(option)[-1:] or filter(None, [inherited]):
                self._elsewhere[option] = self._path(value)
        if not all(self._elsewhere.values()):
            self.folder = None
        parent = command.parent
        self.gets_more_operands = bool(parent and parent.program in ("xargs", "find", "parallel"))

    def _path(self, word: str) -> str | None:
        targets = self.line.targets.named_by(word or ".", self.command.shell, self.folder) or []
        is_one = len(targets) == 1 and not self.is_remote and "{}" not in word
        is_temporary = is_one and self.line.places.is_temporary(targets[0].path)
        return targets[0].path if is_one and (targets[0].matches is None or is_temporary) else None

    @property
    def can_be_checked(self) -> bool:
        return self.folder is not None

    @property
    def is_in_a_checkout(self) -> bool:
        folder, home = real(self.folder or ""), self.line.places.home
        if self._elsewhere:
            return all(os.path.exists(path or "") for path in (folder, *self._elsewhere.values()))
        # The home folder may be a checkout too, and a repository may be bare.
        is_under_home = holds(home, folder) and os.path.exists(f"{home}/.git")
        is_bare = os.path.isdir(f"{folder}/objects") and os.path.isfile(f"{folder}/HEAD")
        return os.path.isdir(folder) and bool(checkout_around(folder) or is_under_home or is_bare)

    def has_nothing_to_lose(self, *, of_history: bool) -> bool:
        """There is no checkout yet, or it is a temporary one."""
        if self.folder is None:
            return False
        place = self._elsewhere.get("--git-dir" if of_history else "--work-tree")
        root = checkout_around(real(self.folder))
        if root and not place:
            place = joined("/", common_folder(root)) if of_history else root
        return not self.is_in_a_checkout or self.line.places.is_temporary(
            real(place or self.folder)
        )

    @cached_property
    def repository(self) -> Repository:
        options = [f"{option}={path}" for option, path in self._elsewhere.items()]
        return self.line.unsaved.repository(real(self.folder or ""), *options)

    @cached_property
    def earlier(self) -> EarlierGit:
        return EarlierGit(
            self.line, checkout_around(real(self.folder or "")) or "", self.repository
        )

    def is_merging(self) -> bool:
        """Whether a merge or the like has stopped halfway."""
        root = self.folder and checkout_around(real(self.folder))
        marks = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply")
        return bool(root) and any(
            os.path.exists(f"{git_folder(root or '')}/{one}") for one in marks
        )

    def without_copies(self, files: list[tuple[str, str]]) -> list[str]:
        stashes = self.repository.stashes() if files and self.earlier.has_dropped_a_stash else []
        return self.repository.without_copies(files, {*self.line.deleted_refs, *stashes})

    def unchecked(self) -> Iterator[RuleMatch]:
        where = "on another machine" if self.is_remote else "in a folder that only the shell knows"
        yield denial("unchecked", cause=f"`git {self.action.program}` would run {where}")
