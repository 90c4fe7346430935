"""Finds the project's root and its folder of hooks."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from hookgen.adopt.hooks import Adoptions, read_adoptions
from hookgen.configs.registered import folders_named_in
from hookgen.errors import HookgenError, UsageError, shown
from hookgen.project.manifest import Manifest
from hookgen.project.scripts import Script, adopted_script
from hookgen.runtime import LAUNCHER, MANIFEST, owner_of
from hookgen.schema import load_schema
from hookgen.schema.model import Host, Schema

DEFAULT_FOLDER = ".agents/hooks"


@dataclass
class Project:
    """For the user's own hooks, `root` is the home folder."""

    root: Path
    folder: Path
    manifest: Manifest
    dropped_hosts: set[str] = field(default_factory=set)  # by the command that is running

    @cached_property
    def schema(self) -> Schema:
        path = self.root / self.manifest.schema if self.manifest.schema else None
        if path and not path.exists():
            raise HookgenError(
                f"The schema {shown(path)} is missing. Restore it, "
                "or run `hookgen install --schema` with another file or with stock."
            )
        return load_schema(path)

    @cached_property
    def adoptions(self) -> Adoptions:
        """Like the manifest, a plan changes it to what will be."""
        return read_adoptions(self.schema, self.folder)

    @property
    def adopted_scripts(self) -> list[Script]:
        return list(map(adopted_script, self.adoptions.hooks))

    @property
    def is_installed(self) -> bool:
        return (self.folder / MANIFEST).is_file()

    @property
    def hosts(self) -> list[Host]:
        return [self.schema.host(name) for name in self.manifest.hosts or self.schema.default_hosts]

    @property
    def owner(self) -> str:
        """The name of its hooks in a person's switch."""
        manifest = {"user": self.manifest.user, "folder": self.manifest.folder}
        return owner_of(str(self.folder), manifest, str(self.root))

    def relative(self, path: Path) -> str:
        """A path as the manifest keeps it."""
        return Path(os.path.relpath(path, self.root)).as_posix()

    def inside(self, path: Path, option: str) -> str:
        """The same for a path that someone typed, which every clone must have too."""
        relative = self.relative(path.expanduser())
        if relative.split("/")[0] == "..":  # it may have been typed through a link to the project
            real = os.path.relpath(path.expanduser().resolve(), self.root.resolve())
            relative = relative if real.startswith("..") else Path(real).as_posix()
        if relative.split("/")[0] == ".." and not self.manifest.user:
            raise UsageError(
                f"{option} {path} is outside the project {self.root}, so no clone has it."
            )
        return relative


def find_project(folder: Path | None = None, *, user: bool = False) -> Project:
    root = Path.home() if user else find_root()
    project = Project(root, root / DEFAULT_FOLDER, Manifest(user=user))
    if folder is not None:
        project.folder = Path(os.path.normpath(root / project.inside(folder, "--dir")))
    elif not user and not project.is_installed:
        project.folder = _registered_folder(root) or project.folder
    if project.is_installed:
        project.manifest = Manifest.read(project.folder / MANIFEST)
    return project


def find_projects(folder: Path | None = None, *, user: bool = False) -> list[Project]:
    """The folder that was named, or else every folder of hooks that the project registers."""
    root = find_root()
    folders = [] if folder or user else registered_folders(root)
    if folders and (root / DEFAULT_FOLDER / MANIFEST).is_file():
        folders = list(dict.fromkeys([root / DEFAULT_FOLDER, *folders]))
    return [find_project(one) for one in folders] or [find_project(folder, user=user)]


def project_of(script: Path) -> Project:
    """The project that a script is in, wherever it is run from."""
    folder = script.resolve().parent
    if not (folder / MANIFEST).is_file() or not (folder / LAUNCHER).is_file():
        return find_project()
    manifest = Manifest.read(folder / MANIFEST)
    depth = len(Path(manifest.folder).parts)
    return Project(
        Path.home() if manifest.user else [folder, *folder.parents][: depth + 1][-1],
        folder,
        manifest,
    )


def require_own_root(project: Project) -> None:
    """A project's config in the home folder would be read by every project, and find no scripts."""
    if project.root.resolve() == Path.home().resolve() and not project.manifest.user:
        raise HookgenError("This is your home folder. Go to a project, or add --user.")


def current_schema(path: Path | None) -> Schema:
    """The schema that was named, or else the project's, or else the stock one."""
    return load_schema(path) if path else find_project().schema


def find_root() -> Path:
    here = Path.cwd()
    candidates = []
    for folder in (here, *here.parents):
        if folder == Path.home().resolve():
            break
        if (folder / ".git").exists():
            return folder
        candidates.append(folder)
    installed = (
        f for f in candidates if (f / DEFAULT_FOLDER / MANIFEST).is_file() or registered_folders(f)
    )
    return next(installed, here)


def registered_folders(root: Path) -> list[Path]:
    """The folders of hooks that the hosts' configs start."""
    return folders_named_in(
        root, {root / host.config.file for host in load_schema().hosts.values()}
    )


def _registered_folder(root: Path) -> Path | None:
    """The folder that an earlier `--dir` chose."""
    folders = registered_folders(root)
    if len(folders) > 1:
        raise UsageError(f"Choose a hooks folder with --dir: {', '.join(map(shown, folders))}.")
    return folders[0] if folders else None
