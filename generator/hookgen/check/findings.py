"""One thing that `hookgen check` has to say."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from hookgen.errors import FileError, shown


@dataclass(frozen=True)
class Finding:
    """A note is worth knowing, but does not fail the check."""

    kind: str
    file: Path
    place: str
    problem: str
    fix: str
    hosts: tuple[str, ...] = ()
    is_note: bool = False

    def __str__(self) -> str:
        return f"note: {self.text}" if self.is_note else self.text

    @property
    def text(self) -> str:
        where = ": ".join(filter(None, (shown(self.file), self.place)))
        whose = f" [{', '.join(self.hosts)}]" if self.hosts else ""
        fix = f"\n    Fix: {self.fix}." if self.fix else ""
        stop = "" if self.problem.endswith((".", "?")) else "."
        return f"{where}{whose}\n    {self.problem}{stop}{fix}"


def place_of(error: FileError) -> str:
    return f"line {error.position}" if error.position else ""


def merged(findings: Iterable[Finding]) -> list[Finding]:
    """One finding for all the hosts that share it, with the notes last."""
    hosts: dict[Finding, dict[str, None]] = {}
    for finding in findings:
        hosts.setdefault(replace(finding, hosts=()), {}).update(dict.fromkeys(finding.hosts))
    found = [replace(finding, hosts=tuple(names)) for finding, names in hosts.items()]
    return sorted(found, key=lambda finding: finding.is_note)
