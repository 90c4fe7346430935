"""Knows which files hold secrets, and which uses of one would show or change it."""

from __future__ import annotations

import os

from .._files.patterns import PathPatterns, name_matches, names_below
from .._files.uses import file_uses, runs_code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .._call.models import ToolInput
    from .._files.uses import FileUse
    from .._shell import ShellCommand
    from .._wire.tool import Tool

# Globs of a file's name, in lower case.
_KEYS = ("*.pem", "*.key")  # these may hold a public key or a certificate instead
_SECRETS = (
    *(".env", ".env.*", "*.env", *_KEYS, "*.p12", "*.pfx", "credentials"),
    *("id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*", ".netrc", ".pgpass"),
    *(".git-credentials", ".pypirc"),
)
_EXAMPLES = (
    *("*example", "*example.env", ".env.*example*", "*sample", "*sample.env", ".env.*sample*"),
    *("*template", "*template.env", ".env.*template*", "*.dist"),
)
_NOT_SECRETS = (*_EXAMPLES, "*.pub", "*.ts", "*.schema")
# One of these is in every name above, which makes a quick first test for a folder's many files.
_NAME_PARTS = ("env", ".pem", ".key", ".p12", ".pfx", "credentials", "id_", "rc", ".pgpass")
_PUBLIC = ("PUBLIC KEY", "-----BEGIN CERTIFICATE", "DH PARAMETERS", "-----BEGIN X509 CRL")

_CHANGES_NO_TEXT = ("chmod", "chown", "chgrp", "touch", "icacls", "attrib")
_COPIERS = ("cp", "copy", "copy-item", "install", "cat")
_TESTS = ("test", "[", "[[", "test-path")
_SHOWS_VARIABLES = ("env", "printenv", "set", "export", "declare", "typeset", "echo", "printf")
_MAY_SEARCH = (
    *("grep", "egrep", "fgrep", "zgrep", "ugrep", "rg", "ag", "ack", "select-string", "findstr"),
    *("xargs", "find", "get-childitem"),
)


def secret_file_used(event: ToolInput, more: Iterable[str] = ()) -> str | None:
    """The path of a file of secrets, such as `.env` or a key, that the call would show or change.

    `more` adds patterns, written as in `.gitignore`. A search of a folder counts only if it would
    print a line of such a file. A call that shows no secret does not count, such as `chmod 600
    .env`, `grep -q KEY .env`, reading a public key, or making `.env` from its example.
    """
    tool = event.tool
    uses, is_a_search = file_uses(tool), may_search(tool)
    if not (uses or is_a_search):
        return None
    secrets = _SecretFiles(more, event.project_dir)
    for one in uses:
        # No file's name ends in a slash, but sed's `s/a/process.env/` does.
        is_no_usual_one = one._as_given.endswith("/") or secrets.is_a_cleaned_dependency(one)
        is_secret = secrets.more.matches if is_no_usual_one else secrets.holds_one
        if any(map(is_secret, one.places)) and not _is_harmless(one, uses, tool):
            return one.path
        if one.use == "remove" and (inside := secrets.first_removed_with(one)):
            return inside
    if is_a_search:
        from .._files.search_calls import searches_in

        for search in searches_in(tool):
            for path, _, _ in search.hits(secrets.holds_one):
                return path
    return None


def may_search(tool: Tool) -> bool:
    """A quick first test, which spares most calls the import of the search readers."""
    words = (word for one in tool.commands for word in (one.program, *one.arguments[:5]))
    return "search" in tool._entry or any(word in _MAY_SEARCH for word in words)


class _SecretFiles:
    def __init__(self, more: Iterable[str], root: str) -> None:
        self.more, self._root = PathPatterns(more, root), root

    def holds_one(self, path: str) -> bool:
        return _is_a_usual_secret(path) or self.more.matches(path)

    def is_a_cleaned_dependency(self, one: FileUse) -> bool:
        """Whether `git clean` picks it, and it is or lies in a folder such as `node_modules`."""
        if not one._is_cleaned:
            return False
        from .._files.disk import DEPENDENCIES

        return not DEPENDENCIES.isdisjoint(names_below(self._root, one.path) or ())

    def first_removed_with(self, folder: FileUse) -> str | None:
        """The usual secrets count only in a folder that `git clean` picks, which nobody named."""
        if not folder._is_cleaned or self.is_a_cleaned_dependency(folder):
            return self.more.first_under(folder.path)
        from .._files.disk import files_under

        return next(filter(self.holds_one, files_under(folder.path)), None)


def _is_a_usual_secret(path: str) -> bool:
    from .credential_files import holds_credentials

    if holds_credentials(path):
        return True
    name = os.path.basename(path).lower()
    if not any(map(name.__contains__, _NAME_PARTS)):
        return False
    if not name_matches(path, _SECRETS) or name_matches(path, _NOT_SECRETS) or os.path.isdir(path):
        return False
    if not name_matches(path, _KEYS):
        return True
    from .._files.disk import text_in

    text = text_in(path)
    return "PRIVATE" in text or not any(sign in text for sign in _PUBLIC)


def _is_harmless(one: FileUse, uses: list[FileUse], tool: Tool) -> bool:
    command = one.command
    if command is None:
        return False
    if one.use == "write":
        written = (os.path.basename(name) for each in command._expanded for name in each.writes)
        is_redirected = name_matches(one.path, written)
        if command.program in _CHANGES_NO_TEXT:
            return not is_redirected
        return _comes_from_an_example(one, command, uses, tool)
    if one.use == "remove":
        return False
    if command.program in ("source", "."):
        return not any(_shows_variables(other, one.path) for other in tool.commands)
    from .._files.search_calls import piped_to, prints_nothing, searches_in

    # Other programs may do more with the file than print it, as `curl -d @.env | wc` does.
    passes_it_on = command.program in ("cat", "grep", "get-content") and not command.writes
    readers = [command, *piped_to(command, tool.commands)[: int(passes_it_on)]]
    if any(prints_nothing(reader, tool) for reader in readers):
        return True
    # A file that a glob brings into a search is judged by the lines that would be printed.
    return not one.is_named and any(search.command is command for search in searches_in(tool))


def _comes_from_an_example(
    one: FileUse, command: ShellCommand, uses: list[FileUse], tool: Tool
) -> bool:
    sources = [use.path for use in uses if use.command is command and use.use == "read"]
    if not (command.program in _COPIERS or runs_code(command)) or len(sources) != 1:
        return False
    name = os.path.basename(one.path)
    is_tested = any(
        other.program in _TESTS and name in map(os.path.basename, other.arguments)
        for other in tool.commands
    )
    # `[ -f .env ] || cp` and `[ ! -f .env ] && cp` copy only when the file is absent.
    is_guarded = is_tested and any(sign in tool.command for sign in ("||", "!", "-not"))
    keeps_the_old = is_guarded or command.has_option("-n", "--no-clobber")
    return name_matches(sources[0], _EXAMPLES) and (keeps_the_old or not os.path.lexists(one.path))


def _shows_variables(command: ShellCommand, path: str) -> bool:
    """Whether it prints the environment, or a variable that the file sets."""
    if command.program not in _SHOWS_VARIABLES:
        return False
    if command.program in ("echo", "printf"):
        import re

        from .._files.disk import text_in

        names, text = (
            re.findall(r"\$\{?(\w+)(?!\w|:?\+)", " ".join(command.arguments)),
            text_in(path),
        )
        return any(f"{name}=" in text for name in names)
    if command.program == "set":
        return not command.arguments or "x" in command.arguments[0]
    return command.program == "printenv" or not command.operands()
