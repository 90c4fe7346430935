"""A host's plugins and managed policy. meta/host.schema.json explains each key."""

from dataclasses import dataclass, field

from hookgen.files.json_text import Json
from hookgen.schema.model.wires import Evidence


@dataclass(frozen=True)
class PluginRoot:
    """How an entry learns where the plugin was installed."""

    variable: str
    folder: str = "{name}"
    pasted: bool = False
    in_home: str = ""


@dataclass(frozen=True)
class PluginLayout:
    entries: str
    root: PluginRoot
    manifests: dict[str, Json]
    install: list[str]
    evidence: Evidence
    entry: Json = field(default_factory=dict)
    note: str = ""


@dataclass(frozen=True)
class ManagedLayout:
    folders: dict[str, str]
    file: str
    evidence: Evidence
    root_keys: Json = field(default_factory=dict)
    renamed_keys: dict[str, str] = field(default_factory=dict)
    note: str = ""

    @property
    def is_drop_in(self) -> bool:
        """Whether the file is the pack's alone, and not one that the host's other policy shares."""
        return "{name}" in self.file
