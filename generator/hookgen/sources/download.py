"""Gets what a source holds now, with its new pin. Nothing in the project is touched."""

import contextlib
from dataclasses import dataclass, replace
from pathlib import Path

from hookgen.errors import HookgenError
from hookgen.files.json_text import pretty_json
from hookgen.project.location import Project
from hookgen.runtime import LAUNCHER
from hookgen.sources.address import Address, checked_ref
from hookgen.sources.contents import NoHooksFound, SourceFiles, read_contents
from hookgen.sources.pins import Pin, digest
from hookgen.sources.selection import select
from hookgen.sources.trees import FetchError, FolderTree, fetched, is_repository

_UNPINNED = "so its files are copied as they are now, and pinned by their digests alone."


@dataclass(frozen=True)
class Download:
    pin: Pin
    texts: dict[str, str]
    executables: set[str]
    hosts: list[str]  # that the source registers with
    notes: list[str]


def download(project: Project, wanted: Pin, address: Address) -> Download:
    """`wanted` gives the name, the ref, the folder and the scripts."""
    try:
        read = _from_this_machine if address.is_local else _from_a_commit
        contents = read(address, replace(wanted, ref=checked_ref(wanted.ref)))
        if address.is_local and Path(address.to_fetch, contents.folder) == project.folder.resolve():
            raise HookgenError("That is this project's own hooks folder.")
        only = select(project.schema, contents, wanted.only)
    except HookgenError as error:
        raise HookgenError(f"Can't take hooks from {address.stored}. {error}") from None
    texts = contents.texts
    if contents.settings:
        texts[wanted.settings] = pretty_json(contents.settings) + "\n"
    pin = replace(
        wanted,
        ref=checked_ref(wanted.ref),
        commit=contents.commit,
        source_dir=contents.folder,
        only=only,
        files={name: digest(texts[name].encode()) for name in sorted(texts)},
    )
    hosts = contents.manifest.get("hosts")
    known = [name for name in project.schema.hosts if isinstance(hosts, list) and name in hosts]
    notes = [*contents.notes, *_options_left_behind(project, contents)]
    return Download(pin, texts, contents.executables, known, notes)


def _from_a_commit(address: Address, wanted: Pin) -> SourceFiles:
    with fetched(address, wanted.ref) as tree:
        return read_contents(tree, wanted.source_dir)


def _from_this_machine(address: Address, wanted: Pin) -> SourceFiles:
    path = Path(address.to_fetch)
    if not path.exists():
        raise HookgenError("There is no such folder. Give a folder, or a whole git URL.")
    if not is_repository(path):
        if wanted.ref:
            raise HookgenError(
                "--ref needs the root of a git repository, and this folder is not one."
            )
        return _as_it_is(path, wanted, "is not the root of a git repository")
    try:
        contents = _from_a_commit(address, wanted)
    except (FetchError, NoHooksFound):
        if wanted.ref or wanted.commit or not (path / ".git").exists():
            raise
        return _as_it_is(path, wanted, "has no commit that git can fetch hooks from")
    if not wanted.ref and (path / ".git").exists() and _has_other_files(path, contents):
        contents.notes.append(
            f"{address.stored} has changes that are not committed. They are left out."
        )
    return contents


def _as_it_is(path: Path, wanted: Pin, cause: str) -> SourceFiles:
    source_dir = wanted.source_dir or ("." if (path / LAUNCHER).is_file() else "")
    contents = read_contents(FolderTree(path, source_dir), source_dir)
    if not wanted.files:  # said once, when it is added
        contents.notes.append(f"{wanted.source} {cause}, {_UNPINNED}")
    return contents


def _has_other_files(path: Path, committed: SourceFiles) -> bool:
    """`git status` would tell, but may run the source's filters and its file monitor."""

    def summary(contents: SourceFiles) -> object:
        return {
            name: digest(text.encode()) for name, text in contents.texts.items()
        }, contents.settings

    with contextlib.suppress(HookgenError):
        present = read_contents(FolderTree(path, committed.folder), committed.folder)
        return summary(present) != summary(committed)
    return True


def _options_left_behind(project: Project, contents: SourceFiles) -> list[str]:
    """One entry starts all of a folder's scripts, so the project's options hold for the copies."""
    return [
        f"The source was installed with --{option}, and this project is not. "
        f"If its hooks need that, run `hookgen install --{option}`."
        for option in ("python", "env", "cwd")
        if contents.manifest.get(option) and not getattr(project.manifest, option)
    ]
