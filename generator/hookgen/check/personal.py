"""What this person's switch and log say of the hooks."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from hookgen.check.findings import Finding
from hookgen.project.location import Project, find_root
from hookgen.runtime import Disabled, LogReader, off_text


def disabled_hooks(projects: list[Project]) -> Iterator[Finding]:
    """Notes only, since a check must not fail for one person and pass for the team."""
    disabled = Disabled(find_root())
    if disabled.damage:
        problem, fix = f"This file {disabled.damage}", "Reset the file with `hookgen enable --all`"
        yield Finding("damaged-switch", disabled.path, "", problem, fix, is_note=True)
    for key, until in disabled.until.items():
        owner, _, name = key.rpartition("/")
        paths = (one.folder / name for one in projects if owner in (one.owner, ""))
        path = next(filter(Path.exists, paths), disabled.path)
        problem = f"You have disabled {name}, so it is {off_text(until)}"
        yield Finding("disabled", path, "", problem, f"`hookgen enable {name}`", is_note=True)


def last_real_calls(project: Project, hosts: Iterable[str]) -> dict[str, float | None]:
    """When each host last started these hooks.

    Hosts trust each checkout apart and need no trust for a user's hooks, so no other call counts.
    """
    root = find_root()
    try:
        calls = LogReader(root).read()
    except OSError:
        calls = []
    origin, checkout = "user" if project.manifest.user else "project", str(root.resolve())
    seen = {c.host: c.time for c in calls if (c.origin, c.checkout) == (origin, checkout)}
    return {host: seen.get(host) for host in hosts}
