"""Finds hosts that would read another config than this one, because of where they are started."""

import os
from collections.abc import Iterator
from pathlib import Path

from hookgen.check.findings import Finding
from hookgen.configs.entries import entries_of
from hookgen.errors import HookgenError
from hookgen.files.text import read_text
from hookgen.install.formats import open_config
from hookgen.install.plan import Plan
from hookgen.install.wanted import WantedConfig
from hookgen.project.git import ask_git
from hookgen.project.location import Project
from hookgen.project.worktrees import main_checkout
from hookgen.runtime import LAUNCHER, MANIFEST, WRAPPER


def unread_in_a_worktree(plan: Plan) -> Iterator[Finding]:
    project = plan.project
    main = main_checkout(project.root)
    for wanted in plan.configs if main and not project.manifest.user else ():
        hosts = tuple(host.name for host in wanted.hosts if host.loading.reads_main_checkout)
        path = Path(str(main), project.relative(wanted.path))
        there = _entries(project, wanted, path) if hosts else {}
        lacking = [event for event, entry in wanted.entries.items() if there.get(event) != entry]
        if hosts and lacking:
            yield Finding(
                "other-checkout",
                wanted.path,
                "",
                f"In a linked worktree the host reads {path} instead of this file. That file "
                f"lacks this entry for {', '.join(lacking)}, so the host won't run these hooks as "
                "they are registered here",
                "Merge this file into the main checkout",
                hosts,
            )


def worktrees_without_wrapper(plan: Plan) -> Iterator[Finding]:
    """Other checkouts whose hooks are from before the wrapper, where these entries would fail."""
    project = plan.project
    if project.manifest.user or not any(wanted.entries for wanted in plan.configs):
        return
    readers = (host.title for host in project.hosts if host.loading.reads_main_checkout)
    who = "".join(f" {title} does that in a linked worktree." for title in readers)
    lines = os.fsdecode(ask_git(project.root, "worktree", "list", "--porcelain")).splitlines()
    for root in (Path(line.partition(" ")[2]) for line in lines if line.startswith("worktree ")):
        folder = root / project.relative(project.folder)
        is_other = root.resolve() != project.root.resolve()
        if is_other and (folder / MANIFEST).exists() and not (folder / WRAPPER).exists():
            problem = (
                f"This worktree has hooks but no {WRAPPER}. If a session in it uses the entries "
                f"of your current checkout, they fail, and a guard denies every call.{who}"
            )
            fix = f"Commit {WRAPPER} here, merge that into the worktree, and restart its sessions"
            yield Finding("other-checkout", root, "", problem, fix, is_note=True)


def _entries(project: Project, wanted: WantedConfig, path: Path) -> dict[object, object]:
    try:
        config = open_config(path, read_text(path), wanted.hosts).value
    except HookgenError:
        return {}
    ours = entries_of(config, project.root, {project.folder / LAUNCHER})
    return {steps[1]: entry for steps, entry in ours}


def unread_from_here(project: Project) -> Iterator[Finding]:
    """A note for each host that would find no hooks if it were started in the present folder."""
    here = project.relative(Path.cwd())
    if here == "." or project.manifest.user or Path.cwd().is_relative_to(project.folder):
        return
    for host in project.hosts:
        if host.loading.start_folder_only and here not in project.manifest.subfolders:
            fix = "Run `hookgen install --subfolder .` here, or start at the project's root"
        elif host.loading.parent_setting:
            fix = f"Turn on {host.loading.parent_setting}, or open the project's root"
        else:
            continue
        problem = (
            "A session that starts in this subfolder does not run the hooks of the project's root"
        )
        yield Finding("subfolder", Path.cwd(), "", problem, fix, (host.name,), is_note=True)
