"""Splits an MCP tool's name into its server and its tool.

Both may hold the character that joins them, so the servers in the host's configs decide.
"""

from __future__ import annotations

import json
import os
import re

from .._wire.json_rules import strings
from .git import repository_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._wire.tables import Json, McpSpelling, ToolConventions

SERVER_VARIABLE = "HOOKGEN_MCP_SERVER"  # the server of a made-up call, which no config may have
_LARGEST_CONFIG = 4 << 20
_TOML_KEY = r"""("[^"\n]+"|'[^'\n]+'|[\w-]+)"""
_STRING = r'("(?:\\.|[^"\\])*"?)'


def split_name(host: ToolConventions, name: str, values: Json) -> tuple[str, str]:
    places = host.get("mcp_details", {}).items()
    told = {part: "".join(strings(values.get("mcp_server"), key)) for part, key in places}
    exact = re.fullmatch(host["mcp_exact"], name) if "mcp_exact" in host else None
    match = exact or (re.fullmatch(host["mcp"], name) if "mcp" in host else None)
    parts = match.groupdict() if match else {"tool": name}
    if match and parts.get("server") and not (exact or told.get("tool")):
        rest, joint = name[match.start("server") :], name[match.end("server") : match.start("tool")]
        servers = [told["server"]] if told.get("server") else _servers(host, values.get("cwd", ""))
        known = _by_spelling(host.get("mcp_spelling"), servers)
        fitting = [one for one in known if rest[:-1].startswith(one + joint)]
        if spelt := max(fitting, key=len, default=""):
            parts = {"server": known[spelt], "tool": rest[len(spelt + joint) :]}
    return told.get("server") or parts.get("server") or "", told.get("tool") or parts["tool"]


def spelt_server(rule: McpSpelling | None, server: str) -> str:
    if not rule:
        return server
    cased = server.lower() if rule.get("lower") else server
    return re.sub(rule.get("unsafe", ""), lambda _: rule.get("stand_in", ""), cased)[
        : rule.get("longest")
    ]


def _by_spelling(rule: McpSpelling | None, servers: list[str]) -> dict[str, str]:
    known: dict[str, str] = {}
    for server in dict.fromkeys(servers):
        spelt = spelt_server(rule, server)
        if spelt in known:  # the host numbers such twins, and nothing tells which is which
            numbered = (f"{stem}{n}" for stem in (spelt, spelt[:-1]) for n in range(2, 10))
            known |= {one: one for one in numbered if one not in known}
        known[spelt] = spelt if spelt in known else server
    return {server: server for server in servers} | known


def _servers(host: ToolConventions, cwd: str) -> list[str]:
    found = [*host.get("mcp_built_in", ()), os.environ.get(SERVER_VARIABLE, "")]
    for config in host.get("mcp_configs", ()):
        for path in (path for file in config["files"] for path in _places(file, cwd)):
            try:
                found += _listed_in(path, config["keys"])
            except (OSError, ValueError, RecursionError):  # a broken config must fail no guard
                continue
    return [server for server in found if server]


def _places(file: str, cwd: str) -> Iterator[str]:
    if file.startswith(("~", "$")):
        path = os.path.expanduser(file) if file[0] == "~" else os.path.expandvars(file)
        if "*" in file:
            from glob import glob

            yield from glob(path)
        elif path != file:
            yield path
        return
    folder = os.path.abspath(cwd)
    root = repository_of(folder)
    while len(folder) > len(root):
        yield os.path.join(folder, file)
        folder = os.path.dirname(folder)
    yield os.path.join(root, file)


def _listed_in(path: str, keys: list[str]) -> Iterator[str]:
    if not os.path.isfile(path) or os.path.getsize(path) > _LARGEST_CONFIG:
        return
    with open(path, "rb") as file:
        data = file.read(_LARGEST_CONFIG)
    text = data.decode(json.detect_encoding(data), "replace")
    if path.endswith(".toml"):  # Python 3.9 has no reader, and only the tables' names are needed
        for key in keys:
            header = rf"(?m)^[ \t\[]*{re.escape(key)}\.{_TOML_KEY}"
            table = re.search(rf"(?m)^\[{re.escape(key)}\].*((?:\n(?!\[).*)*)", text)
            inline = re.findall(rf"(?m)^[ \t]*{_TOML_KEY} *[=.]", table[1]) if table else []
            yield from (name.strip("\"'") for name in re.findall(header, text) + inline)
        return
    try:
        config = json.loads(text)
    except ValueError:  # editors allow comments and trailing commas
        for extra in (r"//[^\n]*|/\*.*?(?:\*/|\Z)", r",(?=\s*[}\]])"):
            text = re.sub(f"(?s){_STRING}|{extra}", r"\1", text)
        config = json.loads(text)
    for key in keys:
        found = [config]
        for step in filter(None, key.split(".")):
            parents = (one for one in found if isinstance(one, dict))
            found = [item for one in parents for name, item in one.items() if step in ("*", name)]
        yield from (name for servers in found if isinstance(servers, dict) for name in servers)
