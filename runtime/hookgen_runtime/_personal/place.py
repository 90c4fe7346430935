"""What a command is told of where it runs. `hookgen.sh` and `hookgen` each find that out."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .._location import MANIFEST
from .files import USUAL_FOLDER, origin_of, owner_of, read_manifest
from .known_hooks import KnownHook, KnownHooks


@dataclass(frozen=True)
class CommandPlace:
    program: str  # as the user typed it, for help and messages
    root: str  # of the project
    hosts: dict[str, str]  # each host's title, by its name
    hook_names_in: Callable[[str], list[str]]
    own_folder: str = ""  # that of `hookgen.sh`. A typed name means one of its hooks first
    other_folders: Sequence[str] = ()  # beside the project's usual one and the user's

    @property
    def folders(self) -> list[str]:
        usual, users = (os.path.join(top, USUAL_FOLDER) for top in (self.root, "~"))
        folders = filter(None, [self.own_folder, usual, *self.other_folders, users])
        return list(dict.fromkeys(map(_absolute, folders)))

    def owner_of(self, folder: str) -> str:
        return self._origin_and_owner(_absolute(folder))[1] if folder else ""

    def _origin_and_owner(self, folder: str) -> tuple[str, str]:
        manifest = read_manifest(os.path.join(folder, MANIFEST))
        return origin_of(manifest), owner_of(folder, manifest, self.root)

    def known_hooks(self, folder: str = "") -> KnownHooks:
        """`folder` is one more to look in."""
        present = []
        for one in [_absolute(folder), *self.folders] if folder else self.folders:
            origin, owner = self._origin_and_owner(one)
            present += [KnownHook(name, origin, owner, one) for name in self.hook_names_in(one)]
        return KnownHooks(self.root, present)


def _absolute(folder: str) -> str:
    return os.path.abspath(os.path.expanduser(folder))
