"""Finds the files and addresses that a tool call names, in its arguments or inside a patch."""

from __future__ import annotations

import os
import posixpath
import re

from .._rules import strings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._tables import ToolTable

# Patch readers forgive indented headers, so a guard has to see those too.
PATCH_HEADER = r"(?m)^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.*)$"
_MOST_ALTERNATIVES = 100


def on_windows(path: str) -> bool:
    return path.startswith("\\\\") or (path[1:2] == ":" and path[2:3] in ("/", "\\"))


def local(path: str) -> str:
    """Turn a `file:` URI, or the `/c:/folder` of its path, into a plain path."""
    if path.startswith("file://"):
        from urllib.parse import unquote, urlsplit

        uri = urlsplit(path)
        server = "" if uri.netloc in ("", "localhost") else f"//{uri.netloc}"
        path = server + unquote(uri.path)
    return path[1:] if path.startswith("/") and on_windows(path[1:]) else path


def absolute(path: str, cwd: str) -> str:
    path, cwd = os.path.expanduser(local(path)), cwd or os.getcwd()
    if on_windows(path) or on_windows(cwd):
        import ntpath

        return ntpath.normpath(ntpath.join(cwd, path))
    return posixpath.normpath(posixpath.join(cwd, path))


def touched(tool: ToolTable, arguments: Any, cwd: str) -> list[str]:
    names = strings(arguments, *tool.get("paths", ()))
    if isinstance(arguments, str) and "paths" in tool and "patch" not in tool:
        names = [arguments]  # the bare path that VS Code makes of a URI
    for patch in patches(tool, arguments):
        names += [name.strip() for name in re.findall(PATCH_HEADER, patch)]
    found = [
        absolute(name.removeprefix(tool.get("path_prefix", "")), cwd) for name in names if name
    ]
    globbed = [name for glob in strings(arguments, *tool.get("globs", ())) for name in _named(glob)]
    # To ripgrep, a leading slash stands for the folder that is searched.
    globbed += [name[1:] for name in globbed if name[0] == "/" and not name.startswith(cwd + "/")]
    found += [absolute(name, folder) for folder in found or [cwd] for name in globbed]
    return list(dict.fromkeys(found))


def patches(tool: ToolTable, arguments: Any) -> list[str]:
    is_bare = isinstance(arguments, str) and "patch" in tool
    return [arguments] if is_bare else strings(arguments, *tool.get("patch", ()))


def _named(globs: str) -> list[str]:
    """The files that `a.env`, `**/a.env`, `a.env,b.env` and `{a,b}.env` name with no wildcard."""
    names = re.findall(r"(?:{[^{}]*}|[^\s,])+", globs)
    for glob in names:  # the list grows, so a glob may have several groups
        if len(names) < _MOST_ALTERNATIVES and (group := re.search(r"{([^{}]*)}", glob)):
            options = group[1].split(",", _MOST_ALTERNATIVES)
            names += [glob[: group.start()] + one + glob[group.end() :] for one in options]
    if " " in globs and "/" in globs:  # some hosts split at a space, and others keep it
        names.append(globs)
    plain = (name.replace("**/", "") for name in names if name[:1] != "!")
    return [name for name in plain if name and not re.search(r"[*?[{]", name)]


def addresses(tool: ToolTable, arguments: Any) -> list[str]:
    found = strings(arguments, *tool.get("urls", ()))
    for prose in strings(arguments, *tool.get("urls_within", ())):
        # An address runs to the next space, since `https://a.com"@b.com` leads to b.com.
        words = re.findall(r"(?i)https?:\S+", re.sub(r"]\((?=https?://)", " ", prose))
        found += [word.rstrip(".,;:!?)>'\"`*") for word in words if "://" in word]
    return list(dict.fromkeys(url.strip() for url in found if url.strip()))


def matches_any(text: str, patterns: list[str]) -> bool:
    """Whether all of the text matches one of these `fnmatch` patterns, in the same letter case."""
    for pattern in patterns:
        # Compiling a pattern is slow, and most lack a part that the text would need.
        if "[" in pattern or all(part in text for part in pattern.replace("?", "*").split("*")):
            from fnmatch import fnmatchcase

            if fnmatchcase(text, pattern):
                return True
    return False
