"""One folder that is every host's plugin and marketplace, with one copy of the code.

The code is not at the plugin's root, where names such as `settings.json` and `hooks/` mean
something to a host.
"""

import json
import posixpath
import re
import shlex
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from hookgen.errors import HookgenError, UsageError, shown
from hookgen.files.json_text import Json
from hookgen.own_files.committed import code_files
from hookgen.pack.bundle import Bundle, Files, digest, filled_in, json_file, require_name
from hookgen.pack.contents import PackedFolder
from hookgen.pack.entries import InPlugin, packed_config
from hookgen.pack.output import RECORD
from hookgen.project.interpreters import interpreter_of, is_in_project
from hookgen.project.location import Project
from hookgen.project.manifest import SYSTEMS, Manifest
from hookgen.resources import version
from hookgen.runtime import ARCHIVE, MANIFEST, WRAPPER
from hookgen.schema.model import Host, PluginLayout

_CODE = "code"
_NUMBER = r"(0|[1-9][0-9]*)"


@dataclass(frozen=True)
class Label:
    """What a host shows of the plugin."""

    name: str
    marketplace: str
    version: str
    description: str
    owner: str


def plugin_bundle(project: Project, contents: PackedFolder, label: Label, out: Path) -> Bundle:
    layouts = [(host, host.plugin) for host in project.hosts if host.plugin]
    _require_sound(label, project)
    code = f"{label.name}/{_CODE}"
    manifest = Manifest(hookgen=version(), packed="plugin", plugin=label.name)
    texts = code_files(project, contents.scripts, "plugin")
    own = {name: text.encode() for name, text in texts.items()}
    files = {f"{code}/{name}": data for name, data in (contents.files | own).items()}
    archive, packed = contents.archive, out / code / ARCHIVE
    # Another zlib gives other bytes, which must change neither the archive nor the version.
    is_current = packed.is_file() and archive.is_in(packed.read_bytes())
    zipped = packed.read_bytes() if is_current else archive.zipped
    files[f"{code}/{ARCHIVE}"] = archive.digest.encode()
    files[f"{code}/{MANIFEST}"] = manifest.text().encode()
    # A host clones the pack, and git on Windows would put CRLF into a script's #! line.
    files[f"{label.name}/.gitattributes"] = b"* -text !filter\n"
    files[f"{label.name}/.gitignore"] = f"__pycache__/\n!{ARCHIVE}\n!{WRAPPER}\n".encode()
    for path in dict.fromkeys(layout.entries for _, layout in layouts):
        sharing = [(host, layout) for host, layout in layouts if layout.entries == path]
        config = _entries(project, sharing, contents, label.name)
        files[filled_in(path, asdict(label))] = json_file(config)
    # Hosts keep a plugin by its version, and fetch nothing while that stays the same.
    everything = sorted((files | _manifests(layouts, label)).items())
    build = digest(json_file({path: digest(data) for path, data in everything}))
    files |= _manifests(layouts, replace(label, version=f"{label.version}+{build[:10]}"))
    files[f"{code}/{ARCHIVE}"] = zipped
    programs = {f"{code}/{name}" for name in contents.programs}
    return Bundle(files, code, RECORD, programs, _instructions(layouts, label, out))


def _require_sound(label: Label, project: Project) -> None:
    require_name(label.name, "--name")
    require_name(label.marketplace, "--marketplace")
    if not re.fullmatch(rf"{_NUMBER}\.{_NUMBER}\.{_NUMBER}(-[0-9A-Za-z.-]+)?", label.version):
        raise UsageError(f"--version takes a version such as 1.2.0, not {label.version!r}.")
    for host in project.schema.hosts.values():
        for path in [host.plugin.entries, *host.plugin.manifests] if host.plugin else ():
            if path.startswith(f"{label.name}/"):
                raise UsageError(
                    f"{host.title} reads {path}, so the plugin's folder can't be named "
                    f"{label.name}. Choose another --name."
                )
    for system in SYSTEMS:
        program, *_ = interpreter_of(project, system) or [""]
        if is_in_project(program):
            raise UsageError(
                f"--python {program} is a path in this project, and a plugin runs in others. "
                "Give a command on the PATH, or an absolute path."
            )


def _entries(
    project: Project, sharing: list[tuple[Host, PluginLayout]], contents: PackedFolder, name: str
) -> Json:
    hosts = [
        replace(host, config=replace(host.config, entry=host.config.entry | layout.entry))
        for host, layout in sharing
    ]
    root = sharing[0][1].root
    folder = posixpath.relpath(f"/{name}/{_CODE}", f"/{filled_in(root.folder, {'name': name})}")
    place = InPlugin(root.variable, root.pasted, folder, filled_in(root.in_home, {"name": name}))
    return packed_config(project, hosts, contents.scripts, place)


def _manifests(layouts: list[tuple[Host, PluginLayout]], label: Label) -> Files:
    files: Files = {}
    for host, layout in layouts:
        for path, value in filled_in(layout.manifests, asdict(label)).items():
            if files.setdefault(path, json_file(value)) != json_file(value):
                raise HookgenError(
                    f"In the schema, {host.name} and another host need different contents in "
                    f"{path}. Make them agree, or leave one out with --host."
                )
    return files


def _instructions(layouts: list[tuple[Host, PluginLayout]], label: Label, out: Path) -> list[str]:
    folder = (out / label.name).as_posix()
    values = asdict(label) | {
        "source": shlex.quote(out.as_posix()),
        "folder": shlex.quote(folder),
        "folder_json": json.dumps(folder, ensure_ascii=False),
    }
    lines = [f"Install it from {shown(out)}, or push that folder and give its git URL instead."]
    for host, layout in layouts:
        lines += ["", f"{host.title}{'' if layout.evidence == 'observed' else ' (not run)'}:"]
        lines += [f"  {line}" for line in filled_in([*layout.install, layout.note], values) if line]
    return lines
