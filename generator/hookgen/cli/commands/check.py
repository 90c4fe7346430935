"""`hookgen check`."""

from typing import Annotated

import typer

from hookgen.cli.options import AsJson, Folder, ForUser, host_option
from hookgen.cli.printing import counted, print_json
from hookgen.project.location import find_projects
from hookgen.runtime import iso_time, local_time


def check(
    host: Annotated[list[str] | None, host_option("Only this host. Can be repeated.")] = None,
    folder: Folder = None,
    user: ForUser = False,
    as_json: AsJson = False,
) -> None:
    """Find out why a hook doesn't fire. This RUNS your hookgen hooks, with sample payloads.

    Other entries are only read. Exits 1 on a finding that is not a note.
    """
    from hookgen.check.diagnosis import diagnose

    projects = find_projects(folder, user=user)
    project = projects[0]
    diagnosis = diagnose(projects, [project.schema.host(name) for name in host or ()])
    if as_json:
        findings = [{**vars(one), "file": project.relative(one.file)} for one in diagnosis.findings]
        print_json(
            {
                "ok": not diagnosis.has_faults,
                "findings": findings,
                "started": diagnosis.started,
                "trust": diagnosis.trust,
                "last_ran": {name: at and iso_time(at) for name, at in diagnosis.last_ran.items()},
            }
        )
    else:
        for finding in diagnosis.findings:
            print(f"{finding}\n")
        for name, count in diagnosis.started.items():
            print(f"{name}: {counted(count, 'command')} started and answered.")
        if diagnosis.last_ran:
            print("\nWhen each host last ran one of these hooks here, by `hookgen log`:")
        for name, at in diagnosis.last_ran.items():
            print(f"  {name}: {local_time(at) if at else 'never, as far as the log goes'}")
        if diagnosis.trust:
            print(
                "\nBefore a host runs any hook:",
                *(f"  {k}: {v}" for k, v in diagnosis.trust.items()),
                sep="\n",
            )
        faults = sum(not finding.is_note for finding in diagnosis.findings)
        print(
            f"\n{counted(faults, 'fault')}."
            if diagnosis.found_hooks or faults
            else "No hooks were found here."
        )
    raise typer.Exit(1 if diagnosis.has_faults else 0)
