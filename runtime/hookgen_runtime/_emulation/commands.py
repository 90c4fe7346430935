"""The command, the variables and the folder with which a host starts a hook."""

from __future__ import annotations

import os
import re
import sys

from .._wire.json_rules import fill

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._wire.tables import Json
    from .tables import StartRules

_QUOTED = r"""'[^']*'|"(?:[^"\\]|\\.)*"|\\."""
# The ways in which commands say "the project's root".
_ROOT = r"\$\{?\w*(?:PROJECT_DIR|_CWD)(?::-[^}]*)?\}?/|\$\(git rev-parse --show-toplevel[^)]*\)/"


def _key_of(rules: StartRules, entry: Json, system: str) -> str | None:
    keys = rules["command_keys"].get(system, rules["command_keys"]["linux"])
    return next((key for key in keys if isinstance(entry.get(key), str)), None)


def command_words(rules: StartRules, entry: Json, system: str = sys.platform) -> list[str]:
    """A line for a shell, or else a program and its arguments. Empty if this system has neither."""
    key = _key_of(rules, entry, system)
    return [entry[key], *(_arguments(rules, entry, key) or ())] if key else []


def _arguments(rules: StartRules, entry: Json, key: str | None) -> list[str] | None:
    has_no_shell = key == rules["program_key"] and isinstance(entry.get("args"), list)
    return list(map(str, entry["args"])) if has_no_shell else None


def process_arguments(
    rules: StartRules, entry: Json, root: str, system: str = sys.platform
) -> list[str]:
    words, variables = command_words(rules, entry, system), rules["root_variables"]
    if _arguments(rules, entry, _key_of(rules, entry, system)) is not None:
        for name in variables:
            words = [word.replace(f"${{{name}}}", root) for word in words]
        return words
    line = _with_quotes(words[0], variables) if re.search(r"[\s*?[]", root) else words[0]
    if system != "win32":
        return [rules["shell"], "-c", line]
    from .processes import in_windows_shell, shell_name, windows_shell

    shell = windows_shell(rules["windows_shells"])
    if shell_name(shell) != "bash":
        # Hosts paste their variables into the line, since these shells can't read `$NAME`.
        spelling = "%{}%" if shell_name(shell) == "cmd" else "${{env:{}}}"
        pattern = _uses_of([*variables, *rules["session_variables"]])
        line = re.sub(pattern, lambda found: spelling.format(found[0].strip("${}")), words[0])
    return in_windows_shell(shell, line, fill(rules["windows_wrapper"], {"command": line}))


def _uses_of(variables: list[str]) -> str:
    return "|".join(rf"\${name}\b|\${{{name}}}" for name in variables) or "(?!)"


def _with_quotes(line: str, variables: list[str]) -> str:
    """Keep the root one word. Some hosts quote it for the command, so people leave it bare."""
    pattern = f"({_QUOTED})|{_uses_of(variables)}"
    return re.sub(pattern, lambda found: found[1] or f'"{found[0]}"', line)


def normalized_command(words: list[str]) -> str:
    """A command without what differs when it is written for another host: quotes and the root."""
    line = re.sub(_ROOT, "", re.sub("[\"']", "", " ".join(words)))
    return " ".join(word.removeprefix("./") for word in line.split())


def variables_of(rules: StartRules, entry: Json, root: str, session: str) -> dict[str, str]:
    own = entry.get("env") if "env" in rules["options"] else None
    return {
        **dict.fromkeys(rules["root_variables"], root),
        **dict.fromkeys(rules["session_variables"], session),
        **({name: str(value) for name, value in own.items()} if isinstance(own, dict) else {}),
    }


def start_folder(rules: StartRules, entry: Json, root: str, agents_folder: str) -> str:
    if "cwd" in rules["options"]:
        return os.path.join(root, os.path.expanduser(str(entry.get("cwd") or ""))).rstrip("/")
    if not os.path.isdir(agents_folder):
        return root
    # Other hosts also start in subfolders. There `python3 hook.py` would exit with 2, and deny all.
    for word in re.sub("[\"']", "", " ".join(command_words(rules, entry))).split():
        in_root, beside_agent = (os.path.join(base, word) for base in (root, agents_folder))
        if os.path.isfile(in_root) and not os.path.exists(beside_agent):
            return root
    return agents_folder
