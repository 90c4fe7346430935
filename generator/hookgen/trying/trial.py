"""Tries one script: works out its event and its command, runs it, and judges the outcome."""

import os
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hookgen.errors import HookgenError, UsageError, did_you_mean
from hookgen.generation.rendering import render
from hookgen.payloads.identifying import identify, require_event
from hookgen.project.locating import LAUNCHER, Project
from hookgen.project.scanning import read_script
from hookgen.project.scripts import Script
from hookgen.reading import Json, shown
from hookgen.registration.entries import launcher_arguments, split_command
from hookgen.schema.model import Event, Form, Host
from hookgen.schema.naming import letters
from hookgen.trying.calls import Call, call_in, payload_for
from hookgen.trying.running import rehearsal_environment, run_process
from hookgen.trying.verdicts import Verdict, judge
from hookgen_runtime._recognise import spelt_event

HOSTS_TIMEOUT = 30  # the shortest default of any host
_OWN_DEADLINE = 86_400  # the launcher keeps its own
_INTERPRETERS = {
    ".py": [sys.executable],
    ".sh": ["bash"],
    ".js": ["node"],
    ".mjs": ["node"],
    ".cjs": ["node"],
}


def launcher_command(project: Project, folder: Path) -> list[str]:
    """The folder's own launcher, or else the same code on the packages that hookgen came with."""
    chosen = project.manifest.python.get("windows" if sys.platform == "win32" else "default")
    program, *options = split_command(chosen) if chosen else [sys.executable]
    if (folder / LAUNCHER).is_file():
        return [
            str(project.root / program) if "/" in program else program,
            *options,
            str(folder / LAUNCHER),
        ]
    place = f"import sys; __file__ = {str(folder / LAUNCHER)!r}; sys.path[0] = {str(folder)!r}\n"
    return [sys.executable, "-c", place + render("package/launcher.py")]


@dataclass
class Trial:
    """`cwd` is where the made-up agent works, and `state` where session state goes."""

    project: Project
    path: Path
    cwd: Path
    state: Path
    seconds: float = HOSTS_TIMEOUT

    def __post_init__(self) -> None:
        if not self.path.is_file():
            raise HookgenError(f"There is no script {shown(self.path)}.")
        self.path = self.path.absolute()
        self._script: Script | None = read_script(
            self.project.schema, self.path, self.path.read_bytes()
        )

    def event_of(self, call: Call) -> Event:
        schema = self.project.schema
        handled = [h.event for h in self._script.handlers if not h.hosts] if self._script else []
        if call.event:
            event = schema.event(call.event)
            if handled and event not in handled:
                raise HookgenError(f"{shown(self.path)} has no handler for {event.name}.")
        else:
            event = self._likeliest(call, handled or list(schema.events.values()))
        for name in call.fields.keys() - event.inputs.keys():
            raise UsageError(f"{event.name} has no field {name}.{did_you_mean(name, event.inputs)}")
        return event

    def _likeliest(self, call: Call, events: list[Event]) -> Event:
        needed = {*call.fields, *(["tool_name"] if call.is_about_a_tool else [])}
        needed |= set() if call.result is None else {"tool_response"}
        fitting = [event for event in events if needed <= event.inputs.keys()]
        if not fitting:
            raise UsageError(
                f"{shown(self.path)} handles no event of that kind. Check the options."
            )
        if not needed and self._script is None:
            raise UsageError(
                "Say which event to try: --event, or --shell, --write, --read or --prompt."
            )
        order = list(self.project.schema.events)
        return min(fitting, key=lambda event: order.index(event.name))

    def _hosts(self, event: Event, names: list[str]) -> list[Host]:
        schema = self.project.schema
        if names and "all" not in names:
            named = [schema.host(name) for name in names]
            for host in named:
                require_event(host, event)
            return named
        chosen = [] if names or not self.project.is_installed else self.project.hosts
        hosts = [host for host in chosen if event.name in host.wires] or schema.hosts_with(event)
        if not hosts:
            raise HookgenError(f"No host in the schema has {event.name}.")
        return hosts

    def run_all(self, call: Call, hosts: list[str], spelling: str | None = None) -> list[Verdict]:
        event = self.event_of(call)
        verdicts = []
        for host in self._hosts(event, hosts):
            forms = host.wires[event.name].forms
            form = next(
                (f for f in forms if spelling and letters(f.spelling or "") == letters(spelling)),
                forms[0],
            )
            payload = payload_for(self.project.schema, host, event, form, call, self.cwd)
            verdicts.append(self._run(host, event, form, payload))
        return verdicts

    def run_sample(
        self, payload: Any, name: str, event_name: str | None, hosts: list[str]
    ) -> list[Verdict]:
        """The host that wrote the payload gets it as it is, and the others get their own."""
        schema = self.project.schema
        found = identify(schema, payload, name, event_name, None, "input")
        event, sender = self.event_of(Call(found.event.name)), found.host
        assert sender is not None  # an input always has one
        form = sender.wires[event.name].form_named(spelt_event(payload))
        call = call_in(schema, sender, event, payload)
        return [
            self._run(host, event, form, payload)
            if host is sender
            else self.run_all(call, [host.name])[0]
            for host in self._hosts(event, hosts)
        ]

    def _run(self, host: Host, event: Event, form: Form, payload: Json) -> Verdict:
        schema = self.project.schema
        command, seconds = self._foreign_command(), self.seconds
        if self._script:
            arguments = launcher_arguments([host.name], event, [self._script])
            command, seconds = (
                [*launcher_command(self.project, self.path.parent), *arguments],
                _OWN_DEADLINE,
            )
        environment = rehearsal_environment(schema, host, self.project.root, self.state / host.name)
        verdict = judge(
            schema,
            host,
            event,
            form,
            payload,
            run_process(command, payload, self.cwd, environment, seconds),
        )
        if self._script or os.access(self.path, os.X_OK):
            return verdict
        caveat = "The file is not executable, so its entry must name its interpreter."
        return (
            replace(verdict, ignored=[*verdict.ignored, caveat]) if len(command) == 1 else verdict
        )

    def _foreign_command(self) -> list[str]:
        with self.path.open("rb") as file:
            runs_itself = os.access(self.path, os.X_OK) and file.read(2) == b"#!"
        interpreter = [] if runs_itself else _INTERPRETERS.get(self.path.suffix.lower(), [])
        return [*interpreter, str(self.path)]
