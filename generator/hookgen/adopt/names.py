"""Gives an adopted hook the name by which `list`, `log` and `disable` know it."""

import hashlib
import re

from hookgen.adopt.hooks import Adopted
from hookgen.configs.entries import SCRIPT_NAME
from hookgen.runtime import may_be_source, normalized_command

_LONGEST_NAME = 60


class Namer:
    """Entries that run the same command share a name, so that one `disable` reaches them all."""

    def __init__(self, adopted: list[Adopted], script_names: list[str]) -> None:
        self._taken = set(map(str.lower, script_names))
        self._names = {_plain(hook): hook.record.name for hook in adopted}

    def name_of(self, hook: Adopted) -> str:
        """Its script's name, or else its program's. A digest tells two of one name apart."""
        command = _plain(hook)
        if command not in self._names:
            words = [word.rpartition("/")[2] for word in re.split(r"[\s;&|()<>]+", command)]
            words = [word for word in words if re.fullmatch(r"\w[\w.-]*", word, re.ASCII)]
            name = next(filter(SCRIPT_NAME.fullmatch, words), words[0] if words else "")
            if not name or len(name) > _LONGEST_NAME or not may_be_source(f"{name}.x"):
                name = "hook"
            if name.lower() in {*self._taken, *map(str.lower, self._names.values())}:
                stem, dot, suffix = name.partition(".")
                digest = hashlib.sha256(command.encode(errors="replace")).hexdigest()[:4]
                name = f"{stem}-{digest}{dot}{suffix}"
            self._names[command] = name
        return self._names[command]


def _plain(hook: Adopted) -> str:
    return normalized_command([hook.command])
