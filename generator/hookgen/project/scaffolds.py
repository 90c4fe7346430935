"""Writes a new script and its test."""

import keyword
import re
import sys
from pathlib import Path

from hookgen.errors import HookgenError, shown
from hookgen.project.agents import without_marks
from hookgen.project.location import Project
from hookgen.runtime import is_test
from hookgen.schema.examples import example_of
from hookgen.schema.model import Event, Field, Host, Schema
from hookgen.schema.support import UNSUPPORTED, support
from hookgen.targets.rendering import render

SUFFIXES = {"python": ".py", "bash": ".sh", "typescript": ".mts"}
_LONGEST_NAME = 100


def module_name(typed: str) -> str:
    """The script's name without `.py`, or a refusal."""
    name = re.sub(r"(?i)\.(py|sh|mts)$", "", typed).replace("-", "_")
    lower = name.lower()  # many disks ignore letter case
    if not re.fullmatch(r"[A-Za-z0-9_]+", name) or len(name) > _LONGEST_NAME:
        cause = (
            f"use up to {_LONGEST_NAME} ASCII letters, digits, - and _. To choose a folder, use "
            "--dir"
        )
    elif lower in {module.lower() for module in sys.stdlib_module_names} or lower == "pytest":
        cause = f"it would hide the module {lower}. Try {lower}_hook"
    elif is_test(f"{lower}.py"):
        cause = "that is a test's name, so the script would never be registered"
    elif keyword.iskeyword(name) or name.startswith("__") or lower.startswith("hookgen"):
        cause = "Python or hookgen already uses that name"
    else:
        return name
    raise HookgenError(f"A script can't be named {typed!r}: {cause}.")


def already_written(files: dict[Path, str]) -> set[Path]:
    """Those that are there with this very text, as after a run that was killed."""
    present = {path: path.read_bytes().decode(errors="replace") for path in files if path.is_file()}
    return {path for path, text in present.items() if without_marks(text) == files[path]}


def require_unused(files: dict[Path, str]) -> None:
    for path in files:
        siblings = path.parent.iterdir() if path.parent.is_dir() else ()
        for other in siblings:
            if other.name.lower() in (path.name.lower(), path.stem.lower()):
                raise HookgenError(
                    f"{shown(other)} is already there. Choose another name with --name."
                )


def sdk_host(schema: Schema, named: list[str]) -> Host:
    """The first of the named hosts that has an SDK, or else the schema's first."""
    hosts = [*(schema.host(name) for name in named if name != "all"), *schema.hosts.values()]
    for host in hosts:
        if host.sdk:
            return host
    raise HookgenError("No host in the schema has an SDK. Use a file hook.")


def skeleton_files(
    project: Project, event: Event, name: str | None, style: str, served: Host | None = None
) -> dict[Path, str]:
    """The script, then its test. `style` is the language, and `served` a host whose SDK runs it."""
    is_taken = (
        event.module in sys.stdlib_module_names or event.module == "setup" or is_test(event.module)
    )
    name = name or (f"on_{event.module}" if is_taken else event.module)
    having = project.schema.hosts_with(event)
    hosts = [host for host in project.hosts if host in having] or having
    sdk = served.sdk if served else None
    if served and sdk:
        hosts = [served]
        if served not in having or not served.wires[event.name].callback:
            raise HookgenError(
                f"The {sdk.title} has no callback for {event.name}. Use a file hook."
            )
    fields = [
        field for field in event.inputs.values() if _may_arrive(project.schema, hosts, event, field)
    ]
    shared = [field for field in fields if project.schema.is_common(field)]
    common = [field for field in shared if field.name != "hook_event_name"]
    spoken_for = {name for verb in event.verbs.values() for name in verb.fills}
    answers = [field for field in event.outputs.values() if field.name not in spoken_for]
    values = {
        "event": event,
        "name": name,
        "sdk": sdk,
        "own_fields": [field for field in fields if field not in shared],
        "shared_fields": [field.attribute for field in common],
        "common_fields": common,
        "verbs": [
            (verb, _limits(hosts, event, *next(iter(verb.sets.items()))))
            for verb in event.verbs.values()
        ],
        "answers": [(field, _limits(hosts, event, field.name)) for field in answers],
        "example": {f.attribute: example_of(f.schema) for f in fields if f.required},
    }
    suffix = SUFFIXES.get(style, ".py")
    return {
        project.folder / f"{name}{suffix}": render(f"scaffold/script{suffix}", **values),
        project.folder / f"test_{name}.py": render(
            f"scaffold/{'sdk_test' if sdk else 'test'}.py", **values
        ),
    }


def _may_arrive(schema: Schema, hosts: list[Host], event: Event, field: Field) -> bool:
    is_sent = any(field.name in host.wires[event.name].fields for host in hosts)
    return is_sent or field.required or field.name not in schema.mapped_fields


def _limits(hosts: list[Host], event: Event, field: str, value: object = None) -> str:
    lacking = [
        host.name for host in hosts if support(host, event, field, value).level == UNSUPPORTED
    ]
    return f" Not fully supported on {', '.join(lacking)}." if lacking else ""
