"""Builds the entry for one event in one config."""

import json
import math
import posixpath
from dataclasses import dataclass
from functools import cached_property

from hookgen.files.json_text import Json
from hookgen.install import shells
from hookgen.install.shells import Command
from hookgen.project.failure_answers import CAUSE, FailureAnswers, entry_denies, policy_of
from hookgen.project.interpreters import interpreter_of, is_in_project
from hookgen.project.location import Project
from hookgen.project.scripts import Script
from hookgen.runtime import IMPORT_SECONDS, LAUNCHER, WRAPPER, longest_launch
from hookgen.schema.model import CommandKey, Event, Host

# It is doubled until the scripts fit, so that an entry seldom changes. Our own deadline is sooner.
_USUAL_TIMEOUT = 600
_USERS_ADVICE = "mount it or run hookgen install --user"


def _budget(script: Script, event: Event) -> int:
    return math.ceil(sum(h.timeout for h in script.handlers_of(event)) + IMPORT_SECONDS)


def _script_words(event: Event, scripts: list[Script]) -> list[str]:
    return [f"{one.path.name}:{policy_of(one, event)}:{_budget(one, event)}" for one in scripts]


def launcher_arguments(hosts: list[str], event: Event, scripts: list[Script]) -> list[str]:
    """Run just these scripts, in the form that a project's launcher of any release reads."""
    return ["--host", "+".join(hosts), event.name, *_script_words(event, scripts)]


@dataclass(frozen=True)
class EntryBuilder:
    """`hosts` share the config. `subfolder` is where it is, if not at the project's root."""

    project: Project
    hosts: list[Host]
    event: Event
    subfolder: str = ""

    def build(self, scripts: list[Script], *, lists_scripts: bool) -> Json:
        config, manifest = self.hosts[0].config, self.project.manifest
        denies = entry_denies(self.project, self.event, scripts)
        seconds = math.ceil(longest_launch([_budget(script, self.event) for script in scripts]))
        arguments = [self.event.name, "--host", "+".join(host.name for host in self.hosts)]
        for word in _script_words(self.event, scripts) if lists_scripts else ():
            arguments += ["--script", word]
        arguments += ["--on-error", "deny"] * denies
        if not lists_scripts:
            seconds = _USUAL_TIMEOUT << max(0, math.ceil(math.log2(seconds / _USUAL_TIMEOUT)))
            arguments += ["--timeout", str(seconds)]
            arguments += ["--adopted"] * any(script.is_adopted for script in scripts)
        command = self._command(arguments, denies=denies)
        options = {key: getattr(manifest, key) for key in config.options}
        return {
            **config.entry,
            **{key: name + self._label_suffix for key, name in config.label.items()},
            **(self._bridge_keys(command) if config.bridge else self._command_keys(command)),
            **{key: value for key, value in options.items() if value},
            config.timeout.key: seconds * config.timeout.per_second,
            **(config.fail_closed if denies else {}),
        }

    @property
    def _label_suffix(self) -> str:
        """A host may switch entries off by their label, so each origin has its own."""
        return "-user" if self.project.manifest.user else ""

    @cached_property
    def _failure(self) -> FailureAnswers:
        return FailureAnswers(self.project.schema, self.hosts, self.event)

    def _command(self, arguments: list[str], *, denies: bool) -> Command:
        host, status = self.hosts[0], self._failure.status(denies=denies)
        notices = (
            FailureAnswers(self.project.schema, [one], self.event).notice(f"{WRAPPER} is missing")
            for one in (() if status else self.hosts)
        )
        texts = [json.dumps(notice, separators=(",", ":")) for notice in notices if notice]
        return Command(
            folder=self.project.relative(self.project.folder),
            arguments=arguments,
            failure_status=status,
            notice=min(texts, key=len, default=""),
            needs_output=host.answers.always and bool(host.config.fail_closed),
            advice=_USERS_ADVICE if self.project.manifest.user else "",
        )

    def _bridge_keys(self, command: Command) -> Json:
        """A bridge walks and applies the failure policy itself, so its entry is plain data."""
        forms, failure = self.hosts[0].config.commands, self._failure
        pythons = {key: interpreter_of(self.project, form.os) for key, form in forms.items()}
        return {
            **{key: python for key, python in pythons.items() if python},
            "arguments": [_launcher(command), *command.arguments],
            "on_failure": failure.denial() if command.is_guard else failure.notice(CAUSE),
            **({"in_home": True} if self.project.manifest.user else {}),
        }

    def _command_keys(self, command: Command) -> Json:
        host, keys = self.hosts[0], {}
        no_shell = host.config.no_shell
        for key, form in host.config.commands.items():
            if uses_the_wrapper(self.project, host, form):
                if form.os != "macos":  # the wrapper chooses that system's Python
                    keys[key] = self._line(command, form)
            elif python := interpreter_of(self.project, form.os):
                program, *rest = self._direct_call(command, python)
                if no_shell and no_shell.arguments:
                    return {key: program, no_shell.arguments: rest}
                keys[key] = shells.plain([program, *rest])
        return keys

    def _line(self, command: Command, form: CommandKey) -> str:
        is_user = self.project.manifest.user
        if not is_posix(self.hosts[0], form):
            spell = shells.without_quotes if may_be_cmd(form) else shells.through_git
            return spell(command, shells.HOME if is_user else "", _way_up(self.subfolder))
        variable = self.hosts[0].config.start_variable
        start = form.root or (f"${{{variable}:-.}}" if variable else "")
        if is_user:
            line = shells.in_folder(command, shells.HOME)
        elif variable:
            line = shells.in_folder(command, f'"{start}"', _way_up(self.subfolder))
        else:
            line = shells.walking_up(command, f'"{start}"' if start else _way_up(self._cwd) or ".")
        # Such a host may append the payload as a here-document, which the whole line must get.
        is_piped = any(host.loading.pipes_payload for host in self._failure.readers)
        return f"{{ {line}; }}" if is_piped else line

    @property
    def _cwd(self) -> str:
        return self.project.manifest.cwd if "cwd" in self.hosts[0].config.options else ""

    def _direct_call(self, command: Command, python: list[str]) -> list[str]:
        """Python and the launcher, with no wrapper, for machines that may have no `sh`."""
        no_shell = self.hosts[0].config.no_shell
        root = posixpath.join(
            no_shell.root if no_shell else "", _way_up(self.subfolder or self._cwd)
        )
        root = self.project.root.as_posix() if self.project.manifest.user else root
        program, *options = python
        program = posixpath.join(root, program) if is_in_project(program) else program
        return [program, *options, posixpath.join(root, _launcher(command)), *command.arguments]


def _launcher(command: Command) -> str:
    return posixpath.join(posixpath.dirname(command.stem), LAUNCHER)


def _way_up(folder: str) -> str:
    return "/".join([".."] * len(folder.split("/"))) if folder else ""


def uses_the_wrapper(project: Project, host: Host, form: CommandKey) -> bool:
    is_switched_off = project.manifest.no_shell and (host.config.no_shell or form.os == "windows")
    return form.shell != "none" and not is_switched_off


def is_posix(host: Host, form: CommandKey) -> bool:
    """A host that takes Git Bash first uses PowerShell only where there is no Git to help."""
    prefers_bash = host.loading.windows_shells[0] == "bash"
    return form.shell == "posix" or (form.shell == "both" and prefers_bash)


def may_be_cmd(form: CommandKey) -> bool:
    return form.shell == "all"
