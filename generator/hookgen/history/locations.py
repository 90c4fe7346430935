"""Finds a host's transcripts, and tells which folders belong to this project."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from hookgen.project.git import ask_git
from hookgen.schema.model import Transcripts

_WINDOWS_LONG_PATH = "\\\\?\\"


def transcripts_folder(layout: Transcripts) -> Path:
    return Path(os.environ.get(layout.variable) or layout.folder).expanduser().absolute()


def transcript_files(layout: Transcripts) -> Iterator[Path]:
    for pattern in layout.files:
        yield from filter(os.path.isfile, transcripts_folder(layout).glob(pattern))


def cwd_beside(transcript: Path, layout: Transcripts) -> str:
    """For a host that names the project in a file of its own, in a folder above the transcript."""
    top = transcripts_folder(layout)
    for folder in transcript.parents if layout.cwd_file else ():
        if folder.is_relative_to(top) and (folder / layout.cwd_file).is_file():
            return os.fsdecode((folder / layout.cwd_file).read_bytes()).strip()
    return ""


@dataclass(frozen=True)
class ProjectFolders:
    """With no `roots`, as for a user's own hooks, every folder counts."""

    roots: tuple[Path, ...] = ()

    @classmethod
    def around(cls, root: Path) -> "ProjectFolders":
        """The project's root, and the same place in each of the repository's worktrees."""
        inner = os.fsdecode(ask_git(root, "rev-parse", "--show-prefix")).rstrip("\n")
        listed = os.fsdecode(ask_git(root, "worktree", "list", "--porcelain")).split("\n")
        tops = [line.removeprefix("worktree ") for line in listed if line.startswith("worktree ")]
        return cls((root.resolve(), *(Path(top, inner).resolve() for top in tops)))

    def __contains__(self, cwd: str) -> bool:
        return not self.roots or _is_inside(cwd, self.roots)


@lru_cache(maxsize=1024)
def _is_inside(cwd: str, roots: tuple[Path, ...]) -> bool:
    plain = cwd.removeprefix(_WINDOWS_LONG_PATH)
    if not os.path.isabs(plain) or "\0" in plain or not _can_name_a_file(plain):
        return False
    return any(map(Path(os.path.realpath(plain)).is_relative_to, roots))


def _can_name_a_file(text: str) -> bool:
    try:
        os.fsencode(text)
    except UnicodeError:
        return False
    return True
