"""Works out which entry each config should hold for each event."""

import math
import os
import shlex
from dataclasses import dataclass, field, replace
from pathlib import Path

from hookgen.project.locating import LAUNCHER, Project
from hookgen.project.manifest import ALL_SCRIPTS, MANIFEST
from hookgen.project.scripts import Script
from hookgen.reading import Json
from hookgen.registration import commands
from hookgen.registration.commands import REFUSES, SPELLINGS, WARNS, Command
from hookgen.schema.model import Event, Host
from hookgen_runtime._process import longest_launch
from hookgen_runtime._scripts import IMPORT_SECONDS

_PYTHON = {"default": "python3", "windows": "python"}
_START_SECONDS = 5  # for the shell and the interpreter, on a busy machine


@dataclass
class Target:
    """A config file, the hosts whose own it is, and its entries by the event's key there."""

    path: Path
    hosts: list[Host]
    is_agent: bool = False
    entries: dict[str, Json] = field(default_factory=dict)
    # From a script and an event to the hosts on which it then runs.
    serves: dict[tuple[str, str], list[str]] = field(default_factory=dict)

    @property
    def config(self) -> Json:
        return self.hosts[0].config


def launcher_path(project: Project) -> str:
    return project.relative(project.folder / LAUNCHER)


def config_path(project: Project, host: Host) -> Path | None:
    config, manifest = host.config, project.manifest
    if manifest.config_dir and Path(config["file"]).name == MANIFEST:  # a file of our own can move
        return project.root / manifest.config_dir / MANIFEST
    if not manifest.user:
        return project.root / str(config["file"])
    if "user_file" not in config:
        return None
    _, folder, *rest = config["user_file"].split("/")
    return Path(os.environ.get(config.get("user_variable", "")) or project.root / folder, *rest)


def general_scripts(project: Project, scripts: list[Script]) -> list[Script]:
    """Those that are not one agent's own."""
    named = {name for names in project.manifest.agents.values() for name in names}
    return [] if project.manifest.agents_only else [s for s in scripts if s.path.name not in named]


def targets(project: Project, scripts: list[Script]) -> list[Target]:
    manifest = project.manifest
    general = general_scripts(project, scripts)
    by_path: dict[Path, Target] = {}
    for host in project.hosts:
        if path := config_path(project, host):
            by_path.setdefault(path, Target(path, [])).hosts.append(host)
    found = [_filled(project, target, general) for target in by_path.values()]
    for file, names in manifest.agents.items():
        own = [script for script in scripts if ALL_SCRIPTS in names or script.path.name in names]
        found.append(_filled(project, agent_target(project, project.root / file), own))
    return found


def agent_target(project: Project, path: Path) -> Target:
    hosts = [host for host in project.schema.hosts.values() if host.config.get("agents")]
    return Target(path, hosts, is_agent=True)


def _filled(project: Project, target: Target, scripts: list[Script]) -> Target:
    keeps_state = any(script.keeps_state for script in scripts)
    handlers = [handler for script in scripts for handler in script.handlers]
    unlisted = {handler.event.name: handler.event for handler in handlers if handler.hosts}
    for event in (project.schema.events | unlisted).values():
        named = {name for handler in handlers if handler.event == event for name in handler.hosts}
        hosts = [host for host in target.hosts if event.name in host.wires or host.name in named]
        own = [script for script in scripts if script.handlers_of(event)]
        clears_state = keeps_state and event.ends_session
        if hosts and (own or clears_state):
            key = event.name if named else hosts[0].wires[event.name].name
            target.entries[key] = _entry(project, hosts, event, own)
            target.serves |= {
                (script.path.name, event.name): [h.name for h in hosts] for script in own
            }
    return target


def _policy(script: Script, event: Event) -> str:
    """What to do if the script no longer imports: the strictest of its handlers' policies."""
    default = "deny" if event.gates else "warn"
    policies = {handler.on_error or default for handler in script.handlers_of(event)}
    return next(policy for policy in ("deny", "warn", "ignore") if policy in policies)


def _budget(script: Script, event: Event) -> int:
    return math.ceil(sum(h.timeout for h in script.handlers_of(event)) + IMPORT_SECONDS)


def launcher_arguments(hosts: list[str], event: Event, scripts: list[Script]) -> list[str]:
    words = [f"{s.path.name}:{_policy(s, event)}:{_budget(s, event)}" for s in scripts]
    return ["--host", "+".join(hosts), event.name, *words]


def _entry(project: Project, hosts: list[Host], event: Event, scripts: list[Script]) -> Json:
    config, manifest = hosts[0].config, project.manifest
    policies = [_policy(script, event) for script in scripts]
    budgets = [_budget(script, event) for script in scripts]
    # A hook that can't even start can't see that it is looping, so it never keeps an agent going.
    closed = "deny" in policies and "answer" in event.denial and "unless" not in event.denial
    answers_by_status = (
        event.name in hosts[0].wires and "exit" in hosts[0].wires[event.name].channel
    )
    command = Command(
        interpreter=[],
        launcher=launcher_path(project),
        arguments=launcher_arguments([host.name for host in hosts], event, scripts),
        on_failure=None if answers_by_status else REFUSES if closed else WARNS,
    )
    options = {key: getattr(manifest, key) for key in config.get("options", [])}
    seconds = math.ceil(longest_launch(budgets)) + _START_SECONDS
    return {
        **config.get("entry", {}),
        **_command_keys(project, config, command, options.get("cwd", "")),
        **{key: value for key, value in options.items() if value},
        config["timeout"]["key"]: seconds * config["timeout"]["per_second"],
        **(config.get("fail_closed", {}) if closed else {}),
    }


def _command_keys(project: Project, config: Json, command: Command, cwd: str) -> Json:
    manifest = project.manifest
    keys: Json = {}
    for key, form in config["commands"].items():
        system, shell, root = form.get("os", "default"), form["shell"], form.get("root", "")
        python = manifest.python.get(system) or _python_elsewhere(manifest.python, system)
        if python is None:
            continue
        spelt = replace(command, interpreter=split_command(python))
        shell = "none" if manifest.no_shell and "no_shell" in config else shell
        if shell == "none":
            root = config.get("no_shell", {}).get("root", "")
        if manifest.user:
            root = "$HOME" if shell in ("posix", "powershell") else project.root.as_posix()
            root = "(Resolve-Path ~)" if shell == "windows" else root
        if shell == "none" and "arguments" in config.get("no_shell", {}):
            program, *rest = commands.arguments(spelt, root, cwd)
            return {key: program, config["no_shell"]["arguments"]: rest}
        keys[key] = SPELLINGS[shell](spelt, root, cwd)
    return keys


def _python_elsewhere(chosen: dict[str, str], system: str) -> str | None:
    """`uv run` serves Windows too, but a virtual environment is laid out differently there."""
    default = chosen.get("default", "")
    if system == "windows" and default and not default.startswith("python"):
        windows_venv = default.replace("/bin/python3", "/Scripts/python").replace(
            "/bin/python", "/Scripts/python"
        )
        return _PYTHON[system] if default.startswith("/") else windows_venv
    return _PYTHON.get(system)


def split_command(text: str) -> list[str]:
    """Split at spaces outside quotes. A backslash is a Windows separator, not an escape."""
    return shlex.split(text.replace("\\", "/"))
