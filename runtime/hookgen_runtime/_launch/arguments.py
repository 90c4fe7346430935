"""Reads the arguments of an entry.

    EVENT --host NAME[+NAME] [--on-error deny|warn] [--timeout SECONDS] [--adopted]
          [--script FILE:ON_ERROR:SECONDS]...

With no `--script`, every hook in the folder runs. `hookgen.sh` puts `--wrapper` first, and may add
`--skipped-python COMMAND`. `hookgen replay --history` adds `--batch`.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

USAGE = "usage: EVENT --host NAME[+NAME] [--on-error deny|warn] [--timeout SECONDS]"


class Arguments:
    """Raises ValueError for words that are not an entry's."""

    def __init__(self, words: Sequence[str]) -> None:
        self.event = ""
        self.hosts: list[str] = []
        self.on_error = "warn"  # what the entry does if the launcher can't start
        self.timeout = float("inf")  # the entry's, after which the host runs the tool
        self.has_adopted = False  # the event had adopted hooks when the entry was written
        self.scripts: list[str] = []
        self.is_wrapped = False  # so an exit status reaches the host as it is
        self.skipped_python = ""  # the chosen Python, if it did not start
        self.is_worker = False
        self.is_batch = False
        rest = iter(_in_todays_form(words))
        for word in rest:
            if word == "--host":
                self.hosts = next(rest, "").split("+")
            elif word == "--on-error":
                self.on_error = next(rest, "")
            elif word == "--timeout":
                self.timeout = float(next(rest, ""))
            elif word == "--script":
                self.scripts.append(next(rest, ""))
            elif word == "--skipped-python":
                self.skipped_python = next(rest, "")
            elif word == "--adopted":
                self.has_adopted = True
            elif word == "--wrapper":
                self.is_wrapped = True
            elif word == "--batch":
                self.is_batch = True
            elif word == "--worker":
                self.is_worker = True
            elif word.startswith("-") or self.event:
                raise ValueError(USAGE)
            else:
                self.event = word
        if not (self.event and any(self.hosts)):
            raise ValueError(USAGE)


def _in_todays_form(words: Sequence[str]) -> Sequence[str]:
    """Entries from 0.1.0 and 0.2.0 are `--host NAME EVENT`, then what to run.

    That is `FILE:ON_ERROR:SECONDS` for each script, or `.:ON_ERROR:SECONDS[:adopted]` for all.
    """
    if len(words) < 3 or words[0] != "--host" or any(word[:2] == "--" for word in words[3:]):
        return words
    start, targets = list(words[:3]), words[3:]
    if targets and targets[0].startswith(".:"):
        _, on_error, seconds, *marks = targets[0].split(":")
        return [*start, "--on-error", on_error, "--timeout", seconds, *["--adopted"] * len(marks)]
    return [*start, *(word for target in targets or [""] for word in ("--script", target))]
