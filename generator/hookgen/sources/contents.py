"""Finds the folder of hooks in a source's files, and reads what is worth copying."""

import posixpath
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from hookgen.adopt.hooks import hooks_among, is_record
from hookgen.errors import FileError, HookgenError
from hookgen.files.json_text import Json, parse_json
from hookgen.project.location import DEFAULT_FOLDER
from hookgen.project.manifest import FORMAT, is_newer
from hookgen.project.settings import parse_settings
from hookgen.resources import version
from hookgen.runtime import (
    LAUNCHER,
    MANIFEST,
    MODES_KEY,
    SETTINGS,
    SOURCES,
    is_test,
    may_be_source,
)
from hookgen.sources.pins import is_hookgens, is_portable
from hookgen.sources.trees import Tree

MOST_FILES = 2000
MOST_MEGABYTES = 16
_NOT_CODE = ("__pycache__", "node_modules")
_ABOUT_THE_SOURCE = ("readme", "changelog", "contributing", "license", "licence")
_DATA = (".json", ".jsonl", ".md", ".txt", ".toml", ".yaml", ".yml")
_ADOPTED_STAY = (
    "The source's adopted hooks are left out, because they run files in the source's repository: "
    "{}."
)
_LFS_POINTER = "version https://git-lfs.github.com/spec/"


class NoHooksFound(HookgenError):
    pass


@dataclass
class SourceFiles:
    """Paths count from the source's folder of hooks."""

    commit: str
    folder: str
    manifest: Json
    texts: dict[str, str]
    executables: set[str]
    settings: Json
    left_out: set[str]  # the modules and packages that are not copied
    notes: list[str] = field(default_factory=list)


def read_contents(tree: Tree, source_dir: str) -> SourceFiles:
    folder = posixpath.normpath(source_dir.replace("\\", "/")) if source_dir else _find_folder(tree)
    prefix = "" if folder == "." else f"{folder}/"
    names = [name.removeprefix(prefix) for name in tree.entries if name.startswith(prefix)]
    for name, entry in tree.entries.items():
        if prefix.startswith(f"{name}/"):
            raise HookgenError(f"{name} is a {entry.kind}, where a hooks folder was expected.")
    if not names:
        raise NoHooksFound(f"It has no folder {folder}. Name its hooks folder with --source-dir.")
    manifests = _texts(tree, prefix, [name for name in names if name == MANIFEST])
    manifest = _checked_manifest(manifests[MANIFEST], Path(prefix, MANIFEST)) if manifests else {}
    texts = _texts(tree, prefix, _worth_copying(names))
    adopted = hooks_among(names)
    notes = [_ADOPTED_STAY.format(", ".join(adopted))] if adopted else []
    # Its own settings come last, and so win over those of its sources.
    inherited = [n for n in names if n.startswith(f"{SOURCES}/") and n.endswith(f".{SETTINGS}")]
    chosen = [*sorted(inherited, reverse=True), *(name for name in names if name == SETTINGS)]
    files = _texts(tree, prefix, chosen).items()
    settings = _merged([parse_settings(text, Path(prefix, name)) for name, text in files])
    executables = {name for name in texts if tree.entries[prefix + name].kind == "executable"}
    left_out = _modules(name for name in names if not is_hookgens(name)) - _modules(texts)
    return SourceFiles(tree.commit, folder, manifest, texts, executables, settings, left_out, notes)


def _merged(files: list[Json]) -> Json:
    """The later file wins: a setting whole, and the modes name by name."""
    pairs = [pair for values in files for pair in values.items()]
    settings = {key: value for key, value in pairs if not key.startswith(("$", "//"))}
    given = [value for key, value in pairs if key == MODES_KEY]
    if not all(isinstance(value, dict) for value in given):
        raise HookgenError(
            f'Its "{MODES_KEY}" must be an object. Run `hookgen check` in the source for the '
            "details."
        )
    modes = {name: mode for value in given for name, mode in value.items()}
    return settings | ({MODES_KEY: modes} if modes else {})


def _modules(names: Iterable[str]) -> set[str]:
    return {name.partition("/")[0].removesuffix(".py") for name in names if name.endswith(".py")}


def _find_folder(tree: Tree) -> str:
    """A host's config may be called hookgen.json too, but has no launcher beside it."""
    folders = [
        posixpath.dirname(name) or "."
        for name in tree.entries
        if posixpath.basename(name) == MANIFEST
        and posixpath.join(posixpath.dirname(name), LAUNCHER) in tree.entries
    ]
    if len(folders) > 1 and DEFAULT_FOLDER not in folders:
        raise HookgenError(f"Choose one of its folders with --source-dir: {', '.join(folders)}.")
    return folders[0] if len(folders) == 1 else DEFAULT_FOLDER


def _checked_manifest(text: str, path: Path) -> Json:
    manifest = parse_json(text, path)
    if not isinstance(manifest, dict):
        raise FileError(path, "is not hookgen's manifest.")
    release = str(manifest.get("hookgen", ""))
    if manifest.get("format") != FORMAT or is_newer(release):
        raise HookgenError(
            f"It needs a newer hookgen ({release or 'unknown'}), and this is {version()}. "
            "Upgrade hookgen, or choose an older --ref."
        )
    if manifest.get("schema"):
        raise HookgenError(
            f"It has a schema of its own, {manifest['schema']}, so its scripts need other models. "
            "Share it with `hookgen pack`, or move the scripts to the stock schema."
        )
    return manifest


def _worth_copying(names: list[str]) -> list[str]:
    """Scripts, shared code and data. Not its tests, which hold for its own settings alone."""
    left_out = {name.rpartition("/")[0] for name in names if name.endswith("/pyvenv.cfg")}
    left_out |= {"tests", *(["reference"] if "reference/support.md" in names else [])}

    def is_wanted(name: str) -> bool:
        parts = name.split("/")
        is_hidden = any(part.startswith(".") or part in _NOT_CODE for part in parts)
        stem, _, suffix = name.lower().partition(".")
        return ".." in parts or not (
            is_hidden
            or is_hookgens(name)
            or is_record(name)
            or not (may_be_source(parts[-1]) or name.lower().endswith(_DATA))
            or (is_test(parts[-1]) and not name.endswith(_DATA))
            or name.startswith(tuple(f"{folder}/" for folder in left_out))
            or (stem in _ABOUT_THE_SOURCE and suffix in ("", "md", "rst", "txt"))
        )

    return list(filter(is_wanted, names))


def _texts(tree: Tree, prefix: str, names: list[str]) -> dict[str, str]:
    entries = [tree.entries[prefix + name] for name in names]
    if len(names) > MOST_FILES or sum(entry.size for entry in entries) > MOST_MEGABYTES << 20:
        raise HookgenError(
            f"Its hooks exceed the limit of {MOST_FILES:,} files or {MOST_MEGABYTES} MB."
        )
    for name, entry in zip(names, entries, strict=True):
        if not is_portable(name):
            raise HookgenError(
                f"The path {prefix + name!r} leads outside the folder, or is not valid on Windows."
            )
        if entry.kind not in ("file", "executable"):
            raise HookgenError(f"{prefix}{name} is a {entry.kind}. Put real files in its place.")
    contents = tree.read([prefix + name for name in names])
    return {name: _text(prefix + name, data) for name, data in zip(names, contents, strict=True)}


def _text(name: str, data: bytes) -> str:
    try:
        text = data.decode()
    except UnicodeDecodeError:
        raise HookgenError(
            f"{name} is not UTF-8 text. Save it as UTF-8, or move it out of the hooks folder."
        ) from None
    if text.startswith(_LFS_POINTER):
        raise HookgenError(
            f"{name} is in Git LFS, whose filter is not run. Commit the file itself."
        )
    return text.replace("\r\n", "\n") if text.startswith("#!") else text  # or it would not start
