"""Tells which launcher a registered command starts."""

import json
import os
import re
import shlex
from itertools import pairwise
from pathlib import Path

from hookgen.files.json_text import Json
from hookgen.runtime import LAUNCHER, MANIFEST

_FROM_A_VARIABLE = re.compile(r""""\$(?:d|HOME)"/((?:'[^']*'|"'"|[^\s'"])+) --host """)
_JSON_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"')
_ROOT = re.compile(r"(?:\$\{.*?\}|\$\(.*?\)|\$HOME)/")


def launcher_of(entry: Json) -> str | None:
    """The path of the launcher that an entry starts, from the folder that its config is for."""
    lines = [text for text in entry.values() if isinstance(text, str) and LAUNCHER in text]
    if lines and (found := _FROM_A_VARIABLE.search(lines[0])):
        return shlex.split(found[1])[0]
    lists = [items for items in entry.values() if isinstance(items, list)]
    try:
        words = shlex.split(lines[0]) if lines else [word for items in lists for word in items]
    except ValueError:
        return None
    for word, following in pairwise(words):
        if isinstance(word, str) and word.endswith(LAUNCHER) and following == "--host":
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
            texts = [json.loads(string) for string in strings if LAUNCHER in string]
        except (OSError, ValueError):
            continue
        launchers |= {
            launcher_of({"command": text}) or launcher_of({"": [text, "--host"]}) for text in texts
        }
    folders = {(root / launcher).parent for launcher in launchers if launcher}
    return sorted(folder for folder in folders if os.path.isfile(folder / MANIFEST))
