"""Checks adopted hooks. Like other people's entries they are only read, and never run."""

from collections.abc import Iterator

from hookgen.adopt.config_edits import places_of
from hookgen.adopt.hooks import Adopted
from hookgen.adopt.portability import portability_to
from hookgen.check.commands import command_faults
from hookgen.check.findings import Finding
from hookgen.errors import HookgenError
from hookgen.files.text import read_text
from hookgen.install.formats import open_config
from hookgen.project.location import Project


def adopted_findings(project: Project) -> Iterator[Finding]:
    for hook in project.adoptions.hooks:
        record = hook.record
        for kind, problem, fix in command_faults(
            project.root, hook.host, record.event, record.entry
        ):
            if kind != "relative-path":  # the launcher starts such a hook where its script is found
                yield Finding(kind, hook.path, "entry", problem, fix)
        if _is_in_its_config(project, hook):
            problem = f"Its entry is also in {record.config}, so it runs twice"
            fix = "Run `hookgen adopt`"
            yield Finding("runs-twice", hook.path, "", problem, fix, tuple(record.hosts))
        for host in project.hosts:
            found = portability_to(project.schema, hook, host)
            problems = [f"It does not run here: {found.never}"] if found.never else []
            for problem in problems + [f"Here {limit}" for limit in found.limits]:
                yield Finding("unhonoured", hook.path, "", problem, "", (host.name,), is_note=True)


def _is_in_its_config(project: Project, hook: Adopted) -> bool:
    path = project.root / hook.record.config
    try:
        return bool(places_of(open_config(path, read_text(path), [hook.host]).value, hook))
    except HookgenError:  # it is gone, or is reported with the other configs
        return False
