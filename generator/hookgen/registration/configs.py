"""Opens a config file, and finds the entries in it."""

import re
import shlex
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from hookgen.project.locating import LAUNCHER
from hookgen.reading import BrokenJson, Json, shown
from hookgen.registration.json_editor import JsonEditor, Steps
from hookgen.schema.model import Host

if TYPE_CHECKING:
    from hookgen.registration.frontmatter_editor import FrontmatterEditor

Editor: TypeAlias = "JsonEditor | FrontmatterEditor"

HOOKS = "hooks"


def open_config(path: Path, text: str, hosts: list[Host]) -> Editor:
    if path.suffix.lower() == ".md":
        from hookgen.registration.frontmatter_editor import FrontmatterEditor

        return FrontmatterEditor(text, shown(path))
    strict = [host.title for host in hosts if not host.loading.get("comments")]
    try:
        return JsonEditor(text, shown(path), comments=not strict)
    except BrokenJson as error:
        if "comments" not in str(error):
            raise
        raise BrokenJson(
            f"{error} A comment makes {' and '.join(strict)} ignore the whole file."
        ) from None


def entries_in(config: Any) -> Iterator[tuple[Steps, Json]]:
    """Every entry and its path, whether it stands in an event's list or in a group."""
    events = config.get(HOOKS) if isinstance(config, dict) else None
    for event, items in events.items() if isinstance(events, dict) else ():
        for index, item in enumerate(items) if isinstance(items, list) else ():
            if isinstance(item, dict) and isinstance(item.get(HOOKS), list):
                for position, entry in enumerate(item[HOOKS]):
                    if isinstance(entry, dict):
                        yield (HOOKS, event, index, HOOKS, position), entry
            elif isinstance(item, dict):
                yield (HOOKS, event, index), item


def launcher_of(entry: Json) -> str | None:
    """The path, from the project's root, of the launcher that an entry starts."""
    lines = [text for text in entry.values() if isinstance(text, str) and LAUNCHER in text]
    lists = [items for items in entry.values() if isinstance(items, list)]
    try:
        words = shlex.split(lines[0]) if lines else [word for items in lists for word in items]
    except ValueError:
        return None
    for word, following in pairwise(words):
        if isinstance(word, str) and word.endswith(LAUNCHER) and following == "--host":
            rooted = re.fullmatch(r"(?:\$\{.*?\}|\$\(.*?\)|\$HOME)/(.*)", word)
            return (
                rooted[1]
                if rooted
                else f"{entry.get('cwd') or '.'}/{word}"
                if word[0] != "/"
                else word
            )
    return None
