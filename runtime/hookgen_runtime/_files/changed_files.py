"""Finds the files that changed since a baseline, which is taken when a turn or a session starts.

In a repository a baseline is the commit, and a fingerprint of each file that differs from it. So
its cost is that of `git status`, however large the repository is. Outside git, every file has one.
"""

from __future__ import annotations

import contextlib
import hashlib
import os
import stat
import subprocess

from .._personal.files import state_folder
from .._personal.state import file_baselines
from .git import common_folder, repository_of
from .programs import find_on_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._wire.tables import Json

MOST_FILES_OUTSIDE_GIT = 100_000
# Past these, a file is known by its size and time, so saving it unchanged counts as a change.
_MOST_HASHED_FILES = 2000
_LARGEST_HASHED_FILE = 1 << 20
_BY_TIME = "time "
_CACHES = {"__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", "node_modules", ".git"}
_SIGNS_OF_A_CACHE = ("pyvenv.cfg", "CACHEDIR.TAG")


def changed_files(session_id: str, cwd: str) -> list[str]:
    baselines = file_baselines(session_id).read()
    root = _root(cwd, baselines)
    baseline = baselines.get(root, {})
    commit, names = _differences(root)
    known = baseline.get("files", {})
    earlier = baseline.get("commit") if baseline else _commit_of_another_worktree(root, baselines)
    if commit and (baseline or earlier) and earlier != commit:
        names += _committed_since(root, earlier)
    changed = {name for name in names if name not in known}
    for name, before in known.items():
        if _fingerprint(os.path.join(root, name), by_time=before.startswith(_BY_TIME)) != before:
            changed.add(name)
    return sorted(os.path.normpath(os.path.join(root, name)) for name in changed)


def take_baseline(session_id: str, cwd: str, *, replaces: bool) -> None:
    """Unless it `replaces`, an earlier one stays: a session also starts after a compaction."""
    stored = file_baselines(session_id)
    baselines = stored.read()
    root = _root(cwd, baselines)
    if replaces or root not in baselines:
        baseline = _baseline(root)
        with stored.edit() as baselines:
            baselines.pop(root, None)
            baselines[root] = baseline


def _root(cwd: str, baselines: Json) -> str:
    """Outside git, the project is the folder that the session started in, wherever in it it is."""
    root = repository_of(cwd)
    around = (one for one in baselines if root.startswith(os.path.join(one, "")))
    return root if _is_checkout(root) else next(around, root)


def _is_checkout(root: str) -> bool:
    return os.path.exists(os.path.join(root, ".git")) and root != os.path.expanduser("~")


def _baseline(root: str) -> Json:
    commit, names = _differences(root)
    files = {
        name: _fingerprint(os.path.join(root, name), by_time=count >= _MOST_HASHED_FILES)
        for count, name in enumerate(names)
    }
    return {"commit": commit, "files": files}


def _commit_of_another_worktree(root: str, baselines: Json) -> str | None:
    """An agent that moves to a new worktree may commit there before it first stops."""
    others = [one for one in baselines if common_folder(one) == common_folder(root)]
    commit: str | None = baselines[others[-1]]["commit"] if others else None
    return commit


def _git(root: str, *arguments: str) -> list[str] | None:
    """The items that git prints, or None if it is missing or fails."""
    if not (git := find_on_path("git")):
        return None
    command = [git, "--no-optional-locks", *arguments]
    try:
        done = subprocess.run(command, cwd=root, input=b"", capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return [os.fsdecode(item) for item in done.stdout.split(b"\0") if item]


def _differences(root: str) -> tuple[str | None, list[str]]:
    """The commit, and the files that differ from it. Where git can't say, that is all of them."""
    options = "--porcelain=v2 --branch --no-ahead-behind -z --no-renames --untracked-files=all"
    items = _git(root, "status", *options.split()) if _is_checkout(root) else None
    if items is None:
        return None, list(_all_files(root))
    commit, names = None, []
    for item in items:
        if item.startswith("# branch.oid ") and not item.endswith("(initial)"):
            commit = item.rpartition(" ")[2]
        elif item.startswith("? ") and _CACHES.isdisjoint(item[2:].split("/")):
            names.append(item[2:].rstrip("/"))
        elif item.startswith(("1 ", "u ")):
            names.append(item.split(" ", 8 if item[0] == "1" else 10)[-1])
    return commit, names


def _committed_since(root: str, commit: str | None) -> list[str]:
    """With no such commit, as in a new repository, every file of `HEAD` is new."""
    listing = ["-r", "--name-only", "-z"]
    names = _git(root, "diff-tree", *listing, commit, "HEAD", "--") if commit else None
    return (_git(root, "ls-tree", *listing, "HEAD") or []) if names is None else names


def _all_files(root: str) -> Iterator[str]:
    count, own = 0, os.path.realpath(state_folder())
    for parent, folders, files in os.walk(root):
        folders[:] = sorted(name for name in folders if name not in _CACHES)
        is_cache = _ignores_itself(parent) or any(sign in files for sign in _SIGNS_OF_A_CACHE)
        if parent != root and (is_cache or os.path.realpath(parent) == own):
            folders.clear()
            continue
        count += len(files)
        if count > MOST_FILES_OUTSIDE_GIT:
            raise RuntimeError(
                f"{root} has over {MOST_FILES_OUTSIDE_GIT:,} files, which is too many to follow "
                "without git. Run `git init` there, or start the agent in the project's folder."
            )
        inside = os.path.relpath(parent, root).replace(os.sep, "/")
        yield from (f"{inside}/{name}".removeprefix("./") for name in sorted(files))


def _ignores_itself(folder: str) -> bool:
    """As the folders do in which hooks keep their logs."""
    with contextlib.suppress(OSError), open(os.path.join(folder, ".gitignore"), "rb") as file:
        return file.read(4096).split()[-1:] == [b"*"]
    return False


def _fingerprint(path: str, *, by_time: bool) -> str:
    try:
        status = os.lstat(path)
        if stat.S_ISLNK(status.st_mode):
            return f"link {os.readlink(path)}"
        if stat.S_ISDIR(status.st_mode):  # git lists a submodule as one item
            inner = _baseline(path) if _is_checkout(path) else None
            return f"folder {hashlib.sha256(ascii(inner).encode()).hexdigest()}"
        size_and_mode = f"{status.st_size} {status.st_mode & stat.S_IXUSR}"
        if by_time or status.st_size > _LARGEST_HASHED_FILE or not stat.S_ISREG(status.st_mode):
            return f"{_BY_TIME}{status.st_mtime_ns} {size_and_mode}"
        with open(path, "rb") as file:
            return f"{hashlib.sha256(file.read()).hexdigest()} {size_and_mode}"
    except OSError:
        return "absent"
