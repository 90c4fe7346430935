"""Refuses a layout of folders in which an entry would find the wrong hooks, or none."""

from pathlib import Path

from hookgen.errors import HookgenError, shown
from hookgen.project.git import ask_git
from hookgen.project.location import Project, registered_folders
from hookgen.runtime import LAUNCHER, MANIFEST


def require_sound_layout(project: Project) -> None:
    if project.manifest.user:
        return
    for subfolder in project.manifest.subfolders:
        _require_part_of_the_repository(project, subfolder)
    own = project.relative(project.folder)
    others = {*map(project.relative, registered_folders(project.root)), *_alike(project, own)}
    for other in sorted(others):
        outer, inner = sorted((own, other), key=len)
        if inner != outer and (outer == "." or inner.endswith(f"/{outer}")):
            start = inner.removesuffix(f"/{outer}")
            raise HookgenError(
                f"{inner} hides {outer} from a session that starts in {start}, because an entry "
                f"searches upward for the nearest {outer}. Give one of the folders another name, "
                "then run `hookgen install --dir` on it."
            )


def _require_part_of_the_repository(project: Project, subfolder: str) -> None:
    path = project.root / subfolder
    forget = f"forget it with `hookgen install --drop-subfolder {shown(path)}`"
    if not path.is_dir():
        raise HookgenError(f"The subfolder {shown(path)} is missing. Restore it, or {forget}.")
    if not path.resolve().is_relative_to(project.root.resolve()):
        raise HookgenError(
            f"{shown(path)} is a link to a folder outside the project, from which an entry can't "
            "find the hooks."
        )
    for folder in (path, *path.parents[: subfolder.count("/")]):
        if (folder / ".git").exists():
            raise HookgenError(
                f"{shown(folder)} is a separate repository, and an entry never runs code from "
                "outside its repository. Install hooks in that repository instead."
            )


def _alike(project: Project, own: str) -> list[str]:
    """The folders of hooks that have this path from some subfolder, registered or not."""
    patterns = [f"*/{own}/{name}" for name in (MANIFEST, LAUNCHER)]
    options = ["-z", "--cached", "--others", "--exclude-standard"]
    listed = ask_git(project.root, "ls-files", *options, *patterns)
    files = map(Path, filter(None, listed.decode(errors="replace").split("\0")))
    # A host's config may have the manifest's name.
    configs = [host.config.file for host in project.schema.hosts.values()]
    return [
        file.parent.as_posix()
        for file in files
        if (project.root / file).exists() and not any(file.match(str(one)) for one in configs)
    ]
