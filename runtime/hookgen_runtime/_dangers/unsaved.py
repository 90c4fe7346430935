"""Lists the files under a path that neither git nor a build could bring back."""

from __future__ import annotations

import os

from .._files.git import is_linked_worktree
from .._files.patterns import PathPatterns
from .._files.places import Places, below, checkout_around, holds, is_folder, names_inside
from .builds import has_an_outputs_name, is_output, is_precious
from .git import Clock, Repository

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from .git import StatusEntry

_LEFTOVERS_IN_GIT = (".lock", ".sample", ".orig", ".log", ".tmp", ".DS_Store")


class UnsavedFiles:
    def __init__(self, places: Places, clock: Clock, removable_paths: Iterable[str]) -> None:
        self._places = places
        self.removable = PathPatterns(removable_paths, places.project)
        self._clock = clock
        self._repositories: dict[tuple[str, ...], Repository] = {}

    def repository(self, folder: str, *options: str) -> Repository:
        new = Repository(folder, self._clock, options)
        return self._repositories.setdefault((folder, *options), new)

    def under(self, path: str) -> Iterator[tuple[str, str]]:
        """Each file, with `changed`, `untracked`, `ignored` or `history`."""
        self._clock.check()
        if not os.path.lexists(path) or self.removable.matches(path):
            return
        root = checkout_around(path if is_folder(path) else os.path.dirname(path))
        if not root:
            if not self._is_in_output(self._places.project, path, is_ignored=False):
                yield from self._walk(path, "untracked")
        elif holds(f"{root}/.git", path):
            yield from self._history(path)
        else:
            yield from self._in_checkout(self.repository(root), path)
            # A submodule's or a worktree's `.git` is a file, and the history is kept elsewhere.
            if root == path and (os.path.isdir(f"{root}/.git") or root == self._places.project):
                yield from self._history(f"{root}/.git")

    def kind_of(self, file: str) -> str | None:
        """As `under` gives it, or None if the file is saved or can be made again."""
        return next((kind for _, kind in self.under(file)), None)

    def tracks_files_under(self, path: str) -> bool:
        root = checkout_around(path)
        asked = ("ls-files", "-z", "--", f":(literal){below(root or '', path) or '.'}")
        return bool(root and self.repository(root).ask(*asked))

    def _in_checkout(self, repository: Repository, path: str) -> Iterator[tuple[str, str]]:
        root = repository.root
        top = below(root, path).partition("/")[0]
        # One question about the whole checkout serves all the names at its top, such as `*.log`.
        is_narrow = top and is_folder(f"{root}/{top}")
        entries = repository.status([f":(literal){top}"] if is_narrow else [], others=True)
        ignored = {one.path for one in entries if one.kind == "!"}
        for one in entries:
            if holds(path, one.path):
                yield from self._in_entry(one, one.path, root, ignored)
            elif holds(one.path, path) and not any(
                holds(other, path) for other in ignored - {one.path}
            ):
                yield from self._in_entry(one, path, root, ignored)
        for submodule in repository.submodules():
            if holds(path, submodule) and submodule != path:
                yield from self.under(submodule)

    def _in_entry(
        self, one: StatusEntry, path: str, root: str, ignored: set[str]
    ) -> Iterator[tuple[str, str]]:
        if one.is_tracked:
            if os.path.lexists(path) and not self.removable.matches(path):
                yield path, "changed"
        elif one.kind == "?":
            # A folder such as `build` that has tracked files in it holds people's work.
            if not self._is_in_output(os.path.dirname(one.path), path, is_ignored=False):
                yield from self._walk(path, "untracked", ignored)
        elif not self._is_in_output(os.path.dirname(one.path), path, is_ignored=True):
            folders = below(root, os.path.dirname(one.path)).split("/")
            is_in_output = any(has_an_outputs_name(name) for name in folders)
            is_in_output |= has_an_outputs_name(folders[-1], is_ignored=True)
            for file, kind in self._walk(path, "ignored"):
                if not is_in_output or is_precious(file):
                    yield file, kind

    def _is_in_output(self, top: str, path: str, *, is_ignored: bool) -> bool:
        """Whether the path, or a folder between `top` and it, is a build's output."""
        while holds(top, path) and below(top, path):
            if is_output(path, is_ignored=is_ignored):
                return True
            path = os.path.dirname(path)
        return False

    def _walk(
        self, path: str, kind: str, left_out: set[str] | None = None
    ) -> Iterator[tuple[str, str]]:
        waiting = [path]
        while waiting:
            self._clock.check()
            path = waiting.pop()
            if path in (left_out or ()) or self.removable.matches(path):
                continue
            if not is_folder(path):
                if not os.path.islink(path):
                    yield path, kind
            elif os.path.isdir(f"{path}/.git") or is_linked_worktree(path):
                yield from self.under(path)
            else:
                inside = (f"{path.rstrip('/')}/{name}" for name in reversed(names_inside(path)))
                waiting += [
                    one for one in inside if not is_output(one, is_ignored=kind == "ignored")
                ]

    def _history(self, path: str) -> Iterator[tuple[str, str]]:
        if not is_folder(path) and not path.endswith(_LEFTOVERS_IN_GIT):
            yield path, "history"
        for folder, inside, names in os.walk(path):
            if os.path.basename(folder) == "objects":  # one folder of loose ones stands for all
                loose = [name for name in inside if len(name) == 2]
                inside[:] = [name for name in inside if name not in loose[1:]]
            self._clock.check()
            folder = folder.replace(os.sep, "/")
            kept = (name for name in names if not name.endswith(_LEFTOVERS_IN_GIT))
            yield from ((f"{folder}/{name}", "history") for name in kept)
