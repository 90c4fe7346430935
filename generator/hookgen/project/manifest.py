"""`hookgen.json`: the choices that a folder of hooks remembers, and how to undo its entries."""

from __future__ import annotations

import re
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict

from packaging.version import InvalidVersion, Version

from hookgen.errors import HookgenError, did_you_mean, shown
from hookgen.files.json_text import BrokenJson, pretty_json, read_json
from hookgen.resources import version
from hookgen.runtime import OwnConfig

FORMAT = 1
ALL_SCRIPTS = "*"
SYSTEMS = ("default", "linux", "windows", "macos")


@dataclass
class Manifest:
    """Paths are relative to the project's root, so the file is the same in every clone."""

    hookgen: str = ""  # the release that wrote the archive
    folder: str = ""  # where this file is
    user: bool = False
    hosts: list[str] = field(default_factory=list)
    schema: str = ""
    python: dict[str, str] = field(default_factory=dict)  # by OS, or "default"
    cwd: str = ""
    env: dict[str, str] = field(default_factory=dict)
    no_shell: bool = False
    config_dir: str = ""
    agents: dict[str, list[str]] = field(default_factory=dict)  # scripts that have no mark
    agents_only: bool = False
    packed: str = ""  # "plugin" or "managed". Only in a plugin does `setting` read a project's file
    plugin: str = ""  # its name, under which a person's switch keeps its hooks
    exceptions: bool = False  # whether a managed pack lets the user run `allow`
    # The runtime reads these two, by host.
    entry_files: dict[str, str] = field(default_factory=dict)  # from the folder of hooks
    own_configs: dict[str, OwnConfig] = field(default_factory=dict)
    subfolders: list[str] = field(default_factory=list)
    undo: dict[str, dict[str, Any]] = field(default_factory=dict)  # by config file

    @classmethod
    def read(cls, path: Path) -> Manifest:
        try:
            stored = read_json(path)
        except BrokenJson as error:
            error.add("Restore it from git (either side of a merge), and run `hookgen install`.")
            raise
        if not isinstance(stored, dict) or stored.pop("format", None) != FORMAT:
            raise HookgenError(
                f'{shown(path)} does not have "format": {FORMAT}. '
                "If a newer hookgen wrote it, upgrade hookgen; otherwise restore the file."
            )
        types = get_type_hints(cls)
        for key, value in stored.items():
            if key not in types:
                hint = did_you_mean(key, types) or " Upgrade hookgen, or remove the key."
                raise HookgenError(f"{shown(path)}: the key {key!r} is unknown.{hint}")
            if not _fits(value, types[key]):
                wanted = types[key] if get_origin(types[key]) else types[key].__name__
                raise HookgenError(f"{shown(path)}: {key!r} must be of type {wanted}.")
        return cls(**stored)

    def text(self) -> str:
        values = asdict(self)
        chosen = {item.name: values[item.name] for item in fields(self) if values[item.name]}
        return pretty_json({"format": FORMAT, **chosen}) + "\n"


def _fits(value: Any, annotation: Any) -> bool:
    annotation = dict if is_typeddict(annotation) else annotation
    container = get_origin(annotation)
    if container is None:
        return annotation is Any or isinstance(value, annotation)
    if not isinstance(value, container):
        return False
    items = value.values() if isinstance(value, dict) else value
    return all(_fits(item, get_args(annotation)[-1]) for item in items)


def is_newer(release: str) -> bool:
    """Whether a manifest's release came after this hookgen."""
    try:
        return Version(release) > Version(version())
    except InvalidVersion:
        return bool(re.search(r"\d", release))
