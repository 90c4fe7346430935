"""Finds a secret that a call would add to a file, or that it would replace with a mask."""

from __future__ import annotations

from .._files.disk import text_in
from .._files.patterns import PathPatterns
from .._files.texts import texts_written
from .._secrets import MASK, find_secrets

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .._call.models import ToolInput
    from .._secrets import Secret

_MOST_SEARCHES = 200  # of a whole file for one value, so that the time stays linear


class SecretInFile:
    """A secret that a call would write or show."""

    path: str
    """The file. Empty if its name is only in a program's inline code."""
    kind: str
    """Such as "password" or "GitHub token"."""
    line: int
    """The line number, from 1, in the file or in the text that would be written."""

    def __init__(self, path: str, secret: Secret) -> None:
        self.path, self.kind, self.line = path, secret.kind, secret.line


def secret_written(event: ToolInput, exempt: Iterable[str] = ()) -> SecretInFile | None:
    """A secret in the text that the call would write, which the file does not hold yet.

    It sees file tools, MCP tools, patches, and text that is written in the command itself. `exempt`
    has patterns of files that may hold secrets, written as in `.gitignore`.
    """
    exempted = PathPatterns(exempt, event.project_dir)
    for path, text in texts_written(event.tool):
        found = [] if path and exempted.matches(path) else find_secrets(text)
        if secret := next(iter(_absent_from(text_in(path) if found else "", found, text)), None):
            return SecretInFile(path, secret)
    return None


def secret_masked(event: ToolInput) -> SecretInFile | None:
    """A secret that the call would overwrite with `[REDACTED]`, the default mask, or None."""
    for path, text in texts_written(event.tool):
        held = text_in(path) if MASK in text else ""
        if held and text.count(MASK) > held.count(MASK):
            for secret in _absent_from(text, find_secrets(held), held):
                return SecretInFile(path, secret)
    return None


def _absent_from(other: str, secrets: list[Secret], text: str) -> Iterable[Secret]:
    """Those secrets of `text` that `other` does not hold."""
    known = {other[one.start : one.end] for one in find_secrets(other)} if secrets else set()
    rest = (one for one in secrets if text[one.start : one.end] not in known)
    for count, secret in enumerate(rest):
        if count >= _MOST_SEARCHES or text[secret.start : secret.end] not in other:
            yield secret
