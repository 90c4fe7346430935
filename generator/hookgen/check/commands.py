"""Reads someone else's command, without running it, for a script that can't be found or started."""

import os
import re
import shlex
import shutil
from collections.abc import Iterator
from itertools import pairwise, takewhile
from pathlib import Path

from hookgen.configs.entries import SCRIPT_NAME
from hookgen.files.json_text import Json
from hookgen.schema.model import Host
from hookgen.simulator.interpreter import hosts_path

_INTERPRETER = re.compile(
    r"(ba|z|da)?sh|python[\d.]*|node|bun|deno|uv|ruby|perl|php|pwsh|powershell|tsx|go"
)

_INLINE_CODE = ("-c", "-e", "-m", "-lc", "-Command", "--eval")
_DOES_NOTHING = ("true", ":", "exit", "echo")
_PRELUDE = r"\w+=.*|env|exec"
_SHELLS_OWN = """alias builtin case cd command declare echo eval exit export false for function hash
if let local printf pushd pwd read readonly return set shopt source test time trap true type typeset
ulimit umask unset until wait while"""
_ROOT = "\0"
_QUOTED = r"""\\.|'[^']*'|"(?:\\.|[^"\\])*\""""
_TOKEN = re.compile(
    rf"#.*|(?:{_QUOTED}|\$\{{[^}}]*\}}|[^\s;&|()<>])+|&&|\|\||<<|[<>]&|&>|[;&|()<>\n]"
)
_SIGN = "\1"  # starts an operator among the words, so that a quoted `|` is not taken for one
_PIPE, _AND, _OR = (_SIGN + sign for sign in ("|", "&&", "||"))
_ENDS = {_AND, _OR, *(_SIGN + sign for sign in (";", "&", "\n", "(", ")", "<<"))}
_COMPOUNDS = ("[[", "{", "case", "for", "function", "if", "select", "until", "while")


def command_faults(
    root: Path, host: Host, event: str, entry: Json
) -> Iterator[tuple[str, str, str]]:
    """The kind, the problem and the fix of each fault."""
    keys = host.loading.command_keys
    command = next((entry[key] for key in keys if isinstance(entry.get(key), str)), None)
    if command is None or entry.get("type", "command") != "command":
        return
    yield from _unset_variables(host, command, entry)
    arguments = entry.get("args")
    if isinstance(arguments, list):
        command = shlex.join([command, *map(str, arguments)])
    else:
        yield from _split_paths(root, host, _tokens(command))
    words = _words(host, command)
    is_anchored = words[:3] == ["cd", _ROOT, _AND]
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
            yield "unset-variable", f"The host never sets ${name}, so the variable is empty", fix


def _split_paths(root: Path, host: Host, tokens: list[str]) -> Iterator[tuple[str, str, str]]:
    """A variable for the root that the shell would split, since the root's path has a space."""
    is_in_test = False
    for token in takewhile("<<".__ne__, tokens) if re.search(r"\s", str(root)) else ():
        is_in_test = token == "[[" or (is_in_test and token != "]]")
        if is_in_test or re.match(r"\w+=", token):
            continue
        for name in host.loading.variables:
            bare, braced = rf"\${name}\b", rf"\$\{{{name}(:-[^}}]*)?\}}"
            unquoted = re.sub(_QUOTED, "", token)
            if host.loading.pastes_variables:  # it adds quotes, which other quotes turn into text
                is_quoted = re.search(bare, token) and not re.search(bare, unquoted)
                is_broken = bool(is_quoted or re.search(braced, unquoted))
            else:
                is_broken = "$(" not in token and bool(re.search(f"{bare}|{braced}", unquoted))
            if is_broken:
                problem = (
                    f"The project's path has a space, and ${name} is not quoted so as to keep it "
                    "in one piece"
                )
                yield "unquoted-variable", problem, f'Write "${{{name}}}"'


def _first_pipeline(words: list[str]) -> list[list[str]]:
    """Its simple commands. What comes after it may depend on a test or a `cd`."""
    stages: list[list[str]] = [[]]
    for word in words:
        if word == _PIPE:
            stages.append([])
            continue
        if word in _ENDS or (not stages[-1] and word in _COMPOUNDS):
            is_function = word == f"{_SIGN}(" and len(stages[-1]) == 1
            return stages[:-1] if is_function else stages
        stages[-1].append(word)
        if "$(" in word or "`" in word:  # quotes nest in these, so the rest can't be trusted
            break
    return stages


def _has_fallback(words: list[str]) -> bool:
    return any(one == _OR and other not in _DOES_NOTHING for one, other in pairwise(words))


def _words(host: Host, line: str) -> list[str]:
    """Without their quotes, and with `_ROOT` for whatever names the project's root."""
    roots = [rf"\${name}\b|\${{{name}(:-[^}}]*)?}}" for name in host.loading.variables]
    line = re.sub("|".join([r"\$\(git rev-parse --show-toplevel[^)]*\)", *roots]), _ROOT, line)
    line = re.sub(r"\$HOME\b|\${HOME}", "~", line)
    try:
        return [
            _SIGN + token if token[0] in ";&|()<>\n" else "".join(shlex.split(token))
            for token in _tokens(line)
        ]
    except ValueError:  # an open quote
        return []


def _tokens(line: str) -> list[str]:
    """The words as they are written, and the operators."""
    tokens = _TOKEN.findall(line.replace("\\\n", "").strip())
    return [token for token in tokens if not token.startswith("#")]


def _missing_program(words: list[str]) -> str | None:
    """The program that a command looks for on PATH in vain. One that sets PATH may find it."""
    if any(word.startswith("PATH=") for word in words):
        return None
    program = next((word for word in words if not re.fullmatch(_PRELUDE, word, re.DOTALL)), "")
    is_looked_up = re.fullmatch(r"\w[\w.+-]*", program) and program not in _SHELLS_OWN.split()
    is_missing = is_looked_up and not shutil.which(program, path=hosts_path())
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
            (i for i, w in enumerate(rest) if w in _INLINE_CODE or w[:1] in ("", _SIGN)), len(rest)
        )
        found = next((word for word in rest[:stop] if SCRIPT_NAME.fullmatch(word)), None)
        found = (
            None
            if any(word.startswith(("--dir", "--project", "--cwd")) for word in rest[:stop])
            else found
        )
    is_knowable = found is not None and not re.search(r"[$*`\\]|^[A-Za-z]:", found)
    return (found if is_knowable else None), found == program
