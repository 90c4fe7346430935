"""Finds the files and addresses that a tool call names, in its arguments or inside a patch."""

from __future__ import annotations

import os
import posixpath
import re

from .json_rules import strings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .tables import ToolTable

# Patch readers forgive indented headers, so a guard has to see those too.
PATCH_HEADER = r"(?m)^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.*)$"
_MOST_ALTERNATIVES = 100
# MCP servers describe no argument as a path, but they agree on what to call one.
_PATH_ARGUMENT = (
    r"(?i)(\w*[-_]?(path|file|filename|file_name|dir|directory|folder)s?(InProject)?"
    r"|source|destination|src|dest|target|uri)"
)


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
    if tool["kind"] == "mcp":
        names += _path_arguments(arguments)
    if "attaches" in tool:
        from .._files.attachments import attached_files

        names += attached_files(tool["attaches"], arguments, cwd or os.getcwd())
    if isinstance(arguments, str) and "paths" in tool and "patch" not in tool:
        names = [arguments]  # the bare path that VS Code makes of a URI
    for patch in patches(tool, arguments):
        names += [name.strip() for name in re.findall(PATCH_HEADER, patch)]
    readings = ((name.removeprefix(tool.get("path_prefix", "")), name) for name in names)
    found = [absolute(name, cwd) for pair in readings for name in dict.fromkeys(pair) if name]
    globbed = [name for glob in strings(arguments, *tool.get("globs", ())) for name in _named(glob)]
    # To ripgrep, a leading slash stands for the folder that is searched.
    globbed += [name[1:] for name in globbed if name[0] == "/" and not name.startswith(cwd + "/")]
    found += [absolute(name, folder) for folder in found or [cwd] for name in globbed]
    return list(dict.fromkeys(found))


def _path_arguments(arguments: Any) -> list[str]:
    """The values that an MCP tool gets under names such as `path`, at any depth."""
    if isinstance(arguments, list):
        return [name for item in arguments for name in _path_arguments(item)]
    found = []
    for key, value in arguments.items() if isinstance(arguments, dict) else ():
        found += _path_arguments(value)
        if re.fullmatch(_PATH_ARGUMENT, key) and not key.lower().endswith(("profile", "xpath")):
            texts = strings({"value": value}, "value")
            found += [one for one in texts if not re.search(r"\n|^(?!file:)\w\w+://", one)]
    return found


def patches(tool: ToolTable, arguments: Any) -> list[str]:
    is_bare = isinstance(arguments, str) and "patch" in tool
    return [arguments] if is_bare else strings(arguments, *tool.get("patch", ()))


def split_globs(globs: str) -> list[str]:
    """Each glob of a list such as `*.py,*.{ts,js}`."""
    listed = re.findall(r"(?:{[^{}]*}|[^\s,])+", globs)
    return [one for glob in listed[:_MOST_ALTERNATIVES] for one in expand_braces(glob)]


def expand_braces(word: str) -> list[str]:
    """The words that `{a,b}.env` stands for. Past a hundred, some keep their braces."""
    done, waiting = list[str](), [word]
    while waiting and len(done) + len(waiting) < _MOST_ALTERNATIVES:
        word = waiting.pop(0)
        if "{" in word and (group := re.search(r"(?<!\$){([^{}]+)}", word)):
            options = group[1].split(",", _MOST_ALTERNATIVES)
            waiting += [word[: group.start()] + one + word[group.end() :] for one in options]
        else:
            done.append(word)
    return done + waiting


def _named(globs: str) -> list[str]:
    """The files that `a.env`, `**/a.env`, `a.env,b.env` and `{a,b}.env` name with no wildcard."""
    names = split_globs(globs)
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
    for code in strings(arguments, *tool.get("urls_in_code", ())):
        found += _fetched_by(code)
    return list(dict.fromkeys(url.strip() for url in found if url.strip()))


def _fetched_by(code: str) -> list[str]:
    """The addresses in JavaScript that uses `fetch`. With none spelt out, what it gives `fetch`."""
    if not re.search(r"\bfetch\b", code):
        return []
    spelt = [url for _, url in re.findall(r"""(?i)(["'`])\s*(https?://(?:(?!\1)\S)*)""", code)]
    return spelt or re.findall(r"\bfetch\s*\(\s*([^\s,)]+)", code)


def matches_any(text: str, patterns: list[str]) -> bool:
    """Whether all of the text matches one of these `fnmatch` patterns, in the same letter case."""
    for pattern in patterns:
        if set(pattern).isdisjoint("*?["):
            if text == pattern:
                return True
        # Compiling a pattern is slow, and most lack a part that the text would need.
        elif "[" in pattern or all(part in text for part in pattern.replace("?", "*").split("*")):
            from fnmatch import fnmatchcase

            if fnmatchcase(text, pattern):
                return True
    return False
