"""Finds hosts that would read another config than this one, because of where they are started."""

from collections.abc import Iterator
from pathlib import Path

from hookgen.check.findings import Finding
from hookgen.configs.entries import entries_of
from hookgen.errors import HookgenError
from hookgen.files.text import read_text
from hookgen.install.formats import open_config
from hookgen.install.plan import Plan
from hookgen.install.wanted import WantedConfig
from hookgen.project.location import Project
from hookgen.project.worktrees import main_checkout
from hookgen.runtime import LAUNCHER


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
                f"In a linked worktree the host reads {path} instead, which lacks this entry for "
                f"{', '.join(lacking)}. So it won't run these hooks as they are here",
                "Merge this file into the main checkout",
                hosts,
            )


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
        problem = "A session that starts in this subfolder reads no hooks from the root"
        yield Finding("subfolder", Path.cwd(), "", problem, fix, (host.name,), is_note=True)
