"""One line while it is judged: where it runs, and what its earlier commands would have done."""

from __future__ import annotations

import os

from .._files.places import Places, below, entry, holds, is_folder, joined, real, slashed
from .git import Clock
from .targets import Targets
from .unsaved import UnsavedFiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .._call.models import ToolInput
    from .._recipes.git_calls import GitCall
    from .._shell import ShellCommand

_KEEP_THE_FOLDER = ("xargs", "timeout", "time", "command", "rtk")
_MOVES = ("mv", "move", "move-item", "ren", "rename-item")
_MAKERS = ("mkdir", "new-item", "cp", "copy-item", "git", "unzip", "tar", "python", "python3", "uv")


class JudgedLine:
    def __init__(self, event: ToolInput, removable_paths: Iterable[str]) -> None:
        self.text, self.commands = event.tool.command, event.tool.commands
        self.places, self.clock = Places(event.project_dir), Clock()
        hosts = event._catalog["hosts"].values()
        variables = {name.lower() for host in hosts for name in host.get("root_variables", ())}
        self.targets = Targets(self.places, self.clock, variables)
        self.unsaved = UnsavedFiles(self.places, self.clock, removable_paths)
        self.earlier: list[ShellCommand] = []
        self.earlier_git: list[GitCall] = []
        self.deleted_refs: set[str] = set()
        self.moves: list[tuple[str, str]] = []  # each path that is moved, and where to
        self._links: list[tuple[str, str]] = []  # each new link, and what it leads to
        # A `cd` that the shell reader could not follow, and the folder that it leads to.
        self._worked_out: tuple[ShellCommand, str] | None = None
        self._failed_cd: tuple[str, str] | None = None  # where it aims, and where the shell stays

    @property
    def runs_only_after_success(self) -> bool:
        """Whether the command that is being judged follows `&&`, or `set -e`."""
        command: ShellCommand | None = self.commands[len(self.earlier)]
        while command and "and" not in command._opens:
            command = command.parent
        return bool(command) or self._stops_on_failure

    @property
    def _stops_on_failure(self) -> bool:
        return any(one.program == "set" and one.has_option("-e") for one in self.earlier)

    def folder_of(self, command: ShellCommand) -> str | None:
        """Where the command would really start, or None if that can't be known."""
        if command.cwd is None and self._worked_out:
            cd, folder_after = self._worked_out
            runner = command.parent
            while runner and runner is not cd.parent and runner.program in _KEEP_THE_FOLDER:
                runner = runner.parent
            return folder_after if runner is cd.parent else None
        folder = command.cwd and joined("/", command.cwd)
        if folder and self._failed_cd and self._failed_cd[0] == folder:
            return self._failed_cd[1]
        return folder

    def paths_of(self, word: str, command: ShellCommand) -> list[str]:
        """The paths that a word of the command is known to name."""
        targets = self.targets.named_by(word, command.shell, self.folder_of(command)) or []
        named = ([one.path] if one.matches is None else one.matches for one in targets)
        return [entry(path) for paths in named for path in paths]

    def through_new_links(self, path: str, *, follows_last: bool) -> str:
        for link, target in self._links:
            if holds(link, path) and (follows_last or path != link):
                return joined(target, below(link, path) or ".")
        return path

    def has_made(self, path: str) -> bool:
        """Whether the path doesn't exist yet, and an earlier command would make it."""
        makers = (
            one
            for command in self.earlier
            if command.program in _MAKERS
            for one in command._expanded
        )
        made = (
            place for one in makers for word in one.arguments for place in self.paths_of(word, one)
        )
        return (
            not os.path.lexists(path)
            and os.path.isabs(path)
            and any(holds(place, path) and not os.path.lexists(place) for place in made)
        )

    def moves_by(self, command: ShellCommand) -> list[tuple[str, str]]:
        if command.program not in (*_MOVES, "ln"):
            return []
        words = (
            [*command.option_values("-Path", "-LiteralPath"), *command.operands()]
            if command._is_cmdlet
            else command.operands()
        )
        named = command.option_values(
            *(("-Destination", "-NewName") if command._is_cmdlet else ("-t", "--target-directory"))
        )
        *sources, last = [*words, *named] or [""]
        pairs = []
        for to in self.paths_of(last, command)[-1:]:
            is_into = os.path.isdir(to) or last.endswith("/") or len(sources) > 1
            is_into &= command._is_cmdlet or not command.has_option("-T", "-n")
            for source in (path for word in sources for path in self.paths_of(word, command)):
                pairs.append((source, f"{real(to)}/{os.path.basename(source)}" if is_into else to))
        return pairs

    def note(self, command: ShellCommand) -> None:
        """Takes in a command that has been judged."""
        if command.program in (*_MOVES, "ln") and command._likely_cwd:
            pairs = [pair for one in command._expanded for pair in self.moves_by(one)]
            if command.program == "ln":
                self._links += [(link, target) for target, link in pairs]
            else:
                self.moves += pairs
        elif command.program in ("cd", "pushd", "set-location", "chdir"):
            self._note_failure(command)
            self._work_out(command)
        elif command.program in ("popd", "pop-location"):
            self._worked_out = None
        self.earlier.append(command)

    def _work_out(self, cd: ShellCommand) -> None:
        """Follows `cd "$TMPDIR/a"`, `mkdir a && cd $_`, and a `cd` on another machine."""
        words = [word for one in cd._expanded for word in one.operands()]
        if words == ["$_"] and self.earlier:
            words = [word for one in self.earlier[-1]._expanded for word in one.operands()[-1:]]
        elif cd.cwd and "$" not in "".join(words) and len(cd._expanded) == 1:
            words = []
        named = self.targets.named_by(words[0], cd.shell, self.folder_of(cd)) if words else None
        is_one = named and len(named) == len(words) == 1 and words != ["-"]
        self._worked_out = None
        if named and ((is_one and named[0].matches is None) or self._are_temporary(words, cd)):
            self._worked_out = cd, named[0].path

    def _are_temporary(self, words: list[str], cd: ShellCommand) -> bool:
        """In a loop over temporary folders, the first stands for all."""
        named = [self.targets.named_by(word, cd.shell, self.folder_of(cd)) for word in words]
        return words != ["-"] and all(
            some and all(self.places.is_temporary(real(one.path)) for one in some) for some in named
        )

    def _note_failure(self, cd: ShellCommand) -> None:
        """After `cd missing; rm -r *`, the removal runs where the shell was before."""
        following = self.commands[len(self.earlier) + 1 :][:2]
        before, aim = self.folder_of(cd), following and following[0].cwd
        is_checked = any({"and", "or"} & set(one._opens) for one in following[:1])
        is_checked |= any("$(" in word for one in following[:1] for word in one.arguments)
        is_checked |= self._stops_on_failure
        is_checked |= cd.parent is not None and "&&" in "".join(cd.parent.arguments)
        self._failed_cd = None
        if before and aim and os.path.isdir(before) and not is_checked:
            aim = slashed(aim)
            may_be_made = "XXX" in aim or any(
                os.path.basename(aim) in word or one.program in (*_MAKERS, "gh")
                for one in self.earlier
                for word in one.arguments
            )
            if not (may_be_made or is_folder(real(aim))):
                self._failed_cd = aim, before
