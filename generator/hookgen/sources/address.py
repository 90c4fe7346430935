"""Where a source is, and which ref is followed. No password is kept, and no option let through."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from hookgen.errors import HookgenError, UsageError
from hookgen.project.location import Project
from hookgen.project.worktrees import main_checkout

# The second form is a password with a `/` that was not escaped.
_LOGIN = re.compile(r"(\w[\w+.-]*://)((?:[^/\s]*|[^/:\[\s]*:(?!\d+/)\S*))@")
_URL = re.compile(r"[^/\\]{2,}:.+")  # one letter before the colon is a drive
_REF = re.compile(r"(?![-+])(?!.*(\.\.|@\{))[^\x00-\x20\x7f~^:?*\[\\]+")
_NAME = re.compile(r"[a-z0-9_][a-z0-9_-]{0,59}")


@dataclass(frozen=True)
class Address:
    stored: str  # all that is ever written or printed
    to_fetch: str = field(repr=False)
    is_local: bool = False

    @property
    def has_login(self) -> bool:
        return not self.is_local and self.stored != self.to_fetch

    @property
    def place(self) -> str:
        """The same for each way to write one repository's address."""
        if self.is_local:
            return self.to_fetch.removesuffix(f"{os.sep}.git")
        if self.stored.lower().startswith("file://"):
            path = Path(url2pathname(urlsplit(self.stored).path)).resolve()
            return str(path).removesuffix(f"{os.sep}.git")
        return place_on_a_server(self.stored)

    @property
    def likely_name(self) -> str:
        place = self.to_fetch if self.is_local else self.stored
        place = re.sub(r"([/\\]\.agents[/\\]hooks|[/\\]?\.git)?[/\\]*$", "", place, count=1)
        last = re.split(r"[/\\:]", place)[-1].lower()
        return re.sub(r"[^a-z0-9_]+", "-", last).strip("-")[:60] or "source"


def place_on_a_server(address: str) -> str:
    """`host/path`, without the scheme, the user, the port, `.git` and capitals."""
    _, scheme, rest = address.lower().rpartition("://")
    rest = re.sub(r"^[^/]*@", "", rest)
    # With no scheme, as in `git@host:path`, a colon starts the path.
    rest = re.sub(r"^([^/]*):\d*/" if scheme else r"^([^/]*):/?", r"\1/", rest)
    return rest.rstrip("/").removesuffix(".git").rstrip("/")


def without_logins(text: str) -> str:
    """Over SSH the user's name is part of the address. Elsewhere it is often a token."""

    def public(match: re.Match[str]) -> str:
        return f"{match[1]}{match[2].partition(':')[0]}@" if "ssh" in match[1] else match[1]

    return re.sub(r"(?i)(https?://[^?\s]*)\?[^\s']*", r"\1", _LOGIN.sub(public, text))


def typed_address(project: Project, text: str) -> Address:
    """A relative folder is kept relative to the project's root, so that a clone beside it works."""
    if _is_url(text):
        return _url(text)
    path = Path(text).expanduser()
    stored = path.as_posix() if path.is_absolute() else project.relative(path)
    if (base := _base_of(project, stored)) != project.root:
        stored = Path(os.path.relpath(path, base)).as_posix()
    return stored_address(project, f"./{stored}" if stored[0] == "-" or _is_url(stored) else stored)


def stored_address(project: Project, text: str) -> Address:
    if _is_url(text):
        return _url(text)
    return Address(text, str((_base_of(project, text) / text).resolve()), is_local=True)


def _base_of(project: Project, path: str) -> Path:
    """A worktree may lie anywhere, so a path that leaves it counts from the main checkout."""
    leaves = Path(path).parts[:1] == ("..",)
    return (main_checkout(project.root) if leaves else None) or project.root


def _is_url(text: str) -> bool:
    if not text.strip() or not text.isprintable() or text.startswith("-"):
        raise HookgenError(
            f"{without_logins(text)!r} can't be a source: it looks like an option, or is not "
            "plain text. Give a git URL or a folder."
        )
    return bool(_URL.fullmatch(text))


def _url(text: str) -> Address:
    if re.search(r"(?i)^(ext|fd)::|^[\w+.-]+://([^/]*@)?\[?-|^[^/:]*@\[?-|^[^/:]*:-", text):
        raise HookgenError(
            f"{without_logins(text)} can't be a source: git could take part of it for an option "
            "or a command. Give a plain git URL or a folder."
        )
    if "://" not in text and re.match(r"[^/:@]+:[^/]*@", text):
        raise HookgenError(
            "That address seems to hold a password. Give it as a URL, with https://."
        )
    stored = without_logins(text.replace(" ", "%20") if "://" in text else text)
    return Address(stored if "@" in text or "?" in text else text, text)


def checked_ref(ref: str) -> str:
    if ref and not _REF.fullmatch(ref):
        raise HookgenError(
            f"{without_logins(ref)!r} can't be a ref: it looks like an option or an expression. "
            "Give a branch, a tag or a commit."
        )
    return "" if ref == "HEAD" else ref


def checked_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise UsageError("--name takes up to 60 lower-case ASCII letters, digits, - and _.")
    return name
