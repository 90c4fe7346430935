"""Finds the values of a setting that can match nothing, by what `of=` says they are."""

import ipaddress
import json
import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, get_args

from hookgen.errors import did_you_mean
from hookgen.project.location import Project
from hookgen.runtime import ToolKind

_TOOL_KINDS = get_args(ToolKind)
_SYSTEM_FOLDERS = ("Users", "Volumes", "etc", "home", "mnt", "root", "workspaces")


@dataclass(frozen=True)
class Misfit:
    cause: str
    fix: str
    is_certain: bool = True
    is_for_other_hosts: bool = False


def _tool(value: str, project: Project) -> Misfit | None:
    """Hosts have more tools than the schema lists, so a name that is only unknown may be right."""
    owners: dict[str, list[str]] = {}
    for host in project.schema.hosts.values():
        for name, tool in host.tools.names.items():
            for spelling in (name, *tool.aliases):
                owners.setdefault(spelling, []).append(host.name)
    chosen = {host.name for host in project.hosts}
    ours = [name for name, hosts in owners.items() if chosen.intersection(hosts)]
    fix = f"Write a tool's exact name, or one of the kinds {', '.join(_TOOL_KINDS)}"
    if value in ours and value not in _TOOL_KINDS and value.lower() in _TOOL_KINDS:
        lacking = ", ".join(sorted(chosen.difference(owners[value])))
        cause = f"it is the name of a single tool, which {lacking} may not have"
        fix = f'For that kind of tool on every host, write "{value.lower()}"'
        return Misfit(cause, fix, is_certain=False) if lacking else None
    if value in _TOOL_KINDS or value in ours:
        return None
    if not re.fullmatch(r"[^\s*?|,()]+", value):
        return Misfit("it is not a single name, and patterns do not work here", fix)
    unknown = "no chosen host is known to have a tool of that name"
    if alike := [name for name in (*_TOOL_KINDS, *ours) if name.lower() == value.lower()]:
        return Misfit("letter case counts", f"Write {json.dumps(alike[0])}")
    if value in owners:
        cause = f"it is a tool of {', '.join(dict.fromkeys(owners[value]))} only"
        return Misfit(cause, fix, is_for_other_hosts=True)
    if hint := did_you_mean(value, _TOOL_KINDS, cutoff=0.8):
        return Misfit(f"{unknown}.{hint}", fix)
    patterns = filter(None, (host.tools.naming.get("mcp") for host in project.hosts))
    if any(re.fullmatch(pattern, value) for pattern in patterns):
        return None
    return Misfit(f"{unknown}.{did_you_mean(value, ours, cutoff=0.8)}", fix, is_certain=False)


def _path(value: str, project: Project) -> Misfit | None:
    pattern = value.removeprefix("!")
    top, is_anchored = pattern.lstrip("/").partition("/")[0], pattern.startswith("/")
    is_absolute = pattern.startswith(f"{project.root.as_posix()}/") or (
        is_anchored and top in _SYSTEM_FOLDERS and not (project.root / top).exists()
    )
    relative = "Write it from the project's root, or from ~/"
    if is_absolute or re.match(r"[A-Za-z]:[\\/]|\\\\", pattern):
        return Misfit("it is an absolute path, and a leading / means the project's root", relative)
    return _first_misfit(
        pattern.removeprefix("./"),
        (r"(^|/)\.\.(/|$)", "a pattern can't go up with ..", relative),
        (r"^(\$\{?[A-Z_]+\}?|%\w+%|~\w+)[/\\]", "only ~/ is expanded", relative),
        (r"\\(\w|\.\w|$)", "a backslash is an escape", "Separate folders with /"),
        (r"//|/\./|^/?$", "it has an empty part", "Put one / between two names"),
        (r"\{[^}]*,[^}]*\}", "braces are not expanded", "Give each pattern as a value of its own"),
        (r"(?<!\\)\[[^\]]*$", "its [ is never closed", "Close it, or put a backslash before it"),
        (r"^#", "a leading # makes it a comment", "Put a backslash before it"),
        (r"^\^|\\\.\w+\$$", "it is a regular expression", "Write it as in .gitignore"),
    )


def _domain(value: str, project: Project) -> Misfit | None:
    try:
        ipaddress.ip_address(value)
    except ValueError:
        bare = "Write only the host's name, such as example.com"
        return _first_misfit(
            value,
            (r"^\*?\.", "a domain includes its subdomains without a pattern", bare),
            (r"[/:@]", "it has a scheme, a port, a path or a login", bare),
            (r"[^\w.-]|\.\.|\.$", "it is no domain", bare),
        )
    return None


def _regex(value: str, project: Project) -> Misfit | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            re.compile(value)
    except (re.error, OverflowError, RecursionError) as error:
        return Misfit(f"it is not a valid regular expression ({error})", "Correct it")
    return _first_misfit(value, ("\b", r"in JSON, \b is a backspace", r"Write \\b"))


def _program(value: str, project: Project) -> Misfit | None:
    bare = "Write only the program's name, such as psql"
    return _first_misfit(
        value,
        (r"[/\\]", "programs are compared without their folder", bare),
        (r"(?i)\.(exe|cmd|bat|com)$", "programs are compared without a Windows suffix", bare),
        (r"[\s*?|,]", "it is not one name", bare),
    )


def _branch(value: str, project: Project) -> Misfit | None:
    short = "Write a short name such as main, or a pattern such as release/*"
    return _first_misfit(
        re.sub(r"\[[^\]]+\]", "x", value),
        (r"^refs/|^origin/", "branches are compared by their short names", short),
        (
            r"[\s~^:\\\[]|\.\.|//|@\{|^[/.-]|[/.]$|\.lock$",
            "git does not allow such a branch name",
            short,
        ),
        (r"\||\$$|,", "it is not one name or pattern", short),
    )


def _suffixes(value: str, project: Project) -> Misfit | None:
    spaced = 'Write suffixes with spaces between them, such as ".js .jsx"'
    return _first_misfit(
        value,
        (r"[*,|/{]", "it is a pattern or has another separator", spaced),
        (r"(^|\s)[^\s.]", "a suffix starts with its dot", spaced),
        (r"\S\.", "only what follows a name's last dot is compared", spaced),
        (r"[A-Z]", "suffixes are compared in lower case", spaced),
    )


def _first_misfit(value: str, *rules: tuple[str, str, str]) -> Misfit | None:
    return next((Misfit(cause, fix) for sign, cause, fix in rules if re.search(sign, value)), None)


KINDS: dict[str, Callable[[str, Project], Misfit | None]] = {
    "tools": _tool,
    "paths": _path,
    "domains": _domain,
    "regexes": _regex,
    "programs": _program,
    "branches": _branch,
    "suffixes": _suffixes,
}


def misfits(project: Project, kind: str, value: Any) -> Iterator[tuple[str, Misfit]]:
    """Of a text, a list's items or an object's keys. An empty text is a way to give no value."""
    items = value if isinstance(value, list | tuple | set | frozenset | dict) else [value]
    for item in sorted(item for item in items if isinstance(item, str) and item):
        if misfit := KINDS[kind](item, project):
            yield item, misfit
