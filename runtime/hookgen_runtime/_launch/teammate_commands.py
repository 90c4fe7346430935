"""Starts `sh hookgen.sh log`, `disable`, `enable` and `allow`, for a teammate who lacks hookgen."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterable
from types import ModuleType

from .._location import MANIFEST
from .._personal.commands import run_personal_command
from .._personal.files import PersonalFiles, read_manifest
from .._personal.place import CommandPlace
from .advice import own_command
from .entry import decorators_of
from .folder import hook_names


def run_command(models: ModuleType, hosts: Iterable[str], folder: str, words: list[str]) -> int:
    """`words` are the command's name and its arguments. Returns the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    manifest, cwd = read_manifest(os.path.join(folder, MANIFEST)), os.getcwd()
    place = CommandPlace(
        program=own_command(cwd),
        root=PersonalFiles.for_call(folder, manifest, cwd).root,
        hosts={name: name for name in hosts},
        hook_names_in=lambda one: hook_names(one, decorators_of(models)),
        own_folder=folder,
    )
    return run_personal_command(place, words[0], words[1:])
