"""Changes several files as one: all of them or none, and each whole at every moment."""

import contextlib
import difflib
import errno
import os
import stat
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

from hookgen.errors import HookgenError, shown
from hookgen.files.text import read_text

_DRAFT = ".hookgen-draft"


@dataclass(frozen=True)
class Change:
    """A file's text before and after. None means that there is no file."""

    path: Path
    old: str | None
    new: str | None
    executable: bool = False
    is_binary: bool = False  # the texts are Latin-1, in which each character is one byte

    @classmethod
    def of_bytes(cls, path: Path, old: bytes | None, new: bytes | None) -> "Change":
        before, after = (None if data is None else data.decode("latin-1") for data in (old, new))
        return cls(path, before, after, (new or b"").startswith(b"#!"), is_binary=True)

    @property
    def verb(self) -> str:
        return "create" if self.old is None else "remove" if self.new is None else "update"

    def diff(self) -> str:
        old, new = ((text or "").splitlines() for text in (self.old, self.new))
        name = shown(self.path)
        return "\n".join(difflib.unified_diff(old, new, name, name, lineterm=""))


def current_text(path: Path) -> str | None:
    return read_text(path) if path.exists() else None


def changes_to(wanted: dict[Path, str | None]) -> list[Change]:
    """What it takes for these files to hold this text."""
    changes = (Change(path, current_text(path), text) for path, text in wanted.items())
    return [change for change in changes if change.old != change.new]


def apply(changes: Iterable[Change]) -> None:
    """Draft every file beside its target, then move the drafts into place in order."""
    pending = list(changes)
    made: list[Path] = []
    done: list[Change] = []
    change = None
    try:
        for change in pending:
            _draft(change, made)
        for change in pending:
            _commit(change)
            done.append(change)
    except BaseException as error:
        _roll_back(pending, done, made)
        if change is None or not isinstance(error, OSError):
            raise
        cause = f"Can't write {shown(change.path)}: {error.strerror}"
        raise HookgenError(f"{cause}. No file was changed.") from None


def clear_drafts(folders: Iterable[Path]) -> None:
    """Remove what a killed run left."""
    for draft in (draft for folder in folders for draft in folder.glob(f".*{_DRAFT}")):
        with contextlib.suppress(OSError):
            draft.unlink()


def draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}{_DRAFT}")


def is_draft(name: str) -> bool:
    return name.startswith(".") and name.endswith(_DRAFT)


def folders_with_drafts(top: Path) -> set[Path]:
    return {draft.parent for draft in top.rglob(f".*{_DRAFT}")}


def remove_empty_folders(folders: Iterable[Path]) -> None:
    for folder in sorted(folders, reverse=True):
        with contextlib.suppress(OSError):
            folder.rmdir()


def _places(change: Change) -> tuple[Path, Path]:
    """The real file, so that a symlink stays one, and its draft."""
    target = Path(os.path.realpath(change.path))
    return target, draft_of(target)


def _draft(change: Change, made: list[Path]) -> None:
    target, draft = _places(change)
    draft.unlink(missing_ok=True)  # left by a run that was killed
    status = target.stat() if target.exists() else None
    if status and not status.st_mode & stat.S_IWUSR:  # a rename would not notice
        raise OSError(errno.EACCES, "the file is read-only")
    if change.new is None:
        return
    for folder in reversed(list(takewhile(lambda folder: not folder.exists(), target.parents))):
        folder.mkdir()
        made.append(folder)
    mode = stat.S_IMODE(status.st_mode) if status else 0o777 if change.executable else 0o666
    with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
        file.write(change.new.encode("latin-1" if change.is_binary else "utf-8"))
        if status:  # a power cut must not leave an empty file where there was a whole one
            file.flush()
            os.fsync(file.fileno())
    if status:
        draft.chmod(mode)  # the umask may have taken bits away
        # Only root can, and only on POSIX.
        with contextlib.suppress(PermissionError, AttributeError):
            os.chown(draft, status.st_uid, status.st_gid)


def _commit(change: Change) -> None:
    target, draft = _places(change)
    is_binary = change.is_binary and target.exists()
    if (target.read_bytes().decode("latin-1") if is_binary else current_text(target)) != change.old:
        raise OSError(
            errno.EBUSY, "another process changed it at the same time, so run the command again"
        )
    if change.new is None:
        target.unlink()
    else:
        os.replace(draft, target)


def _roll_back(pending: list[Change], done: list[Change], made: list[Path]) -> None:
    for change in reversed(done):
        undo = replace(change, old=change.new, new=change.old)
        with contextlib.suppress(OSError):
            _draft(undo, [])
            _commit(undo)
    for change in pending:
        with contextlib.suppress(OSError):
            _places(change)[1].unlink()
    remove_empty_folders(made)
