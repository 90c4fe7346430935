"""Tells which launcher a registered command starts."""

import json
import os
import re
import shlex
from pathlib import Path

from hookgen.files.json_text import Json
from hookgen.runtime import LAUNCHER, MANIFEST, WRAPPER

_JSON_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"')
# An entry gives the wrapper's path to `$h`, or else tests whether it is there.
_WRAPPER_PATH = re.compile(
    r"""(?:\bh=| -e )(?:"\$\{[^}]*\}"/|\$d/|~/)?"""
    r"""((?:'[^']*'|"'"|\\.|\$\(printf [\\\d]+\)|[^\s;'"$\\])*/|)hookgen(?:; |\.sh )"""
)
_PRINTED_SIGN = re.compile(r"\$\(printf ([\\\d]+)\)")
# Entries from 0.1.0 and 0.2.0, and those with no shell, name the launcher itself.
_FROM_A_VARIABLE = re.compile(r""""\$(?:d|HOME)"/((?:'[^']*'|"'"|[^\s'"])+) --host """)
_ROOT = re.compile(r"(?:\$\{.*?\}|\$\(.*?\)|\$HOME)/")


def may_hold_an_entry(text: str) -> bool:
    """A quick test of a command, or of a whole config."""
    return any(sign in text for sign in (LAUNCHER, WRAPPER, "hookgen; "))


def _folder_of_wrapper(line: str) -> str | None:
    """With its final slash."""
    found = _WRAPPER_PATH.search(line) if " --host " in line else None
    if found is None:
        return None

    def quoted_sign(printed: re.Match[str]) -> str:
        codes = re.findall(r"[0-3][0-7][0-7]", printed[1])
        return shlex.quote(bytes(int(code, 8) for code in codes).decode(errors="replace"))

    return "".join(shlex.split(_PRINTED_SIGN.sub(quoted_sign, found[1])))


def launcher_of(entry: Json) -> str | None:
    """The path of the launcher that an entry starts, from the folder that its config is for."""
    lines = [text for text in entry.values() if isinstance(text, str) and may_hold_an_entry(text)]
    if lines and (folder := _folder_of_wrapper(lines[0])) is not None:
        return folder + LAUNCHER
    if lines and (found := _FROM_A_VARIABLE.search(lines[0])):
        return shlex.split(found[1])[0]
    lists = [items for items in entry.values() if isinstance(items, list)]
    try:
        words = shlex.split(lines[0]) if lines else [word for items in lists for word in items]
    except ValueError:
        return None
    for at, word in enumerate(words):
        if isinstance(word, str) and word.endswith(LAUNCHER) and "--host" in words[at : at + 3]:
            if rooted := _ROOT.match(word):
                return word[rooted.end() :]
            return word if word[0] == "/" else f"{entry.get('cwd') or '.'}/{word}"
    return None


def folders_named_in(root: Path, configs: set[Path]) -> list[Path]:
    """The folders of hooks that these configs start. A config need not be whole, or valid."""
    launchers = set()
    for path in configs:
        try:
            strings = _JSON_STRING.findall(path.read_text("utf-8", "replace"))
            texts = [json.loads(string) for string in strings if may_hold_an_entry(string)]
        except (OSError, ValueError):
            continue
        launchers |= {
            launcher_of({"command": text}) or launcher_of({"": [text, "--host"]}) for text in texts
        }
    folders = {(root / launcher).parent for launcher in launchers if launcher}
    return sorted(folder for folder in folders if os.path.isfile(folder / MANIFEST))
