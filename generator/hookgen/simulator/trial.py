"""Tries one script: works out its event and its command, runs it, and judges the outcome."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hookgen.adopt.hooks import records_for
from hookgen.errors import HookgenError, UsageError, did_you_mean, shown
from hookgen.files.json_text import Json
from hookgen.install.entries import launcher_arguments
from hookgen.own_files.committed import old_copies
from hookgen.project.location import Project
from hookgen.project.scanner import read_script
from hookgen.project.scripts import Script, adopted_script
from hookgen.resources import RUNTIME_SOURCES, STOCK_MODELS
from hookgen.runtime import LAUNCHER, SERVER_VARIABLE, spelt_event
from hookgen.schema.model import Event, Form, Host
from hookgen.schema.naming import letters
from hookgen.schema.tables import catalog_table
from hookgen.simulator.calls import (
    Call,
    call_in,
    decoded,
    has_one_hosts_arguments,
    payload_for,
    result_event,
)
from hookgen.simulator.identify import identify, require_event
from hookgen.simulator.interpreter import hosts_python
from hookgen.simulator.process import Rehearsal, rehearsal_environment, run_process
from hookgen.simulator.recording_format import RECORDING_KEYS, checked_recording
from hookgen.simulator.verdicts import Verdict, judge
from hookgen.targets.rendering import render

HOSTS_TIMEOUT = 30  # the shortest default of any host
_OWN_DEADLINE = 86_400  # the launcher keeps its own
_INTERPRETERS = {
    ".sh": ["bash"],
    ".js": ["node"],
    ".mjs": ["node"],
    ".mts": ["node"],
    ".cjs": ["node"],
}
# Lends the two packages, and nothing else that is installed beside them.
_LENDING = """import sys, importlib.machinery as machinery
class Lent:
    def find_spec(name, path=None, target=None):
        return machinery.PathFinder.find_spec(name, [LENT[name]]) if name in LENT else None
sys.meta_path.insert(0, Lent)
"""
_WHICH_PYTHON = (
    "The hook ran on {}, as a host would run it. "
    "Install its imports there, or choose another with `hookgen install --python`."
)
_SAME_ARGUMENTS = (
    "Every host got the same tool_input, but real hosts name their arguments differently. Use "
    "--write, --text or --fetch instead. In a test, use write(), edit() or fetch(). Or try only "
    "one host."
)


def launcher_command(project: Project, folder: Path, path: str | None = None) -> list[str]:
    """The folder's own launcher, or else the same code on the packages that hookgen came with."""
    python = hosts_python(project, path)
    # An older release's copies may lack this host, so they serve only where nothing else can.
    is_needed = project.manifest.schema or project.manifest.packed or project.adoptions.hooks
    if (folder / LAUNCHER).is_file() and (is_needed or not old_copies(folder)):
        return [*python, str(folder / LAUNCHER)]
    lent = {package.name: str(package.parent) for package in (RUNTIME_SOURCES, STOCK_MODELS)}
    place = f"LENT, __file__, sys.path[0] = {(lent, str(folder / LAUNCHER), str(folder))!r}\n"
    return [*python, "-c", _LENDING + place + render("own_files/launcher.py", is_unpacked=True)]


@dataclass
class Trial:
    """`cwd` is where the made-up agent works, and `state` where session state goes."""

    project: Project
    path: Path
    cwd: Path
    state: Path
    seconds: float = HOSTS_TIMEOUT
    rehearsal: Rehearsal = "try"

    def __post_init__(self) -> None:
        if not self.path.is_file():
            raise HookgenError(f"There is no script {shown(self.path)}.")
        self.path = self.path.absolute()
        self._script: Script | None = read_script(
            self.project.schema, self.path, self.path.read_bytes()
        )
        if not self._script and self.path.suffix.lower() == ".toml":
            raise HookgenError(
                f"{shown(self.path)} is not a hook. A rule file must be named NAME.rules.toml."
            )
        self._adopted = []
        if not self._script:
            name = self.project.relative(self.path)
            self._adopted = self.project.adoptions.running(self.path, name)
        if self._adopted:
            handlers = [one for hook in self._adopted for one in adopted_script(hook).handlers]
            self._script = Script(self.path, handlers)

    @property
    def _handled(self) -> list[Event]:
        """Empty for a script that doesn't say."""
        return [h.event for h in self._script.handlers if not h.hosts] if self._script else []

    def event_of(self, call: Call) -> Event:
        schema = self.project.schema
        handled = self._handled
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
            known = sorted({name for event in events for name in event.inputs})
            for name in sorted(call.fields.keys() - set(known)):
                hint = did_you_mean(name, known)
                raise UsageError(f"No event of {shown(self.path)} has a field {name}.{hint}")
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

    def _usual_event(self, call: Call) -> Event:
        """For a command with a status, the script may handle only a host's other event for it."""
        schema = self.project.schema
        if call.exit_code is None:
            return self.event_of(call)
        endings = {
            end.event for host in schema.hosts.values() for end in host.tools.example_endings
        }
        named = schema.event(call.event).name if call.event else None
        is_other = any(one.name in endings and named in (None, one.name) for one in self._handled)
        usual = result_event(schema)
        if not is_other and self.event_of(call).name not in {usual.name, *endings}:
            raise UsageError(f"{call.event} does not follow a command, so it has no exit code.")
        return usual

    def _run_call(self, host: Host, usual: Event, call: Call, spelling: str | None) -> Verdict:
        schema = self.project.schema
        name = host.tools.ending(call.exit_code).event or usual.name
        if name not in host.wires or (self._handled and schema.events[name] not in self._handled):
            missed = f"{host.title} reports this as {name}, which the script does not handle."
            return Verdict(host.name, name, doubts=[missed])
        event, forms = schema.events[name], host.wires[name].forms
        form = next(
            (f for f in forms if spelling and letters(f.spelling or "") == letters(spelling)),
            forms[0],
        )
        payload = payload_for(schema, host, event, form, call, self.cwd)
        server = call.subject.rpartition("/")[0] if call.kind == "mcp" else ""
        return self._run(host, event, form, payload, server)

    def run_all(self, call: Call, hosts: list[str], spelling: str | None = None) -> list[Verdict]:
        event = self._usual_event(call)
        verdicts = [self._run_call(one, event, call, spelling) for one in self._hosts(event, hosts)]
        if len(verdicts) > 1 and has_one_hosts_arguments(self.project.schema, call):
            return [_doubting(verdict, [_SAME_ARGUMENTS]) for verdict in verdicts]
        return verdicts

    def run_sample(
        self, payload: Any, name: str, event_name: str | None, hosts: list[str]
    ) -> list[Verdict]:
        """The host that wrote the payload gets it as it is, and the others get their own."""
        schema = self.project.schema
        recorded_host = None
        if isinstance(payload, dict) and payload.keys() >= RECORDING_KEYS.keys():
            kept = checked_recording(payload, name)
            payload, recorded_host = kept["payload"], kept["host"]
            event_name = event_name or kept["event"]
        found = identify(schema, payload, name, event_name, recorded_host, "input")
        event, sender = self.event_of(Call(found.event.name)), found.host
        assert sender is not None  # an input always has one
        form = sender.wires[event.name].form_named(spelt_event(catalog_table(schema), payload))
        call = call_in(schema, sender, event, payload)
        tool, doubts = decoded(schema, sender, event, payload)[1], []
        if has_one_hosts_arguments(schema, call):
            doubts = [f"The other hosts got {sender.name}'s {tool.name}, not their own tool."]
        elif call.kind and len(tool.paths + tool.urls) > 1:
            doubts = [f"The other hosts got a call for {call.subject} alone."]
        return [
            self._run(host, event, form, payload)
            if host is sender
            else _doubting(self.run_all(call, [host.name])[0], doubts)
            for host in self._hosts(self._usual_event(call), hosts)
        ]

    def _run(
        self, host: Host, event: Event, form: Form, payload: Json, server: str = ""
    ) -> Verdict:
        schema, state = self.project.schema, self.state / host.name
        environment = rehearsal_environment(schema, host, self.project.root, state, self.rehearsal)
        environment[SERVER_VARIABLE], path = server, environment["PATH"]
        if self._adopted:
            command = launcher_command(self.project, self.project.folder, path)
            command += launcher_arguments([host.name], event, [])
            command += records_for(self._adopted, host, event)
        elif self._script:
            arguments = launcher_arguments([host.name], event, [self._script])
            command = [*launcher_command(self.project, self.path.parent, path), *arguments]
        else:
            command = self._foreign_command(path)
        seconds = _OWN_DEADLINE if self._script else self.seconds
        verdict = judge(
            schema,
            host,
            event,
            form,
            payload,
            run_process(
                command, payload, self.cwd, environment, seconds, ends_line=host.loading.ends_line
            ),
        )
        if any(failure.kind == "import" for failure in verdict.outcome.failures):
            verdict = _doubting(verdict, [_WHICH_PYTHON.format(command[0])])
        if self._script or os.access(self.path, os.X_OK):
            return verdict
        caveat = "The file is not executable, so its entry must name its interpreter."
        return (
            replace(verdict, ignored=[*verdict.ignored, caveat]) if len(command) == 1 else verdict
        )

    def _foreign_command(self, path: str) -> list[str]:
        with self.path.open("rb") as file:
            runs_itself = os.access(self.path, os.X_OK) and file.read(2) == b"#!"
        if self.path.suffix.lower() == ".py" and not runs_itself:
            return [*hosts_python(self.project, path), str(self.path)]
        interpreter = [] if runs_itself else _INTERPRETERS.get(self.path.suffix.lower(), [])
        return [*interpreter, str(self.path)]


def _doubting(verdict: Verdict, doubts: list[str]) -> Verdict:
    return replace(verdict, doubts=verdict.doubts + doubts)
