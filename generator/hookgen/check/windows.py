"""Foretells the entries that work here and would fail for a teammate on Windows."""

import sys
from collections.abc import Iterator

from hookgen.check.findings import Finding
from hookgen.install.entries import may_be_cmd, uses_the_wrapper
from hookgen.install.plan import Plan
from hookgen.install.shells import is_plain
from hookgen.project.location import Project
from hookgen.runtime import MANIFEST
from hookgen.schema.model import Host

_MOVE = "Move the hooks to a path that has only letters, digits and `_.+-`"


def unfit_for_cmd(plan: Plan) -> Iterator[Finding]:
    """Notes only, since a team may have nobody on Windows. There, the rehearsal finds a fault."""
    project = plan.project
    if project.manifest.user and sys.platform != "win32":  # no teammate reads these entries
        return
    served = {host.name: host for one in plan.configs if one.entries for host in one.hosts}
    hosts = tuple(name for name, host in served.items() if _has_a_line_for_cmd(project, host))
    folder = project.relative(project.folder)
    if hosts and not is_plain(folder):
        problem = (
            f"On Windows the host starts hooks in cmd.exe, where an entry can't name {folder!r}. "
            "Unless the host is started in Git Bash, every hook fails to start"
        )
        manifest = project.folder / MANIFEST
        yield Finding("windows", manifest, "", problem, _MOVE, hosts, is_note=True)


def _has_a_line_for_cmd(project: Project, host: Host) -> bool:
    forms = host.config.commands.values()
    return any(may_be_cmd(form) and uses_the_wrapper(project, host, form) for form in forms)
