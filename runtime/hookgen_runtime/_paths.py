"""Finds the files that a tool call names, in its arguments or inside a patch."""

from __future__ import annotations

import ntpath
import os
import posixpath
import re

from ._tool import strings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._tables import ToolTable

# Patch readers forgive indented headers, so a guard has to see those too.
_PATCH_HEADER = r"(?m)^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.*)$"


def _on_windows(path: str) -> bool:
    return path.startswith("\\\\") or (path[1:2] == ":" and path[2:3] in ("/", "\\"))


def local(path: str) -> str:
    """Turn a `file:` URI, or the `/c:/folder` of its path, into a plain path."""
    if path.startswith("file://"):
        from urllib.parse import unquote, urlsplit

        uri = urlsplit(path)
        server = "" if uri.netloc in ("", "localhost") else f"//{uri.netloc}"
        path = server + unquote(uri.path)
    return path[1:] if path.startswith("/") and _on_windows(path[1:]) else path


def absolute(path: str, cwd: str) -> str:
    path, cwd = os.path.expanduser(local(path)), cwd or os.getcwd()
    if _on_windows(path) or _on_windows(cwd):
        return ntpath.normpath(ntpath.join(cwd, path))
    return posixpath.normpath(posixpath.join(cwd, path))


def touched(tool: ToolTable, arguments: Any, cwd: str) -> list[str]:
    names = strings(arguments, *tool.get("paths", ()))
    patches = strings(arguments, *tool.get("patch", ()))
    if isinstance(arguments, str):  # a bare patch, or the bare path that VS Code makes of a URI
        if "patch" in tool:
            patches = [arguments]
        elif "paths" in tool:
            names = [arguments]
    for patch in patches:
        names += [name.strip() for name in re.findall(_PATCH_HEADER, patch)]
    return list(dict.fromkeys(absolute(name, cwd) for name in names if name))


def repository_of(cwd: str) -> str:
    """The nearest repository, unless an outer one holds these hooks: then this is its submodule."""
    folder = cwd = cwd or os.getcwd()
    roots = []
    while folder != os.path.dirname(folder):
        if os.path.exists(os.path.join(folder, ".git")) and folder != os.path.expanduser("~"):
            roots.append(folder)
        folder = os.path.dirname(folder)
    here = os.path.realpath(__file__)
    holding = (root for root in roots if here.startswith(os.path.realpath(root) + os.sep))
    return next(holding, roots[0] if roots else cwd)
