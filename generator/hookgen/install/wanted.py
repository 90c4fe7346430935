"""Works out which configs should hold entries, and for which events."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from hookgen.files.json_text import Json
from hookgen.install.entries import EntryBuilder
from hookgen.project.agents import scripts_by_agent
from hookgen.project.location import Project
from hookgen.project.scripts import Script
from hookgen.runtime import MANIFEST
from hookgen.schema.model import Config, Host


@dataclass
class WantedConfig:
    """A config file, the hosts whose own it is, and its entries by the event's key there."""

    path: Path
    hosts: list[Host]
    is_agent: bool = False
    subfolder: str = ""  # for sessions that start there, and not at the root
    entries: dict[str, Json] = field(default_factory=dict)
    # From a script and an event to the hosts on which it then runs.
    serves: dict[tuple[str, str], list[str]] = field(default_factory=dict)

    @property
    def config(self) -> Config:
        return self.hosts[0].config


def config_path(project: Project, host: Host) -> Path | None:
    config, manifest = host.config, project.manifest
    if manifest.config_dir and Path(config.file).name == MANIFEST:  # a file of our own can move
        return project.root / manifest.config_dir / MANIFEST
    if not manifest.user:
        return project.root / config.file
    if not config.user_file:
        return None
    steps, depth = config.user_file.split("/")[1:], config.user_variable_depth
    usual = project.root.joinpath(*steps[:depth])
    return Path(os.environ.get(config.user_variable) or usual, *steps[depth:])


def general_scripts(project: Project, scripts: list[Script]) -> list[Script]:
    """Those that are not one agent's own."""
    named = {name for names in project.manifest.agents.values() for name in names}
    general = [script for script in scripts if not script.agents and script.path.name not in named]
    return [] if project.manifest.agents_only else general


def wanted_configs(project: Project, scripts: list[Script]) -> list[WantedConfig]:
    by_path: dict[Path, WantedConfig] = {}
    for host in project.hosts:
        if path := config_path(project, host):
            by_path.setdefault(path, WantedConfig(path, [])).hosts.append(host)
        for subfolder in project.manifest.subfolders if host.loading.start_folder_only else ():
            path = project.root / subfolder / host.config.file
            by_path.setdefault(path, WantedConfig(path, [], subfolder=subfolder)).hosts.append(host)
    general = general_scripts(project, scripts) + project.adopted_scripts
    found = [filled(project, wanted, general) for wanted in by_path.values()]
    for file, own in scripts_by_agent(project, scripts).items():
        found.append(filled(project, agent_config(project, project.root / file), own))
    return found


def agent_config(project: Project, path: Path) -> WantedConfig:
    hosts = [host for host in project.schema.hosts.values() if host.config.agents]
    return WantedConfig(path, hosts, is_agent=True)


def filled(
    project: Project,
    wanted: WantedConfig,
    scripts: list[Script],
    make_builder: Callable[..., EntryBuilder] = EntryBuilder,
) -> WantedConfig:
    keeps_state = any(script.keeps_state for script in scripts)
    needs_baselines = any(script.needs_file_baselines for script in scripts)
    handlers = [handler for script in scripts for handler in script.handlers]
    unlisted = {handler.event.name: handler.event for handler in handlers if handler.hosts}
    for event in (project.schema.events | unlisted).values():
        named = {name for handler in handlers if handler.event == event for name in handler.hosts}
        hosts = [host for host in wanted.hosts if event.name in host.wires or host.name in named]
        own = [script for script in scripts if script.handlers_of(event)]
        clears_state = keeps_state and event.ends_session
        takes_baseline = needs_baselines and event.file_baseline and not wanted.is_agent
        if hosts and (own or clears_state or takes_baseline):
            key = event.name if named else hosts[0].wires[event.name].name
            builder = make_builder(project, hosts, event, wanted.subfolder)
            wanted.entries[key] = builder.build(own, lists_scripts=wanted.is_agent)
            for script in () if wanted.subfolder else own:
                wanted.serves[script.path.name, event.name] = [host.name for host in hosts]
    return wanted
