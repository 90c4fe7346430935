"""Foretells the entries that work here and would fail for a teammate on Windows."""

import sys
from collections.abc import Iterator

from hookgen.check.findings import Finding
from hookgen.install.entries import interpreter_of, uses_a_shell
from hookgen.install.plan import Plan
from hookgen.install.shells import needs_quotes
from hookgen.project.location import Project
from hookgen.runtime import MANIFEST
from hookgen.schema.model import Host

_MOVE = "Move the hooks to a path of only ASCII letters, digits and `_.+-`"
_CHOOSE = "Name one that is on the PATH, with `hookgen install --python windows=PROGRAM`"


def unfit_for_cmd(plan: Plan) -> Iterator[Finding]:
    """Notes only, since a team may have nobody on Windows. There, the rehearsal finds a fault."""
    project = plan.project
    if project.manifest.user and sys.platform != "win32":  # no teammate reads these entries
        return
    served = {host.name: host for one in plan.configs if one.entries for host in one.hosts}
    hosts = tuple(name for name, host in served.items() if _has_a_line_for_cmd(project, host))
    fixes = dict.fromkeys(interpreter_of(project, "windows") or (), _CHOOSE)
    fixes[project.relative(project.folder)] = _MOVE
    for word in filter(needs_quotes, fixes) if hosts else ():
        problem = (
            f"On Windows the host starts hooks in cmd.exe, where an entry can't name {word!r}. "
            "Unless the host is started in Git Bash, no hook runs and a guard denies every call"
        )
        manifest = project.folder / MANIFEST
        yield Finding("windows", manifest, "", problem, fixes[word], hosts, is_note=True)


def _has_a_line_for_cmd(project: Project, host: Host) -> bool:
    forms = host.config.commands.values()
    return any(form.shell == "all" and uses_a_shell(project, host, form) for form in forms)
