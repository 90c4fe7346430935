"""Reads someone else's command, without running it, for a script that can't be found or started."""

import os
import re
import shlex
import shutil
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile
from pathlib import Path

from hookgen.files.json_text import Json
from hookgen.schema.model import Host
from hookgen.simulator.interpreter import hosts_path

_INTERPRETER = re.compile(
    r"(ba|z|da)?sh|python[\d.]*|node|bun|deno|uv|ruby|perl|php|pwsh|powershell|tsx|go"
)
SCRIPT_NAME = re.compile(r".+\.(sh|bash|py|[cm]?[jt]s|rb|pl|php|ps1|go)")
_INLINE_CODE = ("-c", "-e", "-m", "-lc", "-Command", "--eval")
_DOES_NOTHING = ("true", ":", "exit", "echo")
_PRELUDE = r"\w+=.*|env|exec"
_SHELLS_OWN = """alias builtin case cd command declare echo eval exit export false for function hash
if let local printf pushd pwd read readonly return set shopt source test time trap true type typeset
ulimit umask unset until wait while"""
_ROOT = "\0"


def command_faults(
    root: Path, host: Host, event: str, entry: Json
) -> Iterator[tuple[str, str, str]]:
    """The kind, the problem and the fix of each fault."""
    keys = host.loading.command_keys
    command = next((entry[key] for key in keys if isinstance(entry.get(key), str)), None)
    if command is None or entry.get("type", "command") != "command":
        return
    yield from _unset_variables(host, command, entry)
    words = _words(host, command, entry.get("args"))
    is_anchored = words[:3] == ["cd", _ROOT, "&&"]
    has_cwd = isinstance(entry.get("cwd"), str) and "cwd" in host.config.options
    base = root / entry["cwd"] if has_cwd else root
    wanders = host.loading.follows_cd and event not in host.loading.before_cd
    for stage in _first_pipeline(words[3:] if is_anchored else words):
        if (program := _missing_program(stage)) and not _has_fallback(words):
            problem = f"The program {program} is not installed here"
            yield "missing-program", problem, "Install it, or put it on the host's PATH"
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
            anchor = "".join(f'"${name}"/' for name in host.loading.variables[:1])
            problem = f"{name} is not found once the agent has changed directory"
            yield "relative-path", problem, f"Write {anchor}{name.removeprefix('./')}"


def _unset_variables(host: Host, command: str, entry: Json) -> Iterator[tuple[str, str, str]]:
    own = entry["env"] if isinstance(entry.get("env"), dict) else {}
    text = " ".join([command, *map(str, own.values())])
    for name in (*host.loading.payload_variables, *host.loading.unset_variables):
        if re.search(rf"\$({name}\b|{{{name}}})", text) and not (name in own or f"{name}=" in text):
            fix = (
                "Read the path from the payload on stdin"
                if name in host.loading.payload_variables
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
    roots = [rf"\${name}\b|\${{{name}(:-[^}}]*)?}}" for name in host.loading.variables]
    line = re.sub("|".join([r"\$\(git rev-parse --show-toplevel[^)]*\)", *roots]), _ROOT, line)
    line = re.sub(r"\$HOME\b|\${HOME}", "~", line)
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    try:
        return list(lexer)
    except ValueError:
        return []


def _missing_program(words: list[str]) -> str | None:
    """The program that a command looks for on PATH in vain. One that sets PATH may find it."""
    if any(word.startswith("PATH=") for word in words):
        return None
    program = next((word for word in words if not re.fullmatch(_PRELUDE, word, re.DOTALL)), "")
    is_looked_up = re.fullmatch(r"\w[\w.+-]*", program) and program not in _SHELLS_OWN.split()
    is_function = words[1:2] == ["()"]
    is_missing = is_looked_up and not is_function and not shutil.which(program, path=hosts_path())
    return program if is_missing else None


def _script(words: list[str]) -> tuple[str | None, bool]:
    """The file that the first command starts, and whether it starts it with no interpreter."""
    while words and re.fullmatch(_PRELUDE, words[0], re.DOTALL):
        words = words[1:]
    if not words:
        return None, False
    program, *rest = words
    found = program if "/" in program else None
    if _INTERPRETER.fullmatch(program.rpartition("/")[2]):
        stop = next(
            (i for i, w in enumerate(rest) if w in _INLINE_CODE or w[:1] in ";&|<>"), len(rest)
        )
        found = next((word for word in rest[:stop] if SCRIPT_NAME.fullmatch(word)), None)
        found = (
            None
            if any(word.startswith(("--dir", "--project", "--cwd")) for word in rest[:stop])
            else found
        )
    is_knowable = found is not None and not re.search(r"[$*`\\]|^[A-Za-z]:", found)
    return (found if is_knowable else None), found == program
