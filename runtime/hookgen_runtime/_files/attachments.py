"""Finds the files that `@path` hands to a model, in a subagent's prompt or in a skill's text."""

from __future__ import annotations

import glob
import os
import re

from .._wire.json_rules import strings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .._wire.tables import Attaching

_MENTION = r"""(?<![\w`])@(?:"([^"\n]+)"|([^\s`,]+))"""


def attached_files(places: Attaching, arguments: Any, cwd: str) -> list[str]:
    """Only files that exist count, since `@name` is also how text addresses a person."""
    texts = strings(arguments, *places.get("text", ()))
    for name in strings(arguments, places.get("name", "")):
        for path in _files_named(name, places.get("files", []), cwd):
            with open(path, encoding="utf-8", errors="replace") as file:
                texts.append(file.read())
    words = (quoted or bare for text in texts for quoted, bare in re.findall(_MENTION, text))
    # Punctuation may follow a mention, and so may a range of lines such as `#L1-5`.
    names = (one for word in words for one in (word, re.sub(r"#.*|\W+$", "", word)))
    return [name for name in names if os.path.isfile(os.path.join(cwd, os.path.expanduser(name)))]


def _files_named(name: str, patterns: list[str], cwd: str) -> Iterator[str]:
    """A skill's full name starts with its plugin or its subfolder, as in `team:review`."""
    name = glob.escape(name.strip("/ ").rpartition(":")[2])
    folders = [cwd]
    while os.path.dirname(folders[-1]) != folders[-1]:
        folders.append(os.path.dirname(folders[-1]))
    for pattern in patterns:
        for folder in [os.path.expanduser("~")] if pattern.startswith("~/") else folders:
            inside = pattern.removeprefix("~/").replace("{name}", name)
            found = glob.iglob(os.path.join(glob.escape(folder), inside), recursive=True)
            yield from filter(os.path.isfile, found)
