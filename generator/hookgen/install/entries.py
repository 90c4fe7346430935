"""Builds the entry for one event in one config."""

import json
import math
import posixpath
import shlex
from dataclasses import dataclass, replace
from functools import cached_property

from hookgen.files.json_text import Json
from hookgen.install import shells
from hookgen.install.shells import REFUSES, WARNS, Command, OnFailure
from hookgen.project.location import Project
from hookgen.project.scripts import Script
from hookgen.runtime import (
    FOR_ADOPTED,
    IMPORT_SECONDS,
    WHOLE_FOLDER,
    EventTable,
    denies_at_start,
    encode,
    fill,
    longest_launch,
    notice_answer,
)
from hookgen.schema.examples import example_values
from hookgen.schema.model import CommandKey, Event, Host
from hookgen.schema.tables import catalog_table, event_table

_PYTHON = {"default": "python3", "windows": "python"}
# It is doubled until the scripts fit, so that an entry seldom changes. Our own deadline is sooner.
_USUAL_TIMEOUT = 600
_CAUSE = "{failure}"  # a bridge puts the cause of a failure here
_NO_HOOKS = "hookgen: no hooks ran. This checkout has none, or older ones that need a new session."


def _policy(script: Script, event: Event) -> str:
    """What to do if the script no longer imports: the strictest of its handlers' policies."""
    default = "deny" if event.gates else "warn"
    policies = {handler.on_error or default for handler in script.handlers_of(event)}
    return next(policy for policy in ("deny", "warn", "ignore") if policy in policies)


def _budget(script: Script, event: Event) -> int:
    return math.ceil(sum(h.timeout for h in script.handlers_of(event)) + IMPORT_SECONDS)


def launcher_arguments(hosts: list[str], event: Event, scripts: list[Script]) -> list[str]:
    """The arguments that run just these scripts."""
    words = [f"{s.path.name}:{_policy(s, event)}:{_budget(s, event)}" for s in scripts]
    return ["--host", "+".join(hosts), event.name, *words]


@dataclass(frozen=True)
class EntryBuilder:
    """`hosts` share the config. `subfolder` is where it is, if not at the project's root."""

    project: Project
    hosts: list[Host]
    event: Event
    subfolder: str = ""

    def build(self, scripts: list[Script], *, lists_scripts: bool) -> Json:
        config, manifest = self.hosts[0].config, self.project.manifest
        table = self._table
        denies = any(denies_at_start(table, _policy(script, self.event)) for script in scripts)
        seconds = math.ceil(longest_launch([_budget(script, self.event) for script in scripts]))
        names = [host.name for host in self.hosts]
        arguments = launcher_arguments(names, self.event, scripts if lists_scripts else [])
        if not lists_scripts:
            seconds = _USUAL_TIMEOUT << max(0, math.ceil(math.log2(seconds / _USUAL_TIMEOUT)))
            mark = FOR_ADOPTED if any(script.is_adopted for script in scripts) else ""
            arguments.append(f"{WHOLE_FOLDER}:{'deny' if denies else 'warn'}:{seconds}{mark}")
        command = Command(
            interpreter=[],
            folder=self.project.relative(self.project.folder),
            arguments=arguments,
            on_failure=self._on_failure(denies=denies),
            no_hooks=None if manifest.user else self._no_hooks(),
        )
        options = {key: getattr(manifest, key) for key in config.options}
        return {
            **config.entry,
            **(
                self._bridge_keys(command, denies) if config.bridge else self._command_keys(command)
            ),
            **{key: value for key, value in options.items() if value},
            config.timeout.key: seconds * config.timeout.per_second,
            **(config.fail_closed if denies else {}),
        }

    @cached_property
    def _table(self) -> EventTable:
        return event_table(self.project.schema, self.event)

    @property
    def _readers(self) -> list[Host]:
        """The config's own hosts, and every host that may borrow it."""
        own = {host.name for host in self.hosts}
        everyone = self.project.schema.hosts.values()
        return [host for host in everyone if own & {host.name, *host.config.borrows}]

    def _on_failure(self, *, denies: bool) -> OnFailure:
        name = self.event.name
        wires = [host.wires[name] for host in self.hosts if name in host.wires]
        if any("exit" in wire.channel for wire in wires):
            return OnFailure(None)
        if not denies:
            readers = (host.wires[name] for host in self._readers if name in host.wires)
            is_fussy = any(wire.process.blocking_exits == "all" for wire in readers)
            return OnFailure(0 if is_fussy else WARNS)
        denial = self.event.denial.get("answer", {})
        if any("replaces" in self.event.outputs[field].behaviour for field in denial):
            # A status leaves the result as it is on most hosts. Only an answer withholds it.
            answer = {key: fill(value, {"place": "launcher"}) for key, value in denial.items()}
            return OnFailure(0, self._spelt([answer] * len(self.hosts)))
        return OnFailure(REFUSES, needs_text=any(wire.process.needs_text for wire in wires))

    def _no_hooks(self) -> str:
        if any("text" in wire.get("channel", {}) for wire in self._table["wires"].values()):
            return ""  # whatever is printed would be taken for the answer
        return self._spelt([notice_answer(self._table, h.name, _NO_HOOKS) for h in self.hosts])

    def _spelt(self, answers: list[Json]) -> str:
        """One answer for each host, as one JSON object."""
        schema = self.project.schema
        merged: Json = {}
        tables = catalog_table(schema), self._table
        for host, answer in zip(self.hosts, answers, strict=True):
            body = encode(*tables, host.name, answer, example_values(host, self.event)).body
            merged |= body if isinstance(body, dict) else {}
        return json.dumps(merged, separators=(",", ":"))

    def _bridge_keys(self, command: Command, denies: bool) -> Json:
        """A bridge walks and applies the failure policy itself, so its entry is plain data."""
        host = self.hosts[0]
        pythons = {k: interpreter_of(self.project, c.os) for k, c in host.config.commands.items()}
        keys: Json = {key: python for key, python in pythons.items() if python}
        keys["arguments"] = [command.launcher, *command.arguments]
        if denies:
            words = {"place": "launcher", "failure": _CAUSE}
            answer = {k: fill(value, words) for k, value in self.event.denial["answer"].items()}
        else:
            answer = notice_answer(self._table, host.name, _CAUSE)
        keys["on_failure"] = json.loads(self._spelt([answer]))
        if command.no_hooks is None:
            return keys | {"in_home": True}
        return keys | {"no_hooks": json.loads(command.no_hooks)}

    def _command_keys(self, command: Command) -> Json:
        config = self.hosts[0].config
        keys: Json = {}
        for key, form in config.commands.items():
            interpreter = interpreter_of(self.project, form.os)
            if interpreter is None:
                continue
            spelt = replace(command, interpreter=interpreter)
            if uses_a_shell(self.project, self.hosts[0], form):
                keys[key] = self._line(spelt, form)
                continue
            program, *rest = shells.arguments(spelt, self._root_without_a_shell())
            if config.no_shell and config.no_shell.arguments:
                return {key: program, config.no_shell.arguments: rest}
            keys[key] = shells.plain([program, *rest])
        return keys

    def _line(self, command: Command, form: CommandKey) -> str:
        is_user, variable = self.project.manifest.user, self.hosts[0].config.start_variable
        if form.shell == "windows":
            return shells.any_windows_shell(command, "(Resolve-Path ~)" if is_user else form.root)
        here = self._way_up(self._cwd)
        in_posix = f"${{{variable}:-{here}}}" if variable else here
        in_powershell = f"($env:{variable},'{here}'-ne$null)[0]" if variable else f"'{here}'"
        if is_user:
            in_posix = in_powershell = "$HOME"
        elif form.root:
            in_posix = in_powershell = form.root
        line = self._in_shell(command, form, in_posix, in_powershell)
        if form.shell != "all":
            return line
        on_windows = replace(command, interpreter=interpreter_of(self.project, "windows") or [])
        return shells.also_in_cmd(line, on_windows, self._way_up(self.subfolder))

    def _in_shell(
        self, command: Command, form: CommandKey, in_posix: str, in_powershell: str
    ) -> str:
        if form.shell == "powershell":
            return shells.powershell(command, in_powershell)
        if form.shell == "posix":
            return shells.posix(command, in_posix)
        windows = interpreter_of(self.project, "windows") or []
        has_git_bash = "bash" in self.hosts[0].loading.windows_shells
        is_piped = any(host.loading.pipes_payload for host in self._readers)
        return shells.both(
            shells.posix(command, in_posix, windows if has_git_bash else None),
            shells.powershell(
                replace(command, interpreter=windows), in_powershell, may_be_piped=is_piped
            ),
        )

    @property
    def _cwd(self) -> str:
        return self.project.manifest.cwd if "cwd" in self.hosts[0].config.options else ""

    @staticmethod
    def _way_up(folder: str) -> str:
        return "/".join([".."] * len(folder.split("/"))) if folder else "."

    def _root_without_a_shell(self) -> str:
        if self.project.manifest.user:
            return self.project.root.as_posix()
        no_shell, start = self.hosts[0].config.no_shell, self.subfolder or self._cwd
        parts = [no_shell.root if no_shell else "", self._way_up(start) if start else ""]
        return posixpath.join(*parts).rstrip("/")


def uses_a_shell(project: Project, host: Host, form: CommandKey) -> bool:
    is_switched_off = project.manifest.no_shell and host.config.no_shell
    return form.shell != "none" and not is_switched_off


def interpreter_of(project: Project, system: str) -> list[str] | None:
    """None for a system that needs no command of its own."""
    chosen = project.manifest.python
    python = chosen.get(system) or _python_elsewhere(chosen, system)
    return None if python is None else split_command(python)


def _python_elsewhere(chosen: dict[str, str], system: str) -> str | None:
    """`uv run` serves Windows too, but a virtual environment is laid out differently there."""
    default = chosen.get("default", "")
    program = next(iter(split_command(default)), "")
    if system == "windows" and program and not program.startswith("python"):
        windows_venv = default.replace("/bin/python3", "/Scripts/python").replace(
            "/bin/python", "/Scripts/python"
        )
        return _PYTHON[system] if program.startswith("/") else windows_venv
    return _PYTHON.get(system)


def split_command(text: str) -> list[str]:
    """Split at spaces outside quotes. A backslash is a Windows separator, not an escape."""
    return shlex.split(text.replace("\\", "/"))
