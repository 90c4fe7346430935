"""What a hook needs to know of git. It reads git's files, since starting git costs too much."""

from __future__ import annotations

import os
import time

from .._location import hooks_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    _Seen = TypeVar("_Seen")

CHECKOUT_SECONDS = 2  # git also holds its lock while an editor is open on a commit message
_POLL_SECONDS = 0.005


def roots_above(folder: str) -> list[str]:
    """The repositories that hold a folder, the nearest first. One at home is for dotfiles."""
    roots = []
    while folder != os.path.dirname(folder):
        if os.path.exists(os.path.join(folder, ".git")) and folder != os.path.expanduser("~"):
            roots.append(folder)
        folder = os.path.dirname(folder)
    return roots


def git_folder(root: str) -> str:
    """In a linked worktree or a submodule, `.git` is a file that names the real folder."""
    path = os.path.join(root, ".git")
    try:
        with open(path, "rb") as file:
            return os.path.join(root, os.fsdecode(file.read().removeprefix(b"gitdir:").strip()))
    except OSError:
        return path


def common_folder(root: str) -> str:
    """The git folder that all worktrees of a repository share."""
    own = git_folder(root)  # a linked one's is `worktrees/NAME` inside that folder
    return os.path.realpath(os.path.join(own, "../..") if is_linked_worktree(root) else own)


def is_linked_worktree(root: str) -> bool:
    return os.path.exists(os.path.join(git_folder(root), "commondir"))


def repository_of(cwd: str) -> str:
    """The root of the checkout around `cwd`.

    A submodule counts as part of the worktree, or of the repository with these hooks, around it.
    """
    cwd = cwd or os.getcwd()
    roots = roots_above(cwd)
    for root in roots if roots[1:] else ():
        is_ours = (hooks_folder() + os.sep).startswith(os.path.realpath(root) + os.sep)
        if is_ours or is_linked_worktree(root):
            return root
    return roots[0] if roots else cwd


def between_checkouts(folder: str, look: Callable[[], _Seen], seen: _Seen, stamp: int) -> _Seen:
    """Look at a folder again until git leaves it alone. A checkout deletes files, then writes them.

    `seen` is the first look, and `stamp` the folder's time of change before it.
    """
    roots = roots_above(folder)
    git = git_folder(roots[0]) if roots else folder
    index, lock = os.path.join(git, "index"), os.path.join(git, "index.lock")
    give_up = time.monotonic() + CHECKOUT_SECONDS
    # A checkout that ended during the first look has only just written the index.
    was_busy = os.path.exists(index) and abs(time.time() - os.stat(index).st_ctime) < 1
    while time.monotonic() < give_up:
        is_busy = os.path.exists(lock)
        if not (was_busy or is_busy) and os.stat(folder).st_mtime_ns == stamp:
            break
        time.sleep(_POLL_SECONDS * is_busy)
        was_busy, stamp = os.path.exists(lock), os.stat(folder).st_mtime_ns
        seen = look()
    return seen
