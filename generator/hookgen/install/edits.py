"""Tells an entry that a person edited from one that hookgen wrote."""

import re
import shlex
from dataclasses import dataclass
from pathlib import PurePosixPath

from hookgen.files.json_text import Json
from hookgen.runtime import LAUNCHER, entry_digest
from hookgen.schema.model import Config

_ENDINGS: list[list[str]] = [[], ["||", "exit", "1"], ["||", "exit", "2"]]
# How the lines of every release since 0.2.0 begin.
_OUR_OPENING = re.compile(r"(\{ )?[dh]=|set [x'] |\(?git (-C \S+ )?-c .?alias\.")


@dataclass(frozen=True)
class LastWritten:
    """What the manifest knows of one config's entries."""

    digests: list[int] | None  # release 0.1.0 kept none, and a manifest can be lost
    interpreter: list[str]

    def holds(self, event: str, entry: Json) -> bool:
        return entry_digest(event, entry) in (self.digests or ())

    def is_edited(self, event: str, entry: Json, config: Config) -> bool:
        if self.holds(event, entry):
            return False
        if config.bridge:
            return self.digests is not None
        arguments = config.no_shell.arguments if config.no_shell else ""
        ours = {
            *config.entry,
            *config.label,
            *config.commands,
            *config.options,
            *config.fail_closed,
        }
        if entry.keys() - ours - {config.timeout.key, arguments}:
            return True
        line = str(entry.get(next(iter(config.commands))))
        if arguments in entry or _OUR_OPENING.match(line):
            return self.digests is not None
        return not self._is_a_bare_call(line)

    def _is_a_bare_call(self, line: str) -> bool:
        """Whether it is the interpreter, the launcher and its arguments, as 0.1.0 wrote them."""
        lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
        lexer.whitespace_split, lexer.commenters = True, ""
        try:
            words = list(lexer)
        except ValueError:
            return False
        count = len(self.interpreter)
        names = [PurePosixPath(word).name for word in words[: count + 1]]
        expected = [PurePosixPath(word).name for word in (*self.interpreter, LAUNCHER)]
        signs = [n for n, word in enumerate(words) if not word.strip(lexer.punctuation_chars)]
        return names == expected and words[signs[0] if signs else len(words) :] in _ENDINGS
