"""Tells where a path is: in the project, in a temporary folder, or outside both.

Paths here are absolute and have forward slashes. A Windows path is compared without regard to
letter case, and is understood on any system.
"""

from __future__ import annotations

import os
import posixpath
import re

from .._location import hooks_folder
from .git import common_folder, is_linked_worktree, roots_above

_TEMPORARY = (
    *("/tmp", "/var/tmp", "/private/tmp", "/private/var/tmp"),
    *("/var/folders", "/private/var/folders"),
)
_WINDOWS_TEMP = r"(?i)[a-z]:/(users/[^/]+/appdata/local|windows)/temp(?=/|$)"
TEMP_VARIABLES = ("TMPDIR", "TEMP", "TMP")


def has_drive(path: str) -> bool:
    return path[1:2] == ":" and path[0].isalpha()


def slashed(path: str) -> str:
    """A path of the host or of this system, in the form that this package uses."""
    return path.replace("\\", "/") if has_drive(path) or path.startswith("\\\\") else path


def is_absolute(path: str) -> bool:
    return path.startswith("/") or has_drive(path)


def joined(folder: str, name: str) -> str:
    """The path that a name stands for in a folder. A `..` after a link is left to the disk."""
    name = slashed(name)
    if has_drive(folder) and (drive := re.match(r"(?:/mnt|/cygdrive)?/([a-zA-Z])(?:/|$)", name)):
        name = f"{drive[1].upper()}:/{name[drive.end() :]}"  # as Git Bash and WSL write it
    path = name if is_absolute(name) else posixpath.join(folder, name)
    if "/.." in path and "*" not in path:
        before, _, after = path.rpartition("/..")
        if after[:1] in ("", "/") and os.path.exists(before):
            path = f"{real(before)}/..{after}"
    if has_drive(path):
        return path[:2] + posixpath.normpath("/" + path[2:].lstrip("/"))
    return posixpath.normpath(path)


def real(path: str) -> str:
    """With its links followed, if it is a path of this system."""
    return slashed(os.path.realpath(path)) if os.path.isabs(path) else path


def entry(path: str) -> str:
    """With all links followed but the last, which is what a removal takes."""
    folder, name = posixpath.split(path)
    if not name or not os.path.isabs(path):
        return path
    folder = real(folder)
    path = posixpath.join(folder, name)
    swapped = posixpath.join(folder, name.swapcase())
    if swapped != path and os.path.lexists(swapped):  # the disk may ignore letter case
        names = names_inside(folder)
        alike = [one for one in names if one.lower() == name.lower()]
        return posixpath.join(folder, alike[0]) if alike and name not in alike else path
    return path


def names_inside(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []


def is_folder(path: str) -> bool:
    return os.path.isdir(path) and not os.path.islink(path)


def holds(folder: str, path: str) -> bool:
    """Whether the path is the folder, or is inside it."""
    if has_drive(folder):
        folder, path = folder.lower(), path.lower()
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def below(folder: str, path: str) -> str:
    """The rest of a path that the folder holds."""
    return path[len(folder) :].lstrip("/")


def checkout_around(path: str) -> str | None:
    """The root of the nearest checkout that holds a path."""
    roots = roots_above(path) if os.path.isabs(path) else []
    return slashed(roots[0]) if roots else None


class Places:
    def __init__(self, project: str) -> None:
        self.home = real(slashed(os.path.expanduser("~")))
        self.project = real(joined("/", project))
        installed_in = slashed(hooks_folder()).removesuffix("/.agents/hooks")
        is_above = holds(installed_in, self.project) and not holds(installed_in, self.home)
        if is_above and not checkout_around(self.project):  # without git, the hooks mark the top
            self.project = installed_in
        named = [slashed(os.environ.get(name, "")) for name in TEMP_VARIABLES]
        named = [real(joined("/", folder)) for folder in named if is_absolute(folder)]
        named = [folder for folder in named if not holds(folder, self.home)]
        self.temporary_folders = [*named, *_TEMPORARY]
        self._is_in_a_project = self.project not in self.temporary_folders

    def is_temporary(self, path: str) -> bool:
        """Whether it is inside a temporary folder, and apart from the project and from home."""
        folders = self.temporary_folders
        if windows := re.match(_WINDOWS_TEMP, path):
            folders = [*folders, windows[0]]
        for folder in folders:
            if holds(folder, path) and (rest := below(folder, path)):
                top = f"{folder}/{rest.partition('/')[0]}"
                is_apart = not holds(top, self.project) and not holds(top, self.home)
                if is_apart and not self._is_in_the_main_checkout(path):
                    return True
        return False

    def project_around(self, path: str) -> str | None:
        """The root of the project, or of another of its worktrees, if the path is there."""
        if self._is_in_a_project and holds(self.project, path):
            return self.project
        root = checkout_around(path)
        return root if root and self.is_of_the_project(root) else None

    def is_of_the_project(self, root: str) -> bool:
        """Whether a checkout shares the project's repository."""
        return os.path.isabs(self.project) and common_folder(root) == common_folder(self.project)

    def _is_in_the_main_checkout(self, path: str) -> bool:
        """If the project is a linked worktree, the main checkout holds its repository."""
        root = checkout_around(path) if is_linked_worktree(self.project) else None
        return bool(root and not is_linked_worktree(root) and self.is_of_the_project(root))

    def shown(self, path: str) -> str:
        """A path as a reason names it."""
        return (holds(self.project, path) and below(self.project, path)) or path
