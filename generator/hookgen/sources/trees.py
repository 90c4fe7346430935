"""Reads a source's files, from a commit or from a plain folder, and runs none of its code.

A commit is fetched into an empty bare repository and read blob by blob. Nothing is checked out, so
no hook, filter, attribute or submodule of the source has any effect.
"""

import contextlib
import io
import os
import re
import shutil
import stat
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from hookgen.errors import HookgenError
from hookgen.sources.address import Address, without_logins

Kind = Literal["file", "executable", "symlink", "submodule", "special file"]
_KINDS: dict[str, Kind] = {"100755": "executable", "120000": "symlink", "160000": "submodule"}
_NOT_WALKED = (".git", "node_modules", "__pycache__")
_APART = (".git", "pyvenv.cfg")  # what marks another project, or a virtual environment
_MOST_WALKED = 200_000
# A git hook of the project, such as pre-commit, sets these to the project's own repository.
_OF_THE_PROJECT = """GIT_DIR GIT_WORK_TREE GIT_COMMON_DIR GIT_INDEX_FILE GIT_OBJECT_DIRECTORY
GIT_ALTERNATE_OBJECT_DIRECTORIES GIT_SHALLOW_FILE GIT_NAMESPACE GIT_QUARANTINE_PATH"""


@dataclass(frozen=True)
class TreeEntry:
    kind: Kind
    size: int
    blob: str = ""


class Tree(Protocol):
    commit: str  # empty for a plain folder
    entries: dict[str, TreeEntry]  # by POSIX path

    def read(self, names: list[str]) -> list[bytes]: ...


class FolderTree:
    """The files at or below `within`."""

    commit = ""

    def __init__(self, root: Path, within: str = "") -> None:
        self._root = root
        self.entries: dict[str, TreeEntry] = {}
        for count, path in enumerate(_walk(root, root / within)):
            if count >= _MOST_WALKED:
                raise HookgenError(
                    f"It holds more than {_MOST_WALKED:,} files. Give the path of the hooks "
                    "folder itself."
                )
            status = path.lstat()
            self.entries[path.relative_to(root).as_posix()] = TreeEntry(
                _kind_of(status.st_mode), status.st_size
            )

    def read(self, names: list[str]) -> list[bytes]:
        return [(self._root / name).read_bytes() for name in names]


def _walk(folder: Path, within: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if not (path.is_relative_to(within) or within.is_relative_to(path)):
            continue
        if path.is_symlink() or not path.is_dir():
            yield path
        elif path.name not in _NOT_WALKED and not any((path / name).exists() for name in _APART):
            yield from _walk(path, within)


def _kind_of(mode: int) -> Kind:
    if stat.S_ISREG(mode):
        return "executable" if mode & stat.S_IXUSR else "file"
    return "symlink" if stat.S_ISLNK(mode) else "special file"


class FetchError(HookgenError):
    def __init__(self, said: str) -> None:
        lines = "".join(f"\n    {line}" for line in without_logins(said).splitlines() if line)
        super().__init__(
            f"git could not fetch it. Check the address, the ref and your access. git said:{lines}"
        )


class CommitTree:
    def __init__(self, scratch: Path, address: Address, ref: str) -> None:
        self._scratch = scratch
        try:
            self.commit = self._fetch(address, ref or "HEAD", "sha1")
        except FetchError as error:
            if not self._has_sha256_commits(address, error):
                raise
            self._scratch = scratch / "sha256"
            self.commit = self._fetch(address, ref or "HEAD", "sha256")
        self.entries: dict[str, TreeEntry] = {}
        for row in self._git("ls-tree", "-r", "-l", "-z", self.commit).split(b"\0")[:-1]:
            facts, _, name = row.decode(errors="surrogateescape").partition("\t")
            mode, _, blob, size = facts.split()
            self.entries[name] = TreeEntry(
                _KINDS.get(mode, "file"), int(size.strip("-") or 0), blob
            )

    def _has_sha256_commits(self, address: Address, error: FetchError) -> bool:
        """A server is asked again only if git names the hash, since each visit may need a login."""
        if not address.is_local and "sha256" not in str(error):
            return False
        refs = self._git("ls-remote", "--", address.to_fetch)
        return bool(re.match(rb"[0-9a-f]{64}\t", refs))

    def _fetch(self, address: Address, ref: str, object_format: str) -> str:
        """git fetches only into a repository whose hash is the source's."""
        self._git("init", "--quiet", "--bare", "--template=", f"--object-format={object_format}")
        fetch = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules"]
        place, wanted = ["--", address.to_fetch], "FETCH_HEAD"
        try:
            self._git(*fetch, "--depth=1", *place, ref)
        except FetchError as error:
            if re.fullmatch(r"[0-9a-fA-F]{4,64}", ref):  # no server knows a commit's short name
                self._git(*fetch, *place, "refs/heads/*:refs/heads/*", "refs/tags/*:refs/tags/*")
                wanted = ref
            elif "shallow" in str(error):  # a plain web server can only give the whole history
                self._git(*fetch, *place, ref)
            else:
                raise
        try:
            return self._git("rev-parse", "--verify", f"{wanted}^{{commit}}").decode().strip()
        except FetchError:
            raise HookgenError(
                f"It has no commit {ref}. Give a branch, a tag or a commit."
            ) from None

    def read(self, names: list[str]) -> list[bytes]:
        asked = "".join(f"{self.entries[name].blob}\n" for name in names)
        answer = io.BytesIO(self._git("cat-file", "--batch", given=asked.encode()))
        return [answer.read(int(answer.readline().split()[2]) + 1)[:-1] for _ in names]

    def _git(self, *arguments: str, given: bytes | None = None) -> bytes:
        """The user's own git, with their credential helpers, SSH keys and rewrites of URLs."""
        if (git := shutil.which("git")) is None:
            raise HookgenError("git is not installed. Install it, or name a plain folder.")
        options = ["protocol.ext.allow=never", "gc.auto=0", "maintenance.auto=false"]
        options += [f"core.hooksPath={os.devnull}"]
        done = subprocess.run(
            [
                git,
                f"--git-dir={self._scratch}",
                *(w for o in options for w in ("-c", o)),
                *arguments,
            ],
            input=given,
            env={k: v for k, v in os.environ.items() if k not in _OF_THE_PROJECT.split()},
            capture_output=True,
            check=False,
        )
        if done.returncode:
            raise FetchError(done.stderr.decode(errors="replace"))
        return done.stdout


@contextlib.contextmanager
def fetched(address: Address, ref: str) -> Iterator[CommitTree]:
    with tempfile.TemporaryDirectory(prefix="hookgen-", ignore_cleanup_errors=True) as scratch:
        yield CommitTree(Path(scratch), address, ref)


def is_repository(path: Path) -> bool:
    """A checkout, a bare repository, or a bundle."""
    is_bare = (path / "HEAD").is_file() and (path / "objects").is_dir()
    return (path / ".git").exists() or is_bare or path.is_file()
