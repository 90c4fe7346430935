"""Reads someone else's command, without running it, for a script that can't be found or started."""

import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from hookgen.reading import Json
from hookgen.schema.model import Host

_INTERPRETER = re.compile(
    r"(ba|z|da)?sh|python[\d.]*|node|bun|deno|uv|ruby|perl|php|pwsh|powershell|tsx|go"
)
_SCRIPT = re.compile(r".+\.(sh|bash|py|[cm]?[jt]s|rb|pl|php|ps1|go)")
_INLINE_CODE = ("-c", "-e", "-m", "-lc", "-Command", "--eval")
_ROOT = "\0"


def command_faults(
    root: Path, host: Host, event: str, entry: Json
) -> Iterator[tuple[str, str, str]]:
    """The kind, the problem and the fix of each fault."""
    keys = host.loading.get("command_keys", ["command"])
    command = next((entry[key] for key in keys if isinstance(entry.get(key), str)), None)
    if command is None or entry.get("type", "command") != "command":
        return
    own = entry["env"] if isinstance(entry.get("env"), dict) else {}
    for name in host.loading.get("unset_variables", []):
        if (
            re.search(rf"\$({name}\b|{{{name}}})", command)
            and name not in own
            and f"{name}=" not in command
        ):
            fix = (
                "Read the path from the payload on stdin"
                if "INPUT" in name
                else "Use a path from the project's root"
            )
            yield "unset-variable", f"The host never sets ${name}, so it is empty", fix
    words = _words(host, command, entry.get("args"))
    is_anchored = words[:3] == ["cd", _ROOT, "&&"]
    script, is_direct = _script(words[3:] if is_anchored else words)
    if script is None:
        return
    base = (
        root / entry["cwd"]
        if isinstance(entry.get("cwd"), str) and "cwd" in host.config.get("options", [])
        else root
    )
    is_relative = not script.startswith((_ROOT, "/"))
    path, name = base / script.replace(_ROOT, str(root)), script.replace(f"{_ROOT}/", "")
    if not os.path.exists(path) and "||" not in words:
        yield "missing-script", f"The script {name} is missing", "Restore it, or correct the path"
    elif is_direct and os.path.isfile(path) and not os.access(path, os.X_OK):
        yield (
            "not-executable",
            f"The script {name} is not executable",
            f"Run chmod +x {shlex.quote(name)}",
        )
    wanders = host.loading.get("follows_cd") and event not in host.loading.get("before_cd", [])
    if is_relative and wanders and not is_anchored:
        anchor = "".join(f'"${variable}"/' for variable in host.loading.get("variables", [])[:1])
        yield (
            "relative-path",
            f"{name} is not found once the agent has changed directory",
            f"Write {anchor}{name.removeprefix('./')}",
        )


def _words(host: Host, command: str, arguments: object) -> list[str]:
    line = shlex.join([command, *map(str, arguments)]) if isinstance(arguments, list) else command
    roots = [rf"\${name}\b|\${{{name}(:-[^}}]*)?}}" for name in host.loading.get("variables", [])]
    line = re.sub("|".join([r"\$\(git rev-parse --show-toplevel[^)]*\)", *roots]), _ROOT, line)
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
    is_knowable = found is not None and not re.search(r"[$~*`\\]|^[A-Za-z]:", found)
    return (found if is_knowable else None), found == program
