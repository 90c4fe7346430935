"""Reads someone else's command, without running it, for a script that can't be found or started."""

import os
import re
import shlex
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile
from pathlib import Path

from hookgen.reading import Json
from hookgen.schema.model import Host

_INTERPRETER = re.compile(
    r"(ba|z|da)?sh|python[\d.]*|node|bun|deno|uv|ruby|perl|php|pwsh|powershell|tsx|go"
)
_SCRIPT = re.compile(r".+\.(sh|bash|py|[cm]?[jt]s|rb|pl|php|ps1|go)")
_INLINE_CODE = ("-c", "-e", "-m", "-lc", "-Command", "--eval")
_DOES_NOTHING = ("true", ":", "exit", "echo")
_ROOT = "\0"


def command_faults(
    root: Path, host: Host, event: str, entry: Json
) -> Iterator[tuple[str, str, str]]:
    """The kind, the problem and the fix of each fault."""
    keys = host.loading.get("command_keys", ["command"])
    command = next((entry[key] for key in keys if isinstance(entry.get(key), str)), None)
    if command is None or entry.get("type", "command") != "command":
        return
    yield from _unset_variables(host, command, entry)
    words = _words(host, command, entry.get("args"))
    is_anchored = words[:3] == ["cd", _ROOT, "&&"]
    has_cwd = isinstance(entry.get("cwd"), str) and "cwd" in host.config.get("options", [])
    base = root / entry["cwd"] if has_cwd else root
    wanders = host.loading.get("follows_cd") and event not in host.loading.get("before_cd", [])
    for stage in _first_pipeline(words[3:] if is_anchored else words):
        script, is_direct = _script(stage)
        if script is None:
            continue
        path = base / os.path.expanduser(script.replace(_ROOT, str(root)))
        name = script.replace(f"{_ROOT}/", "")
        if not os.path.exists(path) and not _has_fallback(words):
            fix = "Restore it, or correct the path"
            yield "missing-script", f"The script {name} is missing", fix
        elif is_direct and os.path.isfile(path) and not os.access(path, os.X_OK):
            fix = f"Run chmod +x {shlex.quote(str(path) if name.startswith('~') else name)}"
            yield "not-executable", f"The script {name} is not executable", fix
        if wanders and not is_anchored and not script.startswith((_ROOT, "/", "~")):
            anchor = "".join(f'"${name}"/' for name in host.loading.get("variables", [])[:1])
            problem = f"{name} is not found once the agent has changed directory"
            yield "relative-path", problem, f"Write {anchor}{name.removeprefix('./')}"


def _unset_variables(host: Host, command: str, entry: Json) -> Iterator[tuple[str, str, str]]:
    own = entry["env"] if isinstance(entry.get("env"), dict) else {}
    text = " ".join([command, *map(str, own.values())])
    for name in host.loading.get("unset_variables", []):
        if re.search(rf"\$({name}\b|{{{name}}})", text) and not (name in own or f"{name}=" in text):
            fix = (
                "Read the path from the payload on stdin"
                if "INPUT" in name
                else "Use a path from the project's root"
            )
            yield "unset-variable", f"The host never sets ${name}, so it holds no path", fix


def _first_pipeline(words: list[str]) -> list[list[str]]:
    """What comes after it may depend on a test or a `cd`."""
    first = takewhile(lambda word: word not in (";", "&&", "||"), words)
    return [list(stage) for is_pipe, stage in groupby(first, "|".__eq__) if not is_pipe]


def _has_fallback(words: list[str]) -> bool:
    return any(one == "||" and other not in _DOES_NOTHING for one, other in pairwise(words))


def _words(host: Host, command: str, arguments: object) -> list[str]:
    line = shlex.join([command, *map(str, arguments)]) if isinstance(arguments, list) else command
    roots = [rf"\${name}\b|\${{{name}(:-[^}}]*)?}}" for name in host.loading.get("variables", [])]
    line = re.sub("|".join([r"\$\(git rev-parse --show-toplevel[^)]*\)", *roots]), _ROOT, line)
    line = re.sub(r"\$HOME\b|\${HOME}", "~", line)
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    try:
        return list(lexer)
    except ValueError:
        return []


def _script(words: list[str]) -> tuple[str | None, bool]:
    """The file that the first command starts, and whether it starts it with no interpreter."""
    while words and re.fullmatch(r"\w+=.*|env|exec", words[0], re.DOTALL):
        words = words[1:]
    if not words:
        return None, False
    program, *rest = words
    found = program if "/" in program else None
    if _INTERPRETER.fullmatch(program.rpartition("/")[2]):
        stop = next(
            (i for i, w in enumerate(rest) if w in _INLINE_CODE or w[:1] in ";&|<>"), len(rest)
        )
        found = next((word for word in rest[:stop] if _SCRIPT.fullmatch(word)), None)
        found = (
            None
            if any(word.startswith(("--dir", "--project", "--cwd")) for word in rest[:stop])
            else found
        )
    is_knowable = found is not None and not re.search(r"[$*`\\]|^[A-Za-z]:", found)
    return (found if is_knowable else None), found == program
