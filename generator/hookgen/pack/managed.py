"""The tree that an administrator lays over the system's root: each host's policy, and the code.

Some hosts let a repository set a hook's environment. So the command names its interpreter by an
absolute path and isolates it, and the launcher drops every variable that is not on a short list.
"""

import json
import os
import posixpath
import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from hookgen.errors import UsageError, shown
from hookgen.files.json_text import Json
from hookgen.own_files.archive import JAVASCRIPT
from hookgen.own_files.committed import code_files, has_typescript
from hookgen.own_files.stamps import stamped
from hookgen.pack.bundle import Bundle, Files, filled_in, json_file, require_name
from hookgen.pack.contents import PackedFolder
from hookgen.pack.entries import InSystem, packed_config
from hookgen.pack.output import RECORD
from hookgen.pack.systems import System
from hookgen.project.interpreters import is_absolute, split_command
from hookgen.project.location import Project
from hookgen.project.manifest import Manifest
from hookgen.resources import version
from hookgen.runtime import LAUNCHER, MANIFEST
from hookgen.schema.model import CommandKey, Host, ManagedLayout
from hookgen.targets.rendering import render
from hookgen.targets.typescript.module import typescript_files


def layout_on(host: Host, system: System) -> ManagedLayout | None:
    return host.managed if host.managed and system.name in host.managed.folders else None


def managed_bundle(
    project: Project, contents: PackedFolder, name: str, system: System, kept: list[str], out: Path
) -> Bundle:
    """`kept` names more variables that the hooks may see."""
    require_name(name, "--name")
    require_a_staging_folder(out, system)
    python, code = _python(project, system), f"{system.code}/{name}"
    unset = [word for variable in system.unset_first for word in ("-u", variable)]
    isolated = shlex.join([*(["/usr/bin/env", *unset] if unset else []), *python, "-I"])
    chosen = replace(project.manifest, python={"default": isolated, "windows": isolated})
    project = replace(project, manifest=chosen)
    own = _unpacked(project, contents) | {LAUNCHER: _launcher(project, system, kept)}
    files = {f"{code}/{path}": data for path, data in (contents.files | own).items()}
    policies = {}
    for host in project.hosts:
        if layout := layout_on(host, system):
            path = f"{layout.folders[system.name]}/{filled_in(layout.file, {'name': name})}"
            hosts = [_as_managed(host, layout, system)]
            config = packed_config(project, hosts, contents.scripts, InSystem(system, code))
            files[path] = _toml_file(config) if path.endswith(".toml") else json_file(config)
            policies[path] = host, layout
    # The launcher looks in these, and tells the user of an event whose entry was never merged.
    configs = {
        host.name: posixpath.relpath(f"/{path}", f"/{code}") for path, (host, _) in policies.items()
    }
    manifest = Manifest(hookgen=version(), packed="managed", entry_files=configs)
    manifest.exceptions = project.manifest.exceptions
    files[f"{code}/{MANIFEST}"] = manifest.text().encode()
    inside = code.removeprefix(system.root)
    return Bundle(
        {path.removeprefix(system.root): data for path, data in files.items()},
        code=inside,
        record=f"{inside}/{RECORD}",
        programs={f"{inside}/{name}" for name in contents.programs},
        instructions=list(_instructions(system, python, code, policies, out)),
        is_managed=True,
    )


def _unpacked(project: Project, contents: PackedFolder) -> Files:
    """The archive's modules take the forwarders' places, since a user can write to the cache."""
    texts = code_files(project, contents.scripts, "managed")
    if has_typescript(contents.scripts):
        texts |= typescript_files(project.schema)
    modules = {name: data for name, data in contents.archive.files.items() if name != JAVASCRIPT}
    return {name: text.encode() for name, text in texts.items()} | modules


def require_a_staging_folder(out: Path, system: System) -> None:
    real = Path(os.path.realpath(out))
    top = Path(
        os.path.realpath(Path(real.anchor, Path(system.code.removeprefix(system.root)).parts[0]))
    )
    if real == Path(real.anchor) or real.is_relative_to(top) or real == top.parent:
        raise UsageError(
            f"--out {out} is a system folder, and hookgen never writes policy there. Pack into a "
            "folder of your own, and install it from there."
        )


def _python(project: Project, system: System) -> list[str]:
    chosen = project.manifest.python
    command = chosen.get(system.name) or chosen.get("default") or system.python
    words = split_command(command)
    is_python = re.fullmatch(r"py(thon|py)?[\d.]*t?(\.exe)?", words[0].rpartition("/")[2], re.I)
    is_for_system = is_absolute(words[0]) and words[0].startswith("/") != system.is_windows
    if not is_python or not is_for_system or "$" in command:
        raise UsageError(
            f"A managed hook needs the absolute path of a Python on {system.name}, such as "
            f"--python '{system.python}'. A repository could change what {command} starts."
        )
    return words


def _launcher(project: Project, system: System, kept: list[str]) -> bytes:
    for name in kept:
        if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
            raise UsageError(f"--keep-env takes the name of a variable, not {name!r}.")
    of_hosts = [
        name
        for host in project.hosts
        for name in (*host.recognition.environment, *host.loading.variables)
    ]
    fixed = {"PATH": system.search_path, "PYTHONNOUSERSITE": "1"}
    if system.is_windows:  # which otherwise looks for a program in the repository first
        fixed["NoDefaultCurrentDirectoryInExePath"] = "1"
    names = sorted({*system.variables, *of_hosts, *kept})
    source = render(
        "own_files/launcher.py", is_unpacked=True, kept_variables=names, fixed_variables=fixed
    )
    return stamped(LAUNCHER, source).encode()


def _as_managed(host: Host, layout: ManagedLayout, system: System) -> Host:
    """The host, with only the commands that this system runs."""
    commands = {
        layout.renamed_keys.get(key, key): form if system.is_windows else CommandKey("posix")
        for key, form in host.config.commands.items()
        if form.os in ("default", system.name) and not form.for_others
    }
    root_keys = host.config.root_keys | layout.root_keys
    return replace(host, config=replace(host.config, commands=commands, root_keys=root_keys))


def _toml_file(config: Json) -> bytes:
    return "\n".join(_toml_lines(config, [])).lstrip().encode() + b"\n"


def _toml_lines(table: Json, path: list[str]) -> Iterator[str]:
    """JSON spells a key, a string, a number and a boolean just as TOML does."""

    def key(name: str) -> str:
        return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else json.dumps(name)

    def tables_in(value: Any) -> list[Json]:
        return [one for one in (value if isinstance(value, list) else [value]) if type(one) is dict]

    for name, value in table.items():
        if not tables_in(value):
            yield f"{key(name)} = {json.dumps(value, ensure_ascii=False)}"
    for name, value in table.items():
        inner = [*path, key(name)]
        header = f"[{'.'.join(inner)}]"
        for one in tables_in(value):
            yield from ["", f"[{header}]" if isinstance(value, list) else header]
            yield from _toml_lines(one, inner)


def _instructions(
    system: System,
    python: list[str],
    code: str,
    policies: dict[str, tuple[Host, ManagedLayout]],
    out: Path,
) -> Iterator[str]:
    yield (
        f"Nothing was installed. As an administrator, copy the contents of {shown(out)} to "
        f"{system.root}."
    )
    if system.name != "linux":
        yield f"The paths for {system.name} follow the hosts' documentation, and were not run."
    yield from ["", f"The code, in {code}:"]
    yield "  Replace the whole folder, or a script that you removed will still run."
    yield "  Make sure that only administrators can write to it."
    yield f"  Every machine needs {python[0]}, 3.9 or later. Without it the guards deny each call."
    yield "  Then compile it. Otherwise every call compiles it again:"
    compile_all = [*python, "-I", "-m", "compileall", "-q", "--invalidation-mode", "checked-hash"]
    yield f"  {'& ' * system.is_windows}{shlex.join([*compile_all, code])}"
    for path, (host, layout) in policies.items():
        was_run = layout.evidence == "observed" and system.name == "linux"
        yield from ["", f"{host.title}{'' if was_run else ' (not run)'}:"]
        if layout.is_drop_in:
            yield f"  {path} is a file of its own: copy it."
        else:
            yield (
                f"  {path} holds all of this host's policy: if a machine already has that file, "
                "merge the two by hand."
            )
        yield from [f"  {layout.note}"] if layout.note else []
