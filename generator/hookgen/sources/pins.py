"""The record of an added source: where it is, its commit, and a digest of each copy.

Each source has a file of its own, so two branches that add or update different ones merge cleanly.
"""

import hashlib
import re
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import msgspec

from hookgen.errors import FileError, HookgenError
from hookgen.files.changes import draft_of
from hookgen.files.json_text import BrokenJson, pretty_json, read_json
from hookgen.files.text import BOM
from hookgen.own_files.archive import PACKAGES
from hookgen.runtime import OWN_FILES, SETTINGS, SOURCES

FORMAT = 1
# What would leave the folder, or could not be checked out on Windows.
_BAD_PART = re.compile(r'(?is)|.*[. ]|.*[\x00-\x1f\x7f\\:*?"<>|\ud800-\udfff].*|\.git|git~1')
_DEVICE = re.compile(r"(?is)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


@dataclass(frozen=True)
class Pin:
    name: str
    source: str
    ref: str = ""  # what `update` follows. Empty for the source's default branch
    commit: str = ""  # empty for a plain folder
    source_dir: str = ""
    only: list[str] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)  # digests, by path from the hooks' folder

    @property
    def record(self) -> str:
        return f"{SOURCES}/{self.name}.json"

    @property
    def settings(self) -> str:
        """Where the source's own settings go. They count when the project's file is silent."""
        return f"{SOURCES}/{self.name}.{SETTINGS}"

    @property
    def version(self) -> str:
        return self.commit[:12] or "no commit"

    def text(self) -> str:
        values = {key: value for key, value in asdict(self).items() if value and key != "name"}
        return pretty_json({"format": FORMAT, **values}) + "\n"

    def edited_in(self, folder: Path) -> list[str]:
        present = (name for name in self.files if (folder / name).is_file())
        return [n for n in present if digest((folder / n).read_bytes()) != self.files[n]]

    def missing_in(self, folder: Path) -> list[str]:
        return [name for name in self.files if not (folder / name).is_file()]


def digest(data: bytes) -> str:
    """The same for a clone with `autocrlf`, and after an editor has added a BOM."""
    return hashlib.sha256(data.removeprefix(BOM.encode()).replace(b"\r\n", b"\n")).hexdigest()


def is_portable(name: str) -> bool:
    """Whether this relative path stays in its folder, on every system."""
    return not any(_BAD_PART.fullmatch(part) or _DEVICE.fullmatch(part) for part in name.split("/"))


def is_hookgens(name: str) -> bool:
    """Whether this path from the hooks' folder is one that each project has for itself."""
    top = name.lower().partition("/")[0]
    return top in (*OWN_FILES, SETTINGS, SOURCES) or top.partition(".")[0] in PACKAGES


def pins_in(folder: Path) -> list[Pin]:
    paths = sorted((folder / SOURCES).glob("*.json"))
    # The source's settings have a second dot in their name, and a merge tool's copies capitals.
    return [
        _read(path, path.stem)
        for path in paths
        if "." not in path.stem and path.stem == path.stem.lower()
    ]


def with_killed_update(pin: Pin, folder: Path) -> Pin:
    """The pin, with the copies that a killed `update` had written. Its draft pin lists them."""
    try:
        draft = _read(draft_of(folder / pin.record), pin.name)
    except HookgenError:  # there is none, or the run was killed before it changed a copy
        return pin
    written = draft.files.keys() - {*draft.edited_in(folder), *draft.missing_in(folder)}
    return replace(pin, files=pin.files | {name: draft.files[name] for name in sorted(written)})


def is_same_place(one: str, other: str) -> bool:
    return len({place.rstrip("/").removesuffix(".git").rstrip("/") for place in (one, other)}) == 1


def _read(path: Path, source: str) -> Pin:
    try:
        stored = read_json(path)
    except BrokenJson as error:
        error.add("Take either side of a merge, then run `hookgen update --force`.")
        raise
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        cause = f'does not have "format": {FORMAT}. '
        raise FileError(path, cause + "If a newer hookgen wrote it, upgrade; otherwise restore it.")
    try:
        pin = msgspec.convert({**stored, "name": source}, Pin)
    except msgspec.ValidationError as error:
        raise FileError(path, f"is damaged: {error}. Restore it from git.") from None
    for name in pin.files:
        if not is_portable(name) or (is_hookgens(name) and name != pin.settings):
            raise FileError(path, f"lists {name!r}, which can't be a copy. Restore it from git.")
    return pin
