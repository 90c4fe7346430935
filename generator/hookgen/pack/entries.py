"""Builds a pack's entries. They name the folder of hooks, where a project's look for it."""

from dataclasses import dataclass, replace
from pathlib import Path

from hookgen.configs.entries import HOOKS
from hookgen.errors import HookgenError
from hookgen.files.json_text import Json
from hookgen.install.entries import EntryBuilder, interpreter_of
from hookgen.install.shells import Command, also_in_cmd
from hookgen.install.wanted import WantedConfig, filled
from hookgen.project.location import Project
from hookgen.project.scripts import Script
from hookgen.schema.model import CommandKey, Host


@dataclass(frozen=True)
class Place:
    """Where the launcher will be: in `folder`, under a root that each shell spells its own way."""

    in_posix: str  # text to go between double quotes
    in_powershell: str  # an expression
    folder: str = "."
    in_home: str = ""  # the root again, for cmd.exe, which can take no path that needs quotes


@dataclass(frozen=True, kw_only=True)
class _PackedEntryBuilder(EntryBuilder):
    place: Place

    def _line(self, command: Command, form: CommandKey) -> str:
        command = replace(command, folder=self.place.folder, no_hooks=None)
        line = self._in_shell(command, form, self.place.in_posix, self.place.in_powershell)
        if form.shell != "all":
            return line
        if not self.place.in_home:
            raise HookgenError(
                f"{self.hosts[0].title} starts hooks in cmd.exe, and the schema gives no path to "
                "the pack that cmd.exe can take. Leave that host out with --host."
            )
        on_windows = replace(command, interpreter=interpreter_of(self.project, "windows") or [])
        return also_in_cmd(line, on_windows, self.place.in_home)


def packed_config(project: Project, hosts: list[Host], scripts: list[Script], place: Place) -> Json:
    """The whole file of entries that these hosts share."""
    wanted = filled(
        project,
        WantedConfig(Path(), hosts),
        scripts,
        lambda *arguments: _PackedEntryBuilder(*arguments, place=place),
    )
    is_nested = wanted.config.layout == "nested"
    events = {
        event: [{HOOKS: [entry]} if is_nested else entry] for event, entry in wanted.entries.items()
    }
    return {**wanted.config.root_keys, HOOKS: events}
