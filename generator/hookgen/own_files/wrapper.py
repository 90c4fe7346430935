"""Writes `hookgen.sh`, which every entry starts. It finds a Python, and answers if that fails."""

import json
import posixpath
import shlex
from collections.abc import Iterator

from hookgen.project.failure_answers import CAUSE, FailureAnswers, entry_denies
from hookgen.project.interpreters import interpreter_of, is_in_project
from hookgen.project.location import Project
from hookgen.project.scripts import Script
from hookgen.runtime import LAUNCHER
from hookgen.schema.model import Host
from hookgen.targets.rendering import render

# The shell's test for each system that may have a Python of its own.
_SYSTEM_TESTS = {
    "default": "",
    "macos": "[ -d /System/Library ]",
    "windows": '[ "${OS-}" = Windows_NT ]',
}
_INSTALL_PYTHON = "Install Python 3.9 or later on the PATH"
_ADVICE = {
    "": {
        "crash_advice": "'hookgen check' says more.",
        "restore_advice": "Restore it from git, or run 'hookgen install'.",
        "python_advice": f"{_INSTALL_PYTHON}, or run 'hookgen install --python PROGRAM'.",
    },
    "plugin": {
        "crash_advice": "Install the plugin again.",
        "restore_advice": "Install the plugin again.",
        "python_advice": f"{_INSTALL_PYTHON}.",
    },
    "managed": {
        "crash_advice": "Tell your administrator.",
        "restore_advice": "Tell your administrator.",
    },
}


def wrapper_text(project: Project, scripts: list[Script], packed: str = "") -> str:
    """`packed` is "plugin" or "managed" for a pack. A managed one tries no other Python."""
    adopted = [] if packed else project.adopted_scripts
    is_managed = packed == "managed"
    return render(
        "own_files/hookgen.sh",
        launcher=LAUNCHER,
        is_managed=is_managed,
        pythons=list(_pythons(project))[: 1 if is_managed else None],
        answers=list(_answers(project, [*scripts, *adopted])),
        **_ADVICE[packed],
    )


def _pythons(project: Project) -> Iterator[tuple[str, str, str]]:
    """As shell text: the test for a system, its program, and the program with its options."""
    usual = interpreter_of(project, "default")
    for system, test in _SYSTEM_TESTS.items():
        words = interpreter_of(project, system)
        if words and (not test or words != usual):
            program, *options = map(shlex.quote, words)
            if is_in_project(words[0]):
                path = posixpath.join(_way_to_root(project), words[0].removeprefix("./"))
                program = f'"$folder"{shlex.quote(path)}'
            yield test, program, " ".join([program, *options])


def _way_to_root(project: Project) -> str:
    return posixpath.relpath(project.root.as_posix(), project.folder.as_posix())


def _answers(project: Project, scripts: list[Script]) -> Iterator[tuple[str, int, str]]:
    """The branches of the wrapper's `case`, for failures that need more than the usual status."""
    has_agents = project.manifest.agents or any(script.agents for script in scripts)
    by_config: dict[str, list[Host]] = {}
    for host in project.schema.hosts.values():
        is_chosen = host in project.hosts or (has_agents and host.config.agents)
        if is_chosen and not host.config.bridge:
            by_config.setdefault(host.config.file, []).append(host)
    branches: dict[tuple[int, str], list[str]] = {}
    for event in project.schema.events.values():
        own = [script for script in scripts if script.handlers_of(event)]
        # A custom agent's entry may only watch an event that other scripts guard.
        policies = {entry_denies(project, event, [script]) for script in own}
        if not has_agents and any(policies):
            policies = {True}
        for sharing in by_config.values():
            hosts = [host for host in sharing if event.name in host.wires]
            for denies in sorted(policies) if hosts else ():
                failure = FailureAnswers(project.schema, hosts, event)
                status, answer = failure.of_wrapper(denies=denies)
                if answer or not status:
                    policy = "deny" if denies else "warn"
                    text = json.dumps(answer, separators=(",", ":"))
                    patterns = [f'"{policy} {event.name} {host.name}"*' for host in hosts]
                    branches.setdefault((status, text), []).extend(patterns)
    for (status, text), patterns in branches.items():
        yield " | ".join(patterns), status, '"$reason"'.join(map(shlex.quote, text.split(CAUSE)))
