"""The hooks that a folder has adopted, as their records describe them."""

import hashlib
import json
import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hookgen.errors import FileError
from hookgen.files.changes import Change
from hookgen.files.json_text import Json, pretty_json
from hookgen.runtime import (
    ADOPTED,
    SPARE_SECONDS,
    HostProfile,
    Record,
    command_words,
    normalized_command,
    record_paths,
)
from hookgen.schema.host_profile import host_profile
from hookgen.schema.model import Event, Host, Schema


@dataclass(frozen=True)
class Adopted:
    """`host` is the original host, whose payload the hook gets on every other host."""

    record: Record
    host: Host
    profile: HostProfile
    event: Event

    @classmethod
    def of(cls, schema: Schema, record: Record) -> "Adopted":
        """Raises `ValueError` for a record that the launcher could not run."""
        for name in (name for name in record.hosts if name not in schema.hosts):
            raise ValueError(f"there is no host named {name}")
        host = schema.hosts[record.hosts[0]]
        profile = host_profile(schema, host)
        return cls(record, host, profile, schema.events[record.form_in(profile)["event"]])

    @property
    def path(self) -> Path:
        return Path(self.record.path)

    @property
    def command(self) -> str:
        words = (
            command_words(self.profile["starting"], self.record.entry, os)
            for os in ("linux", "win32")
        )
        return " ".join(next(filter(None, words), []))

    @property
    def copy(self) -> int:
        """A config may hold the very same entry more than once. This counts them from 1."""
        return int(self.record.stored.get("copy", 1))

    @property
    def identity(self) -> str:
        """Two records with the same identity, as a merge may bring, stand for one entry."""
        record = self.record
        parts = [record.config, record.event, record.group, record.entry, self.copy]
        return json.dumps(parts, sort_keys=True)

    @property
    def timeout(self) -> float:
        """The seconds that the launcher gives it."""
        return self.record.seconds_in(self.profile) + SPARE_SECONDS

    def runs(self, script: str) -> bool:
        """Whether its command names this file, which is given from the project's root."""
        folder = (
            self.record.entry.get("cwd") if "cwd" in self.profile["starting"]["options"] else ""
        )
        words = re.split(r"[\s;&|()<>]+", normalized_command([self.command]))
        return any(posixpath.normpath(f"{folder or '.'}/{word}") == script for word in words)


@dataclass
class Adoptions:
    hooks: list[Adopted] = field(default_factory=list)
    damaged: list[FileError] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.hooks or self.damaged)

    def forget_copies(self, changes: list[Change]) -> None:
        """Release 0.2.0 copied a source's records. When they go, no config may get them back."""
        gone = {change.path for change in changes if change.new is None}
        self.hooks = [hook for hook in self.hooks if hook.path not in gone]
        self.damaged = [error for error in self.damaged if error.path not in gone]

    def to_give_back(self, *, force: bool) -> list[Adopted]:
        """All of them, for an uninstall."""
        for error in () if force else self.damaged:
            error.add("With --force, the rest is uninstalled and this file stays.")
            raise error
        return self.hooks

    def running(self, path: Path, name: str) -> list[Adopted]:
        """The hooks that run this script, or whose record it is. `name` is from the root."""
        for error in (one for one in self.damaged if one.path.samefile(path)):
            raise error
        return [hook for hook in self.hooks if hook.path.samefile(path) or hook.runs(name)]

    def settle(
        self, chosen: set[str], dropped: set[str], adopting: Sequence[Adopted]
    ) -> tuple[list[Adopted], set[str]]:
        """Update `hooks` for an install. Returns the hooks to give back, and the hosts to install.

        Without an entry of hookgen's, a hook's original host would no longer run it. If the user
        dropped that host, the hook goes back to its config. If the host was only lost, in a merge
        or with the manifest, it is installed again.
        """
        for error in self.damaged:
            raise error
        known = {hook.identity for hook in self.hooks}
        unserved = [hook for hook in self.hooks if chosen.isdisjoint(hook.record.hosts)]
        returned = [hook for hook in unserved if not dropped.isdisjoint(hook.record.hosts)]
        lost = {name for hook in unserved if hook not in returned for name in hook.record.hosts}
        self.hooks = [hook for hook in self.hooks if hook not in returned]
        self.hooks += [hook for hook in adopting if hook.identity not in known]
        return returned, chosen | lost


def read_adoptions(schema: Schema, folder: Path) -> Adoptions:
    found = Adoptions()
    for path in record_paths(str(folder)):
        try:
            found.hooks.append(Adopted.of(schema, Record.read(path)))
        except (OSError, ValueError) as error:
            cause = f"it can't be read: {error.strerror}" if isinstance(error, OSError) else error
            fix = "Restore it from git, or delete it to drop that hook."
            found.damaged.append(FileError(Path(path), f"is damaged, because {cause}. {fix}"))
    return found


def records_for(hooks: list[Adopted], host: Host, event: Event) -> list[str]:
    """The records of one script that the host runs: those from its own config, if it has any."""
    hooks = [hook for hook in hooks if hook.event == event]
    _, config = min((host.name not in hook.record.hosts, hook.record.config) for hook in hooks)
    return [f"{ADOPTED}/{hook.path.name}" for hook in hooks if hook.record.config == config]


def is_record(name: str) -> bool:
    """Whether the launcher would take this path, from the hooks folder, for a record."""
    return posixpath.dirname(name.lower()) == ADOPTED and name.lower().endswith(".json")


def hooks_among(names: list[str]) -> list[str]:
    """The adopted hooks that have a record among these paths."""
    return sorted({posixpath.basename(one).partition(".")[0] for one in filter(is_record, names)})


def record_file(folder: Path, name: str, event: Event, stored: Json) -> tuple[Path, str]:
    """A record's path and text. The path holds the text's digest, so no merge has a conflict."""
    text = pretty_json(stored) + "\n"
    text = text.encode(errors="backslashreplace").decode()  # JSON may hold half a surrogate pair
    digest = hashlib.sha256(text.encode()).hexdigest()[:8]
    return folder / ADOPTED / f"{name}.{event.name}.{digest}.json", text
