"""Builds a pack's entries. They name the folder of hooks, where a project's look for it."""

import shlex
from dataclasses import dataclass, replace
from pathlib import Path

from hookgen.configs.entries import HOOKS
from hookgen.errors import HookgenError
from hookgen.files.json_text import Json
from hookgen.install import shells
from hookgen.install.entries import EntryBuilder, is_posix, may_be_cmd
from hookgen.install.shells import Command
from hookgen.install.wanted import WantedConfig, filled
from hookgen.pack.systems import System
from hookgen.project.interpreters import interpreter_of
from hookgen.project.location import Project
from hookgen.project.scripts import Script
from hookgen.runtime import LAUNCHER, WRAPPER
from hookgen.schema.model import CommandKey, Host


@dataclass(frozen=True)
class InPlugin:
    """The code is in `folder`, under the root that the host names in `variable`."""

    variable: str
    is_pasted: bool  # the host replaces `${variable}` in the text, and sets no variable
    folder: str
    in_home: str  # the root again, for cmd.exe, which can take no path that needs quotes


@dataclass(frozen=True)
class InSystem:
    """The code of a managed pack is in `folder`, which is absolute."""

    system: System
    folder: str


@dataclass(frozen=True, kw_only=True)
class _PackedEntryBuilder(EntryBuilder):
    place: InPlugin | InSystem

    @property
    def _label_suffix(self) -> str:
        return "-managed" if isinstance(self.place, InSystem) else "-plugin"

    def _line(self, command: Command, form: CommandKey) -> str:
        if isinstance(self.place, InSystem):
            return self._managed_line(command, self.place)
        place = self.place
        command = replace(command, folder=place.folder, advice="install the plugin again")
        root = f"${{{place.variable}}}"
        if is_posix(self.hosts[0], form):
            return shells.in_folder(command, f'"{root}"')
        if not may_be_cmd(form):
            return shells.through_git(command, root if place.is_pasted else f"${place.variable}")
        if not place.in_home:
            raise HookgenError(
                f"{self.hosts[0].title} starts hooks in cmd.exe, and the schema gives no path to "
                "the pack that works in cmd.exe. Leave that host out with --host."
            )
        # bash ends the line at `exec`. cmd.exe has no such command, and goes on after `||`.
        wrapper = f'"{root}/{command.stem}.sh"'
        in_bash = f"test -e {wrapper} && exec bash {wrapper} {shlex.join(command.arguments)}"
        in_home = f"{shells.HOME}/{place.in_home}/{command.stem}"
        return f"{in_bash} || {shells.in_gits_bash(command, in_home)}"

    def _managed_line(self, command: Command, place: InSystem) -> str:
        """It looks nothing up on the PATH, which a repository may be able to set."""
        if place.system.is_windows:  # which has no `sh` at a known path
            python = interpreter_of(self.project, "windows") or []
            if not shells.is_plain(python[0]):
                raise HookgenError(
                    f"PowerShell and cmd.exe have no common way to start {python[0]!r}. Give "
                    "--python a path without spaces, such as C:/PROGRA~1/Python313/python.exe."
                )
            return shells.plain([*python, f"{place.folder}/{LAUNCHER}", *command.arguments])
        wrapper, status = shlex.quote(f"{place.folder}/{WRAPPER}"), command.failure_status
        call = f"/bin/sh {wrapper} {shlex.join(command.arguments)}"
        if command.is_guard:
            return f"{call} || exit {status}"
        return f"[ -e {wrapper} ] && exec {call}; echo {WRAPPER} is missing >&2; exit {status}"


def packed_config(
    project: Project, hosts: list[Host], scripts: list[Script], place: InPlugin | InSystem
) -> Json:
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
