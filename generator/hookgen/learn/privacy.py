"""Decides which keys and values of the recordings may be repeated.

An object's keys may be data that looks like names: a server, a variable, a person or a tool's
argument. In doubt they are left out, which only makes a type less exact.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from hookgen.files.json_text import Json
from hookgen.learn.calls import RecordedCall
from hookgen.learn.names import is_key_name, is_value_name, words_of
from hookgen.schema.naming import letters

MOST_KEYS = 50  # in one object
# An object whose name ends in one of these holds what a tool, a model or a person wrote.
_CONTENT = re.compile(
    r"(input|arg|argument|param|parameter|output|result|response|content|body|payload|data"
    r"|metadata|answer|schema|env|environment|var|variable|header|cookie|secret|credential"
    r"|label|tag|server)s?"
)
_MAP_WORDS = frozenset({"by", "per", "map", "index", "server", "servers"})  # cost_by_user


@dataclass(frozen=True)
class Privacy:
    """What these recordings show to be the user's own. Names are kept as their `letters`."""

    servers: frozenset[str]
    folders: frozenset[str]  # those of each working directory, which name people and projects
    argument_keys: frozenset[frozenset[str]]

    @classmethod
    def of(cls, calls: list[RecordedCall]) -> Privacy:
        servers = {call.tool.mcp_server for call in calls}
        paths = {str(call.values.get("cwd", "")) for call in calls}
        folders = {folder for path in paths for folder in re.split(r"[/\\]", path)}
        arguments = [call.values.get("tool_input") for call in calls]
        return cls(
            frozenset(map(letters, servers)) - {""},
            frozenset(map(letters, folders)) - {""},
            frozenset(frozenset(one) for one in arguments if one and isinstance(one, dict)),
        )

    def allows_value(self, value: object) -> bool:
        """Whether it may be added to an enum."""
        return isinstance(value, str) and is_value_name(value) and not self._is_users(value)

    def allows_key(self, key: str) -> bool:
        return is_key_name(key) and letters(key) not in self.servers

    def is_content(self, name: str, objects: list[Json]) -> bool:
        """Whether nothing inside the objects that were seen under `name` may be described."""
        words = words_of(name)
        is_arguments = any(frozenset(one) in self.argument_keys for one in objects)
        return is_arguments or "mcp" in words or bool(_CONTENT.fullmatch(words[-1]))

    def is_map(self, name: str, objects: list[Json]) -> bool:
        """Whether the objects' keys are data, so that only their values may be described."""
        keys = {key for one in objects for key in one}
        words = words_of(name)
        if len(keys) > MOST_KEYS or not all(map(self.allows_key, keys)) or _MAP_WORDS & {*words}:
            return True
        values = [value for one in objects for value in one.values() if value is not None]
        if len({float if type(value) is int else type(value) for value in values}) > 1:
            return False
        # From here on all values have one type, as a map's do.
        filled = [set(one) for one in objects if one]
        is_plural = bool(re.search(r"[^su]s$", words[-1]))
        shares_no_key = len(filled) > 1 and not set.intersection(*filled)
        shapes = [frozenset(value) for value in values if isinstance(value, dict)]
        repeats_a_shape = len(keys) > 1 and len(set(shapes)) == 1
        # Hosts seldom spell their keys so, but variables, branches and packages often are.
        has_users_key = any("-" in key or key.isupper() or self._is_users(key) for key in keys)
        return is_plural or shares_no_key or repeats_a_shape or has_users_key

    def _is_users(self, name: str) -> bool:
        return letters(name) in self.servers or letters(name) in self.folders
